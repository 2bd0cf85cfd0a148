//! Drawing a few sprites, on each kind of GPU.

use std::fmt;

use cocos_gles::*;

pub struct Canvas {
    pub gpu: Gpu,
    pub programs: GLProgramCache,
    pub renderer: Renderer,
}

impl Canvas {
    pub fn new(api: Api) -> Self {
        Self::on(Gpu::headless(Some(api)).unwrap())
    }

    /// The three APIs, one after the other.
    pub fn each_api() -> impl Iterator<Item = Self> {
        Api::ALL.into_iter().map(Self::new)
    }

    /// The three APIs, then GLES 2 without `highp`.
    pub fn each_dialect() -> impl Iterator<Item = Self> {
        Self::each_api().chain([Api::Gles2].into_iter().map(Self::small))
    }

    /// The three APIs, then each of them as a small GPU.
    pub fn each_gpu() -> impl Iterator<Item = Self> {
        Self::each_api().chain(Api::ALL.into_iter().map(Self::small))
    }

    fn small(api: Api) -> Self {
        let gpu = Gpu::headless(Some(api)).unwrap();
        gpu.restrict(Capabilities::SMALL_GPU);
        Self::on(gpu)
    }

    fn on(gpu: Gpu) -> Self {
        let mut renderer = Renderer::new(&gpu);
        renderer.set_clear_color(Some(Color4B::TRANSPARENT));
        Self {
            programs: GLProgramCache::new(&gpu),
            renderer,
            gpu,
        }
    }

    /// A sprite whose position is its bottom left corner.
    pub fn sprite(&self, image: &Image) -> Sprite {
        let mut sprite =
            Sprite::with_texture(&Texture2D::with_image(&self.gpu, image.clone()).unwrap());
        sprite.set_anchor_point(Vec2::ZERO);
        sprite
    }

    pub fn draw(&mut self, size: [u32; 2], sprites: impl IntoIterator<Item = Sprite>) -> Image {
        let mut nodes = Nodes::new();
        let scene = nodes.insert(Node::new());
        for sprite in sprites {
            nodes.add_child(scene, sprite).unwrap();
        }
        self.draw_scene(size, &mut nodes, scene)
    }

    /// The frame as the shaders wrote it: premultiplied again, and rounded to the nearest.
    pub fn draw_scene(&mut self, size: [u32; 2], nodes: &mut Nodes, scene: NodeId) -> Image {
        let straight = self
            .renderer
            .draw_to_image(nodes, scene, &View::new(size))
            .unwrap();
        image(size, |x, y| {
            let color = straight.pixel(x, y).unwrap().to_vec4();
            bytes(color.with_w(1.0) * color.w)
        })
    }

    /// What a state draws on one white texel.
    pub fn shade(&mut self, state: &GLProgramState) -> Color4B {
        let mut sprite = self.sprite(&image([1, 1], |_, _| [255; 4]));
        sprite.set_gl_program_state(state);
        self.draw([1, 1], [sprite]).pixels()[0]
    }
}

impl fmt::Display for Canvas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let highp = self.gpu.capabilities().fragment_highp;
        write!(
            f,
            "{}{}",
            self.gpu.api(),
            if highp { "" } else { " as a small GPU" }
        )
    }
}

/// A premultiplied image, from each pixel's column and its row from the top.
pub fn image(size: [u32; 2], mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Image {
    let [width, height] = size;
    let rgba = (0..width * height).flat_map(|at| pixel(at % width, at / width));
    Image::with_pixels(size, rgba.collect(), AlphaMode::Premultiplied).unwrap()
}

pub fn bytes(color: Vec4) -> [u8; 4] {
    (color * 255.0)
        .round()
        .to_array()
        .map(|channel| channel as u8)
}

/// The most that a channel is off, in steps of 1/255.
pub fn difference(actual: Color4B, expected: Vec4) -> f32 {
    (actual.to_vec4() - expected).abs().max_element() * 255.0
}

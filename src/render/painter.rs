//! Turning batches and effect quads into draw calls, joining those that can share one.

use bytemuck::Zeroable;

use super::list::{Batch, DrawList, MAX_BATCH_TEXTURES, Material, Shading, adds_light};
use super::region::{clamped_slices, inner_rect, region_of, shader_can_address};
use super::shaders::{Shader, Shaders};
use super::stats::FrameStats;
use super::surface::projection;
use super::vertex::{Corners, EffectVertex, SpriteDataVertex, SpriteVertex};
use crate::geometry::{Bounds, to_mat4};
use crate::gl::{Blend, Device, QuadIndices, Stencil, VertexBuffer};
use crate::program::{DrawInputs, FrameCoords};
use crate::scene::{NodeKey, RawGlInputs};
use crate::{
    Affine2, BlendFactor, BlendFunc, Color4B, Error, Filter, GLProgramState, Mat4, Nodes,
    PixelRect, Result, TexParams, Texture2D, Vec2,
};

/// The moment that is being drawn.
#[derive(Clone, Copy, Default)]
pub(super) struct Clock {
    pub frame: u64,
    pub time: f32,
    /// How many times the GL context has been replaced.
    pub generation: u64,
}

/// What effect quads must have in common to share a draw call.
#[derive(Clone, PartialEq)]
pub(super) struct EffectMaterial {
    pub shader: Shader,
    pub blend: Blend,
    /// `CC_Texture0`, and how it is filtered if not in its own way.
    pub first: (Texture2D, Option<Filter>),
    /// `CC_Texture1`.
    pub second: Option<(Texture2D, Filter)>,
}

pub(super) type EffectQuad = (EffectMaterial, Corners<EffectVertex>);

/// What a painter keeps between frames.
#[derive(Default)]
pub(super) struct PainterResources {
    shaders: Shaders,
    indices: QuadIndices,
    stream: Vec<EffectVertex>,
    stream_buffer: VertexBuffer<EffectVertex>,
    data_stream: Vec<SpriteDataVertex>,
    data_buffer: VertexBuffer<SpriteDataVertex>,
}

/// Makes the draw calls of one frame.
pub(super) struct Painter<'a> {
    pub device: &'a mut Device,
    pub clock: Clock,
    pub stats: FrameStats,
    /// The target is an effect's picture, to which additive blends add light but no alpha.
    pub is_in_effect: bool,
    resources: &'a mut PainterResources,
    /// For those that make GL calls of their own.
    nodes: &'a mut Nodes,
    target: Option<Texture2D>,
    viewport: PixelRect,
    world_to_pixels: Affine2,
    projection: Mat4,
    /// While a stencil is drawn by its texels' alpha, the threshold.
    alpha_test: Option<f32>,
    /// The material of the effect quads that wait in the stream.
    pending: Option<EffectMaterial>,
}

impl<'a> Painter<'a> {
    pub fn new(
        device: &'a mut Device,
        resources: &'a mut PainterResources,
        nodes: &'a mut Nodes,
        clock: Clock,
    ) -> Self {
        resources.stream.clear();
        device.set_scissor(None);
        Self {
            device,
            clock,
            stats: FrameStats::default(),
            is_in_effect: false,
            resources,
            nodes,
            target: None,
            viewport: PixelRect::new(0, 0, 0, 0),
            world_to_pixels: Affine2::IDENTITY,
            projection: Mat4::IDENTITY,
            alpha_test: None,
            pending: None,
        }
    }

    pub fn nodes(&self) -> &Nodes {
        self.nodes
    }

    /// Starts drawing into a texture, or with `None` to the screen.
    pub fn begin_pass(
        &mut self,
        target: Option<&Texture2D>,
        clear: Option<Color4B>,
        stencil: bool,
    ) -> Result<()> {
        self.set_stencil(Stencil::OFF, None)?;
        match target {
            Some(texture) => texture.bind_as_target(self.device, stencil)?,
            None => self.device.bind_screen(stencil)?,
        }
        self.target = target.cloned();
        if clear.is_some() || stencil {
            self.device.clear(clear, stencil);
        }
        Ok(())
    }

    /// Confines drawing to `viewport`, whose own pixels `world_to_pixels` leads to.
    pub fn set_viewport(&mut self, viewport: PixelRect, world_to_pixels: Affine2) -> Result<()> {
        self.flush()?;
        self.device.set_viewport(viewport);
        (self.viewport, self.world_to_pixels) = (viewport, world_to_pixels);
        self.projection = projection(world_to_pixels, viewport.size);
        Ok(())
    }

    pub fn world_to_pixels(&self) -> Affine2 {
        self.world_to_pixels
    }

    /// Confines drawing further, to whole pixels of the viewport.
    pub fn set_scissor(&mut self, pixels: Bounds) -> Result<()> {
        self.flush()?;
        let origin = self.viewport.origin();
        let Bounds { min, max } = Bounds::new(origin + pixels.min, origin + pixels.max)
            .intersection(self.viewport.into());
        let rect = match min.cmplt(max).all() {
            true => Bounds::new(min, max).to_pixels(),
            false => PixelRect::new(0, 0, 0, 0),
        };
        (self.device).set_scissor((pixels != Bounds::EVERYTHING).then_some(rect));
        Ok(())
    }

    pub fn set_stencil(&mut self, stencil: Stencil, alpha_test: Option<f32>) -> Result<()> {
        self.flush()?;
        self.device.set_stencil(stencil);
        self.alpha_test = alpha_test;
        Ok(())
    }

    pub fn quad(&mut self, material: &EffectMaterial, corners: [EffectVertex; 4]) -> Result<()> {
        if self.pending.as_ref() != Some(material) {
            self.flush()?;
            self.pending = Some(material.clone());
        }
        self.resources.stream.extend(corners);
        Ok(())
    }

    /// Overwrites a quad with one colour. Nothing is read of `any_texture`.
    pub fn fill(
        &mut self,
        any_texture: &Texture2D,
        corners: Corners<Vec2>,
        color: Color4B,
    ) -> Result<()> {
        let material = EffectMaterial {
            shader: Shader::Fill,
            blend: BlendFunc::DISABLE.into(),
            first: (any_texture.clone(), None),
            second: None,
        };
        let vertex = |position| EffectVertex {
            position,
            color,
            ..Zeroable::zeroed()
        };
        self.quad(&material, corners.map(vertex))
    }

    /// Draws a quad that reads nothing beside its texture region, if it has one.
    pub fn region(
        &mut self,
        texture: &Texture2D,
        blend: BlendFunc,
        corners: Corners<SpriteVertex>,
    ) -> Result<()> {
        let inner = region_of(&corners).map(|region| inner_rect(texture, region));
        let shader_clamps = shader_can_address(texture, self.device.capabilities());
        let material = EffectMaterial {
            shader: if shader_clamps {
                Shader::Picture
            } else {
                Shader::UnclampedPicture
            },
            blend: self.blend_for(blend),
            first: (texture.clone(), None),
            second: None,
        };
        let vertex = |corner: SpriteVertex| EffectVertex {
            position: corner.position,
            uv: corner.uv,
            color: corner.color,
            rect: inner.unwrap_or_else(|| Bounds::around(corners.map(|it| it.uv)).padded(1.0)),
            ..Zeroable::zeroed()
        };
        match inner.filter(|_| !shader_clamps) {
            Some(inner) => clamped_slices(corners, inner)
                .try_for_each(|slice| self.quad(&material, slice.map(vertex))),
            None => self.quad(&material, corners.map(vertex)),
        }
    }

    /// Draws what is pending.
    pub fn flush(&mut self) -> Result<()> {
        match self.pending.take() {
            Some(material) => self.draw_quads(&material),
            None => Ok(()),
        }
    }

    /// Draws a batch of a list that has been uploaded.
    pub fn sprites(&mut self, list: &DrawList, batch: &Batch) -> Result<()> {
        self.flush()?;
        let material = &list.materials[batch.materials()[0]];
        if let Some(node) = material.raw_gl {
            return self.raw_gl(list, node);
        }
        let mut projection = self.projection;
        let state = match material.state() {
            Some(state) if self.alpha_test.is_none() => state.clone(),
            _ => {
                projection *= to_mat4(material.vertices_to_world());
                self.stock_state(batch)?
            }
        };
        let shading = material.shading.as_ref();
        let inputs = DrawInputs {
            projection: &projection,
            node_to_world: shading.map_or(Affine2::IDENTITY, |it| it.node_to_world()),
            frame_rect: shading.map_or(Bounds::UNIT, |it| it.frame().rect),
            time: self.clock.time,
            frame: self.clock.frame,
            texture: &material.texture,
        };
        if self
            .target
            .as_ref()
            .is_some_and(|target| state.samples(target))
        {
            return Err(feedback());
        }
        state.apply(self.device, &inputs)?;
        for (unit, &id) in batch.materials().iter().enumerate().rev() {
            self.bind(unit as u32, &list.materials[id].texture, None)?;
        }
        self.set_blend(self.blend_for(material.blend))?;
        self.stats.draw_calls += match state.gl_program().needs().sprite_data {
            true => self.draw_with_sprite_data(list.quads(batch))?,
            false => (list.buffer(batch.buffer)).draw(
                self.device,
                &mut self.resources.indices,
                batch.slots.clone(),
            )?,
        };
        self.stats.vertices += u64::from(batch.quads) * 4;
        Ok(())
    }

    /// Overwrites the viewport with what a user's program makes of a texture.
    pub fn filter_pass(&mut self, state: &GLProgramState, texture: &Texture2D) -> Result<()> {
        self.flush()?;
        let material = Material {
            texture: texture.clone(),
            blend: BlendFunc::DISABLE,
            shading: Some(Shading::new(state, Affine2::IDENTITY, || {
                FrameCoords::WHOLE_TEXTURE
            })),
            raw_gl: None,
        };
        self.apply(state, texture)?;
        self.bind(0, texture, None)?;
        self.set_blend(material.blend.into())?;
        let corners = Bounds::UNIT.corners().map(|uv| SpriteVertex {
            position: uv * self.viewport.size.to_vec2(),
            uv,
            color: Color4B::WHITE,
            material: 0.0,
        });
        self.stats.draw_calls += self.draw_with_sprite_data([(&material, corners)].into_iter())?;
        self.stats.vertices += 4;
        Ok(())
    }

    /// Draws quads from wider copies of their vertices, and says in how many calls. They are made
    /// in each frame, since uniforms change without the list's knowing.
    fn draw_with_sprite_data<'m>(
        &mut self,
        quads: impl Iterator<Item = (&'m Material, Corners<SpriteVertex>)>,
    ) -> Result<u32> {
        let PainterResources {
            data_stream,
            data_buffer,
            indices,
            ..
        } = &mut *self.resources;
        data_stream.clear();
        data_stream.extend(
            quads
                .filter_map(|(material, quad)| material.with_sprite_data(quad))
                .flatten(),
        );
        if data_stream.is_empty() {
            return Ok(0);
        }
        data_buffer.replace(self.device, data_stream)?;
        data_buffer.draw(self.device, indices, 0..data_stream.len() as u32 / 4)
    }

    fn raw_gl(&mut self, list: &DrawList, node: NodeKey) -> Result<()> {
        let inputs = RawGlInputs {
            projection: self.projection,
            conditions: list.conditions_of(node),
            time: self.clock.time,
            frame: self.clock.frame,
            generation: self.clock.generation,
            white: &list.materials.white,
        };
        self.stats.draw_calls += 1;
        self.nodes.draw_gl(node, self.device, inputs)
    }

    fn stock_state(&mut self, batch: &Batch) -> Result<GLProgramState> {
        let ids = batch.materials();
        let shader = Shader::Sprites {
            textures: ids.len(),
            // Only the commonest case has a shader of its own, since each takes time to compile.
            tinted: batch.flags.is_tinted || ids.len() > 1 || self.alpha_test.is_some(),
            alpha_test: self.alpha_test.is_some(),
        };
        let state = self.resources.shaders.get(self.device, shader)?;
        if let Some(threshold) = self.alpha_test {
            state.set_uniform_float("u_alphaThreshold", threshold)?;
        }
        if ids.len() > 1 {
            let numbers: [f32; MAX_BATCH_TEXTURES] =
                std::array::from_fn(|unit| ids.get(unit).map_or(f32::MAX, |id| id.to_f32()));
            state.set_uniform_components("u_materials", &numbers)?;
        }
        Ok(state.clone())
    }

    /// Binds a program for quads that belong to no node.
    fn apply(&mut self, state: &GLProgramState, texture: &Texture2D) -> Result<()> {
        let inputs = DrawInputs {
            projection: &self.projection,
            node_to_world: Affine2::IDENTITY,
            frame_rect: Bounds::UNIT,
            time: self.clock.time,
            frame: self.clock.frame,
            texture,
        };
        state.apply(self.device, &inputs)
    }

    fn draw_quads(&mut self, material: &EffectMaterial) -> Result<()> {
        let shader = material.shader.simplified_for(&self.resources.stream);
        let state = self.resources.shaders.get(self.device, shader)?.clone();
        if let (Shader::Outline { .. } | Shader::OutlineOrContent, Some((field, _))) =
            (material.shader, &material.second)
        {
            let texel = |texture: &Texture2D| texture.content_size_in_pixels().to_vec2().recip();
            state.set_uniform_vec2("u_contentTexel", texel(&material.first.0))?;
            state.set_uniform_vec2("u_fieldTexel", texel(field))?;
        }
        self.apply(&state, &material.first.0)?;
        if let Some((texture, filter)) = &material.second {
            self.bind(1, texture, Some(*filter))?;
        }
        self.bind(0, &material.first.0, material.first.1)?;
        self.set_blend(material.blend)?;
        let PainterResources {
            stream,
            stream_buffer,
            indices,
            ..
        } = &mut *self.resources;
        stream_buffer.replace(self.device, stream)?;
        self.stats.draw_calls +=
            stream_buffer.draw(self.device, indices, 0..stream.len() as u32 / 4)?;
        self.stats.vertices += stream.len() as u64;
        stream.clear();
        Ok(())
    }

    fn bind(&mut self, unit: u32, texture: &Texture2D, filter: Option<Filter>) -> Result<()> {
        if self.target.as_ref() == Some(texture) {
            return Err(feedback());
        }
        let own = texture.tex_parameters();
        let filter = filter.unwrap_or(own.filter);
        texture.bind_with(self.device, unit, TexParams { filter, ..own })
    }

    fn blend_for(&self, func: BlendFunc) -> Blend {
        let mut blend = Blend::from(func);
        blend.keeps_alpha = self.is_in_effect && adds_light(func);
        blend
    }

    fn set_blend(&mut self, blend: Blend) -> Result<()> {
        if blend.func.dst == BlendFactor::SrcAlphaSaturate {
            let message = "src_alpha_saturate can be a source blend factor only";
            return Err(Error::Invalid(message.into()));
        }
        self.device.set_blend(blend);
        Ok(())
    }
}

fn feedback() -> Error {
    Error::Invalid("a render texture cannot be shown by what is drawn into it".into())
}

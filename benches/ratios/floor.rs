//! The least that any renderer could do: a clear and one indexed draw from a prebuilt buffer.

// This is raw GL on purpose.
#![allow(unsafe_code)]

use cocos_gles::glow::{self, HasContext};
use cocos_gles::{AlphaMode, Image, Vec2};
use glutin::api::egl;
use glutin::config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder};
use glutin::prelude::*;

use crate::Result;
use crate::layout::{CLEAR, DEGREES_A_FRAME, DOT, FRAME, SPRITES, places};

const VERTEX: &str = "
    attribute vec4 a_corner;
    varying vec2 v_uv;
    void main() { v_uv = a_corner.zw; gl_Position = vec4(a_corner.xy, 0.0, 1.0); }";

const FRAGMENT: &str = "
    precision highp float;
    varying vec2 v_uv;
    uniform sampler2D u_art;
    void main() { gl_FragColor = texture2D(u_art, v_uv); }";

/// A turned square touches more pixels, so the moving floor cycles through a quarter turn.
const POSES: usize = (90.0 / DEGREES_A_FRAME) as usize;

pub struct Floor {
    context: egl::context::PossiblyCurrentContext,
    gl: glow::Context,
    poses: usize,
    frame: usize,
}

impl Floor {
    pub fn new(moving: bool) -> Result<Self> {
        let device = egl::device::Device::query_devices()?
            .next()
            .ok_or("no EGL device")?;
        let template = ConfigTemplateBuilder::new().with_api(Api::GLES2);
        let template = template
            .with_surface_type(ConfigSurfaceTypes::empty())
            .build();
        let attributes = ContextAttributesBuilder::new().with_context_api(ContextApi::Gles(None));
        // SAFETY: no native display or window is passed, and the context is current before GL loads.
        let (context, gl) = unsafe {
            let display = egl::display::Display::with_device(&device, None)?;
            let config = display
                .find_configs(template)?
                .next()
                .ok_or("no EGL config")?;
            let context = display.create_context(&config, &attributes.build(None))?;
            let context = context.make_current_surfaceless()?;
            (
                context,
                glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)),
            )
        };
        let poses = if moving { POSES } else { 1 };
        let floor = Self {
            context,
            gl,
            poses,
            frame: 0,
        };
        floor.set_up()?;
        Ok(floor)
    }

    fn set_up(&self) -> Result<()> {
        let dot = Image::with_bytes("dot", DOT)?.into_alpha_mode(AlphaMode::Premultiplied);
        let corners: Vec<_> = (0..self.poses)
            .flat_map(|pose| corners(pose, dot.size().to_vec2()))
            .collect();
        let quad = |first: u16| [0, 1, 2, 3, 2, 1].map(|corner| first * 4 + corner);
        let indices: Vec<_> = (0..SPRITES as u16).flat_map(quad).collect();
        let (gl, [width, height]) = (&self.gl, FRAME.map(|side| side as i32));
        // SAFETY: the context is current, and the pixels that are passed cover their texture.
        unsafe {
            let texture = |width, height, pixels| -> Result<_> {
                let (texture, rgba) = (gl.create_texture()?, glow::RGBA);
                let pixels = glow::PixelUnpackData::Slice(pixels);
                gl.bind_texture(glow::TEXTURE_2D, Some(texture));
                gl.tex_image_2d(
                    glow::TEXTURE_2D,
                    0,
                    rgba as i32,
                    width,
                    height,
                    0,
                    rgba,
                    glow::UNSIGNED_BYTE,
                    pixels,
                );
                gl.tex_parameter_i32(
                    glow::TEXTURE_2D,
                    glow::TEXTURE_MIN_FILTER,
                    glow::LINEAR as i32,
                );
                for axis in [glow::TEXTURE_WRAP_S, glow::TEXTURE_WRAP_T] {
                    gl.tex_parameter_i32(glow::TEXTURE_2D, axis, glow::CLAMP_TO_EDGE as i32);
                }
                Ok(Some(texture))
            };
            let target = texture(width, height, None)?;
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(gl.create_framebuffer()?));
            gl.framebuffer_texture_2d(
                glow::FRAMEBUFFER,
                glow::COLOR_ATTACHMENT0,
                glow::TEXTURE_2D,
                target,
                0,
            );
            texture(
                dot.size().width as i32,
                dot.size().height as i32,
                Some(dot.bytes()),
            )?;

            let program = gl.create_program()?;
            for (kind, text) in [
                (glow::VERTEX_SHADER, VERTEX),
                (glow::FRAGMENT_SHADER, FRAGMENT),
            ] {
                let shader = gl.create_shader(kind)?;
                gl.shader_source(shader, text);
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
            }
            gl.link_program(program);
            gl.use_program(Some(program));
            for (target, bytes) in [
                (glow::ARRAY_BUFFER, bytemuck::cast_slice(&corners)),
                (glow::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(&indices)),
            ] {
                gl.bind_buffer(target, Some(gl.create_buffer()?));
                gl.buffer_data_u8_slice(target, bytes, glow::STATIC_DRAW);
            }
            let [r, g, b] = CLEAR.map(|channel| f32::from(channel) / 255.0);
            gl.clear_color(r, g, b, 1.0);
            gl.viewport(0, 0, width, height);
            gl.enable_vertex_attrib_array(0);
            gl.enable(glow::BLEND);
            gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
            match gl.get_error() {
                glow::NO_ERROR => Ok(()),
                code => Err(format!("the bare loop has GL error {code:#x}").into()),
            }
        }
    }

    pub fn frame(&mut self) -> Result<()> {
        if !self.context.is_current() {
            self.context.make_current_surfaceless()?;
        }
        self.frame += 1;
        let offset = self.frame % self.poses * SPRITES * 4 * size_of::<[f32; 4]>();
        // SAFETY: the context is current, and the buffer holds a whole pose at that offset.
        unsafe {
            self.gl.clear(glow::COLOR_BUFFER_BIT);
            (self.gl).vertex_attrib_pointer_f32(0, 4, glow::FLOAT, false, 0, offset as i32);
            (self.gl).draw_elements(glow::TRIANGLES, SPRITES as i32 * 6, glow::UNSIGNED_SHORT, 0);
            self.gl.finish();
        }
        Ok(())
    }
}

/// Each corner's place in clip space, and its texture coordinate.
fn corners(pose: usize, size: Vec2) -> impl Iterator<Item = [f32; 4]> {
    let turn = Vec2::from_angle(-(pose as f32 * DEGREES_A_FRAME).to_radians());
    let half_frame = Vec2::from(FRAME.map(|side| side as f32 / 2.0));
    places(SPRITES).flat_map(move |place| {
        [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]].map(|[u, v]| {
            let pixel = Vec2::from(place) + turn.rotate(Vec2::new(u - 0.5, 0.5 - v) * size);
            let Vec2 { x, y } = pixel / half_frame - 1.0;
            [x, y, u, v]
        })
    })
}

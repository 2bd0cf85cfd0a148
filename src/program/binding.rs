//! Making a state's program current, with its uniforms and textures.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::GLProgramState;
use super::built_in::BuiltIn;
use super::gl_program::{Feed, Linked};
use super::state::Value;
use crate::geometry::{Bounds, to_mat4};
use crate::gl::{Device, LinkedProgram, Numbers};
use crate::{Affine2, Error, Mat3, Mat4, Result, Texture2D, UniformType};

/// What the built-in uniforms are computed from.
pub(crate) struct DrawInputs<'a> {
    pub projection: &'a Mat4,
    pub node_to_world: Affine2,
    pub time: f32,
    pub frame: u64,
    pub frame_rect: Bounds,
    /// The sprite's texture, which the caller binds to unit 0.
    pub texture: &'a Texture2D,
}

impl GLProgramState {
    /// Binds the program, uploads the uniforms that changed, and binds extra textures from unit 1.
    pub(crate) fn apply(&self, device: &mut Device, inputs: &DrawInputs) -> Result<()> {
        let mut slot = self.program.0.linked.borrow_mut();
        let linked = match slot.take().filter(|it| it.program.belongs_to(device)) {
            Some(linked) => linked,
            None => self.program.relink(device)?,
        };
        let Linked { program, feeds } = slot.insert(linked);
        program.bind(device);

        let values = self.values.list.borrow();
        let mut last_unit = 0;
        for (index, feed) in feeds.iter().enumerate() {
            let declared = match *feed {
                Feed::BuiltIn(built_in) => {
                    set_built_in(program, device, index, built_in, inputs);
                    continue;
                }
                Feed::Declared(declared) => declared,
                Feed::SizeOf(sampler) => {
                    let texture = match sampler.map(|it| &values[it]) {
                        Some(Value::Texture(texture)) => texture,
                        _ => inputs.texture,
                    };
                    let size = texture.content_size_in_pixels().to_vec2();
                    program.set_uniform(device, index, Some(Numbers::Floats(size.as_ref())));
                    continue;
                }
                Feed::Nothing => continue,
            };
            let active = &program.uniforms()[index];
            let (size, mut units) = (inputs.texture.content_size_in_pixels(), [0; 16]);
            let size = size.to_vec2().to_array();
            let numbers = match &values[declared] {
                Value::Ints(ints) => Some(Numbers::Ints(ints)),
                _ if active.ty == UniformType::Sampler2D => {
                    let elements = values[declared..].iter().take(active.len);
                    for (unit, value) in units.iter_mut().zip(elements) {
                        if let Value::Texture(texture) = value {
                            last_unit += 1;
                            self.bind_extra(device, texture, last_unit)?;
                            *unit = last_unit as i32;
                        }
                    }
                    Some(Numbers::Ints(&units))
                }
                Value::Floats(floats) => Some(Numbers::Floats(floats)),
                Value::TextureSize => Some(Numbers::Floats(&size)),
                Value::Unset | Value::Texture(_) => None,
            };
            program.set_uniform(device, index, numbers);
        }
        Ok(())
    }

    fn bind_extra(&self, device: &mut Device, texture: &Texture2D, unit: u32) -> Result<()> {
        let what = format_args!("the number of textures that {:?} reads", self.program);
        Error::check_limit(what, (unit + 1).into(), device.texture_units().into())?;
        texture.bind(device, unit)
    }
}

fn set_built_in(
    program: &mut LinkedProgram,
    device: &Device,
    index: usize,
    built_in: BuiltIn,
    inputs: &DrawInputs,
) {
    let mut set =
        |floats: &[f32]| program.set_uniform(device, index, Some(Numbers::Floats(floats)));
    let matrix2 = inputs.node_to_world.matrix2;
    let model = || to_mat4(inputs.node_to_world);
    let t = inputs.time;
    match built_in {
        BuiltIn::PMatrix => set(inputs.projection.as_ref()),
        BuiltIn::MVMatrix => set(model().as_ref()),
        BuiltIn::MVPMatrix => set((*inputs.projection * model()).as_ref()),
        BuiltIn::NormalMatrix => set(Mat3::from_mat2(matrix2.inverse().transpose()).as_ref()),
        BuiltIn::Time => set(&[t / 10.0, t, t * 2.0, t * 4.0]),
        BuiltIn::SinTime => set(&[t / 8.0, t / 4.0, t / 2.0, t.sin()]),
        BuiltIn::CosTime => set(&[t / 8.0, t / 4.0, t / 2.0, t.cos()]),
        BuiltIn::Random01 => set(&[0, 1, 2, 3].map(|lane| noise(inputs.frame, lane))),
        BuiltIn::FrameRect => set(bytemuck::cast_ref::<_, [f32; 4]>(&inputs.frame_rect)),
        // Samplers start at unit 0.
        BuiltIn::Texture0 => {}
    }
}

/// A number from 0 to 1 that differs in every frame, and is the same in every run.
fn noise(frame: u64, lane: u8) -> f32 {
    let once = FxBuildHasher.hash_one((frame, lane));
    let twice = FxBuildHasher.hash_one(once ^ (once >> 29));
    (twice & 0xff_ffff) as f32 / 0x100_0000 as f32
}

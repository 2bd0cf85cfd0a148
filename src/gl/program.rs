//! Compiling and linking, and uploading uniforms that changed.

use glow::HasContext;

use super::objects::{Name, Owned};
use super::state::changes;
use super::{Api, Device};
use crate::{Error, ShaderStage, UniformType};

/// Attributes by location. The first three are cocos2d-x's; the rest serve our own shaders, and
/// what the adapter adds to a user's. No program has two names of one location.
pub(super) const ATTRIBUTE_NAMES: [&[&str]; super::buffer::LOCATIONS as usize] = [
    &["a_position"],
    &["a_color"],
    &["a_texCoord"],
    &["a_effectFieldCoord", "a_spriteFrame"],
    &["a_effectRect", "a_spriteRect"],
    &["a_effectParams", "a_spriteValues0"],
    &["a_effectPaint", "a_spriteValues1"],
    &["a_batchMaterial"],
];

/// Why there is no program.
pub(crate) enum LinkError {
    Compile { stage: ShaderStage, log: String },
    Link { log: String },
    Driver(Error),
}

/// A uniform's components, flat.
#[derive(Clone, Copy)]
pub(crate) enum Numbers<'a> {
    Floats(&'a [f32]),
    Ints(&'a [i32]),
}

/// A uniform that the driver kept.
pub(crate) struct ActiveUniform {
    /// The driver's name for it, without an array's `[0]`.
    pub name: String,
    pub ty: UniformType,
    /// The number of elements in use, which may be fewer than were declared.
    pub len: usize,
    pub is_array: bool,
    location: glow::UniformLocation,
    /// The bits that the program holds, and those it had when it was linked.
    current: Vec<u32>,
    initial: Vec<u32>,
}

pub(crate) struct LinkedProgram {
    name: Owned<glow::Program>,
    uniforms: Vec<ActiveUniform>,
}

impl LinkedProgram {
    pub fn new(device: &Device, vertex: &str, fragment: &str) -> Result<Self, LinkError> {
        let gl = &device.gl;
        let refused = |message| LinkError::Driver(Error::Gl(message));
        // SAFETY: current. A deleted shader lives on for as long as it is attached.
        unsafe {
            let raw = gl.create_program().map_err(refused)?;
            let name = device.ledger.adopt(raw, Name::Program);
            for (stage, kind, text) in [
                (ShaderStage::Vertex, glow::VERTEX_SHADER, vertex),
                (ShaderStage::Fragment, glow::FRAGMENT_SHADER, fragment),
            ] {
                let shader = gl.create_shader(kind).map_err(refused)?;
                gl.shader_source(shader, text);
                gl.compile_shader(shader);
                let failure =
                    (!gl.get_shader_compile_status(shader)).then(|| gl.get_shader_info_log(shader));
                gl.attach_shader(raw, shader);
                gl.delete_shader(shader);
                if let Some(log) = failure {
                    return Err(LinkError::Compile { stage, log });
                }
            }
            for (location, names) in (0..).zip(ATTRIBUTE_NAMES) {
                for name in names {
                    gl.bind_attrib_location(raw, location, name);
                }
            }
            gl.link_program(raw);
            if !gl.get_program_link_status(raw) {
                let log = gl.get_program_info_log(raw);
                return Err(LinkError::Link { log });
            }
            let uniforms = (0..gl.get_active_uniforms(raw))
                .filter_map(|index| ActiveUniform::query(device, raw, index))
                .collect();
            Ok(Self { name, uniforms })
        }
    }

    pub fn belongs_to(&self, device: &Device) -> bool {
        self.name.belongs_to(&device.ledger)
    }

    pub fn uniforms(&self) -> &[ActiveUniform] {
        &self.uniforms
    }

    /// Sets what a uniform holds while it is given no value.
    pub fn set_initial_value(&mut self, index: usize, components: &[f64]) {
        let uniform = &mut self.uniforms[index];
        for (bits, &component) in uniform.initial.iter_mut().zip(components) {
            *bits = match uniform.ty.is_float() {
                true => (component as f32).to_bits(),
                false => (component as i32).cast_unsigned(),
            };
        }
    }

    pub fn bind(&self, device: &mut Device) {
        if changes(&mut device.cache.program, self.name.raw) {
            // SAFETY: current.
            unsafe { device.gl.use_program(Some(self.name.raw)) }
        }
    }

    /// Gives a uniform of the bound program a value, or its initial one. Missing elements of an
    /// array are zero, and surplus ones are dropped.
    pub fn set_uniform(&mut self, device: &Device, index: usize, value: Option<Numbers>) {
        let uniform = &mut self.uniforms[index];
        let bits: &[u32] = match value {
            Some(Numbers::Floats(floats)) => bytemuck::cast_slice(floats),
            Some(Numbers::Ints(ints)) => bytemuck::cast_slice(ints),
            None => &uniform.initial,
        };
        let mut changed = false;
        for (held, &new) in (uniform.current.iter_mut()).zip(bits.iter().chain([0].iter().cycle()))
        {
            changed |= std::mem::replace(held, new) != new;
        }
        if changed {
            uniform.upload(device);
        }
    }
}

impl ActiveUniform {
    fn query(device: &Device, program: glow::Program, index: u32) -> Option<Self> {
        let gl = &device.gl;
        // SAFETY: current, and `program` is linked.
        let active = unsafe { gl.get_active_uniform(program, index) }?;
        // SAFETY: as above.
        let locate = |name: &str| unsafe { gl.get_uniform_location(program, name) };
        let ty = uniform_type(active.utype)?;
        let name = active.name.strip_suffix("[0]").unwrap_or(&active.name);
        let (len, is_array) = (active.size as usize, active.size > 1 || name != active.name);

        let mut initial = vec![0; len * ty.components()];
        // Only desktop GLSL lets a declaration give an initial value.
        if device.driver.api != Api::Gles2 {
            for (element, bits) in initial.chunks_mut(ty.components()).enumerate() {
                let location = match is_array {
                    true => locate(&format!("{name}[{element}]")),
                    false => locate(name),
                };
                let Some(location) = location else { continue };
                // SAFETY: current, and `bits` has room for one element of this type.
                unsafe {
                    match ty.is_float() {
                        true => {
                            gl.get_uniform_f32(program, &location, bytemuck::cast_slice_mut(bits))
                        }
                        false => {
                            gl.get_uniform_i32(program, &location, bytemuck::cast_slice_mut(bits))
                        }
                    }
                }
            }
        }
        Some(Self {
            location: locate(&active.name)?,
            name: name.to_owned(),
            ty,
            len,
            is_array,
            current: initial.clone(),
            initial,
        })
    }

    fn upload(&self, device: &Device) {
        use UniformType::*;
        let (gl, at) = (&device.gl, Some(&self.location));
        let floats: &[f32] = bytemuck::cast_slice(&self.current);
        let ints: &[i32] = bytemuck::cast_slice(&self.current);
        // SAFETY: current; glow takes the count from the slice, which holds whole elements.
        unsafe {
            match self.ty {
                Float => gl.uniform_1_f32_slice(at, floats),
                Vec2 => gl.uniform_2_f32_slice(at, floats),
                Vec3 => gl.uniform_3_f32_slice(at, floats),
                Vec4 => gl.uniform_4_f32_slice(at, floats),
                Int | Bool | Sampler2D | SamplerCube => gl.uniform_1_i32_slice(at, ints),
                IVec2 | BVec2 => gl.uniform_2_i32_slice(at, ints),
                IVec3 | BVec3 => gl.uniform_3_i32_slice(at, ints),
                IVec4 | BVec4 => gl.uniform_4_i32_slice(at, ints),
                Mat2 => gl.uniform_matrix_2_f32_slice(at, false, floats),
                Mat3 => gl.uniform_matrix_3_f32_slice(at, false, floats),
                Mat4 => gl.uniform_matrix_4_f32_slice(at, false, floats),
            }
        }
    }
}

impl UniformType {
    /// Whether GL takes this type's components as floats rather than integers.
    pub(crate) fn is_float(self) -> bool {
        use UniformType::*;
        matches!(self, Float | Vec2 | Vec3 | Vec4 | Mat2 | Mat3 | Mat4)
    }
}

fn uniform_type(code: u32) -> Option<UniformType> {
    Some(match code {
        glow::FLOAT => UniformType::Float,
        glow::FLOAT_VEC2 => UniformType::Vec2,
        glow::FLOAT_VEC3 => UniformType::Vec3,
        glow::FLOAT_VEC4 => UniformType::Vec4,
        glow::INT => UniformType::Int,
        glow::INT_VEC2 => UniformType::IVec2,
        glow::INT_VEC3 => UniformType::IVec3,
        glow::INT_VEC4 => UniformType::IVec4,
        glow::BOOL => UniformType::Bool,
        glow::BOOL_VEC2 => UniformType::BVec2,
        glow::BOOL_VEC3 => UniformType::BVec3,
        glow::BOOL_VEC4 => UniformType::BVec4,
        glow::FLOAT_MAT2 => UniformType::Mat2,
        glow::FLOAT_MAT3 => UniformType::Mat3,
        glow::FLOAT_MAT4 => UniformType::Mat4,
        glow::SAMPLER_2D => UniformType::Sampler2D,
        glow::SAMPLER_CUBE => UniformType::SamplerCube,
        _ => return None,
    })
}

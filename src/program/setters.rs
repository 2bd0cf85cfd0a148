//! Setting uniforms, checked against their declarations.

use std::rc::Rc;

use smallvec::SmallVec;

use super::state::{Callback, Value};
use super::{GLProgramState, Uniform, UniformKey, UniformValue};
use crate::{Error, Mat3, Mat4, Result, Texture2D, UniformType, Vec2, Vec3, Vec4};

macro_rules! single_setters {
    ($($name:ident($type:ty), $glsl:literal, $alias:literal;)*) => {$(
        #[doc = concat!("Sets ", $glsl, ".")]
        #[doc(alias = $alias)]
        pub fn $name<'a>(&self, key: impl Into<UniformKey<'a>>, value: $type) -> Result<()> {
            self.store_value(self.take_over(key.into())?, UniformValue::from(value))
        }
    )*};
}

macro_rules! vector_setters {
    ($($name:ident($type:ident), $glsl:literal, $alias:literal;)*) => {$(
        #[doc = concat!("Sets a `", $glsl, "`.")]
        #[doc(alias = $alias)]
        pub fn $name<'a>(
            &self,
            key: impl Into<UniformKey<'a>>,
            value: impl Into<$type>,
        ) -> Result<()> {
            self.store_value(self.take_over(key.into())?, UniformValue::$type(value.into()))
        }
    )*};
}

macro_rules! array_setters {
    ($($name:ident($element:ty, $type:ident), $glsl:literal, $alias:literal;)*) => {$(
        #[doc = concat!("Sets the first elements of a `", $glsl, "` array; the rest are zero.")]
        #[doc(alias = $alias)]
        pub fn $name<'a>(&self, key: impl Into<UniformKey<'a>>, values: &[$element]) -> Result<()> {
            let index = self.take_over(key.into())?;
            self.store_floats(index, UniformType::$type, bytemuck::cast_slice(values))
        }
    )*};
}

impl GLProgramState {
    single_setters! {
        set_uniform_bool(bool), "a `bool`", "setUniformBool";
        set_uniform_int(i32), "an `int`, or a `bool`, which is true unless the number is 0", "setUniformInt";
        set_uniform_float(f32), "a `float`, or a `bool`, which is true unless the number is 0", "setUniformFloat";
        set_uniform_mat3(Mat3), "a `mat3`", "setUniformMat3";
        set_uniform_mat4(Mat4), "a `mat4`", "setUniformMat4";
    }

    vector_setters! {
        set_uniform_vec2(Vec2), "vec2", "setUniformVec2";
        set_uniform_vec3(Vec3), "vec3", "setUniformVec3";
        set_uniform_vec4(Vec4), "vec4", "setUniformVec4";
    }

    array_setters! {
        set_uniform_floatv(f32, Float), "float", "setUniformFloatv";
        set_uniform_vec2v(Vec2, Vec2), "vec2", "setUniformVec2v";
        set_uniform_vec3v(Vec3, Vec3), "vec3", "setUniformVec3v";
        set_uniform_vec4v(Vec4, Vec4), "vec4", "setUniformVec4v";
        set_uniform_mat4v(Mat4, Mat4), "mat4", "setUniformMat4v";
    }

    /// Sets a uniform of any numeric type from its components, matrices by columns. The
    /// declaration gives the type, and the numbers must make whole elements of it.
    pub fn set_uniform_components<'a>(
        &self,
        key: impl Into<UniformKey<'a>>,
        numbers: &[f32],
    ) -> Result<()> {
        let index = self.take_over(key.into())?;
        let Uniform { ty, array_len, .. } = self.program.uniforms()[index];
        let (count, each) = (numbers.len(), ty.components().max(1));
        let fits = count > 0 && count % each == 0 && count / each <= array_len.unwrap_or(1);
        if !fits || matches!(ty, UniformType::Sampler2D | UniformType::SamplerCube) {
            let plural = if count == 1 { "" } else { "s" };
            return Err(self.wrong_type(index, format!("{count} number{plural}")));
        }
        if ty.is_float() || ty.is_boolean() {
            return self.store_floats(index, ty, numbers);
        }
        if let Some(fraction) = numbers.iter().find(|number| number.fract() != 0.0) {
            return Err(self.wrong_type(index, fraction.to_string()));
        }
        let ints = numbers.iter().map(|&number| number as i32);
        self.store(index, Value::Ints(ints.collect()));
        Ok(())
    }

    /// Gives a `sampler2D` its own texture. `CC_Texture1` to `CC_Texture3` can be set too.
    #[doc(alias = "setUniformTexture")]
    pub fn set_uniform_texture<'a>(
        &self,
        key: impl Into<UniformKey<'a>>,
        texture: &Texture2D,
    ) -> Result<()> {
        let index = self.take_over(key.into())?;
        self.check(index, UniformType::Sampler2D, 1)?;
        self.store(index, Value::Texture(texture.clone()));
        Ok(())
    }

    /// Keeps a `vec2` at the size in pixels of the texture that each sprite shows.
    pub fn set_uniform_texture_size<'a>(&self, key: impl Into<UniformKey<'a>>) -> Result<()> {
        let index = self.take_over(key.into())?;
        self.check(index, UniformType::Vec2, 1)?;
        self.store(index, Value::TextureSize);
        Ok(())
    }

    /// Computes a uniform once in each frame that draws with this state, from the shader time in
    /// seconds. It is called once now, with 0, to check its type. Setting the uniform ends it.
    #[doc(alias = "setUniformCallback")]
    pub fn set_uniform_callback<'a, V: Into<UniformValue>>(
        &self,
        key: impl Into<UniformKey<'a>>,
        compute: impl Fn(f32) -> V + 'static,
    ) -> Result<()> {
        let index = self.take_over(key.into())?;
        self.store_value(index, compute(0.0).into())?;
        let compute = Rc::new(move |time| compute(time).into());
        (self.values.callbacks.borrow_mut()).push(Callback { index, compute });
        Ok(())
    }

    /// The value of a `float`: zero until it is set.
    pub fn uniform_float<'a>(&self, key: impl Into<UniformKey<'a>>) -> Result<f32> {
        let index = self.program.index_of(key.into())?;
        self.check(index, UniformType::Float, 1)?;
        Ok(match &self.values.list.borrow()[index] {
            Value::Floats(floats) => floats.first().copied().unwrap_or_default(),
            _ => 0.0,
        })
    }

    /// Finds a uniform, and ends its callback.
    fn take_over(&self, key: UniformKey) -> Result<usize> {
        let index = self.program.index_of(key)?;
        (self.values.callbacks.borrow_mut()).retain(|callback| callback.index != index);
        Ok(index)
    }

    pub(super) fn store_value(&self, index: usize, value: UniformValue) -> Result<()> {
        use UniformType as Type;
        match value {
            UniformValue::Float(it) => self.store_floats(index, Type::Float, &[it]),
            UniformValue::Vec2(it) => self.store_floats(index, Type::Vec2, &it.to_array()),
            UniformValue::Vec3(it) => self.store_floats(index, Type::Vec3, &it.to_array()),
            UniformValue::Vec4(it) => self.store_floats(index, Type::Vec4, &it.to_array()),
            UniformValue::Mat3(it) => self.store_floats(index, Type::Mat3, &it.to_cols_array()),
            UniformValue::Mat4(it) => self.store_floats(index, Type::Mat4, &it.to_cols_array()),
            UniformValue::Int(it) if self.program.uniforms()[index].ty == Type::Bool => {
                self.store_ints(index, Type::Bool, &[(it != 0).into()])
            }
            UniformValue::Int(it) => self.store_ints(index, Type::Int, &[it]),
            UniformValue::Bool(it) => self.store_ints(index, Type::Bool, &[it.into()]),
        }
    }

    fn store_ints(&self, index: usize, ty: UniformType, ints: &[i32]) -> Result<()> {
        self.check(index, ty, ints.len() / ty.components())?;
        self.store_numbers(index, ints, Value::Ints, |value| match value {
            Value::Ints(held) => Some(held),
            _ => None,
        });
        Ok(())
    }

    fn store_floats(&self, index: usize, ty: UniformType, floats: &[f32]) -> Result<()> {
        // As in GL, a `bool` or a `bvec` takes as many numbers as it has components.
        let declared = self.program.uniforms()[index].ty;
        if declared.is_boolean() && declared.components() == ty.components() {
            let truths: SmallVec<[i32; 4]> = floats.iter().map(|&it| (it != 0.0).into()).collect();
            return self.store_ints(index, declared, &truths);
        }
        self.check(index, ty, floats.len() / ty.components())?;
        self.store_numbers(index, floats, Value::Floats, |value| match value {
            Value::Floats(held) => Some(held),
            _ => None,
        });
        Ok(())
    }

    /// Writes over the numbers already held, so that setting a uniform each frame allocates nothing.
    fn store_numbers<T: Copy + PartialEq>(
        &self,
        index: usize,
        numbers: &[T],
        wrap: fn(Vec<T>) -> Value,
        unwrap: fn(&mut Value) -> Option<&mut Vec<T>>,
    ) {
        let value = &mut self.values.list.borrow_mut()[index];
        match unwrap(value) {
            Some(held) if held == numbers => return,
            Some(held) => numbers.clone_into(held),
            None => *value = wrap(numbers.to_vec()),
        }
        self.values.revision.update(|revision| revision + 1);
    }

    fn store(&self, index: usize, value: Value) {
        let held = &mut self.values.list.borrow_mut()[index];
        if *held != value {
            *held = value;
            self.values.revision.update(|revision| revision + 1);
        }
    }

    fn check(&self, index: usize, ty: UniformType, count: usize) -> Result<()> {
        let declared = &self.program.uniforms()[index];
        match count {
            _ if declared.ty == ty && count <= declared.array_len.unwrap_or(1) => Ok(()),
            1 => Err(self.wrong_type(index, ty.to_string())),
            _ => Err(self.wrong_type(index, format!("{ty}[{count}]"))),
        }
    }

    fn wrong_type(&self, index: usize, given: String) -> Error {
        let declared = &self.program.uniforms()[index];
        Error::UniformType {
            name: declared.name.clone(),
            expected: declared.to_string(),
            given,
        }
    }
}

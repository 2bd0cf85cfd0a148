//! Getters and setters for the many properties that are one plain field.

/// Writes a getter and a chaining setter for each line of the form
/// `getter, setter: Type = path.to.field, "cocosGetter", "cocosSetter";`.
/// With `into Type`, the setter takes whatever converts to the type.
macro_rules! properties {
    () => {};
    (
        $(#[$doc:meta])+ $get:ident, $set:ident: into $type:ty = $($field:ident).+,
        $get_alias:literal, $set_alias:literal; $($rest:tt)*
    ) => {
        properties!(@one $(#[$doc])+ $get, $set, $type, impl Into<$type>, $($field).+, $get_alias, $set_alias);
        properties!($($rest)*);
    };
    (
        $(#[$doc:meta])+ $get:ident, $set:ident: $type:ty = $($field:ident).+,
        $get_alias:literal, $set_alias:literal; $($rest:tt)*
    ) => {
        properties!(@one $(#[$doc])+ $get, $set, $type, $type, $($field).+, $get_alias, $set_alias);
        properties!($($rest)*);
    };
    (
        @one $(#[$doc:meta])+ $get:ident, $set:ident, $type:ty, $given:ty, $($field:ident).+,
        $get_alias:literal, $set_alias:literal
    ) => {
        $(#[$doc])+
        #[doc(alias = $get_alias)]
        pub fn $get(&self) -> $type {
            self.$($field).+
        }

        #[doc = concat!("Sets [`", stringify!($get), "`](Self::", stringify!($get), ").")]
        #[doc(alias = $set_alias)]
        pub fn $set(&mut self, value: $given) -> &mut Self {
            self.$($field).+ = value.into();
            self
        }
    };
}

/// Writes the calls that give a node a program, over a field `program_state`.
macro_rules! program_property {
    () => {
        /// The program and its uniforms, unless the stock program draws this node.
        #[doc(alias("getGLProgramState", "getGLProgram"))]
        pub fn gl_program_state(&self) -> Option<&$crate::GLProgramState> {
            self.program_state.as_ref()
        }

        /// Draws with a state's program and uniforms, as a sprite would.
        #[doc(alias("setGLProgramState", "setGLProgram"))]
        pub fn set_gl_program_state(&mut self, state: &$crate::GLProgramState) -> &mut Self {
            self.program_state = Some(state.clone());
            self
        }

        /// Goes back to the stock program.
        pub fn remove_gl_program(&mut self) -> &mut Self {
            self.program_state = None;
            self
        }
    };
}

pub(super) use {program_property, properties};

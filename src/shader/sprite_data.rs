//! What a sprite tells its program through its vertices, so that it batches with other sprites.

use super::preprocess::Setting;
use super::source::Problem;
use super::uniform::{UniformDeclaration, UniformType};

/// The macro that lists the uniforms whose values travel in the vertices.
pub(super) const PER_SPRITE_MACRO: &str = "CC_PER_SPRITE";

/// How many floats those uniforms may have together.
pub(crate) const PER_SPRITE_FLOATS: usize = 8;

/// The built-in functions that need to know a sprite's frame.
pub(super) const FRAME_FUNCTIONS: [&str; 3] = ["CC_SpriteCoord", "CC_SheetCoord", "CC_SpriteColor"];

/// A `vec4` that is the same in all of a sprite's vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SpriteInput {
    /// The texture coordinate of the sprite's own (0, 0), and how far its (1, 1) is from there.
    /// The third number is negative if the frame is stored turned, with the axes exchanged.
    Frame,
    /// As `CC_FrameRect`.
    Rect,
    /// The first four per-sprite floats.
    Values0,
    Values1,
}

impl SpriteInput {
    pub fn attribute(self) -> String {
        format!("a_sprite{self:?}")
    }

    pub fn varying(self) -> String {
        format!("CC_sprite{self:?}")
    }
}

/// The per-sprite uniforms, each with the place of its first float among them all.
#[derive(Clone, Debug, Default)]
pub(crate) struct SpriteLayout(pub Vec<(String, usize)>);

impl SpriteLayout {
    pub fn place_of(&self, name: &str) -> Option<usize> {
        self.0.iter().find(|it| it.0 == name).map(|it| it.1)
    }

    /// Adds the uniforms that one definition of the macro lists.
    pub(super) fn add(
        &mut self,
        list: &Setting,
        uniforms: &[UniformDeclaration],
    ) -> Result<(), Problem> {
        use UniformType::{Float, Vec2, Vec3, Vec4};
        let declared = |name: &str| uniforms.iter().find(|it| it.name == name);
        let problem = |what| Problem::new(list.line, format!("`{PER_SPRITE_MACRO}` lists {what}"));
        for name in list
            .tokens
            .iter()
            .filter(|it| !it.is(","))
            .map(|it| &*it.text)
        {
            if self.place_of(name).is_some() {
                continue;
            }
            let uniform = declared(name).filter(|it| it.array_len.is_none());
            let Some(ty @ (Float | Vec2 | Vec3 | Vec4)) = uniform.map(|it| it.ty) else {
                let types = "float, vec2, vec3 or vec4";
                return Err(problem(format!(
                    "`{name}`, which is no uniform of the type {types}"
                )));
            };
            let earlier = self.0.iter().filter_map(|it| declared(&it.0));
            let place = earlier.map(|it| it.ty.components()).sum();
            if place + ty.components() > PER_SPRITE_FLOATS {
                return Err(problem(format!(
                    "more than the limit of {PER_SPRITE_FLOATS} floats"
                )));
            }
            self.0.push((name.to_owned(), place));
        }
        Ok(())
    }
}

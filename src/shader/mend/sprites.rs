//! Reading per-sprite uniforms and the sprite's frame from its vertices.

use super::writer::{Helper, Writer};
use crate::shader::source::ShaderStage;
use crate::shader::sprite_data::SpriteInput;
use crate::shader::syntax::{Scalar, Storage, Type, VariableId};

impl Writer<'_> {
    /// The name of an input in this stage, which is declared the first time.
    fn sprite_input(&mut self, input: SpriteInput) -> String {
        let (storage, name) = match self.target.stage {
            ShaderStage::Vertex => ("attribute", input.attribute()),
            ShaderStage::Fragment => ("varying", input.varying()),
        };
        if self.sprite_inputs.insert(input) {
            self.is_changed = true;
            self.prelude += &format!("{storage} vec4 {name};");
        }
        name
    }

    /// Hands the fragment stage the inputs that it reads.
    pub(super) fn pass_inputs_on(&mut self) {
        for &input in self.target.passed_on {
            let (attribute, varying) = (self.sprite_input(input), input.varying());
            self.prelude += &format!("varying vec4 {varying};");
            self.starters += &format!("{varying} = {attribute};");
        }
    }

    /// The value of a uniform, if it is a per-sprite one.
    pub(super) fn per_sprite_value(&mut self, id: VariableId) -> Option<String> {
        let uniform = Some(&self.tree[id]).filter(|it| it.storage == Storage::Uniform)?;
        let first = self.target.layout.place_of(uniform.name)?;
        let component = |at: usize| {
            let input = if at < 4 {
                SpriteInput::Values0
            } else {
                SpriteInput::Values1
            };
            format!("{}[{}]", self.sprite_input(input), at % 4)
        };
        let components = (first..first + uniform.ty.size()?).map(component).collect();
        Some(self.composed(uniform.ty, components))
    }

    /// The helper for one of the [`FRAME_FUNCTIONS`](crate::shader::sprite_data::FRAME_FUNCTIONS).
    pub(super) fn frame_function(&mut self, name: &str) -> String {
        let [point, color] = [2, 4].map(|size| Type::vector(Scalar::Float, size));
        let frame = self.sprite_input(SpriteInput::Frame);
        let turned = |it: &str| format!("({frame}.z < 0.0 ? {it}.yx : {it})");
        let on_sheet = format!("{frame}.xy + {} * {frame}.zw", turned("$x"));
        let (purpose, result, body) = match name {
            "CC_SheetCoord" => ("sheet", point, format!("return {on_sheet};")),
            "CC_SpriteCoord" => (
                "sprite",
                point,
                format!(
                    "$x = ($x - {frame}.xy) / {frame}.zw; return {};",
                    turned("$x")
                ),
            ),
            _ => {
                let rect = self.sprite_input(SpriteInput::Rect);
                let body = format!(
                    "$x = {on_sheet}; vec2 $in = step({rect}.xy, $x) * step($x, {rect}.zw); \
                     return texture2D(CC_Texture0, $x) * ($in.x * $in.y);"
                );
                ("color", color, body)
            }
        };
        self.helper(Helper::new(purpose, result, &[point]), |_| body)
    }
}

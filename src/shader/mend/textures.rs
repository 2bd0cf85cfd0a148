//! The texture functions that ES lacks.

use super::calls::Callee;
use super::expressions::Written;
use super::writer::{Helper, Known, Writer};
use crate::shader::finding::Gap;
use crate::shader::names::size_uniform;
use crate::shader::source::ShaderStage;
use crate::shader::syntax::{Element, ExprId, ExprKind, Storage};

impl Writer<'_> {
    /// `textureSize` or `texelFetch`. A new uniform tells the size of the sampler's texture.
    pub(super) fn by_texels(&mut self, mut callee: Callee, list: &[ExprId]) -> Written {
        callee.known = Known::AtRunTime;
        let sampler = match self.tree[list[0]].kind {
            ExprKind::Variable(id) => Some(id),
            _ => None,
        };
        let Some(sampler) = sampler.filter(|&id| {
            let variable = &self.tree[id];
            (variable.storage, variable.ty.element)
                == (Storage::Uniform, Element::Sampler("sampler2D"))
        }) else {
            self.note(self.line, Gap::MissingFunction(callee.name.clone()));
            return self.call(&callee, list);
        };
        self.note(self.line, Gap::Texels(callee.name.clone()));
        let name = self.tree[sampler].name;
        let size = size_uniform(name, self.target.stage);
        if self.measured.insert(name) {
            self.prelude += &format!("uniform vec2 {size};");
        }
        let (purpose, body) = match &*callee.name {
            "textureSize" => ("size", format!("return ivec2({size});")),
            _ => (
                "fetch",
                format!("return texture2D({name}, (vec2($x) + 0.5) / {size});"),
            ),
        };
        let types: Vec<_> = list[1..].iter().map(|&id| self.tree[id].ty).collect();
        let helper = Helper {
            global: Some(sampler),
            ..Helper::new(purpose, callee.result, &types)
        };
        callee.name = self.helper(helper, |_| body);
        self.call(&callee, &list[1..])
    }

    /// A texture lookup. Where ES cannot be told the level of detail, it is left out.
    pub(super) fn lookup(
        &mut self,
        mut callee: Callee,
        sampler: &str,
        mut list: &[ExprId],
    ) -> Written {
        let name = callee.name.clone();
        if !name.ends_with("EXT") {
            let family = match sampler {
                "samplerCube" => "textureCube",
                "sampler3D" => "texture3D",
                _ => "texture2D",
            };
            let projection = if name.contains("Proj") { "Proj" } else { "" };
            let has_level = name.contains("Lod") && self.target.stage == ShaderStage::Vertex;
            callee.name = [family, projection, if has_level { "Lod" } else { "" }].concat();
            if !has_level && (name.contains("Lod") || name.contains("Grad")) {
                self.note(self.line, Gap::LevelOfDetail(name));
                list = &list[..2];
            } else if callee.name != name {
                self.note(self.line, Gap::Function(name));
            }
        }
        callee.known = Known::AtRunTime;
        self.call(&callee, list)
    }
}

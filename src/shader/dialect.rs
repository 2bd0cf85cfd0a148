//! The three versions of GLSL that contexts speak, and how they differ.

use super::source::ShaderStage;

/// The GLSL that a context compiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// GLSL ES 1.00, for GLES 2 and WebGL 1. The fragment stage need not have `highp`.
    Es100 { fragment_highp: bool },
    /// GLSL 1.20, for desktop GL 2.1.
    Glsl120,
    /// GLSL 3.30, for desktop GL 3.3 core.
    Glsl330,
}

/// ES extensions whose features both desktop dialects have without asking.
const ALWAYS_ON_DESKTOP: [&str; 4] = [
    DERIVATIVES,
    "GL_OES_texture_3D",
    "GL_EXT_draw_buffers",
    "GL_EXT_frag_depth",
];

/// Desktop extensions that ES needs no directive for, since their features are spelled out.
const SPELLED_OUT_ON_ES: [&str; 3] = [
    "GL_ARB_draw_buffers",
    "GL_ARB_shader_texture_lod",
    "GL_EXT_gpu_shader4",
];

/// The ES extension that has `dFdx`, `dFdy` and `fwidth`.
pub(super) const DERIVATIVES: &str = "GL_OES_standard_derivatives";

impl Dialect {
    /// The `GL_` macros that the dialect decides, not the driver.
    pub(super) const DECIDED_MACROS: [&str; 2] = ["GL_ES", "GL_FRAGMENT_PRECISION_HIGH"];

    pub(super) fn version_line(self) -> &'static str {
        match self {
            Self::Es100 { .. } => "#version 100",
            Self::Glsl120 => "#version 120",
            Self::Glsl330 => "#version 330 core",
        }
    }

    /// The macros that a source starts with. It sees 1.20 on either desktop dialect, because that
    /// is the language that is translated to 3.30.
    pub(super) fn macros(self) -> &'static [&'static str] {
        const ES: [&str; 4] = [
            "__FILE__ 0",
            "__VERSION__ 100",
            "GL_ES 1",
            "GL_FRAGMENT_PRECISION_HIGH 1",
        ];
        match self {
            Self::Es100 {
                fragment_highp: true,
            } => &ES,
            Self::Es100 {
                fragment_highp: false,
            } => &ES[..3],
            Self::Glsl120 | Self::Glsl330 => &["__FILE__ 0", "__VERSION__ 120"],
        }
    }

    /// The best precision that a stage has. Desktop GLSL has no precisions.
    pub(super) fn best_precision(self, stage: ShaderStage) -> Option<&'static str> {
        match (self, stage) {
            (
                Self::Es100 {
                    fragment_highp: false,
                },
                ShaderStage::Fragment,
            ) => Some("mediump"),
            (Self::Es100 { .. }, _) => Some("highp"),
            (Self::Glsl120 | Self::Glsl330, _) => None,
        }
    }

    /// The extension to ask for in place of `name`, or `None` if the dialect needs none.
    pub(super) fn extension(self, name: &str) -> Option<&str> {
        match (self, name) {
            (Self::Es100 { .. }, _) => Some(name).filter(|it| !SPELLED_OUT_ON_ES.contains(it)),
            _ if ALWAYS_ON_DESKTOP.contains(&name) => None,
            (Self::Glsl120, "GL_EXT_shader_texture_lod") => Some("GL_ARB_shader_texture_lod"),
            (Self::Glsl330, "GL_EXT_shader_texture_lod" | "GL_ARB_shader_texture_lod") => None,
            _ => Some(name),
        }
    }

    /// What the dialect calls a keyword or built-in of ES 1.00 or 1.20, where that differs.
    pub(super) fn spelling(self, word: &str, stage: ShaderStage) -> Option<&'static str> {
        match (self, word) {
            (Self::Es100 { .. }, "highp") => self.best_precision(stage),
            (Self::Es100 { .. }, _) => None,
            (_, "gl_FragDepthEXT") => Some("gl_FragDepth"),
            (Self::Glsl120, _) => spelling_in_120(word),
            (Self::Glsl330, _) => spelling_in_330(word, stage),
        }
    }
}

fn spelling_in_120(word: &str) -> Option<&'static str> {
    Some(match word {
        "texture2DLodEXT" => "texture2DLod",
        "texture2DProjLodEXT" => "texture2DProjLod",
        "textureCubeLodEXT" => "textureCubeLod",
        "texture2DGradEXT" => "texture2DGradARB",
        "texture2DProjGradEXT" => "texture2DProjGradARB",
        "textureCubeGradEXT" => "textureCubeGradARB",
        _ => return None,
    })
}

fn spelling_in_330(word: &str, stage: ShaderStage) -> Option<&'static str> {
    Some(match (word, stage) {
        ("attribute", ShaderStage::Vertex) | ("varying", ShaderStage::Fragment) => "in",
        ("varying", ShaderStage::Vertex) => "out",
        ("gl_FragColor", ShaderStage::Fragment) => super::names::FRAG_COLOR,
        ("gl_FragData", ShaderStage::Fragment) => super::names::FRAG_DATA,
        _ => {
            // One overloaded function stands for each family, such as `texture2DProjLodEXT`.
            let families = ["texture1D", "texture2D", "texture3D", "textureCube"];
            match families
                .iter()
                .find_map(|family| word.strip_prefix(family))?
            {
                "" => "texture",
                "Proj" => "textureProj",
                "Lod" | "LodEXT" => "textureLod",
                "ProjLod" | "ProjLodEXT" => "textureProjLod",
                "GradEXT" | "GradARB" => "textureGrad",
                "ProjGradEXT" | "ProjGradARB" => "textureProjGrad",
                _ => return None,
            }
        }
    })
}

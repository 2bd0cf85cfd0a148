//! A program's sources, and finding a form of them that the driver takes.

use crate::gl::{Device, LinkError, LinkedProgram};
use crate::shader::{self, AdaptedProgram, Adapter, Dialect, Mending};
use crate::{Error, Result, ShaderSource, ShaderStage};

pub(super) struct Sources {
    pub vertex: Option<ShaderSource>,
    pub fragment: ShaderSource,
    defines: Vec<String>,
    adapter: Adapter,
}

impl Sources {
    pub fn new(
        vertex: Option<ShaderSource>,
        fragment: ShaderSource,
        defines: &[&str],
        adapter: Adapter,
    ) -> Self {
        Self {
            vertex,
            fragment,
            defines: defines.iter().map(|&define| define.to_owned()).collect(),
            adapter,
        }
    }

    pub fn adapt(&self, dialect: Dialect, mending: Mending) -> Result<AdaptedProgram> {
        let defines: Vec<_> = self.defines.iter().map(String::as_str).collect();
        (self.adapter)(
            self.vertex.as_ref(),
            &self.fragment,
            &defines,
            dialect,
            mending,
        )
    }

    /// Compiles the least rewritten form that the driver takes. If it takes none, its complaint
    /// about the most rewritten one is the error, since that names only what the user must mend.
    pub fn compile(&self, device: &Device) -> Result<(AdaptedProgram, LinkedProgram)> {
        let texts = |it: &AdaptedProgram| [it.vertex.text.clone(), it.fragment.text.clone()];
        let (first, fallback) = device.capabilities().mendings(device.dialect());
        let mut adapted = self.adapt(device.dialect(), first)?;
        let mut linked = link(device, &adapted);
        if let (Err(_), Some(mending)) = (&linked, fallback) {
            let refused = std::mem::replace(&mut adapted, self.adapt(device.dialect(), mending)?);
            if texts(&refused) != texts(&adapted) {
                linked = link(device, &adapted);
            }
        }
        let linked = linked.map_err(|error| self.explain(error, &adapted))?;
        let strict_error = || (adapted.vertex.strict_error()).or(adapted.fragment.strict_error());
        match device.feigns_strictness().then(strict_error).flatten() {
            Some(error) => Err(error),
            None => Ok((adapted, linked)),
        }
    }

    fn explain(&self, error: LinkError, adapted: &AdaptedProgram) -> Error {
        match error {
            LinkError::Compile { stage, log } => match stage {
                ShaderStage::Vertex => adapted.vertex.compile_error(&log),
                ShaderStage::Fragment => adapted.fragment.compile_error(&log),
            },
            LinkError::Link { log } => Error::ProgramLink {
                vertex: (self.vertex.as_ref())
                    .map_or("the stock vertex stage", ShaderSource::name)
                    .to_owned(),
                fragment: self.fragment.name().to_owned(),
                problem: shader::user_name(log.trim()).into_owned(),
            },
            LinkError::Driver(error) => error,
        }
    }
}

fn link(device: &Device, adapted: &AdaptedProgram) -> Result<LinkedProgram, LinkError> {
    LinkedProgram::new(device, &adapted.vertex.text, &adapted.fragment.text)
}

//! The node type of the kit's `particles`.

use super::resources::Resources;
use crate::Result;
use crate::fidelity::json::Object;
use crate::kit::particles::ParticleSystemQuad;

pub(super) fn particles(resources: &mut Resources, keys: &Object) -> Result<ParticleSystemQuad> {
    let image = keys
        .get("image")
        .map(|it| resources.texture(it))
        .transpose()?;
    let mut system = match (keys.get("file"), keys.get("preset")) {
        (Some(file), None) => resources.particle_file(file, image.as_ref())?,
        (None, Some(preset)) => resources.particle_preset(preset.read()?)?,
        (Some(_), Some(preset)) => {
            return Err(preset.error("give a `file` or a `preset`, not both"));
        }
        (None, None) => return Err(keys.value.error("particles need a `file` or a `preset`")),
    };
    if let Some(texture) = &image {
        system.set_texture(texture);
    }
    keys.apply("position_type", |it| system.set_position_type(it))?;
    resources.count_pieces(keys.value, system.total_particles() as u64)?;
    system.set_seed(resources.next_seed());
    Ok(system)
}

//! The keys for sheets, animation files and a texture's filter.

use super::SceneFile;
use crate::fidelity::json::{Object, Value};
use crate::{AnimationCache, Filter, Result, SpriteFrameCache, Texture2D, TextureCache};

/// Each `filter`, with its filter between mipmaps.
const FILTERS: &[(&str, (Filter, Option<Filter>))] = &[
    ("linear", (Filter::Linear, None)),
    ("nearest", (Filter::Nearest, None)),
    ("mipmap", (Filter::Linear, Some(Filter::Linear))),
];

pub(super) fn set_filter(texture: &Texture2D, value: Value) -> Result<()> {
    let (filter, mipmap_filter) = value.choice("filter", FILTERS)?;
    texture.set_filter(filter);
    texture.set_mipmap_filter(mipmap_filter);
    Ok(())
}

/// Loads the top level's `atlases`, and then its `animations`, which may name their frames.
pub(super) fn read_sheets(
    file: &SceneFile,
    top: &Object,
    textures: &mut TextureCache,
    frames: &mut SpriteFrameCache,
) -> Result<AnimationCache> {
    let assets = &file.assets;
    let name = |path: Value| path.read().map(|path: String| file.asset_name(&path));
    for atlas in top.items("atlases")? {
        let (sheet, image) = match atlas.is_text() {
            true => (name(atlas)?, None),
            false => {
                let keys = (atlas.object())
                    .map_err(|_| atlas.expected("a path, or an object with `file` and `image`"))?;
                keys.allow(&[&["file", "image"]])?;
                let image = keys.get("image").map(name).transpose()?;
                (name(keys.need("file")?)?, image)
            }
        };
        atlas.blame(match image {
            Some(image) => frames.add_sprite_frames_with_image(assets, textures, &sheet, &image),
            None => frames.add_sprite_frames_with_file(assets, textures, &sheet),
        })?;
    }
    let mut animations = AnimationCache::new();
    for path in top.items("animations")? {
        path.blame(animations.add_animations_with_file(assets, textures, frames, &name(path)?))?;
    }
    Ok(animations)
}

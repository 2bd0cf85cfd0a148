//! Particle files by name, and the search for their textures.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::ParticleSystemQuad;
use super::file::ParticleFile;
use crate::{Assets, Context, Error, Result, Texture2D, TextureCache};

/// The particle files that have been read, so that each is parsed once.
///
/// A [`Context`] keeps one as state of its [`app_node`](Context::app_node). To have files read
/// again, put an empty one in its place.
#[derive(Debug, Default)]
pub struct ParticleCache {
    /// By the file's full path.
    files: HashMap<String, ParticleFile>,
}

impl ParticleSystemQuad {
    /// A system from a `.plist` asset, at the position that the file gives.
    ///
    /// Its texture is looked for beside the file, whatever folder the file names, and then inside
    /// the file. Each file is parsed once, so this is cheap enough for every explosion.
    #[doc(alias("create", "initWithFile"))]
    pub fn with_file<G: 'static>(cx: &mut Context<G>, name: &str) -> Result<Self> {
        with_cache(cx, |cache, cx| {
            cache.system(&cx.assets, &mut cx.textures, name)
        })
    }

    /// Like [`with_file`](Self::with_file), showing `texture` whatever the file names.
    pub fn with_file_and_texture<G: 'static>(
        cx: &mut Context<G>,
        name: &str,
        texture: &Texture2D,
    ) -> Result<Self> {
        with_cache(cx, |cache, cx| {
            cache.system_with_texture(&cx.assets, name, texture)
        })
    }
}

fn with_cache<G: 'static, R>(
    cx: &mut Context<G>,
    work: impl FnOnce(&mut ParticleCache, &mut Context<G>) -> Result<R>,
) -> Result<R> {
    let app = cx.app_node();
    if !cx.states::<ParticleCache>().any(|(owner, _)| owner == app) {
        cx.set_state(app, ParticleCache::new())?;
    }
    cx.with_state(app, work)
}

impl ParticleCache {
    /// An empty cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// [`ParticleSystemQuad::with_file`], for a program with no [`Context`].
    pub fn system(
        &mut self,
        assets: &Assets,
        textures: &mut TextureCache,
        name: &str,
    ) -> Result<ParticleSystemQuad> {
        let path = assets.full_path_for_filename(name)?;
        // Many files call their textures alike, so an embedded one goes by its file's path.
        let embedded_key = format!("{path}: textureImageData");
        let file = self.file(assets, name, path)?;
        let beside = texture_beside(assets, textures, name, &file.texture_name);
        let texture = match beside {
            Some(Ok(texture)) => texture,
            _ if file.has_embedded_texture() => {
                if let Some(Err(error)) = beside {
                    log::warn!("{name}: using its embedded texture, because of {error}");
                }
                textures.add_image_with(&embedded_key, || file.embedded_image())?
            }
            Some(Err(error)) => {
                return Err(Error::format(name, format_args!("its texture: {error}")));
            }
            None => {
                let missing = match file.texture_name.as_str() {
                    "" => "it names no texture".to_owned(),
                    texture => format!("its texture `{texture}` is not beside it"),
                };
                let problem = format_args!("{missing}, and it has no `textureImageData`");
                return Err(Error::format(name, problem));
            }
        };
        Ok(file.system(&texture))
    }

    /// [`ParticleSystemQuad::with_file_and_texture`], for a program with no [`Context`].
    pub fn system_with_texture(
        &mut self,
        assets: &Assets,
        name: &str,
        texture: &Texture2D,
    ) -> Result<ParticleSystemQuad> {
        let path = assets.full_path_for_filename(name)?;
        Ok(self.file(assets, name, path)?.system(texture))
    }

    fn file(&mut self, assets: &Assets, name: &str, path: String) -> Result<&ParticleFile> {
        Ok(match self.files.entry(path) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                entry.insert(ParticleFile::read(name, assets.value_map(name)?)?)
            }
        })
    }
}

/// The texture that the file `owner` calls `named`, if there is such an image. As in cocos2d-x,
/// the folder in `named` counts only if `owner` has none.
fn texture_beside(
    assets: &Assets,
    textures: &mut TextureCache,
    owner: &str,
    named: &str,
) -> Option<Result<Texture2D>> {
    let ((folder, _), (_, file_name)) = (split_folder(owner), split_folder(named));
    let beside = format!("{folder}{file_name}");
    let as_named = folder.is_empty().then_some(named);
    let mut places = [beside.as_str()].into_iter().chain(as_named);
    let found = places.find(|name| assets.contains(name))?;
    Some(assets.texture(textures, found))
}

/// A name's folder, with its last separator, and the rest.
fn split_folder(name: &str) -> (&str, &str) {
    name.split_at(name.rfind(['/', '\\']).map_or(0, |at| at + 1))
}

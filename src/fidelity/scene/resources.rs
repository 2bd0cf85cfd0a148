//! The textures, frames, fonts and programs that one load of a scene shares among its nodes.

use rustc_hash::FxHashMap;

use super::SceneFile;
use super::labels::DEFAULT_FONT_SIZE;
use super::textures::read_sheets;
use super::tile_map::TileMaps;
use crate::fidelity::json::{Object, Value};
use crate::kit::particles::{ParticleCache, ParticleSystemQuad, Preset};
use crate::kit::studio::Totals;
use crate::kit::tile_map::TMXMapInfo;
use crate::text::CharMap;
use crate::{
    AnimationCache, Context, Font, FontCache, GLProgram, GLProgramCache, GLProgramState, Gpu,
    RenderTexture, Result, RingOutline, RingStyle, ShaderSource, Size, SpriteFrameCache,
    StockProgram, Texture2D, TextureCache, limits,
};

/// The one built-in program that is not a ring outline.
const GRAY: &str = "gray";

/// The most particles, shapes and segments of curves in all of a scene's nodes.
const SCENE_PIECES: u64 = 2_000_000;

/// These caches are the scene's own: a reload must read files afresh, and one scene's `filter`
/// must not reach another's textures.
pub(super) struct Resources<'a> {
    file: &'a SceneFile,
    gpu: Gpu,
    pub frames: SpriteFrameCache,
    pub animations: AnimationCache,
    textures: TextureCache,
    /// By path as written, which spares 10,000 sprites a search of the disk each.
    images: FxHashMap<String, Texture2D>,
    fonts: FontCache,
    declared_programs: FxHashMap<String, GLProgram>,
    pub built_in_programs: GLProgramCache,
    particle_files: ParticleCache,
    pub tile_maps: TileMaps,
    /// What all of the scene's layouts hold together.
    pub layouts: Totals,
    next_seed: u64,
    target_pixels: u64,
    pieces: u64,
}

impl<'a> Resources<'a> {
    /// Loads the top level's `atlases` and `animations`, and compiles its `programs`.
    pub fn read(file: &'a SceneFile, gpu: &Gpu, top: &Object) -> Result<Self> {
        let mut resources = Self {
            file,
            gpu: gpu.clone(),
            frames: SpriteFrameCache::new(),
            animations: AnimationCache::new(),
            textures: TextureCache::new(gpu),
            images: FxHashMap::default(),
            fonts: FontCache::new(),
            declared_programs: FxHashMap::default(),
            built_in_programs: GLProgramCache::new(gpu),
            particle_files: ParticleCache::new(),
            tile_maps: TileMaps::default(),
            layouts: Totals::default(),
            next_seed: file.settings.seed,
            target_pixels: 0,
            pieces: 0,
        };
        let (textures, frames) = (&mut resources.textures, &mut resources.frames);
        resources.animations = read_sheets(file, top, textures, frames)?;
        if let Some(fonts) = top.get("fallback_fonts") {
            resources.fonts.set_system_font_folders(&[]);
            for font in fonts.list()? {
                let name = file.asset_name(&font.read::<String>()?);
                font.blame(resources.fonts.add_fallback_font(&file.assets, &name))?;
            }
        }
        if let Some(programs) = top.get("programs") {
            for (name, program) in programs.object()?.entries()? {
                let program = resources.compile(*program)?;
                resources.declared_programs.insert(name.clone(), program);
            }
        }
        Ok(resources)
    }

    /// Has `cx` use the scene's files and caches in place of its own, while `work` runs.
    pub fn lend<G, R>(
        &mut self,
        cx: &mut Context<G>,
        work: impl FnOnce(&mut Context<G>) -> R,
    ) -> R {
        let mut assets = self.file.assets.clone();
        assets.add_search_path(&self.file.folder);
        let mut swap = |cx: &mut Context<G>| {
            std::mem::swap(&mut cx.assets, &mut assets);
            std::mem::swap(&mut cx.textures, &mut self.textures);
            std::mem::swap(&mut cx.frames, &mut self.frames);
            std::mem::swap(&mut cx.fonts, &mut self.fonts);
        };
        swap(cx);
        let result = work(cx);
        swap(cx);
        result
    }

    /// The asset that a path stands for.
    pub fn asset_name(&self, path: Value) -> Result<String> {
        Ok(self.file.asset_name(&path.read::<String>()?))
    }

    pub fn design_size(&self) -> Size {
        self.file.view().design_resolution_size()
    }

    pub fn content_scale(&self) -> f32 {
        self.file.settings.content_scale
    }

    pub fn texture(&mut self, value: Value) -> Result<Texture2D> {
        let path: String = value.read()?;
        if let Some(texture) = self.images.get(&path) {
            return Ok(texture.clone());
        }
        let name = self.file.asset_name(&path);
        let texture = value.blame(self.file.assets.texture(&mut self.textures, &name))?;
        self.images.insert(path, texture.clone());
        Ok(texture)
    }

    pub fn render_texture(&mut self, size: Value, density: Option<Value>) -> Result<RenderTexture> {
        let (gpu, points) = (&self.gpu, size.read::<Size>()?);
        let target = match density {
            None => size.blame(RenderTexture::new(gpu, points)),
            Some(it) if it.is_text() => {
                it.choice("density", &[("screen", ())])?;
                size.blame(RenderTexture::with_screen_density(
                    gpu,
                    points,
                    &self.file.view(),
                ))
            }
            Some(it) => it.blame(RenderTexture::with_density(gpu, points, it.read()?)),
        }?;
        self.target_pixels += target.texture().content_size_in_pixels().area();
        let what = "the number of pixels in the scene's render textures";
        size.within(what, self.target_pixels, limits::SCENE_TARGET_PIXELS)?;
        Ok(target)
    }

    /// The system of a particle file, which needs no texture of its own if there is an `image`.
    pub fn particle_file(
        &mut self,
        value: Value,
        image: Option<&Texture2D>,
    ) -> Result<ParticleSystemQuad> {
        let name = self.file.asset_name(&value.read::<String>()?);
        let (assets, files) = (&self.file.assets, &mut self.particle_files);
        value.blame(match image {
            Some(texture) => files.system_with_texture(assets, &name, texture),
            None => files.system(assets, &mut self.textures, &name),
        })
    }

    pub fn particle_preset(&mut self, preset: Preset) -> Result<ParticleSystemQuad> {
        let size = self.design_size();
        preset.system(&mut self.textures, size)
    }

    pub fn tile_map(&mut self, value: Value) -> Result<TMXMapInfo> {
        let name = self.file.asset_name(&value.read::<String>()?);
        value.blame((self.tile_maps).info(&self.file.assets, &mut self.textures, name))
    }

    /// A seed for one random node. The first gets the scene's, and so looks as it would in code.
    pub fn next_seed(&mut self) -> u64 {
        let seed = self.next_seed;
        // A step of 1 would give the second node the first one's look under the next seed.
        self.next_seed = seed.wrapping_add(1 << 32);
        seed
    }

    /// Keeps a small file from asking for more particles and segments than memory holds.
    pub fn count_pieces(&mut self, value: Value, count: u64) -> Result<()> {
        self.pieces += count;
        let what = "the number of particles and segments in the scene";
        value.within(what, self.pieces, SCENE_PIECES)
    }

    /// The font of a BMFont or TrueType file.
    pub fn font(&mut self, value: Value) -> Result<Font> {
        let name = self.file.asset_name(&value.read::<String>()?);
        let assets = &self.file.assets;
        value.blame(match name.to_ascii_lowercase().ends_with(".fnt") {
            true => self.fonts.bm_font(assets, &mut self.textures, &name),
            false => self.fonts.ttf(assets, &self.gpu, &name, DEFAULT_FONT_SIZE),
        })
    }

    /// The font of a family, or of a TrueType file with other fonts behind it.
    pub fn system_font(&mut self, value: Value) -> Result<Font> {
        let (family, assets) = (value.read::<String>()?, &self.file.assets);
        let file = Some(self.file.asset_name(&family)).filter(|it| assets.contains(it));
        let name = file.unwrap_or(family);
        value.blame((self.fonts).system_font(assets, &self.gpu, &name, DEFAULT_FONT_SIZE))
    }

    pub fn char_map(&mut self, image: Value, cell: Value, first: char) -> Result<Font> {
        let map = CharMap::new(
            &self.texture(image)?,
            cell.read::<[u32; 2]>()?.into(),
            first,
        );
        cell.blame(self.fonts.char_map(map))
    }

    /// A state of its own for a node's `program` and `uniforms`, if it has those.
    pub fn program_state(&mut self, keys: &Object) -> Result<Option<GLProgramState>> {
        let uniforms = keys.get("uniforms");
        let Some(program) = keys.get("program") else {
            return uniforms.map_or(Ok(None), |it| Err(it.error("`uniforms` need a `program`")));
        };
        let state = self.new_state(program)?;
        if let Some(uniforms) = uniforms {
            for (name, value) in uniforms.object()?.entries()? {
                self.set_uniform(&state, name, *value)?;
            }
        }
        Ok(Some(state))
    }

    fn new_state(&mut self, value: Value) -> Result<GLProgramState> {
        let name: String = value.read()?;
        if let Some(program) = self.declared_programs.get(&name) {
            return Ok(GLProgramState::new(program));
        }
        let programs = &mut self.built_in_programs;
        if name == GRAY {
            return Ok(GLProgramState::new(&programs.stock(StockProgram::Gray)?));
        }
        if let Some(style) = RingStyle::ALL.into_iter().find(|it| it.name() == name) {
            return value.blame(RingOutline::new(style).state(programs));
        }
        let declared = self.declared_programs.keys().map(String::as_str);
        let known = declared
            .chain([GRAY])
            .chain(RingStyle::ALL.map(RingStyle::name));
        Err(value.unknown("program", &name, known))
    }

    fn set_uniform(&mut self, state: &GLProgramState, name: &str, value: Value) -> Result<()> {
        if value.is_text() {
            return value.blame(state.set_uniform_texture(name, &self.texture(value)?));
        }
        let items = if value.is_list() {
            value.list()?
        } else {
            vec![value]
        };
        let component = |item: Value| {
            let number = match item.is_boolean() {
                true => item.read::<bool>().map(f32::from),
                false => item.read(),
            };
            number.map_err(|_| item.expected("a number, a flat list of numbers or an image path"))
        };
        let numbers: Vec<f32> = items.into_iter().map(component).collect::<Result<_>>()?;
        value.blame(state.set_uniform_components(name, &numbers))
    }

    fn compile(&self, value: Value) -> Result<GLProgram> {
        let keys = value.object()?;
        keys.allow(&[&["fragment", "vertex", "defines"]])?;
        let source = |path: Value| -> Result<_> {
            let name = self.file.asset_name(&path.read::<String>()?);
            let bytes = path.blame(self.file.assets.bytes(&name))?;
            Ok(ShaderSource::new(name, bytes))
        };
        let fragment = source(keys.need("fragment")?)?;
        let vertex = keys.get("vertex").map(source).transpose()?;
        let defines = keys.items("defines")?.into_iter().map(Value::read);
        let defines: Vec<String> = defines.collect::<Result<_>>()?;
        let defines: Vec<_> = defines.iter().map(String::as_str).collect();
        value.blame(GLProgram::with_sources(
            &self.gpu, vertex, fragment, &defines,
        ))
    }
}

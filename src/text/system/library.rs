//! Finding a typeface for a name or a character, among the game's fonts and the installed ones.

use std::cell::{OnceCell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use ab_glyph::{Font as _, FontArc, FontRef, FontVec, VariableFont};
use fontdb::{Database, FaceInfo, ID, Source};
use rustc_hash::FxHashMap;

use super::catalog::Catalog;
use super::families::{Request, Style};
use crate::text::truetype::typeface::{Typeface, parse};

/// A face is asked about this many characters at once, so that a page of Chinese does not open
/// every installed file for each of its characters.
const BLOCK: u32 = 4096;

/// Where systems that `fontdb` does not know keep their fonts.
const SYSTEM_FOLDERS: &[&str] = if cfg!(target_os = "android") {
    &["/system/fonts", "/product/fonts"]
} else if cfg!(target_os = "ios") {
    &["/System/Library/Fonts"]
} else {
    &[]
};

#[derive(Clone, Default)]
pub(super) struct Sources {
    /// The game's own fonts.
    pub fallbacks: Vec<Rc<Typeface>>,
    /// `None` is the system's.
    pub folders: Option<Vec<PathBuf>>,
}

pub(super) struct Library {
    sources: Sources,
    /// The game's own fonts by name.
    own: Catalog,
    own_typefaces: FxHashMap<ID, Rc<Typeface>>,
    /// The folders are not read until the game's own fonts fall short.
    installed: OnceCell<(Catalog, RefCell<Memory>)>,
}

/// What has been learned of the installed fonts.
#[derive(Default)]
struct Memory {
    /// A variable font is loaded for each weight. `None` is a face that cannot be used.
    loaded: FxHashMap<(ID, Option<u16>), Option<Rc<Typeface>>>,
    fallback_order: FxHashMap<Style, Rc<[ID]>>,
    /// The characters that a face has in a block, in order.
    characters: FxHashMap<(ID, u32), Vec<char>>,
}

/// Lends a loaded font's file to `fontdb`.
struct FontFile(FontArc);

impl AsRef<[u8]> for FontFile {
    fn as_ref(&self) -> &[u8] {
        self.0.font_data()
    }
}

impl Library {
    pub fn new(sources: Sources) -> Self {
        let (mut database, mut own_typefaces) = (Database::new(), FxHashMap::default());
        for typeface in &sources.fallbacks {
            let file = Source::Binary(Arc::new(FontFile(typeface.font.clone())));
            let faces = database.load_font_source(file);
            // Of a collection, only the first font is loaded.
            own_typefaces.extend(faces.first().map(|&id| (id, Rc::clone(typeface))));
            faces
                .iter()
                .skip(1)
                .for_each(|&id| database.remove_face(id));
        }
        Self {
            sources,
            own: Catalog::new(database),
            own_typefaces,
            installed: OnceCell::new(),
        }
    }

    /// The typeface for a request, and what to call it. `spelling` is for the warning.
    pub fn find(&self, request: &Request, spelling: &str) -> Option<(String, Rc<Typeface>)> {
        let style = request.style();
        let own =
            |face: &FaceInfo| Some((name_of(face), Rc::clone(self.own_typefaces.get(&face.id)?)));
        let installed = |face: &FaceInfo| Some((name_of(face), self.load(face.id, style)?));
        let named = (self.own.named(request).and_then(own))
            .or_else(|| self.catalog().named(request).and_then(installed));
        if named.is_some() {
            return named;
        }

        let similar = |catalog: &Catalog, load: &dyn Fn(&FaceInfo) -> Option<_>| {
            (request.similar_families().iter()).find_map(|it| load(catalog.member(it, style)?))
        };
        let first_own = || {
            let typeface = Rc::clone(self.sources.fallbacks.first()?);
            Some(("the first fallback font".to_owned(), typeface))
        };
        let stand_in = (similar(&self.own, &own).or_else(first_own))
            .or_else(|| similar(self.catalog(), &installed))
            .or_else(|| {
                installed(
                    self.catalog()
                        .database
                        .face(self.installed_with('A', style)?.0)?,
                )
            });
        if let Some((name, _)) = stand_in.as_ref().filter(|_| !request.is_generic()) {
            log::warn!("no font is named `{spelling}`, so {name} stands in for it");
        }
        stand_in
    }

    /// The first typeface that can show a character.
    pub fn showing(&self, character: char, style: Style) -> Option<Rc<Typeface>> {
        let own = self.sources.fallbacks.iter().find(|it| it.shows(character));
        own.cloned()
            .or_else(|| Some(self.installed_with(character, style)?.1))
    }

    fn installed(&self) -> &(Catalog, RefCell<Memory>) {
        self.installed.get_or_init(|| {
            let mut database = Database::new();
            match &self.sources.folders {
                Some(folders) => folders.iter().for_each(|it| database.load_fonts_dir(it)),
                None => {
                    database.load_system_fonts();
                    SYSTEM_FOLDERS
                        .iter()
                        .for_each(|it| database.load_fonts_dir(it));
                }
            }
            log::debug!("found {} installed fonts", database.len());
            (Catalog::new(database), RefCell::default())
        })
    }

    fn catalog(&self) -> &Catalog {
        &self.installed().0
    }

    fn installed_with(&self, character: char, style: Style) -> Option<(ID, Rc<Typeface>)> {
        let (catalog, memory) = self.installed();
        let order = (memory.borrow_mut().fallback_order.entry(style))
            .or_insert_with(|| catalog.fallbacks(style).into())
            .clone();
        let block = u32::from(character) / BLOCK;
        let has_it = |&&id: &&ID| {
            let mut memory = memory.borrow_mut();
            let characters = (memory.characters.entry((id, block)))
                .or_insert_with(|| characters_in(&catalog.database, id, block).unwrap_or_default());
            characters.binary_search(&character).is_ok()
        };
        let mut typefaces =
            (order.iter().filter(has_it)).filter_map(|&id| Some((id, self.load(id, style)?)));
        typefaces.find(|(_, typeface)| typeface.shows(character))
    }

    fn load(&self, id: ID, style: Style) -> Option<Rc<Typeface>> {
        let (catalog, memory) = self.installed();
        let loaded = &mut memory.borrow_mut().loaded;
        if let Some(known) = [None, Some(style.weight)]
            .iter()
            .find_map(|&it| loaded.get(&(id, it)))
        {
            return known.clone();
        }
        let mut weight = None;
        let read = |bytes: &[u8], index| {
            let mut font = FontVec::try_from_vec_and_index(bytes.to_vec(), index).ok()?;
            weight = font
                .set_variation(b"wght", style.weight.into())
                .then_some(style.weight);
            Typeface::new(font.into()).filter(|it| has_outlines(&it.font))
        };
        let typeface = parse(|| catalog.database.with_face_data(id, read)?).map(Rc::new);
        loaded.insert((id, weight), typeface.clone());
        typeface
    }
}

fn name_of(face: &FaceInfo) -> String {
    format!("the font {}", face.post_script_name)
}

/// Colour emoji and some of Apple's fonts keep their glyphs in other forms.
fn has_outlines(font: &impl ab_glyph::Font) -> bool {
    (1..font.glyph_count()).any(|id| font.outline(ab_glyph::GlyphId(id as u16)).is_some())
}

/// Looks into a face without loading it.
fn characters_in(database: &Database, id: ID, block: u32) -> Option<Vec<char>> {
    let read = |bytes: &[u8], index| {
        let font = FontRef::try_from_slice_and_index(bytes, index).ok()?;
        let characters = (block * BLOCK..(block + 1) * BLOCK).filter_map(char::from_u32);
        Some(characters.filter(|&it| font.glyph_id(it).0 != 0).collect())
    };
    parse(|| database.with_face_data(id, read)?)
}

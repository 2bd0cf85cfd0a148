//! Fonts by family name. The "installed" fonts are written here, so the machine's do not matter.

use cocos_gles::*;

use crate::char_maps::director;
use crate::logged::Logged;
use crate::stage::{Stage, assert_fails_with};
use crate::tiny_font::{self, Glyph};

/// A family, a PostScript name, a weight, and the characters. Each font's glyphs have an advance of
/// their own, its place in this list plus one, by which a test knows it.
const INSTALLED: [(&str, &str, i16, &str); 8] = [
    ("Liberation Sans", "LiberationSans", 400, " A"),
    ("Liberation Sans", "LiberationSans-Bold", 700, "A"),
    ("Liberation Mono", "LiberationMono", 400, "A"),
    ("Noto Sans CJK SC", "NotoSansCJKsc-Regular", 400, "A中"),
    ("Noto Sans CJK SC", "NotoSansCJKsc-Bold", 700, "A中"),
    ("Abyssal", "AbyssalMT", 400, "AЖ中"),
    ("黑体", "SimHei", 400, "A"),
    ("Abyssal Black", "Oddity", 400, "A"),
];

fn glyphs(characters: &str, advance: i16) -> Vec<Glyph> {
    let glyph = |it| (it, advance, (it != ' ').then_some([0, 0, 1, 1]));
    characters.chars().map(glyph).collect()
}

struct Machine {
    stage: Stage,
    fonts: FontCache,
}

impl Machine {
    fn new() -> Self {
        let stage = Stage::new();
        for (advance, (family, name, weight, characters)) in (1..).zip(INSTALLED) {
            let font = tiny_font::named(family, name, weight, &glyphs(characters, advance));
            stage.write(&format!("installed/{advance}/font.ttf"), font);
        }
        // Like a colour font, this has a glyph with no outline, and it comes first by its name.
        let pictures = [('Ж', 99, None)];
        stage.write(
            "installed/a.ttf",
            tiny_font::named("Aa", "Aa", 400, &pictures),
        );
        stage.write("installed/broken.ttf", "not a font");
        stage.write(
            "fonts/Own.ttf",
            tiny_font::named("Game Face", "GameFace", 400, &glyphs("AЖ", 20)),
        );
        let mut fonts = FontCache::new();
        fonts.set_system_font_folders(&[&stage.folder.path().join("installed")]);
        Self { stage, fonts }
    }

    fn font(&mut self, family: &str) -> Result<Font> {
        (self.fonts).system_font(&self.stage.assets, &self.stage.gpu, family, 10.0)
    }

    fn advance(&mut self, family: &str, text: &str) -> f32 {
        Label::new(&self.font(family).unwrap(), text)
            .content_size()
            .width
    }

    fn name_fallback(&mut self) {
        (self
            .fonts
            .add_fallback_font(&self.stage.assets, "fonts/Own.ttf"))
        .unwrap();
    }
}

#[test]
fn a_name_is_found_however_a_game_spells_it() {
    let (mut machine, log) = (Machine::new(), Logged::start());
    for (name, advance) in [
        ("Liberation Sans", 1.0),
        ("liberation-sans", 1.0),
        ("Liberation Sans Light", 1.0),
        ("LiberationSans-BoldItalicMT", 2.0),
        ("NotoSansCJKsc-Bold", 5.0),
        ("AbyssalMT", 6.0),
        ("黑体", 7.0),
        ("SimHei", 7.0),
        ("Abyssal Black", 8.0),
        ("", 1.0),
        ("sans-serif", 1.0),
        ("monospace", 3.0),
    ] {
        assert_eq!(machine.advance(name, "A"), advance, "{name}");
    }
    assert_eq!(log.lines_with("stands in"), [""; 0]);
}

#[test]
fn a_missing_family_is_logged_once_and_a_similar_one_stands_in() {
    let (mut machine, log) = (Machine::new(), Logged::start());
    for (name, advance) in [
        ("Arial", 1.0),
        ("Arial-BoldMT", 2.0),
        ("Courier New", 3.0),
        ("Marker Felt", 1.0),
        ("fonts/Gone.ttf", 1.0),
        ("Times", 1.0),
    ] {
        assert_eq!(
            [machine.advance(name, "A"), machine.advance(name, "A")],
            [advance; 2],
            "{name}"
        );
        assert_eq!(log.lines_with(&format!("`{name}`")).len(), 1);
    }
    // So their labels batch.
    assert_eq!(
        machine.font("Arial").unwrap(),
        machine.font("Marker Felt").unwrap()
    );
}

#[test]
fn a_missing_character_comes_from_a_font_of_the_same_weight_that_can_draw_it() {
    let mut machine = Machine::new();
    assert_eq!(machine.advance("Arial", "中"), 4.0);
    assert_eq!(machine.advance("Arial Bold", "中"), 5.0);
    assert_eq!(machine.advance("Arial", "Ж"), 6.0);
    let font = machine.font("Arial").unwrap();
    assert!(font.contains('中') && !font.contains('文'));
    let blank = "............";
    let picture = [blank, blank, "WW....W....W", blank];
    machine
        .stage
        .assert_label(Label::new(&font, "A中\t中\u{200d}\tA"), &picture);
    assert_eq!(machine.stage.renderer.stats().draw_calls, 1);
}

#[test]
fn a_character_that_no_font_has_is_logged_and_shows_a_box() {
    let (mut machine, log) = (Machine::new(), Logged::start());
    let font = machine.font("Arial").unwrap().with_size(100.0).unwrap();
    let id = machine.stage.add_label(Label::new(&font, "文"));
    assert_eq!(log.lines_with("U+6587").len(), 1);
    assert_eq!(machine.stage.nodes[id].content_size().width, 60.0);
    let image = machine.stage.draw(&View::new([60, 40]));
    let row = [5, 12, 30, 47, 55].map(|x| image.pixel(x, 0).unwrap().a);
    assert_eq!(row, [0, 255, 0, 255, 0]);
}

#[test]
fn a_file_as_the_family_has_fallbacks_and_a_truetype_font_has_none() {
    let mut machine = Machine::new();
    assert_eq!(machine.advance("fonts/Own.ttf", "A中"), 24.0);
    let Machine { stage, fonts } = &mut machine;
    let plain = fonts
        .ttf(&stage.assets, &stage.gpu, "fonts/Own.ttf", 10.0)
        .unwrap();
    assert!(!plain.contains('中'));
    stage.write("cut.ttf", "");
    assert_fails_with(machine.font("cut.ttf"), &["cut.ttf", "cut short"]);
}

#[test]
fn the_games_fonts_come_first_and_no_folder_is_read_while_they_suffice() {
    let (mut machine, log) = (Machine::new(), Logged::start());
    machine.name_fallback();
    machine.fonts.remove_all_fonts();
    assert_eq!(machine.advance("game face", "AЖ\u{200b}"), 40.0);
    assert!(log.lines_with("installed fonts").is_empty());
    assert_eq!(machine.advance("Liberation Mono", "AЖ中"), 3.0 + 20.0 + 4.0);
    assert_eq!(machine.advance("Marker Felt", "A"), 20.0);
    assert_eq!(log.lines_with("installed fonts").len(), 1);
}

#[test]
fn with_nothing_installed_as_on_the_web_the_game_must_name_a_font() {
    let mut machine = Machine::new();
    machine.fonts.set_system_font_folders(&[]);
    assert_fails_with(machine.font("Arial"), &["`Arial`", "add_fallback_font"]);
    machine.name_fallback();
    assert_eq!(machine.advance("Arial", "A"), 20.0);
}

#[test]
fn a_system_fonts_shadow_scales_with_its_label() {
    let mut machine = Machine::new();
    let mut label = Label::new(&machine.font("Arial").unwrap(), "A");
    label.enable_shadow(Color3B::RED, [4.0, 0.0]).set_scale(3.0);
    machine.stage.add_label(label);
    let image = machine.stage.draw(&View::new([16, 6]));
    assert_eq!(image.pixel(13, 1), Some(Color4B::RED));
}

#[test]
fn a_menu_item_font_has_cocos_size_until_another_font_is_set() {
    let Machine { stage, fonts } = Machine::new();
    let mut director = director(&stage);
    let cx = director.context_mut();
    cx.fonts = fonts;
    let first = cx.menu_item_font("A", |_, _| Ok(())).unwrap();
    let font = cx.system_font("SimHei", 10.0).unwrap();
    cx.set_menu_item_font(&font);
    let second = cx.menu_item_font("A", |_, _| Ok(())).unwrap();
    assert_eq!((cx[first].font().size(), cx[second].font()), (32.0, &font));
    let color = cx[second].color();
    cx.set_enabled(second, false).unwrap();
    assert_ne!(cx[second].color(), color);
}

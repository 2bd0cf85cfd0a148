//! Every outline side by side, at one width: the five ring shaders, the blur stroke and `Outline`.
//!
//! Up and down change the width, left and right the softness. A click selects a unit.

mod common;

use cocos_gles::*;
use common::{add_text, add_unit};

cocos_gles::main!(App::new("Outlines").with_size([1280, 720]), setup);

const BACKGROUND: Color4B = Color4B::new(18, 20, 31, 255);
const CARD: Color3B = Color3B::new(33, 37, 56);
const EXACT_CARD: Color3B = Color3B::new(38, 50, 92);
const NOTE: Color3B = Color3B::new(150, 160, 190);
const GLOW: Color3B = Color3B::new(190, 150, 255);
const SELECTED: Color3B = Color3B::new(110, 255, 150);

/// From one card's corner to the next one's.
const PITCH: Vec2 = Vec2::new(250.0, 312.0);
const GAP: f32 = 10.0;

struct Gallery {
    width: f32,
    softness: f32,
    rings: Vec<(RingStyle, Id<Sprite>)>,
    blurred: Id<Sprite>,
    exact: Id<Sprite>,
    glowing: Id<Sprite>,
    selected: NodeId,
    status: Id<Label>,
}

impl Gallery {
    /// Gives everything its outline. This is all that each kind takes.
    fn apply(&self, cx: &mut Context<Self>) -> Result<()> {
        let (width, softness) = (self.width, self.softness);
        for &(style, star) in &self.rings {
            let state = RingOutline::new(style)
                .width(width)
                .state(&mut cx.programs)?;
            cx[star].set_gl_program_state(&state);
        }
        cx[self.blurred].set_effect(BlurStroke::new(width, Color3B::WHITE));
        cx[self.exact].set_effect(Outline::new(width, Color3B::WHITE).with_softness(softness));
        cx[self.glowing].set_effect(Outline::new(3.0 * width, GLOW).with_softness(1.0));
        cx[self.selected].set_effect(Outline::new(width, SELECTED).with_softness(softness));

        let status = format!("↑ ↓ width {width}    ← → softness {softness}");
        cx[self.status].set_string(&status);
        cx.set_window_title(format!("Outlines: width {width}, softness {softness}"));
        Ok(())
    }

    fn on_key(&mut self, cx: &mut Context<Self>, key: KeyCode) -> Result<()> {
        match key {
            KeyCode::ArrowUp => self.width = (self.width + 1.0).min(20.0),
            KeyCode::ArrowDown => self.width = (self.width - 1.0).max(1.0),
            KeyCode::ArrowRight => self.softness = (self.softness + 0.25).min(1.0),
            KeyCode::ArrowLeft => self.softness = (self.softness - 0.25).max(0.0),
            KeyCode::Escape | KeyCode::Back => cx.end(),
            _ => {}
        }
        self.apply(cx)
    }

    fn select(&mut self, cx: &mut Context<Self>, unit: NodeId) -> Result<()> {
        cx[self.selected].remove_effect();
        self.selected = unit;
        self.apply(cx)
    }
}

fn setup(cx: &mut Context<Gallery>) -> Result<Gallery> {
    common::embed_art(&mut cx.assets);
    cx.renderer.set_clear_color(Some(BACKGROUND));
    let page = Page::new(cx)?;

    let mut rings = Vec::new();
    for (column, style) in (0..).zip(RingStyle::ALL) {
        let card = page.add_card(cx, [column, 1], 1, CARD, [style.name(), "ring shader"])?;
        rings.push((style, add_star(cx, card)?));
    }
    let card = page.add_card(cx, [0, 0], 1, CARD, ["BlurStroke", "nine samples"])?;
    let blurred = add_star(cx, card)?;
    let card = page.add_card(cx, [1, 0], 1, EXACT_CARD, ["Outline", "exact distance"])?;
    let exact = add_star(cx, card)?;
    let card = page.add_card(cx, [2, 0], 1, EXACT_CARD, ["Outline", "wide and soft"])?;
    let glowing = add_star(cx, card)?;

    let captions = [
        "Outline on a node tree",
        "four sprites, one contour: click a unit",
    ];
    let card = page.add_card(cx, [3, 0], 2, EXACT_CARD, captions)?;
    let mut selected = card;
    for x in [80.0, 230.0, 380.0] {
        let unit = add_unit(cx, card, [x, 150.0])?;
        cx.on_click(unit, move |gallery, cx, _| gallery.select(cx, unit))?;
        selected = unit;
    }

    let heading = page.title.with_size(30.0)?;
    let heading = add_text(
        cx,
        page.scene,
        &heading,
        "cocos-gles outlines",
        [20.0, 678.0],
    )?;
    cx[heading].set_anchor_point([0.0, 0.5]);
    let status = add_text(cx, page.scene, &page.title, "", [1260.0, 678.0])?;
    cx[status].set_anchor_point([1.0, 0.5]).set_color(NOTE);

    cx.on_key_pressed(page.scene, Gallery::on_key)?;
    cx.run_with_scene(page.scene)?;
    let gallery = Gallery {
        width: 6.0,
        softness: 0.0,
        rings,
        blurred,
        exact,
        glowing,
        selected,
        status,
    };
    gallery.apply(cx)?;
    Ok(gallery)
}

fn add_star(cx: &mut Context<Gallery>, card: NodeId) -> Result<Id<Sprite>> {
    let star = cx.add_sprite(card, "star.png")?;
    cx[star].set_position([120.0, 185.0]);
    Ok(star)
}

/// A grid of captioned cards.
struct Page {
    scene: NodeId,
    title: Font,
    note: Font,
}

impl Page {
    fn new(cx: &mut Context<Gallery>) -> Result<Self> {
        let title = common::font(&cx.gpu, 20.0)?;
        Ok(Self {
            scene: cx.scene(),
            note: title.with_size(16.0)?,
            title,
        })
    }

    fn add_card(
        &self,
        cx: &mut Context<Gallery>,
        cell: [u8; 2],
        columns: u8,
        color: Color3B,
        [title, note]: [&str; 2],
    ) -> Result<NodeId> {
        let size = PITCH * Vec2::new(columns.into(), 1.0) - GAP;
        let card = cx
            .add_child(self.scene, LayerColor::new(color, size))?
            .into();
        let middle = size.x / 2.0;
        add_text(cx, card, &self.title, title, [middle, 54.0])?;
        let note = add_text(cx, card, &self.note, note, [middle, 27.0])?;
        cx[note].set_color(NOTE);
        cx[card].set_position(PITCH * Vec2::from(cell.map(f32::from)) + 2.0 * GAP);
        Ok(card)
    }
}

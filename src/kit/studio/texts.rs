//! The widgets that are made of text.

use super::nodes::Saved;
use super::resources::Resources;
use super::schema::{TextAtlasOptions, TextBMFontOptions, TextFieldOptions, TextOptions};
use crate::kit::widgets::{Text, TextField, Widget};
use crate::{Color3B, Font, TextAlignment, TextVAlignment};

/// What gives a label the outline and shadow of a text's or a button's options.
macro_rules! label_effects {
    ($options:ident) => {
        |label: &mut $crate::Label| {
            if let Some(color) = $options.outline_color().filter(|_| $options.has_outline()) {
                label.enable_outline(color.0, $options.outline_width() as f32);
            }
            if let Some(color) = $options.shadow_color().filter(|_| $options.has_shadow()) {
                label.enable_shadow(color.0, [$options.shadow_x(), $options.shadow_y()]);
            }
        }
    };
}

pub(super) use label_effects;

pub fn text<'a, G: 'static>(
    resources: &mut Resources<'_, G>,
    saved: Saved<'a>,
) -> impl FnOnce(&mut Text) + use<'a, G> {
    let options = TextOptions(saved.options);
    let font = resources.font(
        options.font_file(),
        &options.font_name(),
        options.font_size(),
    );
    move |text| {
        // The saved colour is the glyphs' alone, and does not tint the children.
        text.set_text_color(saved.common.color().0)
            .set_touch_scale_change_enabled(options.grows_when_pressed())
            .set_text_horizontal_alignment(match options.alignment() {
                1 => TextAlignment::Center,
                2 => TextAlignment::Right,
                _ => TextAlignment::Left,
            })
            .set_text_vertical_alignment(match options.vertical_alignment() {
                1 => TextVAlignment::Center,
                2 => TextVAlignment::Bottom,
                _ => TextVAlignment::Top,
            })
            .set_color(Color3B::WHITE);
        // With no font it keeps the saved size, so that its children stay in place.
        if let Some(font) = &font {
            if !options.has_own_size() {
                let area = [options.area_width(), options.area_height()].map(|it| it as f32);
                (text.ignore_content_adapt_with_size(true)).set_text_area_size(area);
            }
            text.set_font(font).edit_label(label_effects!(options));
        }
        text.set_string(options.text());
    }
}

pub fn atlas_text<'a, G: 'static>(
    resources: &mut Resources<'_, G>,
    saved: Saved<'a>,
) -> impl FnOnce(&mut Text) + use<'a, G> {
    let options = TextAtlasOptions(saved.options);
    let image = options.image().path();
    let cell = [options.cell_width(), options.cell_height()].map(|it| it as f32);
    let first = options.first_character().chars().next().unwrap_or('\0');
    let label = resources.load("char map", &image, |it| {
        it.cx.label_atlas("", &image, cell, first)
    });
    move |text| set_bitmap_text(text, label.as_ref().map(|it| it.font()), &options.text())
}

pub fn bitmap_text<'a, G: 'static>(
    resources: &mut Resources<'_, G>,
    saved: Saved<'a>,
) -> impl FnOnce(&mut Text) + use<'a, G> {
    let options = TextBMFontOptions(saved.options);
    let file = options.font_file().path();
    let font = resources.load("font", &file, |it| it.cx.bm_font(&file));
    move |text| set_bitmap_text(text, font.as_ref(), &options.text())
}

fn set_bitmap_text(text: &mut Text, font: Option<&Font>, string: &str) {
    text.ignore_content_adapt_with_size(true).set_string(string);
    if let Some(font) = font {
        text.set_font(font);
    }
}

pub fn text_field<'a, G: 'static>(
    resources: &mut Resources<'_, G>,
    saved: Saved<'a>,
) -> impl FnOnce(&mut TextField) + use<'a, G> {
    let options = TextFieldOptions(saved.options);
    let font = resources.font(
        options.font_file(),
        &options.font_name(),
        options.font_size(),
    );
    move |field| {
        let max_length = usize::try_from(options.max_length()).ok();
        field
            .set_max_length(max_length.filter(|_| options.has_max_length()))
            .set_password_enabled(options.is_password())
            .set_place_holder(options.place_holder())
            .set_string(options.text());
        if let Some(mask) = options.mask().chars().next() {
            field.set_password_style_text(mask);
        }
        if let Some(font) = &font {
            field.set_font(font);
        }
    }
}

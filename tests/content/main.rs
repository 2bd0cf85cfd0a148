//! Assets, sprite sheets, animations and labels, on files that the tests write.

#![cfg(all(feature = "headless", feature = "sheets", feature = "truetype"))]

mod animation;
mod assets;
mod bitmap_fonts;
mod images;
mod label_layout;
mod loader;
mod logged;
mod sheet_errors;
mod sheets;
mod stage;
mod tiny_font;
mod truetype;
mod value_maps;

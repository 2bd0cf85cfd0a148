//! TGA, which has no signature.

use super::{Decoded, flipped_rows};
use crate::{AlphaMode, Error, Result};

const HEADER_BYTES: usize = 18;

/// The most pixels that one packet of a run-length file stands for.
const LONGEST_RUN: u64 = 128;

/// Whether the palette flag, the image type and the depth are ones that exist.
pub(super) fn is_tga(start: &[u8]) -> bool {
    matches!(
        start.first_chunk::<HEADER_BYTES>(),
        Some([_, 0 | 1, 1..=3 | 9..=11, .., 8 | 15 | 16 | 24 | 32, _])
    )
}

/// cocos2d-x leaves a TGA's alpha straight and its bottom row first. It so draws one upside down,
/// which games have allowed for in their art or their code.
pub(super) fn decode(name: &str, tga: &[u8]) -> Result<Decoded> {
    let side = |at: usize| u64::from(u16::from_le_bytes([tga[at], tga[at + 1]]));
    let (pixels, is_run_length) = (side(12) * side(14), tga[2] >= 9);
    let stored = pixels.div_ceil(if is_run_length { LONGEST_RUN } else { 1 });
    if stored * u64::from(tga[16].div_ceil(8)) > (tga.len() - HEADER_BYTES) as u64 {
        let problem = format_args!("cut short: too few bytes for a TGA of {pixels} pixels");
        return Err(Error::format(name, problem));
    }
    let mut decoded = read(name, tga)?;
    decoded.rgba = flipped_rows(&decoded.rgba, decoded.size);
    decoded.texture_alpha_mode = AlphaMode::Straight;
    Ok(decoded)
}

#[cfg(feature = "packed_textures")]
fn read(name: &str, tga: &[u8]) -> Result<Decoded> {
    let opened = image::codecs::tga::TgaDecoder::new(std::io::Cursor::new(tga));
    Decoded::read(name, opened)
}

#[cfg(not(feature = "packed_textures"))]
fn read(name: &str, _: &[u8]) -> Result<Decoded> {
    Err(super::unreadable(
        name,
        "TGA needs the `packed_textures` feature",
    ))
}

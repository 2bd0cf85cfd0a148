//! TIFF, in which most particle files embed their texture.

use super::Decoded;
use crate::{AlphaMode, Result};

const EXTRA_SAMPLES_TAG: u32 = 338;
const ASSOCIATED_ALPHA: u32 = 1;
const ENTRY_BYTES: usize = 12;

/// cocos2d-x makes a premultiplied texture of every TIFF, even one with no alpha.
pub(super) fn decode(name: &str, tiff: &[u8]) -> Result<Decoded> {
    let mut decoded = read(name, tiff)?;
    if extra_samples(tiff) == Some(ASSOCIATED_ALPHA) {
        decoded.divide_by_alpha();
    }
    decoded.texture_alpha_mode = AlphaMode::Premultiplied;
    Ok(decoded)
}

#[cfg(any(feature = "packed_textures", feature = "particles"))]
fn read(name: &str, tiff: &[u8]) -> Result<Decoded> {
    let opened = image::codecs::tiff::TiffDecoder::new(std::io::Cursor::new(tiff));
    Decoded::read(name, opened)
}

#[cfg(not(any(feature = "packed_textures", feature = "particles")))]
fn read(name: &str, _: &[u8]) -> Result<Decoded> {
    Err(super::unreadable(
        name,
        "TIFF needs the `packed_textures` feature",
    ))
}

/// What the first directory says of the alpha channel, which the image crate does not pass on.
fn extra_samples(tiff: &[u8]) -> Option<u32> {
    let number = |at: usize, length: usize| {
        let bytes = tiff.get(at..)?.get(..length)?.iter();
        let append = |high: u32, low: &u8| high << 8 | u32::from(*low);
        Some(match tiff.starts_with(b"MM") {
            true => bytes.fold(0, append),
            false => bytes.rfold(0, append),
        })
    };
    let directory = number(4, 4)? as usize;
    let count = number(directory, 2)? as usize;
    let mut entries = (0..count).map(|index| directory + 2 + index * ENTRY_BYTES);
    let entry = entries.find(|&entry| number(entry, 2) == Some(EXTRA_SAMPLES_TAG))?;
    number(entry + 8, 2)
}

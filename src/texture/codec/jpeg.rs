//! Refusing a JPEG that is cut short, whose missing part the decoder would fill in without a word.

use image::ImageFormat;

use super::Decoded;
use crate::{Error, Result};

const END_OF_IMAGE: u8 = 0xd9;
const PROGRESSIVE_FRAME: u8 = 0xc2;

pub(super) fn decode(name: &str, jpeg: &[u8]) -> Result<Decoded> {
    let decoded = Decoded::new(name, jpeg, ImageFormat::Jpeg)?;
    let has = |wanted| markers(jpeg).any(|marker| marker == wanted);
    // Some cameras leave out the last marker alone. Then nothing that is appended reaches a pixel.
    // That is no proof for a progressive file, which may lack whole passes.
    let is_unmoved_by = |filler| {
        let longer = [jpeg, &[filler; 64], &[0xff, END_OF_IMAGE]].concat();
        Decoded::new(name, &longer, ImageFormat::Jpeg).is_ok_and(|it| it.rgba == decoded.rgba)
    };
    if has(END_OF_IMAGE) || (!has(PROGRESSIVE_FRAME) && [0x00, 0x5a].into_iter().all(is_unmoved_by))
    {
        return Ok(decoded);
    }
    let problem = "the JPEG is cut short, and part of its picture is missing";
    Err(Error::format(name, problem))
}

/// The file's own markers, without those of a thumbnail inside one of its segments.
fn markers(mut rest: &[u8]) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let is_marker = |pair: &[u8]| matches!(pair, [0xff, 0x01..=0xfe]);
        let at = rest.windows(2).position(is_marker)?;
        let marker = rest[at + 1];
        rest = &rest[at + 2..];
        let stands_alone = matches!(marker, 0x01 | 0xd0..=END_OF_IMAGE);
        if !stands_alone {
            rest = rest.get(u16::from_be_bytes(*rest.first_chunk()?).into()..)?;
        }
        Some(marker)
    })
}

//! The PNGs that Xcode puts into an iOS app.
//!
//! They begin with a `CgBI` chunk. Their pixels are premultiplied BGRA, deflated with no zlib header
//! or checksum.

use super::{Decoded, decode_png, unreadable};
use crate::Result;

const SIGNATURE_BYTES: usize = 8;
/// A chunk's length, type and CRC.
const FRAMING_BYTES: usize = 12;

/// Whole `IDAT` chunks with what the stream lacks. The decoder does not verify the checksum.
const ZLIB_HEADER: &[u8] = b"\0\0\0\x02IDAT\x78\x9c\x62\xa4\x91\x2b";
const ZLIB_CHECKSUM: &[u8] = b"\0\0\0\x04IDAT\x00\x00\x00\x00\xea\x23\xe7\x07";

pub(super) fn is_cgbi(png: &[u8]) -> bool {
    png.get(SIGNATURE_BYTES..).and_then(chunk_type) == Some(b"CgBI")
}

pub(super) fn decode(name: &str, cgbi: &[u8]) -> Result<Decoded> {
    let png = as_standard_png(cgbi).ok_or_else(|| unreadable(name, "it is cut short"))?;
    let mut decoded = decode_png(name, &png)?;
    for [blue, _, red, _] in decoded.rgba.as_chunks_mut().0 {
        std::mem::swap(blue, red);
    }
    decoded.divide_by_alpha();
    Ok(decoded)
}

fn as_standard_png(cgbi: &[u8]) -> Option<Vec<u8>> {
    let (signature, mut rest) = cgbi.split_at(SIGNATURE_BYTES);
    let (mut png, mut was_in_pixels) = (signature.to_vec(), false);
    loop {
        let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
        let (chunk, after) = rest.split_at_checked(length.checked_add(FRAMING_BYTES)?)?;
        let kind = chunk_type(chunk)?;
        match (was_in_pixels, kind == b"IDAT") {
            (false, true) => png.extend(ZLIB_HEADER),
            (true, false) => png.extend(ZLIB_CHECKSUM),
            _ => {}
        }
        if kind != b"CgBI" {
            png.extend(chunk);
        }
        if kind == b"IEND" {
            return Some(png);
        }
        (rest, was_in_pixels) = (after, kind == b"IDAT");
    }
}

fn chunk_type(chunk: &[u8]) -> Option<&[u8; 4]> {
    chunk.get(4..)?.first_chunk()
}

//! JPEG. One that is cut short is refused, as the decoder would fill in the rest without a word.

use image::ColorType;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Decoded, check_size, unreadable};
use crate::{Error, PixelSize, Result};

const END_OF_IMAGE: u8 = 0xd9;
const PROGRESSIVE_FRAME: u8 = 0xc2;

pub(super) fn decode(name: &str, jpeg: &[u8]) -> Result<Decoded> {
    let decoded = read(name, jpeg.to_vec())?;
    let has = |wanted| markers(jpeg).any(|marker| marker == wanted);
    // Some cameras leave out the last marker alone. Then nothing that is appended reaches a pixel.
    // That is no proof for a progressive file, which may lack whole passes.
    let is_unmoved_by = |filler| {
        let longer = [jpeg, &[filler; 64], &[0xff, END_OF_IMAGE]].concat();
        read(name, longer).is_ok_and(|it| it.rgba == decoded.rgba)
    };
    if has(END_OF_IMAGE) || (!has(PROGRESSIVE_FRAME) && [0x00, 0x5a].into_iter().all(is_unmoved_by))
    {
        return Ok(decoded);
    }
    let problem = "the JPEG is cut short, and part of its picture is missing";
    Err(Error::format(name, problem))
}

/// The decoder is large, and is compiled once for each type of input. The TIFF decoder gives it a
/// `Vec`, so with the same here a program has one copy.
fn read(name: &str, jpeg: Vec<u8>) -> Result<Decoded> {
    let broken = |error| unreadable(name, error);
    // Our own limit on the size has the better message.
    let any_size = (DecoderOptions::default().set_max_width(usize::MAX)).set_max_height(usize::MAX);
    let options = any_size.set_strict_mode(false);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(jpeg), options);
    decoder.decode_headers().map_err(broken)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let size = PixelSize::new(width as u32, height as u32);
    check_size(name, size)?;

    let (space, color) = match decoder.input_colorspace() {
        Some(ColorSpace::Luma) => (ColorSpace::Luma, ColorType::L8),
        _ => (ColorSpace::RGB, ColorType::Rgb8),
    };
    decoder.set_options(options.jpeg_set_out_colorspace(space));
    let mut samples = vec![0; width * height * space.num_components()];
    decoder.decode_into(&mut samples).map_err(broken)?;
    Ok(Decoded::with_samples(size, color, samples))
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

//! From a decoder's samples to RGBA.
//!
//! Each format's decoder is named outright. The image crate's `ImageReader` and `DynamicImage` would
//! also link its readers of metadata and its conversions between all colour types.

use image::{ColorType, ImageDecoder, ImageResult, Limits};

use super::{Decoded, check_size, unreadable};
use crate::texture::packed::map_texels;
use crate::{AlphaMode, PixelSize, Result};

impl Decoded {
    /// Reads the picture of a decoder that has just been opened.
    pub(super) fn read(name: &str, opened: ImageResult<impl ImageDecoder>) -> Result<Self> {
        let broken = |error| unreadable(name, error);
        let mut decoder = opened.map_err(broken)?;
        decoder.set_limits(Limits::default()).map_err(broken)?;
        let (size, color) = (PixelSize::from(decoder.dimensions()), decoder.color_type());
        check_size(name, size)?;
        let mut samples = vec![0; decoder.total_bytes() as usize];
        decoder.read_image(&mut samples).map_err(broken)?;
        Ok(Self::with_samples(size, color, samples))
    }

    /// `samples` are in the machine's byte order.
    pub(super) fn with_samples(size: PixelSize, color: ColorType, samples: Vec<u8>) -> Self {
        let samples = match color.bytes_per_pixel() / color.channel_count() {
            1 => samples,
            2 => narrowed(&samples, u16::from_ne_bytes),
            _ => narrowed(&samples, |it| {
                (f32::from_ne_bytes(it) * 65535.0).round() as u16
            }),
        };
        let rgba = match color.channel_count() {
            1 => map_texels(&samples, |[l]| [l, l, l, 255]),
            2 => map_texels(&samples, |[l, a]| [l, l, l, a]),
            3 => map_texels(&samples, |[r, g, b]| [r, g, b, 255]),
            _ => samples,
        };
        Self {
            size,
            rgba,
            alpha_mode: AlphaMode::Straight,
            texture_alpha_mode: match color {
                ColorType::Rgba8 | ColorType::Rgba16 => AlphaMode::Premultiplied,
                _ => AlphaMode::Straight,
            },
            packed: None,
        }
    }
}

/// A byte for each sample of `N` bytes. cocos2d-x drops the low byte, and does not round.
fn narrowed<const N: usize>(samples: &[u8], to_word: impl Fn([u8; N]) -> u16) -> Vec<u8> {
    let words = samples.as_chunks().0.iter().map(|&it| to_word(it));
    words.map(|word| (word >> 8) as u8).collect()
}

#[cfg(test)]
mod tests {
    use image::{DynamicImage, Rgba, Rgba32FImage};

    use super::*;

    #[test]
    fn every_color_type_gives_the_high_bytes_of_what_the_image_crate_makes_of_it() {
        let ramp = |x: u32, _| Rgba([0.0, 0.3, 0.55, 0.8].map(|it| (it + x as f32 / 97.0) % 1.0));
        let source = DynamicImage::from(Rgba32FImage::from_fn(97, 1, ramp));
        let pictures: [DynamicImage; _] = [
            source.to_luma8().into(),
            source.to_luma_alpha8().into(),
            source.to_rgb8().into(),
            source.to_rgba8().into(),
            source.to_luma16().into(),
            source.to_luma_alpha16().into(),
            source.to_rgb16().into(),
            source.to_rgba16().into(),
            source.to_rgb32f().into(),
            source.to_rgba32f().into(),
        ];
        for picture in pictures {
            let (color, samples) = (picture.color(), picture.as_bytes().to_vec());
            let wide = picture.into_rgba16();
            let expected: Vec<_> = wide.iter().map(|it| (it >> 8) as u8).collect();
            let decoded = Decoded::with_samples(PixelSize::new(97, 1), color, samples);
            assert_eq!(decoded.rgba, expected, "{color:?}");
        }
    }
}

//! Images from files.

mod cgbi;
mod encode;
mod jpeg;
mod tiff;

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::pixels::Origin;
use super::{AlphaMode, Image};
use crate::{Error, PixelSize, Result, files, limits};

impl Image {
    /// Decodes a PNG, JPEG or WebP file, or with the `particles` feature a TIFF. The contents decide
    /// the format, not the extension.
    #[doc(alias = "initWithImageFile")]
    pub fn with_file(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::with_bytes(&path.display().to_string(), files::read(path)?)
    }

    /// Decodes the contents of an [image file](Self::with_file). `name` stands for it in errors.
    #[doc(alias = "initWithImageData")]
    pub fn with_bytes(name: &str, encoded: impl Into<Arc<[u8]>>) -> Result<Self> {
        let encoded = encoded.into();
        let decoded = match image::guess_format(&encoded).map_err(|it| unreadable(name, it))? {
            ImageFormat::Png if cgbi::is_cgbi(&encoded) => cgbi::decode(name, &encoded),
            ImageFormat::Jpeg => jpeg::decode(name, &encoded),
            ImageFormat::Tiff => tiff::decode(name, &encoded),
            format => Decoded::new(name, &encoded, format),
        }?;
        let origin = Origin {
            name: name.to_owned(),
            encoded,
            texture_alpha_mode: decoded.texture_alpha_mode,
        };
        Ok(Self {
            origin: Some(origin),
            ..Self::with_pixels(decoded.size, decoded.rgba, AlphaMode::Straight)?
        })
    }
}

/// A file's pixels.
struct Decoded {
    size: PixelSize,
    rgba: Vec<u8>,
    /// The mode that cocos2d-x gives a texture of this kind of file.
    texture_alpha_mode: AlphaMode,
}

impl Decoded {
    fn new(name: &str, encoded: &[u8], format: ImageFormat) -> Result<Self> {
        let broken = |error| unreadable(name, error);
        let reader = ImageReader::with_format(Cursor::new(encoded), format);
        let decoder = reader.into_decoder().map_err(broken)?;
        let size = PixelSize::from(decoder.dimensions());
        check_size(name, size)?;

        let texture_alpha_mode = match decoder.color_type() {
            ColorType::Rgba8 | ColorType::Rgba16 => AlphaMode::Premultiplied,
            _ => AlphaMode::Straight,
        };
        let decoded = DynamicImage::from_decoder(decoder).map_err(broken)?;
        let rgba = if decoded.color().bytes_per_pixel() > decoded.color().channel_count() {
            // cocos2d-x drops the low byte, where the image crate would round.
            let wide = decoded.into_rgba16();
            wide.iter().map(|channel| (channel >> 8) as u8).collect()
        } else {
            decoded.into_rgba8().into_raw()
        };
        Ok(Self {
            size,
            rgba,
            texture_alpha_mode,
        })
    }

    /// Makes straight the colours of a file that stores them premultiplied. It rounds so that
    /// premultiplying gives the texture the very bytes of the file.
    fn divide_by_alpha(&mut self) {
        for [color @ .., alpha] in self.rgba.as_chunks_mut::<4>().0 {
            let divisor = u32::from(*alpha) + 1;
            *color = color.map(|it| (u32::from(it) << 8).div_ceil(divisor).min(255) as u8);
        }
    }
}

fn unreadable(name: &str, cause: impl std::fmt::Display) -> Error {
    let formats = match ImageFormat::Tiff.reading_enabled() {
        true => "PNG, JPEG, WebP or TIFF",
        false => "PNG, JPEG or WebP",
    };
    Error::format(
        name,
        format_args!("not a readable {formats} image ({cause})"),
    )
}

fn check_size(name: &str, size: PixelSize) -> Result<()> {
    let side = format_args!("the longest side of {name} ({size}) in pixels");
    Error::check_limit(side, size.longest_side().into(), limits::IMAGE_SIDE.into())?;
    let pixels = format_args!("the number of pixels in {name} ({size})");
    Error::check_limit(pixels, size.area(), limits::IMAGE_PIXELS)
}

//! Images to and from files.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::pixels::Origin;
use super::{AlphaMode, Image};
use crate::{Error, PixelSize, Result, files, limits};

impl Image {
    /// Decodes a PNG, JPEG or WebP file. The contents decide the format, not the extension.
    #[doc(alias = "initWithImageFile")]
    pub fn with_file(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::with_bytes(&path.display().to_string(), files::read(path)?)
    }

    /// Decodes PNG, JPEG or WebP data. `name` stands for it in errors.
    #[doc(alias = "initWithImageData")]
    pub fn with_bytes(name: &str, encoded: impl Into<Arc<[u8]>>) -> Result<Self> {
        let encoded = encoded.into();
        let broken = |error| {
            let problem = format_args!("not a readable PNG, JPEG or WebP image ({error})");
            Error::format(name, problem)
        };
        let format = image::guess_format(&encoded).map_err(broken)?;
        let reader = ImageReader::with_format(Cursor::new(&*encoded), format);
        let decoder = reader.into_decoder().map_err(broken)?;
        let size = PixelSize::from(decoder.dimensions());
        check_size(name, size)?;

        let has_color_and_alpha =
            matches!(decoder.color_type(), ColorType::Rgba8 | ColorType::Rgba16);
        let decoded = DynamicImage::from_decoder(decoder).map_err(broken)?;
        let rgba = if decoded.color().bytes_per_pixel() > decoded.color().channel_count() {
            // cocos2d-x drops the low byte, where the image crate would round.
            let wide = decoded.into_rgba16();
            wide.iter().map(|channel| (channel >> 8) as u8).collect()
        } else {
            decoded.into_rgba8().into_raw()
        };
        let origin = Origin {
            name: name.to_owned(),
            encoded,
            texture_alpha_mode: match has_color_and_alpha {
                true => AlphaMode::Premultiplied,
                false => AlphaMode::Straight,
            },
        };
        Ok(Self {
            origin: Some(origin),
            ..Self::with_pixels(size, rgba, AlphaMode::Straight)?
        })
    }

    /// Encodes as a PNG with straight alpha.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let straight = self.clone().into_alpha_mode(AlphaMode::Straight);
        let PixelSize { width, height } = self.size;
        let mut png = Cursor::new(Vec::new());
        let (color, format) = (ColorType::Rgba8, ImageFormat::Png);
        image::write_buffer_with_format(&mut png, &straight.rgba, width, height, color, format)
            .map_err(|error| Error::Invalid(format!("cannot encode {self:?}: {error}")))?;
        Ok(png.into_inner())
    }

    /// Writes a PNG with straight alpha. A failure leaves the path as it was.
    #[doc(alias = "saveToFile")]
    pub fn save_to_file(&self, path: impl AsRef<Path>) -> Result<()> {
        files::write(path.as_ref(), &self.to_png()?)
    }
}

fn check_size(name: &str, size: PixelSize) -> Result<()> {
    let side = format_args!("the longest side of {name} ({size}) in pixels");
    Error::check_limit(side, size.longest_side().into(), limits::IMAGE_SIDE.into())?;
    let pixels = format_args!("the number of pixels in {name} ({size})");
    Error::check_limit(pixels, size.area(), limits::IMAGE_PIXELS)
}

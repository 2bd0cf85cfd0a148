//! Images to files.

use std::path::Path;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::codecs::webp::WebPEncoder;
use image::{ColorType, ImageEncoder, ImageError, ImageFormat};

use crate::{AlphaMode, Error, Image, PixelSize, Result, files};

/// Keeps sharp art free of visible ringing.
const JPEG_QUALITY: u8 = 95;

/// Extensions that promise some other kind of file, besides those that the image crate knows.
const OTHER_FORMATS: &[&str] = &[
    "astc", "ccz", "csb", "fnt", "frag", "fsh", "glsl", "gz", "heic", "html", "json", "jxl", "ktx",
    "otf", "pdf", "pkm", "plist", "psd", "pvr", "svg", "tmx", "trace", "tsx", "ttf", "txt", "vert",
    "vsh", "xml",
];

impl Image {
    /// Encodes as a PNG with straight alpha.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        self.encode_lossless(PngEncoder::new(&mut file))?;
        Ok(file)
    }

    /// Writes the format that the name says: `.png` or `.webp`, without loss and with straight
    /// alpha, or `.jpg`, over black. A name that says no format gets a PNG.
    ///
    /// It refuses the name of another format, and a read-only file. A failure leaves the path as
    /// it was.
    #[doc(alias = "saveToFile")]
    pub fn save_to_file(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let encoded = match format_for(path)? {
            ImageFormat::Jpeg => self.to_jpeg(path),
            ImageFormat::WebP => self.to_webp(),
            _ => self.to_png(),
        };
        files::write(path, &encoded?)
    }

    fn to_webp(&self) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        self.encode_lossless(WebPEncoder::new_lossless(&mut file))?;
        Ok(file)
    }

    fn encode_lossless(&self, encoder: impl ImageEncoder) -> Result<()> {
        let rgba = self.clone().into_alpha_mode(AlphaMode::Straight).rgba;
        let PixelSize { width, height } = self.size;
        let written = encoder.write_image(&rgba, width, height, ColorType::Rgba8.into());
        written.map_err(|error| self.cannot_encode(error))
    }

    fn to_jpeg(&self, path: &Path) -> Result<Vec<u8>> {
        if self.pixels().iter().any(|pixel| pixel.a < 255) {
            let path = path.display();
            log::warn!("{path}: a JPEG has no alpha, so what is transparent comes out black");
        }
        let over_black = self.clone().into_alpha_mode(AlphaMode::Premultiplied);
        let pixels = over_black.pixels().iter();
        let rgb: Vec<_> = pixels.flat_map(|it| [it.r, it.g, it.b]).collect();
        let PixelSize { width, height } = self.size;
        let mut file = Vec::new();
        JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY)
            .encode(&rgb, width, height, ColorType::Rgb8.into())
            .map_err(|error| self.cannot_encode(error))?;
        Ok(file)
    }

    fn cannot_encode(&self, error: ImageError) -> Error {
        Error::Invalid(format!("cannot encode {self:?}: {error}"))
    }
}

fn format_for(path: &Path) -> Result<ImageFormat> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    match ImageFormat::from_extension(&*extension) {
        Some(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)) => Ok(format),
        None if !OTHER_FORMATS.contains(&&*extension.to_lowercase()) => Ok(ImageFormat::Png),
        _ => Err(Error::Invalid(format!(
            "{}: a picture cannot be saved as .{extension}; end the name in .png, .jpg or .webp",
            path.display()
        ))),
    }
}

//! A format that a game turns on in the image crate loads like any other.

use std::io::Cursor;

use cocos_gles::{Color4B, Image};
use image::{ImageFormat, Rgb, RgbImage};

#[test]
fn a_bmp_loads() {
    let mut file = Cursor::new(Vec::new());
    let picture = RgbImage::from_pixel(3, 2, Rgb([10, 20, 30]));
    picture.write_to(&mut file, ImageFormat::Bmp).unwrap();
    let image = Image::with_bytes("old.bmp", file.into_inner()).unwrap();
    assert_eq!(image.pixel(2, 1), Some(Color4B::new(10, 20, 30, 255)));
}

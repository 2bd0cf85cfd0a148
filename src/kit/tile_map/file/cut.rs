//! Decodes a tile set's images, and finds its tiles in them.

use glam::UVec2;
use rustc_hash::FxHashMap;

use super::tile_set::{Sheet, TileImage};
use super::{Link, TileSet};
use crate::kit::tile_map::atlas::Region;
use crate::kit::tile_map::limits;
use crate::{AlphaMode, Assets, Error, Image, Result};

/// The tiles of a set as parts of its images.
#[derive(Default)]
pub struct Cut {
    /// Premultiplied.
    pub images: Vec<Image>,
    /// What tells each image from other files.
    pub keys: Vec<String>,
    pub regions: Vec<Region>,
    /// The id within the set of each region's tile.
    pub ids: Vec<u32>,
}

struct Cutter<'a> {
    assets: &'a Assets,
    pixels: &'a mut u64,
    image_by_key: FxHashMap<String, usize>,
    cut: Cut,
}

impl TileSet {
    /// Adds what it decodes to `pixels`, and stops when that passes the limit.
    pub fn cut(&self, assets: &Assets, pixels: &mut u64) -> Result<Cut> {
        let mut cutter = Cutter {
            assets,
            pixels,
            image_by_key: FxHashMap::default(),
            cut: Cut::default(),
        };
        match &self.sheet {
            Some(sheet) => cutter.sheet(sheet)?,
            None => self.images.iter().try_for_each(|it| cutter.tile(it))?,
        }
        Ok(cutter.cut)
    }
}

impl Cutter<'_> {
    /// The image decides how many tiles there are, whatever the file says of it.
    fn sheet(&mut self, sheet: &Sheet) -> Result<()> {
        let (image, image_size) = self.image(&sheet.image)?;
        let (size, step) = (sheet.tile_size, sheet.tile_size + sheet.spacing);
        let count = (image_size + sheet.spacing).saturating_sub(UVec2::splat(sheet.margin)) / step;
        let tiles = count.element_product();
        if tiles == 0 {
            let name = &sheet.image.source;
            let problem = format!("{name} is {image_size} pixels, too small for a tile of {size}");
            return Err(Error::Invalid(problem));
        }
        Error::check_limit("its number of tiles", tiles.into(), limits::GID.into())?;
        self.cut.ids.extend(0..tiles);
        self.cut.regions.extend((0..tiles).map(|id| Region {
            image,
            origin: UVec2::new(id % count.x, id / count.x) * step + sheet.margin,
            size,
        }));
        Ok(())
    }

    fn tile(&mut self, tile: &TileImage) -> Result<()> {
        let (image, image_size) = self.image(&tile.image)?;
        let (id, origin) = (tile.id, tile.origin);
        let size = UVec2::select(tile.size.cmpeq(UVec2::ZERO), image_size, tile.size);
        if (origin + size).cmpgt(image_size).any() {
            return Err(Error::Invalid(format!(
                "tile {id} is {size} pixels at {origin}, but {} is {image_size}",
                tile.image.source
            )));
        }
        self.cut.ids.push(id);
        self.cut.regions.push(Region {
            image,
            origin,
            size,
        });
        Ok(())
    }

    /// An image's index and size. Several tiles may be parts of one.
    fn image(&mut self, link: &Link) -> Result<(usize, UVec2)> {
        let name = link.find(self.assets)?;
        let key = self.assets.full_path_for_filename(&name)?;
        let images = &mut self.cut.images;
        let index = *self.image_by_key.entry(key.clone()).or_insert(images.len());
        if index == images.len() {
            let image = self.assets.image(&name)?;
            *self.pixels += image.size().area();
            Error::check_limit("its pixels", *self.pixels, limits::TILE_SET_PIXELS)?;
            images.push(image.into_alpha_mode(AlphaMode::Premultiplied));
            self.cut.keys.push(key);
        }
        let size = images[index].size();
        Ok((index, UVec2::new(size.width, size.height)))
    }
}

//! All tiles of a map's tile sets, by global id.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashMap;

use super::animation::Animation;
use super::atlas::Atlas;
use super::file::{Cut, TileSet};
use super::tile::Tile;
use super::{TMXOrientation, TMXProperties, grid::CellShape, limits};
use crate::{Assets, Error, Filter, Rect, Result, SpriteFrame, Texture2D, TextureCache, Vec2};

/// How far texture coordinates are moved on, in texels. At half scale or half a pixel aside, every
/// pixel lies between two texels. This picks the second, as exact arithmetic does.
const TIE_BREAK: f32 = 1.0 / 4096.0;

#[derive(Default)]
pub(super) struct TileTable {
    tiles: Vec<Option<Tile>>,
    pub pages: Vec<Texture2D>,
    /// In order of first id.
    pub sets: Vec<SetSummary>,
    pub animations: FxHashMap<u32, Animation>,
    pub properties: FxHashMap<u32, TMXProperties>,
    pixels: u64,
}

pub(super) struct SetSummary {
    name: String,
    first_gid: u32,
    /// How far its tiles are moved, in pixels, y up.
    pub offset: Vec2,
    /// The box that any of its tiles stays within, from a cell's bottom left.
    pub reach: Rect,
    /// How many ids it has, or why it has no pictures. That matters only to a layer that uses it.
    count: Result<u32, String>,
}

impl TileTable {
    pub fn load(
        assets: &Assets,
        textures: &mut TextureCache,
        mut sets: Vec<TileSet>,
        cell: CellShape,
    ) -> Result<Self> {
        let mut table = Self::default();
        sets.sort_by_key(|set| set.first_gid);
        for mut set in sets {
            // A later set takes the ids from its first on, whatever an earlier one's image holds.
            table.tiles.truncate(set.first_gid as usize);
            let applies_offset = !set.is_sheet() || cell.orientation == TMXOrientation::Hexagonal;
            let mut summary = SetSummary {
                name: std::mem::take(&mut set.name),
                first_gid: set.first_gid,
                offset: set.offset * Vec2::new(1.0, -1.0) * f32::from(applies_offset),
                reach: Rect::default(),
                count: Ok(0),
            };
            let loaded = (set.cut(assets, &mut table.pixels))
                .and_then(|cut| table.add_tiles(textures, &set, cut, &mut summary, cell.size))
                .and_then(|count| table.add_animations(&set).map(|()| count));
            if loaded.is_err() {
                table.tiles.truncate(set.first_gid as usize);
            }
            let what = "the number of pixels in a map's tile sets";
            Error::check_limit(what, table.pixels, limits::TILE_SET_PIXELS)?;
            summary.count = loaded.map_err(|error| error.to_string());
            table.sets.push(summary);
            let properties = set.properties.into_iter();
            (table.properties).extend(properties.map(|(id, it)| (set.first_gid + id, it)));
        }
        Ok(table)
    }

    /// Returns how many ids the set has.
    fn add_tiles(
        &mut self,
        textures: &mut TextureCache,
        set: &TileSet,
        cut: Cut,
        summary: &mut SetSummary,
        cell: Vec2,
    ) -> Result<u32> {
        let count = cut.ids.iter().max().map_or(0, |last| last + 1);
        let end = u64::from(set.first_gid + count);
        Error::check_limit(
            "its last global tile id",
            end.max(1) - 1,
            limits::GID.into(),
        )?;
        let first_page = self.pages.len();
        let atlas = self.add_pages(textures, &cut)?;
        self.tiles.resize(end as usize, None);
        for (id, place) in cut.ids.iter().zip(&atlas.places) {
            let page_size = atlas.page_sizes[place.image].as_vec2();
            let corners = [place.origin, place.origin + place.size];
            let mut drawn = set.fitted(place.size.as_vec2(), cell);
            drawn.origin += summary.offset;
            let (Vec2 { x, y }, side) = (drawn.origin, drawn.size.to_vec2().max_element());
            summary.reach = summary.reach.union_with_rect(Rect::new(x, y, side, side));
            self.tiles[(set.first_gid + id) as usize] = Some(Tile {
                page: (first_page + place.image) as u32,
                uv: corners.map(|corner| (corner.as_vec2() + TIE_BREAK) / page_size),
                place: drawn,
                set: self.sets.len() as u16,
                is_animated: false,
            });
        }
        // Id 0 is an empty cell, even where a set claims it.
        self.tiles.iter_mut().take(1).for_each(|it| *it = None);
        Ok(count)
    }

    /// Maps that cut the same images in the same way share their pages.
    fn add_pages(&mut self, textures: &mut TextureCache, cut: &Cut) -> Result<Atlas> {
        let gpu = textures.gpu();
        let atlas = Atlas::new(&cut.regions, gpu.capabilities());
        let mut hasher = DefaultHasher::new();
        let scale = gpu.content_scale_factor().to_bits();
        (&cut.keys, &cut.regions, &atlas.places, scale).hash(&mut hasher);
        let area = |size: &glam::UVec2| size.as_u64vec2().element_product();
        let decoded: u64 = cut.images.iter().map(|it| it.size().area()).sum();
        let padded: u64 = atlas.page_sizes.iter().map(area).sum();
        self.pixels += padded.saturating_sub(decoded);
        Error::check_limit("its pixels", self.pixels, limits::TILE_SET_PIXELS)?;
        for page in 0..atlas.page_sizes.len() {
            let key = format!("tile set {:016x}, page {page}", hasher.finish());
            let is_new = textures.texture_for_key(&key).is_none();
            let paint = || atlas.page(page, &cut.regions, &cut.images);
            let texture = textures.add_image_with(&key, paint)?;
            if is_new {
                texture.set_filter(Filter::Nearest);
            }
            self.pages.push(texture);
        }
        Ok(atlas)
    }

    fn add_animations(&mut self, set: &TileSet) -> Result<()> {
        for (id, frames) in &set.animations {
            let gid = |id: u32| set.first_gid + id;
            if let Some(frame) = frames.iter().find(|it| self.get(gid(it.id)).is_none()) {
                let problem = format!("tile {id} has a frame {}, which is no tile", frame.id);
                return Err(Error::Invalid(problem));
            }
            let animation = Animation::new(frames.iter().map(|it| (gid(it.id), it.millis)));
            if let Some(animation) = animation
                && let Some(Some(tile)) = self.tiles.get_mut(gid(*id) as usize)
            {
                tile.is_animated = true;
                self.animations.insert(gid(*id), animation);
            }
        }
        Ok(())
    }

    #[inline]
    pub fn get(&self, gid: u32) -> Option<&Tile> {
        self.tiles.get(gid as usize)?.as_ref()
    }

    /// A tile, or an error that says why there is none.
    pub fn need(&self, gid: u32) -> Result<&Tile> {
        self.get(gid).ok_or_else(|| {
            let Some(set) = self.sets.iter().rfind(|it| it.first_gid <= gid) else {
                return Error::Invalid(format!("tile id {gid} is in no tile set"));
            };
            let (name, first) = (&set.name, set.first_gid);
            Error::Invalid(match &set.count {
                Ok(count) if gid - first >= *count => format!(
                    "tile id {gid} is past the tile set `{name}`, which has {count} tiles from id \
                    {first} on"
                ),
                Ok(_) => format!("tile id {gid} is missing from the tile set `{name}`"),
                Err(cause) => format!("tile id {gid} needs the tile set `{name}`: {cause}"),
            })
        })
    }

    pub fn sprite_frame(&self, tile: &Tile) -> SpriteFrame {
        let page = &self.pages[tile.page as usize];
        let pixels = page.content_size_in_pixels().to_vec2();
        let [low, high] = (tile.uv).map(|uv| (uv * pixels).round() / page.content_scale());
        let size = high - low;
        SpriteFrame::with_texture(page, Rect::new(low.x, low.y, size.x, size.y))
    }
}

//! `<map>` and its layers.

use super::cells::read_cells;
use super::objects::ObjectReader;
use super::properties::read_properties;
use super::xml::{Element, read_root};
use super::{Files, Link, TileSet};
use crate::kit::tile_map::grid::{CellShape, Grid};
use crate::kit::tile_map::properties::is_true;
use crate::kit::tile_map::tile::TileRef;
use crate::kit::tile_map::{IVec2, TMXObjectGroup, TMXOrientation, TMXProperties, limits};
use crate::limits::IMAGE_SIDE;
use crate::{Error, Result, Vec2};

/// The attributes of a layer that Tiled shows and cocos2d-x does not.
const IGNORED: [&str; 4] = ["tintcolor", "parallaxx", "parallaxy", "mode"];

pub struct MapFile {
    pub grid: Grid,
    pub properties: TMXProperties,
    pub tile_sets: Vec<TileSet>,
    /// From the bottom up, out of any groups.
    pub layers: Vec<Layer>,
    pub object_groups: Vec<TMXObjectGroup>,
}

pub struct Layer {
    pub name: String,
    pub style: Style,
    pub properties: TMXProperties,
    pub content: Content,
}

pub enum Content {
    Tiles {
        grid: Grid,
        /// The layer's `x` and `y`, in cells.
        moved: Vec2,
        cells: Vec<TileRef>,
    },
    Image(Link),
}

/// What a layer has, together with the groups around it.
#[derive(Clone, Copy)]
pub struct Style {
    /// In pixels, y down.
    pub offset: Vec2,
    pub opacity: f32,
    pub is_visible: bool,
}

struct MapReader<'a> {
    name: &'a str,
    pixels_per_point: f32,
    cells: u64,
    map: MapFile,
}

impl MapFile {
    pub fn read(files: &Files, name: &str, xml: &[u8], pixels_per_point: f32) -> Result<Self> {
        read_root(files, name, xml, "map", |root| {
            if flag(root, "infinite")? == Some(true) {
                let problem = "infinite maps are not supported; in Tiled's map properties, \
                    switch Infinite off";
                return Err(root.error(problem));
            }
            let mut reader = MapReader {
                name,
                pixels_per_point,
                cells: 0,
                map: Self {
                    grid: Grid::new(cell_shape(root)?, cell_count(root)?),
                    properties: TMXProperties::default(),
                    tile_sets: Vec::new(),
                    layers: Vec::new(),
                    object_groups: Vec::new(),
                },
            };
            reader.children(root, Style::PLAIN)?;
            Ok(reader.map)
        })
    }
}

impl MapReader<'_> {
    /// Reads what is in the map, or in one of its groups.
    fn children(&mut self, parent: &Element, style: Style) -> Result<()> {
        while let Some(child) = parent.next_child()? {
            match child.name() {
                "properties" if parent.name() == "map" => {
                    read_properties(&child, &mut self.map.properties)?;
                }
                "tileset" => self.map.tile_sets.push(TileSet::read(&child)?),
                "layer" => self.tile_layer(&child, style.of(&child)?)?,
                "imagelayer" => self.image_layer(&child, style.of(&child)?)?,
                "objectgroup" => self.object_group(&child, style.of(&child)?)?,
                "group" => self.children(&child, style.of(&child)?)?,
                _ => {}
            }
            let layers = self.map.layers.len() + self.map.object_groups.len();
            self.check_limit("layers", layers as u64, limits::LAYERS)?;
            let tile_sets = self.map.tile_sets.len() as u64;
            self.check_limit("tile sets", tile_sets, limits::TILE_SETS)?;
        }
        Ok(())
    }

    fn tile_layer(&mut self, element: &Element, style: Style) -> Result<()> {
        let count = match element.attribute("width")? {
            Some(_) => cell_count(element)?,
            None => self.map.grid.count,
        };
        self.cells += count.as_u64vec2().element_product();
        self.check_limit("cells in the layers", self.cells, limits::CELLS)?;
        let (mut properties, mut cells) = (TMXProperties::default(), None);
        while let Some(child) = element.next_child()? {
            match child.name() {
                "properties" => read_properties(&child, &mut properties)?,
                "data" if cells.is_some() => return Err(child.error("a layer has only one")),
                "data" => cells = Some(read_cells(&child, count)?),
                _ => {}
            }
        }
        self.map.layers.push(Layer {
            name: element.string("name")?,
            style,
            properties,
            content: Content::Tiles {
                grid: Grid::new(self.map.grid.shape, count),
                moved: element.vector("x", "y")?,
                cells: cells.ok_or_else(|| element.error("it has no <data>"))?,
            },
        });
        Ok(())
    }

    fn image_layer(&mut self, element: &Element, mut style: Style) -> Result<()> {
        if [flag(element, "repeatx")?, flag(element, "repeaty")?].contains(&Some(true)) {
            return Err(element.error("image layers that repeat are not supported"));
        }
        // Old files give the offset as a position.
        style.offset += element.vector("x", "y")?;
        let mut image = None;
        while let Some(child) = element.next_child()? {
            if child.name() == "image" {
                image = child.link("source")?;
            }
        }
        let name = element.string("name")?;
        self.map.layers.extend(image.map(|image| Layer {
            name,
            style,
            properties: TMXProperties::default(),
            content: Content::Image(image),
        }));
        Ok(())
    }

    fn object_group(&mut self, element: &Element, style: Style) -> Result<()> {
        let objects = ObjectReader {
            grid: &self.map.grid,
            tile_sets: &self.map.tile_sets,
            pixels_per_point: self.pixels_per_point,
        };
        let group = objects.group(element, style.offset)?;
        self.map.object_groups.push(group);
        Ok(())
    }

    fn check_limit(&self, things: &str, count: u64, limit: u64) -> Result<()> {
        let what = format_args!("the number of {things} of {}", self.name);
        Error::check_limit(what, count, limit)
    }
}

impl Style {
    const PLAIN: Self = Self {
        offset: Vec2::ZERO,
        opacity: 1.0,
        is_visible: true,
    };

    /// The style of a layer in a group of this style.
    fn of(self, layer: &Element) -> Result<Self> {
        for name in IGNORED {
            if layer.attribute(name)?.is_some() && layer.name() != "objectgroup" {
                layer.warn_of(name);
            }
        }
        Ok(Self {
            offset: self.offset + layer.vector("offsetx", "offsety")?,
            opacity: self.opacity * layer.number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0),
            is_visible: self.is_visible && flag(layer, "visible")?.unwrap_or(true),
        })
    }
}

fn flag(element: &Element, name: &str) -> Result<Option<bool>> {
    Ok(element.attribute(name)?.map(|text| is_true(&text)))
}

fn cell_count(element: &Element) -> Result<IVec2> {
    let side = |name| element.need_whole(name, 1..=limits::CELLS as u32);
    Ok(IVec2::new(side("width")? as i32, side("height")? as i32))
}

fn cell_shape(map: &Element) -> Result<CellShape> {
    let orientation = match &*map.string("orientation")? {
        "orthogonal" | "" => TMXOrientation::Orthogonal,
        "isometric" => TMXOrientation::Isometric,
        "staggered" => TMXOrientation::Staggered,
        "hexagonal" => TMXOrientation::Hexagonal,
        other => {
            return Err(map.error(format_args!(
                "the orientation `{other:.40}` is not supported; use orthogonal, isometric, \
                staggered or hexagonal"
            )));
        }
    };
    let (axis, index) = (map.string("staggeraxis")?, map.string("staggerindex")?);
    let order = map.string("renderorder")?;
    match orientation {
        TMXOrientation::Staggered if axis == "x" => map.warn_of("staggeraxis"),
        TMXOrientation::Staggered if index == "even" => map.warn_of("staggerindex"),
        TMXOrientation::Orthogonal if !["", "right-down"].contains(&&*order) => {
            map.warn_of("renderorder");
        }
        _ => {}
    }
    let side = |name| map.need_whole(name, 1..=IMAGE_SIDE);
    let hex_side = map.number("hexsidelength")?.unwrap_or(0.0).trunc();
    Ok(CellShape {
        orientation,
        size: Vec2::new(side("tilewidth")? as f32, side("tileheight")? as f32),
        hex_side: hex_side.clamp(0.0, IMAGE_SIDE as f32),
        shifts_columns: axis == "x",
        shifts_odd: index == "odd",
    })
}

//! Object layers: places and areas that a game reads, and that are not drawn.

use super::{TMXProperties, TMXTileFlags};
use crate::{Error, Rect, Result, Size, Vec2};

/// An object layer.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TMXObjectGroup {
    /// Its name in Tiled.
    #[doc(alias = "getGroupName")]
    pub name: String,
    /// Its custom properties.
    #[doc(alias = "getProperties")]
    pub properties: TMXProperties,
    /// Its objects, in the file's order.
    #[doc(alias = "getObjects")]
    pub objects: Vec<TMXObject>,
}

impl TMXObjectGroup {
    /// The first object with this name.
    #[doc(alias("getObject", "objectNamed"))]
    pub fn object(&self, name: &str) -> Result<&TMXObject> {
        named("object", name, &self.objects, |it| &it.name)
    }
}

/// An object, with the numbers that cocos2d-x gives it: fractions of a pixel are dropped.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TMXObject {
    /// Tiled's number for it, or 0 in an old file.
    pub id: u32,
    /// Its name, which may be empty.
    pub name: String,
    /// Its class, which was once called its type.
    #[doc(alias = "type")]
    pub class: String,
    /// Its bottom left corner in the map, in points.
    ///
    /// As in cocos2d-x, a [tile](TMXShape::Tile) lies its own height above this, and an isometric
    /// map's objects are not projected.
    pub position: Vec2,
    /// Its size in points.
    pub size: Size,
    /// Its rotation in degrees, clockwise.
    pub rotation: f32,
    /// Whether it is hidden in Tiled.
    pub is_hidden: bool,
    /// What kind of object it is.
    pub shape: TMXShape,
    /// Its custom properties, with those of its template.
    pub properties: TMXProperties,
}

impl TMXObject {
    /// Its position and size.
    pub fn rect(&self) -> Rect {
        let (Vec2 { x, y }, Size { width, height }) = (self.position, self.size);
        Rect::new(x, y, width, height)
    }
}

/// The kinds of [`TMXObject`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum TMXShape {
    /// The object's rectangle.
    #[default]
    Rectangle,
    /// The ellipse in that rectangle.
    Ellipse,
    /// That rectangle with round ends.
    Capsule,
    /// The object's position.
    Point,
    /// A closed outline. As in cocos2d-x, its points are pixels from the object's position, y down.
    #[doc(alias = "points")]
    Polygon(Vec<Vec2>),
    /// An open line, whose points are like a polygon's.
    #[doc(alias = "polylinePoints")]
    Polyline(Vec<Vec2>),
    /// A global tile id, for
    /// [`TMXTiledMap::sprite_frame_for_gid`](super::TMXTiledMap::sprite_frame_for_gid).
    #[doc(alias = "gid")]
    Tile(u32, TMXTileFlags),
    /// A piece of text.
    Text(String),
}

/// The first of `items` with this name, or an error that suggests the nearest.
pub(super) fn named<'a, T>(
    kind: &'static str,
    name: &str,
    items: &'a [T],
    name_of: impl Fn(&'a T) -> &'a str,
) -> Result<&'a T> {
    let found = items.iter().find(|it| name_of(it) == name);
    found.ok_or_else(|| Error::not_found(kind, name, items.iter().map(name_of)))
}

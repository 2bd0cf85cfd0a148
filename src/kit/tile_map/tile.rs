//! What a cell of a layer holds, and the picture that it stands for.

use super::limits;
use crate::{Color4B, Rect, Vec2, Vertex};

/// How a tile is mirrored. The diagonal comes first, so with `horizontal` it is a quarter turn
/// clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TMXTileFlags {
    /// Left and right change places.
    #[doc(alias = "kTMXTileHorizontalFlag")]
    pub horizontal: bool,
    /// Top and bottom change places.
    #[doc(alias = "kTMXTileVerticalFlag")]
    pub vertical: bool,
    /// The bottom left and top right corners change places.
    #[doc(alias = "kTMXTileDiagonalFlag")]
    pub diagonal: bool,
}

impl TMXTileFlags {
    /// Flags from their parts.
    pub const fn new(horizontal: bool, vertical: bool, diagonal: bool) -> Self {
        Self {
            horizontal,
            vertical,
            diagonal,
        }
    }
}

/// A cell's contents as a file stores them: a global tile id, or 0, under four bits of flags.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TileRef(pub u32);

impl TileRef {
    pub const EMPTY: Self = Self(0);
    const HORIZONTAL: u32 = 1 << 31;
    const VERTICAL: u32 = 1 << 30;
    const DIAGONAL: u32 = 1 << 29;
    const THIRD_TURN: u32 = 1 << 28;

    pub fn new(gid: u32, flags: TMXTileFlags) -> Self {
        debug_assert!(gid <= limits::GID);
        let bit = |is_set, bit| if is_set { bit } else { 0 };
        Self(
            gid | bit(flags.horizontal, Self::HORIZONTAL)
                | bit(flags.vertical, Self::VERTICAL)
                | bit(flags.diagonal, Self::DIAGONAL),
        )
    }

    #[inline]
    pub fn gid(self) -> u32 {
        self.0 & (Self::THIRD_TURN - 1)
    }

    #[inline]
    pub fn flags(self) -> TMXTileFlags {
        let has = |bit: u32| self.0 & bit != 0;
        TMXTileFlags::new(
            has(Self::HORIZONTAL),
            has(Self::VERTICAL),
            has(Self::DIAGONAL),
        )
    }

    /// Whether Tiled turns it by 120°, which it does only on a hexagonal map.
    pub fn has_third_turn(self) -> bool {
        self.0 & Self::THIRD_TURN != 0
    }
}

/// A tile of a tile set, ready to draw.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    /// Which of the map's textures holds it.
    pub page: u32,
    /// The texture coordinates of its top left and bottom right.
    pub uv: [Vec2; 2],
    /// Where it is drawn, in pixels from its cell's bottom left.
    pub place: Rect,
    /// Which of the map's tile sets it is from.
    pub set: u16,
    pub is_animated: bool,
}

impl Tile {
    /// Its bottom left and top right, from its cell's bottom left. Turning keeps the first.
    #[inline]
    pub fn corners(&self, flags: TMXTileFlags) -> [Vec2; 2] {
        let (low, size) = (self.place.origin, self.place.size.to_vec2());
        match flags.diagonal {
            true => [low, low + Vec2::new(size.y, size.x)],
            false => [low, low + size],
        }
    }

    /// Its quad between a bottom left and a top right corner.
    #[inline]
    pub fn quad(&self, flags: TMXTileFlags, [low, high]: [Vec2; 2]) -> [Vertex; 4] {
        let [first, last] = self.uv;
        let (mut a, mut d) = (first, last);
        let (mut b, mut c) = (first.with_y(last.y), last.with_y(first.y));
        if flags.diagonal {
            (b, c) = (c, b);
        }
        if flags.horizontal {
            (a, b, c, d) = (c, d, a, b);
        }
        if flags.vertical {
            (a, b, c, d) = (b, a, d, c);
        }
        let vertex = |x, y, uv| Vertex::new(Vec2::new(x, y), uv, Color4B::WHITE);
        [
            vertex(low.x, high.y, a),
            vertex(low.x, low.y, b),
            vertex(high.x, high.y, c),
            vertex(high.x, low.y, d),
        ]
    }
}

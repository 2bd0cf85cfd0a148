//! Render targets shared among effects, within a memory budget.

use std::cell::{self, RefCell};
use std::rc::Rc;

use etagere::{AllocId, AtlasAllocator, size2};

use crate::geometry::Bounds;
use crate::render::region::MEDIUMP_TEXTURE_SIDE;
use crate::{Capabilities, Error, PixelRect, PixelSize, Result, Texture2D, Vec2};

/// One frame may take this much whatever the budget, in bytes.
const FRAME_ALLOWANCE: u64 = 512 << 20;

/// Sizes are rounded up to this, so that a tree that moves a little keeps its cell.
const CELL_STEP: u32 = 16;

/// Orders the passes of nested effects: it counts the captures that lie inside one another.
/// A capture reads only pages of lower levels, so no pass reads the texture that it writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Level(u8);

impl Level {
    pub const NONE: Self = Self(0);

    pub fn above(self) -> Self {
        Self(self.0 + 1)
    }
}

/// A render target that many effects share. It is three textures with one layout, each of which
/// takes memory only once it is drawn into.
pub(super) struct AtlasPage {
    pub level: Level,
    /// Pictures as they were captured.
    pub content: Texture2D,
    /// The blurs and distance fields made from them.
    pub processed: Texture2D,
    /// Takes turns with `processed` as the target of jump flooding.
    pub scratch: Texture2D,
    pub uses_scratch: cell::Cell<bool>,
    pub uses_stencil: cell::Cell<bool>,
    allocator: RefCell<AtlasAllocator>,
    last_used: cell::Cell<u64>,
    evicted: cell::Cell<bool>,
}

impl AtlasPage {
    pub fn size(&self) -> PixelSize {
        self.content.content_size_in_pixels()
    }

    fn bytes(&self) -> u64 {
        let buffers = 2 + u64::from(self.uses_scratch.get()) + u64::from(self.uses_stencil.get());
        self.size().area() * 4 * buffers
    }
}

/// A rectangle of a page, which is free again when this is dropped.
pub(super) struct AtlasCell {
    pub page: Rc<AtlasPage>,
    id: AllocId,
    room: PixelRect,
}

impl AtlasCell {
    pub fn is_live(&self) -> bool {
        !self.page.evicted.get()
    }

    /// Whether a picture of `size` fits, without wasting most of the room.
    pub fn suits(&self, size: PixelSize, level: Level) -> bool {
        let room = self.room.size;
        let fits = size.width <= room.width && size.height <= room.height;
        self.is_live()
            && self.page.level == level
            && fits
            && room.area() <= rounded(size).area() * 3
    }

    /// The pixels of the page that a picture of `size` takes.
    pub fn rect(&self, size: PixelSize) -> PixelRect {
        PixelRect { size, ..self.room }
    }

    /// The cell's corner, in the page's pixels.
    pub fn origin(&self) -> Vec2 {
        self.room.origin()
    }

    /// The texture coordinate of a point in the cell's own pixels.
    pub fn uv(&self, point: Vec2) -> Vec2 {
        (self.origin() + point) / self.page.size().to_vec2()
    }

    pub fn uv_rect(&self, size: PixelSize) -> Bounds {
        Bounds::new(self.uv(Vec2::ZERO), self.uv(size.to_vec2()))
    }
}

impl Drop for AtlasCell {
    fn drop(&mut self) {
        self.page.allocator.borrow_mut().deallocate(self.id);
    }
}

/// The pages in use. Over the budget, the least recently used are evicted.
pub(super) struct Atlas {
    pub budget: u64,
    pages: Vec<Rc<AtlasPage>>,
    frame: u64,
    has_evicted: bool,
}

impl Atlas {
    pub fn new(budget: u64) -> Self {
        Self {
            budget,
            pages: Vec::new(),
            frame: 0,
            has_evicted: false,
        }
    }

    /// The longest side of a cell. Without `highp`, coordinates in a larger texture miss texels.
    pub fn longest_side(capabilities: Capabilities) -> u32 {
        let addressable = if capabilities.fragment_highp {
            8192
        } else {
            MEDIUMP_TEXTURE_SIDE
        };
        capabilities.max_texture_size.min(addressable)
    }

    pub fn bytes(&self) -> u64 {
        self.pages.iter().map(|page| page.bytes()).sum()
    }

    /// Keeps a cell's page through this frame, and returns its level.
    pub fn touch(&self, cell: &AtlasCell) -> Level {
        cell.page.last_used.set(self.frame);
        cell.page.level
    }

    /// Finds room for a picture whose sides are within [`longest_side`](Self::longest_side).
    pub fn allocate(
        &mut self,
        size: PixelSize,
        level: Level,
        capabilities: Capabilities,
    ) -> Result<Rc<AtlasCell>> {
        let longest = Self::longest_side(capabilities);
        let PixelSize { width, height } = rounded(size);
        let wanted = PixelSize::new(width.min(longest), height.min(longest));
        let mut candidates = self.pages.iter().filter(|page| page.level == level);
        let cell = match candidates.find_map(|page| take_room(page, wanted)) {
            Some(cell) => cell,
            None => take_room(&self.add_page(wanted, level, longest)?, wanted)
                .ok_or_else(|| Error::Gl(format!("no room for a {size} effect target")))?,
        };
        self.touch(&cell);
        Ok(Rc::new(cell))
    }

    fn add_page(&mut self, wanted: PixelSize, level: Level, longest: u32) -> Result<Rc<AtlasPage>> {
        // Small pages make cheap passes on tiled GPUs; a small budget needs smaller ones still.
        let usual = match self.budget >> 20 {
            12.. => 512,
            3.. => 256,
            _ => 128,
        };
        let side = |extent: u32| extent.next_multiple_of(128).max(usual).min(longest);
        let size = PixelSize::new(side(wanted.width), side(wanted.height));
        let page = Rc::new(AtlasPage {
            level,
            content: Texture2D::blank(size, 1.0),
            processed: Texture2D::blank(size, 1.0),
            scratch: Texture2D::blank(size, 1.0),
            uses_scratch: false.into(),
            uses_stencil: false.into(),
            allocator: AtlasAllocator::new(size2(size.width as i32, size.height as i32)).into(),
            last_used: self.frame.into(),
            evicted: false.into(),
        });
        self.pages.push(Rc::clone(&page));
        self.evict_while_over_budget(self.frame);
        let what = "the memory for one frame's effects, in bytes,";
        Error::check_limit(what, self.bytes(), self.budget.max(FRAME_ALLOWANCE))?;
        Ok(page)
    }

    /// Frees empty pages and those over the budget. Says whether any cell was lost in this frame.
    pub fn end_frame(&mut self) -> bool {
        self.pages
            .retain(|page| !page.allocator.borrow().is_empty());
        self.frame += 1;
        self.evict_while_over_budget(self.frame);
        std::mem::take(&mut self.has_evicted)
    }

    /// Evicts the least recently used of the pages last used before `frame`.
    fn evict_while_over_budget(&mut self, frame: u64) {
        while self.bytes() > self.budget {
            let ages = self
                .pages
                .iter()
                .map(|page| page.last_used.get())
                .enumerate();
            let Some((oldest, _)) = ages
                .filter(|&(_, used)| used < frame)
                .min_by_key(|&(_, used)| used)
            else {
                return;
            };
            self.pages.remove(oldest).evicted.set(true);
            self.has_evicted = true;
        }
    }
}

fn rounded(size: PixelSize) -> PixelSize {
    let [width, height] = [size.width, size.height].map(|it| it.next_multiple_of(CELL_STEP));
    PixelSize::new(width, height)
}

fn take_room(page: &Rc<AtlasPage>, size: PixelSize) -> Option<AtlasCell> {
    let wanted = size2(size.width as i32, size.height as i32);
    let allocation = page.allocator.borrow_mut().allocate(wanted)?;
    let corner = allocation.rectangle.min;
    Some(AtlasCell {
        page: Rc::clone(page),
        id: allocation.id,
        room: PixelRect::new(corner.x, corner.y, size.width, size.height),
    })
}

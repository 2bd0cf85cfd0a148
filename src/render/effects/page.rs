//! The render targets of effects, and the rectangles that they are shared out in.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use etagere::{AllocId, AtlasAllocator, size2};

use crate::geometry::Bounds;
use crate::{AlphaMode, Image, PixelRect, PixelSize, Result, Texture2D, Vec2};

/// Sizes are rounded up to this, so that a tree that moves a little keeps its cell.
const CELL_STEP: u32 = 16;

/// Orders the passes of nested effects: it counts the captures that lie inside one another.
/// A capture reads only pages of lower levels, so no pass reads the texture that it writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Level(u8);

impl Level {
    pub const NONE: Self = Self(0);

    pub fn above(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

/// What a page is used for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PageKind {
    /// Captures, and the blurs and distance fields made from them.
    Captures,
    /// Distance fields that the CPU made.
    Uploads,
    /// Finished pictures, which are only ever shown as they are.
    Pictures,
    /// One picture that fills the page, as a user's shader expects.
    Whole,
}

/// A render target that many effects share. It is up to three textures with one layout.
pub(super) struct AtlasPage {
    pub kind: PageKind,
    pub level: Cell<Level>,
    /// The blurs, distance fields or finished pictures.
    pub processed: Texture2D,
    pub uses_stencil: Cell<bool>,
    pub last_used: Cell<u64>,
    pub is_evicted: Cell<bool>,
    /// Pictures as they were captured.
    content: RefCell<Option<Texture2D>>,
    /// Whether anything is shown from `content`, which must then outlast the frame.
    keeps_content: Cell<bool>,
    /// Takes turns with `processed` as the target of jump flooding.
    scratch: RefCell<Option<Texture2D>>,
    trims: Cell<u32>,
    allocator: RefCell<AtlasAllocator>,
    cell_count: Cell<u32>,
}

impl AtlasPage {
    pub fn new(kind: PageKind, level: Level, size: PixelSize) -> Result<Self> {
        let processed = match kind {
            PageKind::Uploads => {
                let zeros = vec![0; size.area() as usize * 4];
                let image = Image::with_pixels(size, zeros, AlphaMode::Premultiplied)?;
                Texture2D::unchecked(image, 1.0)
            }
            _ => Texture2D::blank(size, 1.0),
        };
        let content = (kind == PageKind::Captures).then(|| Texture2D::blank(size, 1.0));
        Ok(Self {
            kind,
            level: level.into(),
            processed,
            uses_stencil: false.into(),
            last_used: 0.into(),
            is_evicted: false.into(),
            content: content.into(),
            keeps_content: false.into(),
            scratch: None.into(),
            trims: 0.into(),
            allocator: AtlasAllocator::new(size2(size.width as i32, size.height as i32)).into(),
            cell_count: 0.into(),
        })
    }

    pub fn size(&self) -> PixelSize {
        self.processed.content_size_in_pixels()
    }

    pub fn is_empty(&self) -> bool {
        self.cell_count.get() == 0
    }

    /// The captured pictures, for this frame's passes.
    pub fn content(&self) -> Texture2D {
        self.on_demand(&self.content)
    }

    /// The captured pictures, to be shown in later frames too.
    pub fn lasting_content(&self) -> Texture2D {
        self.keeps_content.set(true);
        self.content()
    }

    pub fn scratch(&self) -> Texture2D {
        self.on_demand(&self.scratch)
    }

    fn on_demand(&self, texture: &RefCell<Option<Texture2D>>) -> Texture2D {
        let blank = || Texture2D::blank(self.size(), 1.0);
        texture.borrow_mut().get_or_insert_with(blank).clone()
    }

    /// Frees the textures that only passes read.
    pub fn trim(&self) {
        self.scratch.take();
        if !self.keeps_content.get() && self.content.take().is_some() {
            self.trims.update(|count| count + 1);
        }
    }

    /// Changes whenever the captured pictures are lost.
    pub fn content_generation(&self) -> u32 {
        self.trims.get()
    }

    pub fn bytes(&self) -> u64 {
        let [content, scratch] = [&self.content, &self.scratch].map(|it| it.borrow().is_some());
        let extras = [content, scratch, self.uses_stencil.get()];
        self.size().area() * 4 * (1 + extras.into_iter().map(u64::from).sum::<u64>())
    }
}

/// A rectangle of a page, which is free again when this is dropped.
pub(super) struct AtlasCell {
    pub page: Rc<AtlasPage>,
    /// `None` if it is the whole page.
    id: Option<AllocId>,
    room: PixelRect,
}

impl AtlasCell {
    /// `None` if the page has no such room left.
    pub fn part_of(page: &Rc<AtlasPage>, size: PixelSize) -> Option<Self> {
        let wanted = size2(size.width as i32, size.height as i32);
        let allocation = page.allocator.borrow_mut().allocate(wanted)?;
        let corner = allocation.rectangle.min;
        let room = PixelRect::new(corner.x, corner.y, size.width, size.height);
        Some(Self::new(page, Some(allocation.id), room))
    }

    pub fn whole(page: &Rc<AtlasPage>) -> Self {
        Self::new(page, None, page.size().into())
    }

    fn new(page: &Rc<AtlasPage>, id: Option<AllocId>, room: PixelRect) -> Self {
        page.cell_count.update(|count| count + 1);
        let page = Rc::clone(page);
        Self { page, id, room }
    }

    /// The room that a picture of `size` is given.
    pub fn room_for(size: PixelSize) -> PixelSize {
        PixelSize::from([size.width, size.height].map(|it| it.next_multiple_of(CELL_STEP)))
    }

    pub fn is_live(&self) -> bool {
        !self.page.is_evicted.get()
    }

    /// Whether a picture of `size` fits, without wasting most of the room.
    pub fn suits(&self, size: PixelSize, level: Level) -> bool {
        let room = self.room.size;
        let fits = size.width <= room.width && size.height <= room.height;
        self.is_live()
            && self.page.level.get() == level
            && fits
            && room.area() <= Self::room_for(size).area() * 3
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
        self.page.cell_count.update(|count| count - 1);
        if let Some(id) = self.id {
            self.page.allocator.borrow_mut().deallocate(id);
        }
    }
}

//! The pool of pages that all effects share, within a memory budget.

use std::rc::Rc;

use super::page::{AtlasCell, AtlasPage, Level, PageKind};
use crate::render::region::MEDIUMP_TEXTURE_SIDE;
use crate::{Capabilities, Error, PixelSize, Result};

/// One frame may take this much whatever the budget, in bytes.
const FRAME_ALLOWANCE: u64 = 512 << 20;

/// A page that was not used for this many frames is no part of a running animation.
const STALE_FRAMES: u64 = 300;

/// How many frames a free whole page waits for another picture of its size.
const SPARE_FRAMES: u64 = 3;

/// The pages in use.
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

    /// The longest side of a cell. Without `highp`, a shader that computes with coordinates in a
    /// larger texture misses texels.
    pub fn longest_side(kind: PageKind, capabilities: Capabilities) -> u32 {
        let addressable = match capabilities.fragment_highp || kind == PageKind::Pictures {
            true => 8192,
            false => MEDIUMP_TEXTURE_SIDE,
        };
        capabilities.max_texture_size.min(addressable)
    }

    pub fn bytes(&self) -> u64 {
        self.pages.iter().map(|page| page.bytes()).sum()
    }

    /// Keeps a cell's page through this frame, and returns its level.
    pub fn touch(&self, cell: &AtlasCell) -> Level {
        cell.page.last_used.set(self.frame);
        cell.page.level.get()
    }

    /// Finds room for a picture whose sides are within [`longest_side`](Self::longest_side).
    pub fn allocate(
        &mut self,
        kind: PageKind,
        size: PixelSize,
        level: Level,
        capabilities: Capabilities,
    ) -> Result<Rc<AtlasCell>> {
        let longest = Self::longest_side(kind, capabilities);
        let PixelSize { width, height } = AtlasCell::room_for(size);
        let wanted = PixelSize::new(width.min(longest), height.min(longest));
        let mut candidates =
            (self.pages.iter()).filter(|page| (page.kind, page.level.get()) == (kind, level));
        if let Some(cell) = candidates.find_map(|page| AtlasCell::part_of(page, wanted)) {
            self.touch(&cell);
            return Ok(Rc::new(cell));
        }
        // Small pages make cheap passes on tiled GPUs; a small budget needs smaller ones still.
        let usual = match self.budget >> 20 {
            12.. => 512,
            3.. => 256,
            _ => 128,
        };
        let side = |extent: u32| extent.next_multiple_of(128).max(usual).min(longest);
        let page = self.add_page(kind, level, [wanted.width, wanted.height].map(side).into())?;
        let cell = AtlasCell::part_of(&page, wanted).map(Rc::new);
        cell.ok_or_else(|| Error::Gl(format!("no room for a {size} effect target")))
    }

    /// Finds a texture of exactly this size.
    pub fn allocate_whole(&mut self, size: PixelSize, level: Level) -> Result<Rc<AtlasCell>> {
        let is_spare =
            |it: &&Rc<AtlasPage>| it.kind == PageKind::Whole && it.is_empty() && it.size() == size;
        let cell = match self.pages.iter().find(is_spare) {
            Some(page) => AtlasCell::whole(page),
            None => AtlasCell::whole(&self.add_page(PageKind::Whole, level, size)?),
        };
        cell.page.level.set(level);
        self.touch(&cell);
        Ok(Rc::new(cell))
    }

    fn add_page(&mut self, kind: PageKind, level: Level, size: PixelSize) -> Result<Rc<AtlasPage>> {
        let page = Rc::new(AtlasPage::new(kind, level, size)?);
        page.last_used.set(self.frame);
        self.pages.push(Rc::clone(&page));
        self.shrink_to_budget();
        let what = "the memory for one frame's effects, in bytes,";
        Error::check_limit(what, self.bytes(), self.budget.max(FRAME_ALLOWANCE))?;
        Ok(page)
    }

    /// Frees empty pages and those over the budget. Says whether any cell was lost in this frame.
    pub fn end_frame(&mut self) -> bool {
        let frame = self.frame;
        self.pages.retain(|page| {
            let is_spare = page.kind == PageKind::Whole;
            !page.is_empty() || (is_spare && frame - page.last_used.get() < SPARE_FRAMES)
        });
        self.frame += 1;
        self.shrink_to_budget();
        std::mem::take(&mut self.has_evicted)
    }

    /// Takes memory from the pages that the current frame has not used.
    fn shrink_to_budget(&mut self) {
        let mut excess = self.bytes().saturating_sub(self.budget);
        for page in &self.pages {
            if excess > 0 && page.last_used.get() < self.frame {
                let before = page.bytes();
                page.trim();
                excess = excess.saturating_sub(before - page.bytes());
            }
        }
        while excess > 0
            && let Some(at) = self.least_wanted()
        {
            let page = self.pages.remove(at);
            page.is_evicted.set(true);
            excess = excess.saturating_sub(page.bytes());
            self.has_evicted = true;
        }
    }

    /// Empty pages go first, then stale ones, oldest first. The rest may hold an animation that is
    /// too long for the budget. There the oldest page is the next to be needed, so the newest goes.
    fn least_wanted(&self) -> Option<usize> {
        let ages = self.pages.iter().map(|it| self.frame - it.last_used.get());
        let worth = |&(at, age): &(usize, u64)| match age {
            _ if self.pages[at].is_empty() => (0, 0),
            STALE_FRAMES.. => (1, u64::MAX - age),
            // What the last frame showed is likely to be shown again.
            1 => (3, 0),
            _ => (2, age),
        };
        let unused = ages.enumerate().filter(|&(_, age)| age > 0);
        unused.min_by_key(worth).map(|(at, _)| at)
    }
}

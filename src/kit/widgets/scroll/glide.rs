//! Content that moves by itself: after a fling, back from past its end, or to where it was sent.

use super::ScrollViewEvent;
use super::scroller::Scroller;
use crate::Vec2;

/// A fling goes as far as it would in this many seconds at its first speed.
const FLING_REACH: f32 = 0.7;
/// A fling that passes the end goes this share of the rest of its way, in this share of the time.
const BRAKING: f32 = 0.05;
const BOUNCE_SECONDS: f32 = 1.0;
/// Points a second at which a swipe turns a page, however short it is.
const PAGE_TURNING_SPEED: f32 = 500.0;
/// Points a second above which a touch only stops a fling, and presses nothing.
const RUSHING_SPEED: f32 = 200.0;
/// A glide that slows down has arrived once it is this many points away.
const ARRIVED: f32 = 0.01;

#[derive(Clone, Copy, Debug)]
pub struct Glide {
    from: Vec2,
    to: Vec2,
    seconds: f32,
    /// How much of its time has passed, from 0 to 1.
    time: f32,
    slows_down: bool,
    is_fling: bool,
    /// Where a fling passed the end of the content.
    braking_from: Option<Vec2>,
}

impl Glide {
    fn offset(&self) -> Vec2 {
        let left = (1.0 - self.time).powi(if self.slows_down { 5 } else { 1 });
        self.to + (self.from - self.to) * left
    }
}

impl Scroller {
    pub fn glide_to(&mut self, to: Vec2, seconds: f32, slows_down: bool) {
        self.glide = Some(Glide {
            from: self.offset,
            to,
            seconds: seconds.max(f32::MIN_POSITIVE),
            time: 0.0,
            slows_down,
            is_fling: false,
            braking_from: None,
        });
    }

    /// Where the content will come to rest.
    pub fn destination(&self) -> Vec2 {
        self.clamped(self.glide.map_or(self.offset, |glide| glide.to))
    }

    /// Whether a fling is moving the content too fast for anyone to aim at it.
    pub fn is_rushing(&self) -> bool {
        self.glide.is_some_and(|glide| {
            let slope = 5.0 * (1.0 - glide.time).powi(4);
            glide.is_fling && glide.from.distance(glide.to) / glide.seconds * slope > RUSHING_SPEED
        })
    }

    /// Sets off as a finger lets go, with the offset changing at `velocity`.
    pub fn let_go(&mut self, velocity: Vec2) {
        let velocity = velocity * self.direction.axes();
        if self.page.is_some() {
            return self.turn_page(velocity[self.axis()]);
        }
        if self.bounce_back() {
            return;
        }
        if !self.has_inertia || velocity == Vec2::ZERO {
            return self.settle_on_item();
        }
        let mut to = self.offset + velocity * FLING_REACH;
        if self.clamped(to) == to {
            to = self.magnetised(to, velocity).unwrap_or(to);
        }
        self.glide_to(to, (velocity.length() / 5.0).powf(0.25), true);
        self.glide.iter_mut().for_each(|it| it.is_fling = true);
    }

    /// Draws the nearest item to the magnet, if there is one.
    pub fn settle_on_item(&mut self) {
        let to = self.magnetised(self.offset, Vec2::ZERO);
        if let Some(to) = to.filter(|&to| to != self.offset) {
            self.glide_to(to, self.item_seconds, true);
        }
    }

    /// Glides until an item's `share` meets the view's.
    pub fn glide_to_item(&mut self, index: usize, share: f32) {
        let to = self.with_item_at(index.min(self.strip.len().saturating_sub(1)), share);
        match to.filter(|&to| to != self.offset) {
            Some(to) => self.glide_to(to, self.item_seconds, true),
            None => self.notice_page(),
        }
    }

    pub fn advance(&mut self, dt: f32) {
        if !self.drag.as_ref().is_some_and(|drag| drag.has_moved) {
            self.at_rest += dt;
        }
        let Some(mut glide) = self.glide else {
            return;
        };
        if glide.is_fling && self.overshoot() != Vec2::ZERO {
            glide.braking_from.get_or_insert(self.offset);
        }
        let pace = glide.braking_from.map_or(1.0, |_| BRAKING.recip());
        glide.time = (glide.time + dt * pace / glide.seconds).min(1.0);
        let mut is_over = glide.offset().distance(glide.to) < ARRIVED;
        let mut offset = if is_over { glide.to } else { glide.offset() };
        if let Some(edge) = glide.braking_from {
            offset = edge.lerp(offset, BRAKING);
        } else if !self.bounces {
            offset = self.clamped(offset);
            is_over |= offset == self.clamped(glide.to);
        }
        self.move_to(offset);
        self.glide = Some(glide).filter(|_| !is_over);
        // The pages may have changed their size on the way.
        if is_over && self.page.is_some() {
            self.settle_on_item();
        }
        if self.glide.is_none() && !self.bounce_back() {
            self.tell(ScrollViewEvent::AutoscrollEnded);
            self.notice_page();
        }
    }

    /// Starts back from past the end, and says whether there was any need.
    pub fn bounce_back(&mut self) -> bool {
        let is_outside = self.overshoot() != Vec2::ZERO;
        if is_outside {
            self.glide_to(self.clamped(self.offset), BOUNCE_SECONDS, true);
        }
        is_outside
    }

    /// Settles on the nearest page, or on the next if a quick swipe is leaving that one.
    fn turn_page(&mut self, speed: f32) {
        let page = self.middle_item();
        let home = self.with_item_at(page, 0.5).unwrap_or(self.offset);
        let is_leaving = (home - self.offset)[self.axis()] * speed <= 0.0;
        let step = match speed.abs() >= PAGE_TURNING_SPEED && is_leaving {
            true => speed.signum() as isize,
            false => 0,
        };
        self.glide_to_item(page.saturating_add_signed(step), 0.5);
    }

    /// Shows the same page after the pages have changed their number or size.
    pub fn keep_page(&mut self, page: usize) {
        let page = page.min(self.strip.len().saturating_sub(1));
        if self.glide.is_none() {
            self.page = Some(page);
            self.move_to(self.with_item_at(page, 0.5).unwrap_or_default());
        }
    }

    fn notice_page(&mut self) {
        let now = self.middle_item();
        if self.page.is_some_and(|before| before != now) {
            self.page = Some(now);
            self.tell(ScrollViewEvent::Turning(now));
        }
    }

    /// The offset near `offset` at which an item lies on the magnet.
    fn magnetised(&self, offset: Vec2, velocity: Vec2) -> Option<Vec2> {
        let share = self.magnet.share(velocity[self.axis()])?;
        self.with_item_at(self.nearest_item(offset, share)?, share)
    }

    fn with_item_at(&self, index: usize, share: f32) -> Option<Vec2> {
        let mut offset = self.offset;
        offset[self.axis()] = self.offset_for(self.strip.span(index)?, share);
        Some(self.clamped(offset))
    }
}

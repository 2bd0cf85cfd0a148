//! Telling a part of a picture that is wrong from a driver's scattered rounding.

use std::collections::BTreeSet;

use crate::PixelRect;

/// Sixteen or more differing pixels that touch one another, by a side or a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Patch {
    /// How many there are.
    pub pixels: u64,
    /// The block around them, counted from the top left.
    pub bounds: PixelRect,
}

impl Patch {
    /// Fewer pixels than this touch by chance, where two drivers round an edge differently.
    const FEWEST_PIXELS: u64 = 16;

    /// The largest patch among these columns and rows, if there is one.
    pub(super) fn largest(mut places: BTreeSet<[i32; 2]>) -> Option<Self> {
        let patches = std::iter::from_fn(|| Some(Self::take(places.pop_first()?, &mut places)));
        let largest = patches.max_by_key(|patch| patch.pixels);
        largest.filter(|patch| patch.pixels >= Self::FEWEST_PIXELS)
    }

    /// Removes from `places` all that is connected with `start`.
    fn take(start: [i32; 2], places: &mut BTreeSet<[i32; 2]>) -> Self {
        let (mut pending, mut pixels) = (vec![start], 0);
        let [[mut left, mut top], [mut right, mut bottom]] = [start; 2];
        while let Some([x, y]) = pending.pop() {
            pixels += 1;
            (left, right, top, bottom) = (left.min(x), right.max(x), top.min(y), bottom.max(y));
            let around = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| [x + dx, y + dy]));
            pending.extend(around.filter(|place| places.remove(place)));
        }
        let (width, height) = (left.abs_diff(right) + 1, top.abs_diff(bottom) + 1);
        let bounds = PixelRect::new(left, top, width, height);
        Self { pixels, bounds }
    }
}

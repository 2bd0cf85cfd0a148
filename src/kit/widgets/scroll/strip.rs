//! Where the items of a list lie along it.

use std::ops::Range;

/// Where an item starts and ends, from the top or left of the content.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub start: f32,
    pub end: f32,
}

impl Span {
    /// The place a `share` of the way through.
    pub fn at(self, share: f32) -> f32 {
        self.start + (self.end - self.start) * share
    }
}

/// Items in order, which are found by their place in logarithmic time.
#[derive(Clone, Debug)]
pub enum Strip {
    Even { count: usize, length: f32 },
    Uneven(Vec<Span>),
}

impl Strip {
    pub fn len(&self) -> usize {
        match self {
            Self::Even { count, .. } => *count,
            Self::Uneven(spans) => spans.len(),
        }
    }

    pub fn span(&self, index: usize) -> Option<Span> {
        match self {
            Self::Even { count, length } => (index < *count).then(|| Span {
                start: index as f32 * length,
                end: (index + 1) as f32 * length,
            }),
            Self::Uneven(spans) => spans.get(index).copied(),
        }
    }

    pub fn last(&self) -> Option<Span> {
        self.span(self.len().checked_sub(1)?)
    }

    /// The items of which any part lies between two places.
    pub fn between(&self, from: f32, to: f32) -> Range<usize> {
        self.count_while(|span| span.end <= from)..self.count_while(|span| span.start < to)
    }

    /// The item that covers a place.
    pub fn index_at(&self, place: f32) -> Option<usize> {
        let index = self.count_while(|span| span.end <= place);
        (self.span(index)?.start <= place).then_some(index)
    }

    /// The item whose point a `share` of the way through is nearest to a place.
    pub fn nearest(&self, place: f32, share: f32) -> Option<usize> {
        let after = self.count_while(|span| span.at(share) < place);
        let distance = |index| Some((index, (self.span(index)?.at(share) - place).abs()));
        let candidates = (after.saturating_sub(1)..=after).filter_map(distance);
        Some(candidates.min_by(|a, b| a.1.total_cmp(&b.1))?.0)
    }

    /// How many items come before the first of which `holds` is false.
    fn count_while(&self, holds: impl Fn(Span) -> bool) -> usize {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            match self.span(middle).is_some_and(&holds) {
                true => low = middle + 1,
                false => high = middle,
            }
        }
        low
    }
}

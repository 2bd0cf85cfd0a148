//! Between a place in the text and a place in the label.

use super::{Line, TextLayout};
use crate::{Rect, Vec2};

impl TextLayout {
    /// The caret before the character with this index, or after the last.
    pub fn caret_rect(&self, index: usize) -> Rect {
        let index = index.min(self.carets.len() - 1);
        let line = &self.lines[self.lines.partition_point(|it| it.carets.end <= index)];
        let top = line.top_left + Vec2::X * self.carets[index];
        Rect::new(top.x, top.y - self.line_height, 0.0, self.line_height)
    }

    /// The index of the nearest caret on the nearest line.
    pub fn caret_index_at(&self, point: Vec2) -> usize {
        let from_middle = |line: &&Line| (line.top_left.y - self.line_height / 2.0 - point.y).abs();
        let Some(line) = nearest(&self.lines, from_middle) else {
            return 0;
        };
        let starts = line.carets.clone().map(|index| (index, self.carets[index]));
        // The place after a wrapped line's last character has the index of the next line's first.
        let end = line.is_wrapped.then_some((line.carets.end, line.width));
        let caret = nearest(starts.chain(end), |(_, x)| {
            (line.top_left.x + x - point.x).abs()
        });
        caret.map_or(0, |(index, _)| index)
    }
}

/// The first of the nearest.
fn nearest<T>(items: impl IntoIterator<Item = T>, distance: impl Fn(&T) -> f32) -> Option<T> {
    (items.into_iter()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

//! A list whose rows are made on demand and reused.

use super::list_view::item;
use super::scroll_view::send;
use super::strip::{Span, Strip};
use super::{View, scrollable};
use crate::kit::widgets::Layout;
use crate::{Id, Vec2};

/// A column or row of cells, of which only those in sight exist. Give it a number of cells and a
/// [data source](crate::kit::widgets::Widgets::set_data_source). See
/// [`Scrollable`](super::Scrollable) for more of its methods.
#[derive(Clone, Debug)]
pub struct TableView {
    pub(super) view: View,
}

scrollable!(TableView, Table);

impl TableView {
    /// How many cells there are.
    #[doc(alias = "numberOfCellsInTableView")]
    pub fn number_of_cells(&self) -> usize {
        self.view.scroller.strip.len()
    }

    /// Gives it `count` cells, each `length` points along the table and at least 1, and reloads it.
    #[doc(alias = "cellSizeForTable")]
    pub fn set_cells(&mut self, count: usize, length: f32) -> &mut Self {
        let length = length.max(1.0);
        self.set_strip(Strip::Even { count, length })
    }

    /// Gives it a cell of each length, which is at least 1, and reloads it.
    #[doc(alias = "tableCellSizeForIndex")]
    pub fn set_cell_lengths(&mut self, lengths: impl IntoIterator<Item = f32>) -> &mut Self {
        let spans = lengths.into_iter().scan(0.0, |end, length| {
            let start = std::mem::replace(end, *end + length.max(1.0));
            Some(Span { start, end: *end })
        });
        self.set_strip(Strip::Uneven(spans.collect()))
    }

    /// Has the cells in sight filled again, after the data has changed. It stays where it is.
    #[doc(alias("reloadData", "updateCellAtIndex"))]
    pub fn reload_data(&mut self) -> &mut Self {
        self.view.panel.arranged_for = None;
        self
    }

    /// The node that shows a cell, if that is in sight.
    #[doc(alias = "cellAtIndex")]
    pub fn cell_at_index(&self, index: usize) -> Option<Id<Layout>> {
        self.view.cells.showing(index)
    }

    /// Puts a point of a cell on a point of the view. Both are fractions, as anchor points are.
    pub fn jump_to_cell(
        &mut self,
        index: usize,
        in_view: impl Into<Vec2>,
        in_cell: impl Into<Vec2>,
    ) -> &mut Self {
        send(self, item(index, in_view, in_cell), 0.0, false)
    }

    fn set_strip(&mut self, strip: Strip) -> &mut Self {
        self.view.scroller.strip = strip;
        self.view.measure_cells();
        self.reload_data()
    }
}

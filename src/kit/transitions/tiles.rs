//! Scenes that are cut into tiles or strips.

use super::grid::Grid;
use super::kinds;
use super::picture::{Piece, draw_pieces, one_by_one, uncover};
use super::shuffle::shuffled;
use crate::{Ease, Geometry, Result, TransitionFrame, Vec2};

/// The rows of tiles. The number of columns follows the screen's shape, up to a limit.
const ROWS: f32 = 12.0;
const MOST_COLUMNS: f32 = 1024.0;

const STRIPS: f32 = 3.0;

kinds! {
    /// The old scene leaves in columns that go down and up in turn. The new one comes the same way.
    split_cols as "TransitionSplitCols" = |frame, geometry| split(frame, geometry, Vec2::Y);
    /// The old scene leaves in rows that go left and right in turn. The new one comes the same way.
    split_rows as "TransitionSplitRows" = |frame, geometry| split(frame, geometry, Vec2::X);
    /// The old scene's tiles shrink away in a wave towards the top right.
    fade_tr as "TransitionFadeTR" = |frame, geometry| wave(frame, geometry, Vec2::ONE);
    /// The old scene's tiles shrink away in a wave towards the bottom left.
    fade_bl as "TransitionFadeBL" = |frame, geometry| wave(frame, geometry, Vec2::NEG_ONE);
    /// The old scene's rows close like a blind, from the bottom up.
    fade_up as "TransitionFadeUp" = |frame, geometry| wave(frame, geometry, Vec2::Y);
    /// The old scene's rows close like a blind, from the top down.
    fade_down as "TransitionFadeDown" = |frame, geometry| wave(frame, geometry, Vec2::NEG_Y);
    /// The old scene's tiles vanish one by one, in a scattered order that is always the same.
    turn_off_tiles as "TransitionTurnOffTiles" = {
        let mut order = Vec::new();
        move |frame, geometry| turn_off(frame, geometry, &mut order)
    };
}

fn small_tiles(frame: &TransitionFrame<'_>) -> Grid {
    let size = frame.size();
    let columns = (ROWS * (size.width / size.height)).floor();
    Grid::new(size, Vec2::new(columns.clamp(1.0, MOST_COLUMNS), ROWS))
}

/// Moves strips along `axis`, each against its neighbours.
fn split(frame: &mut TransitionFrame<'_>, geometry: &mut Geometry<'_>, axis: Vec2) -> Result<()> {
    let (scene, away) = one_by_one(frame, Ease::InOut(3.0).apply(frame.progress()));
    let grid = Grid::new(frame.size(), axis + (1.0 - axis) * STRIPS);
    let distances = [-away, away].into_iter().cycle();
    let strips = grid.tiles().zip(distances).map(|(strip, distance)| {
        let from = grid.corners_on_screen(strip);
        let to = from.map(|corner| corner + axis * distance);
        Piece { from, to }
    });
    draw_pieces(frame, geometry, scene, strips)
}

/// Shrinks the tiles behind a front that crosses the grid along `heading`, on that heading's axes.
fn wave(frame: &mut TransitionFrame<'_>, geometry: &mut Geometry<'_>, heading: Vec2) -> Result<()> {
    let (grid, t, axes) = (small_tiles(frame), frame.progress(), heading.abs());
    let length = grid.count.dot(axes);
    // A falling front takes the bottom row just before the end.
    let least_place = if heading == Vec2::NEG_Y { 0.1 } else { 0.0 };
    let tiles = grid.tiles().map(|tile| {
        let place = tile.dot(axes);
        let lead = match heading.y > 0.0 {
            true => place / (length * t),
            false => length * (1.0 - t) / place.max(least_place),
        };
        let shrinking = axes * (1.0 - lead.min(1.0).powi(6));
        let from = grid.corners_on_screen(tile);
        let to = from.map(|corner| corner + (grid.middle(tile) - corner) * shrinking);
        Piece { from, to }
    });
    uncover(frame, geometry, tiles)
}

/// `order` is kept from one frame to the next.
fn turn_off(
    frame: &mut TransitionFrame<'_>,
    geometry: &mut Geometry<'_>,
    order: &mut Vec<usize>,
) -> Result<()> {
    let grid = small_tiles(frame);
    if order.len() != grid.len() {
        *order = shuffled(grid.len());
    }
    let gone = (frame.progress() * grid.len() as f32) as usize;
    let left = (order.iter().skip(gone)).map(|&index| grid.corners_on_screen(grid.tile(index)));
    uncover(frame, geometry, left.map(Piece::in_place))
}

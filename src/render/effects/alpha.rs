//! What an outline needs to know of a texture region's alpha, worked out once on the CPU.

use std::ops::Range;

use crate::geometry::Bounds;
use crate::{Filter, PixelRect, Texture2D, Vec2};

/// The alpha of a block of texels, inside a transparent border of one texel.
pub(super) struct AlphaMap {
    /// The texel that the first alpha, in the border, stands for.
    pub origin: Vec2,
    pub width: usize,
    pub alphas: Vec<u8>,
}

impl AlphaMap {
    pub fn read(texture: &Texture2D, block: PixelRect) -> Self {
        let width = block.size.width as usize + 2;
        let mut alphas = vec![0; width * (block.size.height as usize + 2)];
        let rows = alphas.chunks_mut(width).skip(1);
        for (y, row) in (0..block.size.height).zip(rows) {
            read_row(texture, block, y, &mut row[1..]);
        }
        Self {
            origin: block.origin() - 1.0,
            width,
            alphas,
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.alphas.chunks(self.width)
    }

    /// The texture's coordinates for the corner of the texel at an index.
    pub fn corner(&self, at: usize) -> Vec2 {
        self.origin + Vec2::new((at % self.width) as f32, (at / self.width) as f32)
    }

    /// The alpha at a point of the texture, which is zero outside the block.
    pub fn at(&self, point: Vec2) -> u8 {
        let local = (point - self.origin).as_uvec2();
        let at = (local.y as usize * self.width) + (local.x as usize).min(self.width - 1);
        self.alphas.get(at).copied().unwrap_or(0)
    }
}

fn read_row(texture: &Texture2D, block: PixelRect, y: u32, into: &mut [u8]) {
    let row = PixelRect::new(block.x, block.y + y as i32, block.size.width, 1);
    let mut at = 0;
    texture.alpha_of(row, |alpha| {
        into[at] = alpha;
        at += 1;
    });
}

/// Where a region has any alpha, and how much it has away from its solid parts.
pub(super) struct AlphaSummary {
    /// The box around all that is not transparent after filtering, in texels.
    pub bounds: Bounds,
    /// The strongest alpha.
    pub peak: u8,
    /// The answers of [`faint_alpha`](Self::faint_alpha), by the threshold less one.
    faint_alphas: [u8; 256],
}

impl AlphaSummary {
    pub fn of(map: &AlphaMap, region: Bounds, filter: Filter) -> Self {
        let (mut bounds, mut faint_alphas) = (Bounds::EMPTY, [0; 256]);
        let (width, mut column_peaks) = (map.width, Vec::new());
        for (y, row) in map.rows().enumerate() {
            let is_covered = |alpha: &u8| *alpha > 0;
            let Some(first) = row.iter().position(is_covered) else {
                continue;
            };
            let last = row.iter().rposition(is_covered).unwrap_or(first);
            let [min, max] = [first, last].map(|x| map.corner(y * width + x));
            bounds = bounds.union(Bounds::new(min, max + 1.0));

            let span = |y: usize| &map.alphas[y * width..][first - 1..last + 2];
            let columns = span(y - 1).iter().zip(span(y)).zip(span(y + 1));
            column_peaks.clear();
            column_peaks.extend(columns.map(|((&a, &b), &c)| a.max(b).max(c)));
            for (&own, peaks) in row[first..].iter().zip(column_peaks.windows(3)) {
                let faint = &mut faint_alphas[usize::from(peaks[0].max(peaks[1]).max(peaks[2]))];
                if own > *faint {
                    *faint = own;
                }
            }
        }
        for at in 1..faint_alphas.len() {
            faint_alphas[at] = faint_alphas[at].max(faint_alphas[at - 1]);
        }
        let spread = if filter == Filter::Linear { 0.5 } else { 0.0 };
        Self {
            bounds: bounds.padded(spread).intersection(region),
            peak: faint_alphas[255],
            faint_alphas,
        }
    }

    /// The strongest alpha in the region's faint parts, such as a soft shadow. Faint parts of
    /// several sprites can add up to a silhouette that none of them has alone.
    ///
    /// A texel is faint if neither it nor any of its eight neighbours reaches `threshold`.
    pub fn faint_alpha(&self, threshold: u8) -> u8 {
        self.faint_alphas[usize::from(threshold.saturating_sub(1))]
    }
}

/// How much of a silhouette's edge belongs to strokes of each thickness.
pub(super) struct Strokes {
    /// Texels on the edge, by the thickness in texels less one. The last counts all thicker ones.
    edge_texels: [u32; 32],
}

impl Strokes {
    pub fn of(map: &AlphaMap, least: u8) -> Self {
        let mut edge_texels = [0; 32];
        let is_solid = |at: usize| map.alphas[at] >= least;
        let longest = edge_texels.len();
        for at in (0..map.alphas.len()).filter(|&at| is_solid(at)) {
            if [1, map.width]
                .iter()
                .all(|by| is_solid(at - by) && is_solid(at + by))
            {
                continue;
            }
            // The border ends every run.
            let run = |by: usize| {
                let ahead = (1..longest).take_while(|steps| is_solid(at + steps * by));
                let behind = (1..longest).take_while(|steps| is_solid(at - steps * by));
                1 + ahead.count() + behind.count()
            };
            edge_texels[run(1).min(run(map.width)).min(longest) - 1] += 1;
        }
        Self { edge_texels }
    }

    /// The length of the edges of strokes that are thinner than this many texels.
    pub fn edge_below(&self, thickness: f32) -> u32 {
        let thinner = (thickness.ceil() as usize).saturating_sub(1);
        self.edge_texels.iter().take(thinner).sum()
    }
}

/// A large rectangle around a block's middle in which no alpha is below `least`. It grows a row at
/// a time, on the side that leaves it wider.
pub(super) fn core(texture: &Texture2D, block: PixelRect, least: u8) -> Bounds {
    let mut row = vec![0; block.size.width as usize];
    let middle = row.len() / 2;
    let mut run = |y: u32| {
        if y >= block.size.height {
            return 0..0;
        }
        read_row(texture, block, y, &mut row);
        let is_solid = |alpha: &&u8| **alpha >= least;
        let before = row[..middle].iter().rev().take_while(is_solid).count();
        middle - before..middle + row[middle..].iter().take_while(is_solid).count()
    };
    let common = |a: &Range<usize>, b: &Range<usize>| a.start.max(b.start)..a.end.min(b.end);
    let mut rows = block.size.height / 2..block.size.height / 2;
    let (mut above, mut below) = (run(rows.start.wrapping_sub(1)), run(rows.end));
    let (mut columns, mut best) = (0..usize::MAX, (0, Bounds::EMPTY));
    while !columns.is_empty() {
        if common(&columns, &above).len() > common(&columns, &below).len() {
            (columns, rows.start) = (common(&columns, &above), rows.start - 1);
            above = run(rows.start.wrapping_sub(1));
        } else {
            (columns, rows.end) = (common(&columns, &below), rows.end + 1);
            below = run(rows.end);
        }
        let area = columns.len() * rows.len();
        if area > best.0 {
            let corner = |x: usize, y: u32| block.origin() + Vec2::new(x as f32, y as f32);
            let min = corner(columns.start, rows.start);
            best = (area, Bounds::new(min, corner(columns.end, rows.end)));
        }
    }
    best.1
}

//! Cutting concave polygons into triangles.

use std::fmt;
use std::ops::Range;

use earcut::Earcut;

use super::DrawNode;
use crate::{Error, Result, Vec2};

/// Three indices into a polygon's own corners.
pub(super) type Triangle = [u16; 3];

/// The triangles of one node's concave polygons.
#[derive(Default)]
pub(super) struct Triangulation {
    triangles: Vec<Triangle>,
    /// Working memory, kept so that a polygon which is drawn in every frame allocates nothing.
    cutter: Option<Box<(Earcut<f64>, Vec<u16>)>>,
}

impl Triangulation {
    /// Cuts a polygon up, and says where its triangles are. A convex one needs none: it is a fan.
    pub fn add_if_concave(&mut self, corners: &[Vec2]) -> Result<Option<Range<usize>>> {
        if is_a_fan(corners) {
            return Ok(None);
        }
        let what = "the number of points in a concave polygon";
        Error::check_limit(
            what,
            corners.len() as u64,
            DrawNode::MAX_CONCAVE_POINTS as u64,
        )?;
        let (cutter, indices) = &mut **self.cutter.get_or_insert_default();
        cutter.earcut(corners.iter().map(|it| it.as_dvec2().into()), &[], indices);
        let start = self.triangles.len();
        self.triangles.extend_from_slice(indices.as_chunks().0);
        Ok(Some(start..self.triangles.len()))
    }

    pub fn get(&self, range: Range<usize>) -> &[Triangle] {
        &self.triangles[range]
    }

    pub fn clear(&mut self) {
        self.triangles.clear();
    }
}

/// Whether a fan about the first corner has triangles of one winding only, and so covers the
/// polygon exactly. That holds for every convex polygon, and for a slice of pie.
fn is_a_fan(corners: &[Vec2]) -> bool {
    let spokes = corners.windows(2).skip(1);
    let areas = spokes.map(|pair| (pair[0] - corners[0]).perp_dot(pair[1] - pair[0]));
    areas.clone().all(|it| it >= 0.0) || areas.clone().all(|it| it <= 0.0)
}

impl Clone for Triangulation {
    fn clone(&self) -> Self {
        let (triangles, cutter) = (self.triangles.clone(), None);
        Self { triangles, cutter }
    }
}

impl fmt::Debug for Triangulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.triangles.fmt(f)
    }
}

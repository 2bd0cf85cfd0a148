//! Moves, jumps and curves. They add to whatever else moves the node.

use super::step::irreversible;
use super::tick::Target;
use crate::{Node, Result, Vec2};

#[derive(Clone, Copy, Debug)]
pub(super) enum Path {
    Line,
    Jumps { height: f32, count: u32 },
    Bezier { controls: [Vec2; 2] },
}

/// What a path's points are measured from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Space {
    Start,
    Parent,
}

#[derive(Clone, Debug)]
pub(super) struct Motion {
    path: Path,
    end: Vec2,
    space: Space,
    /// Where the node was at the start, in the path's space.
    first: Vec2,
    /// Where the path begins in the parent. It shifts by as much as others move the node.
    origin: Vec2,
    /// Where this motion last left the node.
    last: Vec2,
}

impl Motion {
    pub fn new(path: Path, end: Vec2, space: Space) -> Self {
        Self {
            path,
            end,
            space,
            first: Vec2::ZERO,
            origin: Vec2::ZERO,
            last: Vec2::ZERO,
        }
    }

    pub fn start(&mut self, target: &Target) {
        let position = target.node().map_or(Vec2::ZERO, Node::position);
        (self.origin, self.last) = (position, position);
        if self.space == Space::Parent {
            self.first = position;
        }
    }

    pub fn update(&mut self, target: &mut Target, t: f32) {
        let Some(node) = target.node() else { return };
        self.origin += node.position() - self.last;
        self.last = self.origin + self.offset(t);
        target.transform(Node::position, Node::set_position, self.last);
    }

    fn offset(&self, t: f32) -> Vec2 {
        let end = self.end - self.first;
        match self.path {
            Path::Line => end * t,
            Path::Jumps { height, count } => {
                let hop = (t * count as f32).fract();
                end * t + Vec2::new(0.0, 4.0 * height * hop * (1.0 - hop))
            }
            Path::Bezier { controls } => {
                let [near, far] = controls.map(|control| control - self.first);
                let rest = 1.0 - t;
                3.0 * t * rest * (near * rest + far * t) + end * t.powi(3)
            }
        }
    }

    pub fn reversed(&self) -> Result<Self> {
        let path = match (self.space, self.path) {
            (Space::Parent, Path::Line) => return Err(irreversible("move_to")),
            (Space::Parent, Path::Jumps { .. }) => return Err(irreversible("jump_to")),
            (Space::Parent, Path::Bezier { .. }) => return Err(irreversible("bezier_to")),
            (
                Space::Start,
                Path::Bezier {
                    controls: [near, far],
                },
            ) => Path::Bezier {
                controls: [far - self.end, near - self.end],
            },
            (Space::Start, path) => path,
        };
        Ok(Self::new(path, -self.end, Space::Start))
    }
}

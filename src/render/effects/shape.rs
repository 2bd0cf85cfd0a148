//! A record of a group's quads, to tell later whether they have only moved together.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::cores::Cores;
use super::{EffectOwner, Planner};
use crate::geometry::Bounds;
use crate::render::content_hash::{filters_hash, hash_material};
use crate::render::list::{Batch, Command, Group, Material, Settings};
use crate::render::surface::Surface;
use crate::{Affine2, Mat2, Vec2};

/// A corner that is this many pixels from its expected place has not moved by itself.
const TOLERANCE: f32 = 1.0 / 64.0;

/// A plan records at most this many shapes.
const SPARE_SHAPES: usize = 2;

#[derive(Default)]
pub(super) struct Shape {
    /// Every corner, in the surface's pixels.
    points: Vec<Vec2>,
    /// The hash of the corners' colours and texture coordinates, and of what the materials read.
    hash: u64,
    materials: Vec<Material>,
    groups: Vec<Settings>,
    /// Something in it may look different in another place.
    is_pinned: bool,
}

impl Shape {
    /// The move, turn and even scaling that take this shape's pixels to those of `later`, if any do.
    fn motion_to(&self, later: &Self) -> Option<Affine2> {
        let is_alike = (self.hash, self.points.len()) == (later.hash, later.points.len())
            && (&self.materials, &self.groups) == (&later.materials, &later.groups);
        let pairs = || self.points.iter().zip(&later.points);
        let (&from, &to) = pairs().next().filter(|_| is_alike)?;
        let fits = |motion: &Affine2| {
            pairs().all(|(&a, &b)| motion.transform_point2(a).abs_diff_eq(b, TOLERANCE))
        };
        if self.is_pinned {
            return Some(Affine2::IDENTITY).filter(fits);
        }
        Some(Affine2::from_translation(to - from))
            .filter(fits)
            .or_else(|| {
                let arms = pairs().map(|(&a, &b)| (a - from, b - to));
                let (a, b) = arms.max_by(|x, y| x.0.length().total_cmp(&y.0.length()))?;
                let turn = Vec2::new(a.dot(b), a.perp_dot(b)) / a.length_squared();
                let matrix = Mat2::from_cols(turn, turn.perp());
                // The effects inside would keep their own widths.
                let has_effects = self.groups.iter().any(Settings::has_effects);
                let keeps_size = (turn.length() - 1.0).abs() < 1e-3;
                Some(Affine2::from_mat2_translation(matrix, to - matrix * from))
                    .filter(|it| (keeps_size || !has_effects) && fits(it))
            })
    }

    /// How far the corners are from the pixels' corners, if they all are equally far.
    pub fn common_phase(&self) -> Option<Vec2> {
        let phase = self.points.first().map(|it| *it - it.round())?;
        (self.points.iter().all(|&it| is_whole(it - phase))).then_some(phase)
    }
}

/// Whether a shift is one of whole pixels.
pub(super) fn is_whole(shift: Vec2) -> bool {
    shift.abs_diff_eq(shift.round(), 1.0 / 256.0)
}

struct Recorder<'a> {
    shape: Shape,
    hasher: FxHasher,
    surface: Surface,
    /// For a silhouette, which leaves out colour, light, and what lies inside these.
    cores: Option<&'a Cores>,
}

impl Planner<'_> {
    /// The shape of all that a group shows before its effect.
    pub(super) fn content_shape(&mut self, owner: EffectOwner) -> Shape {
        self.record(owner, None)
    }

    /// The shape of those quads that can make a difference to the silhouette.
    pub(super) fn silhouette(&mut self, owner: EffectOwner, cores: &Cores) -> Shape {
        self.record(owner, Some(cores))
    }

    /// Gives back a shape's memory, for the next one.
    pub(super) fn recycle(&mut self, mut shape: Shape) {
        shape.points.clear();
        shape.materials.clear();
        shape.groups.clear();
        shape.is_pinned = false;
        if self.effects.spare_shapes.len() < SPARE_SHAPES {
            self.effects.spare_shapes.push(shape);
        }
    }

    /// How a group has moved since `earlier` was its content's shape, or with `cores` its
    /// silhouette's. `None` if it has changed in any other way.
    pub(super) fn motion_since(
        &mut self,
        earlier: &Shape,
        owner: EffectOwner,
        cores: Option<&Cores>,
    ) -> Option<Affine2> {
        let shape = self.record(owner, cores);
        let motion = earlier.motion_to(&shape);
        self.recycle(shape);
        motion
    }

    /// As [`motion_since`](Self::motion_since), for content that has only been shifted.
    pub(super) fn shift_since(&mut self, earlier: &Shape, owner: EffectOwner) -> Option<Vec2> {
        let motion = self.motion_since(earlier, owner, None)?;
        (motion.matrix2 == Mat2::IDENTITY).then_some(motion.translation)
    }

    fn record(&mut self, owner: EffectOwner, cores: Option<&Cores>) -> Shape {
        let mut recorder = Recorder {
            shape: self.effects.spare_shapes.pop().unwrap_or_default(),
            hasher: FxHasher::default(),
            surface: owner.surface,
            cores,
        };
        recorder.shape.groups.push(Settings {
            kind: owner.group.settings.kind.clone(),
            ..Settings::default()
        });
        self.record_group(owner.group, &mut recorder);
        Shape {
            hash: recorder.hasher.finish(),
            ..recorder.shape
        }
    }

    fn record_group(&mut self, group: &Group, recorder: &mut Recorder) {
        let (list, surface) = (self.list, recorder.surface);
        let clip = group.settings.clip_rect.into_iter().flatten();
        (recorder.shape.points).extend(clip.map(|it| it * surface.pixels_per_point));
        if let Some(key) = group.stencil {
            let cores = recorder.cores.take();
            self.record_group(&list.groups[key], recorder);
            recorder.cores = cores;
        }
        for command in group.content_commands() {
            let inner = match command {
                Command::Draw(batch) => {
                    self.record_batch(batch, recorder);
                    continue;
                }
                Command::Group(key) => &list.groups[*key],
            };
            let mut bounds = || self.outer_bounds(inner, surface);
            if recorder.cores.is_some_and(|it| it.hide(bounds())) {
                continue;
            }
            recorder.shape.groups.push(Settings {
                clip_rect: None,
                ..inner.settings.clone()
            });
            filters_hash(inner, self.clock).hash(&mut recorder.hasher);
            // An effect reaches beyond its content, so all of that counts.
            let cores = recorder.cores.take();
            self.record_group(inner, recorder);
            recorder.cores = cores;
        }
        recorder.shape.points.len().hash(&mut recorder.hasher);
    }

    fn record_batch(&self, batch: &Batch, recorder: &mut Recorder) {
        let Recorder { shape, hasher, .. } = recorder;
        let scale = recorder.surface.pixels_per_point;
        for (material, corners) in self.list.quads(batch) {
            let to_world = material.vertices_to_world();
            let points = corners.map(|it| to_world.transform_point2(it.position) * scale);
            let is_hidden =
                |cores: &Cores| !material.moves_vertices() && cores.hide(Bounds::around(points));
            if (recorder.cores).is_some_and(|it| material.is_light() || is_hidden(it)) {
                continue;
            }
            if shape.materials.last() != Some(material) {
                shape.materials.push(material.clone());
                shape.is_pinned |= material.depends_on_place();
                shape.points.len().hash(hasher);
                hash_material(material, self.clock, hasher);
            }
            shape.points.extend(points);
            let alpha_only = recorder.cores.is_some() && material.is_stock();
            for corner in corners {
                bytemuck::cast::<_, u64>(corner.uv).hash(hasher);
                corner.color.a.hash(hasher);
                (!alpha_only).then(|| corner.color.rgb()).hash(hasher);
            }
        }
    }
}

//! The distance fields of texture regions, which every sprite that shows a region shares.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Planner;
use super::alpha::AlphaMap;
use super::band::FieldSpec;
use super::cell_view::CellView;
use super::coarse_field::coarse_field;
use super::jobs::{CaptureJob, Job, Process, Source, Work};
use super::page::{AtlasCell, Level, PageKind};
use super::regions::RegionKey;
use super::sprites::OutlinedSprite;
use crate::render::region::shader_can_address;
use crate::{Affine2, Result};

#[derive(Clone, PartialEq, Eq, Hash)]
struct FieldKey {
    region: RegionKey,
    spec: FieldSpec,
    pixels_per_texel: [u32; 2],
}

#[derive(Clone)]
pub(super) struct Field {
    pub cell: Rc<AtlasCell>,
    pub texels_to_cell: Affine2,
}

#[derive(Default)]
pub(super) struct Fields(FxHashMap<FieldKey, Field>);

impl FieldKey {
    fn of(sprite: &OutlinedSprite) -> Self {
        Self {
            region: sprite.region(),
            spec: sprite.band.field(),
            pixels_per_texel: bytemuck::cast(sprite.pixels_per_texel),
        }
    }
}

impl Fields {
    pub fn get(&self, sprite: &OutlinedSprite) -> Option<&Field> {
        (self.0.get(&FieldKey::of(sprite))).filter(|it| it.cell.is_live())
    }

    /// Drops a region's fields. A plan that shows one keeps it for as long as it does.
    pub fn forget(&mut self, region: &RegionKey) {
        self.0.retain(|key, _| key.region != *region);
    }

    /// Drops the fields that were evicted, and those of textures that have changed or gone.
    pub fn sweep(&mut self) {
        (self.0).retain(|key, field| key.region.is_current() && field.cell.is_live());
    }
}

impl Planner<'_> {
    /// A sprite's field, which is made if there is none.
    pub(super) fn field(&mut self, sprite: &OutlinedSprite) -> Result<Field> {
        if let Some(field) = self.effects.fields.get(sprite) {
            self.effects.atlas.touch(&field.cell);
            return Ok(field.clone());
        }
        let (capabilities, spec) = (self.capabilities, sprite.band.field());
        let (kind, level) = match sprite.has_coarse_field() {
            true => (PageKind::Uploads, Level::NONE),
            false => (PageKind::Captures, Level::NONE.above()),
        };
        let area = sprite.field_bounds();
        let view = CellView::new(kind, sprite.texels_to_grid(), area, capabilities);
        let cell = (self.effects.atlas).allocate(kind, view.size, level, capabilities)?;
        if sprite.has_coarse_field() {
            let map = AlphaMap::read(&sprite.texture, sprite.covered.to_pixels());
            let pixels = coarse_field(&map, view, spec);
            (cell.page.processed).fill_unused(cell.rect(view.size), &pixels)?;
            self.tally.pixels += view.size.area();
        } else {
            if !shader_can_address(&sprite.texture, capabilities) {
                // The sprite may be shown from its copy in the page.
                cell.page.lasting_content();
            }
            self.queue(Job {
                cell: Rc::clone(&cell),
                view,
                work: Work::Capture(CaptureJob {
                    source: Source::Region(sprite.texture.clone(), sprite.mapping.texels),
                    process: Process::Distance(spec),
                    tiles: None,
                }),
            });
        }
        let field = Field {
            cell,
            texels_to_cell: view.world_to_cell,
        };
        (self.effects.fields.0).insert(FieldKey::of(sprite), field.clone());
        Ok(field)
    }
}

//! Smaller copies of stacks. Below zoom 1 a pixel spans several voxels, so thin parts would fall between
//! samples; a reduced voxel is solid wherever any voxel under it is.

use std::ops::Range;
use std::sync::Arc;

use super::{BAND, Stack, bits};
use crate::{Color, Result};

/// So many reduced voxels for so many whole ones, along one axis.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Ratio {
    pub reduced: u32,
    pub whole: u32,
}

impl Ratio {
    pub fn factor(self) -> f64 {
        f64::from(self.reduced) / f64::from(self.whole)
    }

    /// The reduced voxels that a run of whole ones touches.
    pub fn cover(self, run: Range<u32>) -> Range<u32> {
        run.start * self.reduced / self.whole..(run.end * self.reduced).div_ceil(self.whole)
    }
}

/// One of the few sizes that stacks are reduced to, in eighths.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Reduction(usize);

impl Reduction {
    const EIGHTHS: [u32; Self::COUNT] = [7, 6, 5, 4, 3, 2];
    pub const COUNT: usize = 6;

    /// The mildest reduction whose voxels are at least a pixel wide, or none from zoom 1 up.
    pub fn for_zoom(zoom: f64) -> Option<Self> {
        let mildest = Self::EIGHTHS.iter().position(|&eighths| f64::from(eighths) <= zoom * 8.0);
        (zoom < 1.0).then(|| Self(mildest.unwrap_or(Self::COUNT - 1)))
    }

    pub fn ratio(self) -> Ratio {
        Ratio { reduced: Self::EIGHTHS[self.0], whole: 8 }
    }

    /// The nearest ratio, no milder than this one, that makes `whole` voxels a whole number of reduced ones.
    pub fn fitted(self, whole: u32) -> Ratio {
        Ratio { reduced: whole * Self::EIGHTHS[self.0] / 8, whole }
    }
}

impl Stack {
    /// The reduced copy, which is kept until the stack changes.
    pub(crate) fn reduced(&self, reduction: Reduction) -> Result<&Arc<Self>> {
        let slot = &self.reduced[reduction.0];
        if let Some(copy) = slot.get() {
            return Ok(copy);
        }
        let copy = self.reduce(reduction.ratio(), reduction.ratio())?;
        Ok(slot.get_or_init(|| Arc::new(copy)))
    }

    /// Inner voxels are painted first and those that can be seen over them, each from the bottom up, so a
    /// reduced voxel has the colour of its highest visible one and a model's inside never shows.
    pub(crate) fn reduce(&self, flat: Ratio, tall: Ratio) -> Result<Self> {
        let [w, d, h] = self.size;
        let size = [flat.cover(0..w).end, flat.cover(0..d).end, tall.cover(0..h).end];
        let mut copy = Self::new(self.budget(), size.map(i64::from))?;
        for visible in [false, true] {
            for (index, band) in self.bands.iter().enumerate() {
                let base = index as u32 * BAND;
                for z in bits(band.slices[0] | band.slices[1]) {
                    for y in band.min[1]..band.max[1] {
                        for x in band.min[0]..band.max[0] {
                            let column = self.column(x, y);
                            if band.solid(column) >> z & 1 == 1 && self.is_visible(x, y, base + z) == visible
                            {
                                let color = Color(band.colors[(band.starts[column] + z) as usize]);
                                let zs = tall.cover(base + z..base + z + 1);
                                copy.paint_box(flat.cover(x..x + 1), flat.cover(y..y + 1), zs, color)?;
                            }
                        }
                    }
                }
            }
        }
        Ok(copy)
    }

    fn paint_box(&mut self, xs: Range<u32>, ys: Range<u32>, zs: Range<u32>, color: Color) -> Result<()> {
        for z in zs {
            for y in ys.clone() {
                for x in xs.clone() {
                    self.paint(x, y, (z / BAND) as usize, 1 << (z % BAND), color)?;
                }
            }
        }
        Ok(())
    }

    /// Whether a voxel's top or one of its sides is not covered by an opaque one.
    fn is_visible(&self, x: u32, y: u32, z: u32) -> bool {
        let [x, y, z] = [x, y, z].map(i64::from);
        let around = [[x, y, z + 1], [x - 1, y, z], [x + 1, y, z], [x, y - 1, z], [x, y + 1, z]];
        around.into_iter().any(|at| self.get(at).is_none_or(|color| color.alpha() != 255))
    }
}

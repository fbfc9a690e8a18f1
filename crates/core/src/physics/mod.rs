//! Movement and sight in a world: bodies, the spatial index, sliding, and rays.

mod index;
mod movement;
mod rays;

pub(crate) use index::Index;
pub use movement::Moved;
pub use rays::{Face, Hit, Target};

use crate::stack::bit_range;
use crate::whole::{ceil, floor, voxel_of};
use crate::world::EMPTY;
use crate::{Object, Result, World, limits};

/// Boxes that overlap by less than this only touch.
const TOUCH: f64 = 1e-6;

/// The upright box that an object collides with. It does not turn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Body {
    /// Width, depth and height. By default, those of what the object shows, scaled.
    pub size: [Option<f64>; 3],
    /// The highest ledge that it walks up and down.
    pub step: f64,
    /// A bit for each layer that it is in.
    pub layers: u32,
    /// A bit for each layer whose objects stop it.
    pub stopped_by: u32,
    /// Whether the map stops it.
    pub hits_tiles: bool,
}

impl Default for Body {
    fn default() -> Self {
        Self { size: [None; 3], step: 4.0, layers: 1, stopped_by: u32::MAX, hits_tiles: true }
    }
}

impl Body {
    pub(crate) fn check(&self) -> Result<()> {
        for (what, side) in ["width", "depth", "height"].into_iter().zip(self.size) {
            side.map(|side| limits::within(what, side, 0.01..=*limits::STACK_SIDE.end() as f64))
                .transpose()?;
        }
        limits::within("step", self.step, 0.0..=*limits::STOREY.end() as f64).map(drop)
    }
}

/// A box from its least corner up to its greatest.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Box3 {
    pub min: [f64; 3],
    pub max: [f64; 3],
}

impl Box3 {
    fn overlaps(&self, other: &Self) -> bool {
        (0..3)
            .all(|axis| self.min[axis] + TOUCH < other.max[axis] && other.min[axis] + TOUCH < self.max[axis])
    }

    fn shifted(mut self, axis: usize, by: f64) -> Self {
        (self.min[axis], self.max[axis]) = (self.min[axis] + by, self.max[axis] + by);
        self
    }

    /// The voxels that it overlaps along an axis.
    fn voxels(&self, axis: usize) -> std::ops::Range<i64> {
        floor(self.min[axis] + TOUCH)..ceil(self.max[axis] - TOUCH)
    }
}

impl World {
    /// An object's body, where it is in the world.
    pub(crate) fn box_of(&self, object: &Object) -> Box3 {
        let (shown, scale) = (object.model.size(), object.scale());
        let largest = *limits::STACK_SIDE.end() as f64;
        let [w, d, h] = std::array::from_fn(|axis| {
            object.body().size[axis].unwrap_or((f64::from(shown[axis]) * scale[axis].abs()).min(largest))
        });
        let [x, y, z] = if object.parent().is_none() {
            object.position
        } else {
            let pose = self.pose(object);
            pose.ground.translation.extend(pose.z).into()
        };
        Box3 { min: [x - w / 2.0, y - d / 2.0, z], max: [x + w / 2.0, y + d / 2.0, z + h] }
    }

    /// Calls `visit` with the height of each storey's base and the slices in which the map has a voxel that stops a
    /// mover within the given voxels, from the top storey down, until it gives an answer.
    fn solid_slices<T>(
        &self,
        [xs, ys, zs]: [std::ops::Range<i64>; 3],
        mut visit: impl FnMut(i64, u32) -> Option<T>,
    ) -> Option<T> {
        let (size, cell) = (self.cell_size(), i64::from(self.cell()));
        let cells = |axis: usize, range: &std::ops::Range<i64>| {
            let end = range.end.clamp(0, (i64::from(self.size()[axis]) + 1) * size[axis]);
            range.start.max(0) / size[axis]..if range.is_empty() {
                0
            } else {
                (end + size[axis] - 1) / size[axis]
            }
        };
        cells(2, &zs).rev().find_map(|storey| {
            let mut slices = 0;
            for row in cells(1, &ys) {
                for col in cells(0, &xs) {
                    let id = self.cells.id_at([col, row, storey]);
                    if id != EMPTY {
                        let within = |range: &std::ops::Range<i64>, at: i64| {
                            (range.start - at * cell).max(0) as usize
                                ..(range.end - at * cell).min(cell) as usize
                        };
                        let rows = self.cells.body(id).solid.chunks_exact(cell as usize);
                        let rows = rows.take(within(&ys, row).end).skip(within(&ys, row).start);
                        slices = rows
                            .flat_map(|masks| &masks[within(&xs, col)])
                            .fold(slices, |slices, mask| slices | mask);
                    }
                }
            }
            let base = storey * size[2];
            Some(slices & bit_range(zs.start.saturating_sub(base), zs.end.saturating_sub(base)))
                .filter(|&slices| slices != 0)
                .and_then(|slices| visit(base, slices))
        })
    }

    /// The top of the highest solid voxel among the given ones.
    fn highest_solid(&self, voxels: [std::ops::Range<i64>; 3]) -> Option<i64> {
        self.solid_slices(voxels, |base, slices| Some(base + i64::from(slices.ilog2()) + 1))
    }

    /// The top of the highest voxel of the map that could be stood on at a point, of those that start at or below it.
    pub fn ground_height(&self, point: [f64; 3]) -> Option<f64> {
        let [x, y, z] = point.map(voxel_of);
        self.highest_solid([x..x + 1, y..y + 1, 0..z + 1]).map(|top| top as f64)
    }
}

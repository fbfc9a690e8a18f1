//! Finds the cells that a view can see, and lays their blocks out in a dense grid.

use std::ops::Range;

use glam::I64Vec2;

use super::columns::{CellShape, Columns, NO_BLOCK, Variant};
use super::cutaway::{Clearing, WHOLE};
use super::joins::Joins;
use super::view::{GROUND_BITS, Ladder, Lattice, View};
use super::{STRIP, span};
use crate::budget::Charge;
use crate::stack::{Plane, Ratio};
use crate::world::EMPTY;
use crate::{Rect, Result, World};

/// The tiles of one view.
#[derive(Debug)]
pub(crate) struct Ground {
    /// Measured from the grid's first cell, in the voxels that the blocks hold.
    pub lattice: Lattice,
    pub ladder: Ladder,
    /// A cell's width and height in those voxels.
    pub cell: u32,
    pub storey: u32,
    /// `2^32 / cell`, rounded up.
    pub per_cell: i64,
    /// The grid's columns, rows and storeys. Its outermost columns and rows are empty.
    pub size: [u32; 3],
    /// By [`Plane`], each cell's block. A plane with nothing in view is empty.
    pub blocks: [Vec<u32>; 2],
    _charge: Charge,
}

impl Ground {
    /// Nothing if no cell is in view.
    pub fn new(world: &World, view: &View, clip: Rect, columns: &mut Columns) -> Result<Option<Self>> {
        let mut charge = Charge::none(columns.budget());
        let ratio = |whole| {
            view.reduction.map_or(Ratio { reduced: whole, whole }, |reduction| reduction.fitted(whole))
        };
        let shape = CellShape { flat: ratio(world.cell()), tall: ratio(world.storey()) };
        let (cell, storey, storeys) = (shape.flat.reduced, shape.tall.reduced, world.cells().storeys_used());
        let (mut lattice, ladder) =
            (view.lattice(shape.flat.factor()), view.ladder(0.0, 1.0 / shape.tall.factor()));

        // Strips are aligned to the frame, and may reach past the sides of the view.
        let xs = clip.x - STRIP..clip.right() + STRIP;
        let samples = |storeys: Range<u32>| {
            let [bottom, top] =
                [ladder.lowest_step(storeys.start * storey), ladder.step(storeys.end * storey)];
            clip.y * view.n + bottom..clip.bottom() * view.n + top
        };
        let cell_size = i64::from(cell) << GROUND_BITS;
        let js = samples(0..storeys);
        let corners = [(xs.start, js.start), (xs.end, js.start), (xs.start, js.end), (xs.end, js.end)]
            .map(|(x, j)| lattice.at(x, j).div_euclid(I64Vec2::splat(cell_size)));
        let first = corners.into_iter().fold(I64Vec2::MAX, I64Vec2::min).max(I64Vec2::ZERO);
        let last = I64Vec2::new(world.size()[0].into(), world.size()[1].into());
        let last = corners.into_iter().fold(I64Vec2::MIN, I64Vec2::max).min(last);
        if storeys == 0 || first.cmpgt(last).any() {
            return Ok(None);
        }
        lattice.origin -= (first - 1) * cell_size;
        let size = [(last.x - first.x + 3) as u32, (last.y - first.y + 3) as u32, storeys];
        let cells = size.iter().map(|&side| side as usize).product();

        // A cell is in view if its centre is within half a cell's extent of the view's samples.
        let width = f64::from(world.cell());
        let [east, south] = [glam::DVec2::X, glam::DVec2::Y].map(|axis| view.samples_in(axis * width));
        let reach = (east.abs() + south.abs()) / 2.0 + 2.0;
        let first_centre = view.sample_at((first.as_dvec2() + 0.5) * width);

        let mut blocks = [Vec::new(), Vec::new()];
        let (cutaway, clearing) = (view.camera.cutaway, Clearing::new(world, view));
        let mut seen = std::mem::take(&mut columns.seen);
        seen.clear();
        seen.resize(world.cells().combo_count(), None);
        seen[EMPTY as usize] = Some([NO_BLOCK; 2]);
        let (joins, mut doubtful) = (Joins::new(world, view, cell), Vec::new());
        for level in 0..storeys {
            let may_be_cut =
                clearing.is_some() || cutaway.storey.is_some_and(|highest| i64::from(level) > highest);
            let js = samples(level..level + 1);
            for row in 0..size[1] - 2 {
                let centre = first_centre + south * f64::from(row);
                let within = |range: &Range<i32>, reach: f64| {
                    f64::from(range.start) - reach..f64::from(range.end) + reach
                };
                let cols = span(centre.x, east.x, within(&xs, reach.x), 0..size[0] as i32 - 2);
                let cols = span(centre.y, east.y, within(&js, reach.y), cols);
                let cols = first.x as u32 + cols.start as u32..first.x as u32 + cols.end as u32;
                for (col, ids) in world.cells().row(cols, first.y as u32 + row, level) {
                    let start = ((level * size[1] + row + 1) * size[0] + col - first.x as u32 + 1) as usize;
                    for ((index, col), &id) in (start..).zip(col..).zip(ids) {
                        let mut cuts = WHOLE;
                        if may_be_cut && id != EMPTY {
                            let at = [col, first.y as u32 + row, level].map(i64::from);
                            if cutaway.hides(at) {
                                continue;
                            }
                            cuts = clearing
                                .as_ref()
                                .filter(|_| cutaway.covers(at))
                                .map_or(WHOLE, |clearing| clearing.cuts(at));
                        }
                        let kind = match seen[id as usize].filter(|_| !may_be_cut || cuts == WHOLE) {
                            Some(kind) => kind,
                            None => {
                                let combo = world.cells().combo(id);
                                let kind = columns.kind(
                                    combo,
                                    shape,
                                    Variant::new(combo, cuts, view, world.time()),
                                )?;
                                for (plane, block) in blocks.iter_mut().zip(kind) {
                                    if block != NO_BLOCK && plane.is_empty() {
                                        *plane = charge.zeros(cells)?;
                                    }
                                }
                                if cuts == WHOLE {
                                    seen[id as usize] = Some(kind);
                                }
                                kind
                            }
                        };
                        if joins.as_ref().is_some_and(|joins| joins.is_doubtful(&columns.table, kind)) {
                            charge.reserve(&mut doubtful, 1)?;
                            doubtful.push((index, id, cuts));
                        }
                        for (plane, block) in blocks.iter_mut().zip(kind) {
                            if let Some(cell) = plane.get_mut(index) {
                                *cell = block;
                            }
                        }
                    }
                }
            }
        }
        columns.seen = seen;
        if let Some(joins) = joins {
            let opaque = &mut blocks[Plane::Opaque as usize];
            for (index, id, cuts) in doubtful {
                if let Some(side) = joins.closed_side(&columns.table, opaque, index, size[0] as usize) {
                    let combo = world.cells().combo(id);
                    let variant = Variant::new(combo, cuts, view, world.time()).closed_at(side);
                    opaque[index] = columns.kind(combo, shape, variant)?[Plane::Opaque as usize];
                }
            }
        }
        Ok(Some(Self {
            lattice,
            ladder,
            cell,
            storey,
            per_cell: (1 << 32) / i64::from(cell) + 1,
            size,
            blocks,
            _charge: charge,
        }))
    }

    pub fn plane(&self, plane: Plane) -> Option<&[u32]> {
        Some(&self.blocks[plane as usize][..]).filter(|blocks| !blocks.is_empty())
    }
}

//! Reading and changing a world voxel by voxel.

use std::ops::Range;
use std::sync::Arc;

use super::{CellAt, Patch, World};
use crate::stack::{bit_range, bits};
use crate::whole::voxel_of;
use crate::{Color, Grid, Orientation, Result, Stack, ensure, invalid};

/// The most cells that one call may change.
const MOST_CELLS: i64 = 1 << 14;

/// The part of a change that falls in one cell.
struct CellEdit<'a> {
    /// The cell's corner in the world, and the voxels of the cell that the change may touch.
    corner: [i64; 3],
    ranges: [Range<i64>; 3],
    added: &'a mut Arc<Stack>,
    /// For each column, the slices to empty.
    emptied: &'a mut [u32],
}

impl World {
    /// A cell's size in voxels along each axis.
    pub(crate) fn cell_size(&self) -> [i64; 3] {
        [self.cell(), self.cell(), self.storey()].map(i64::from)
    }

    /// The cell that a voxel is in, and its place there.
    #[inline]
    pub(crate) fn split(&self, voxel: [i64; 3]) -> (CellAt, [u32; 3]) {
        let size = self.cell_size();
        let cell: CellAt = std::array::from_fn(|axis| voxel[axis].div_euclid(size[axis]));
        (cell, std::array::from_fn(|axis| (voxel[axis] - cell[axis] * size[axis]) as u32))
    }

    /// The colour of a voxel of the map, and the grid whose tile has it. A stamped voxel has no grid.
    pub fn voxel(&self, at: [i64; 3]) -> Option<(Color, Option<Grid>)> {
        let (cell, within) = self.split(at);
        self.cells.combo(self.cells.id_at(cell)).voxel(self.cells.voxels, within, self.time())
    }

    /// Lets `edit` change each cell that a box of voxels touches. What is outside the world is left out.
    fn edit_box(
        &mut self,
        corner: [i64; 3],
        size: [i64; 3],
        mut edit: impl FnMut(CellEdit<'_>) -> Result<()>,
    ) -> Result<()> {
        let (cell_size, last) = (self.cell_size(), self.last_cell(Grid::Corner));
        let inside: [Range<i64>; 3] = std::array::from_fn(|axis| {
            corner[axis].max(0)
                ..corner[axis].saturating_add(size[axis]).min((last[axis] + 1) * cell_size[axis])
        });
        if inside.iter().any(Range::is_empty) {
            return Ok(());
        }
        let [cols, rows, storeys] = std::array::from_fn(|axis| {
            inside[axis].start / cell_size[axis]..(inside[axis].end - 1) / cell_size[axis] + 1
        });
        let count = (cols.end - cols.start) * (rows.end - rows.start) * (storeys.end - storeys.start);
        ensure!(
            count <= MOST_CELLS,
            "that would change {count} cells, and the limit is {MOST_CELLS}; do it in parts, or set tiles"
        );
        let blank = Arc::new(Stack::new(self.budget(), cell_size)?);
        for storey in storeys {
            for (row, col) in rows.clone().flat_map(|row| cols.clone().map(move |col| (row, col))) {
                let (at, cell) = ([col, row, storey].map(|along| along as u32), self.cell());
                let mut combo = self.cells.combo(self.cells.id(at)).clone();
                let before = combo
                    .patch
                    .as_deref()
                    .cloned()
                    .unwrap_or(Patch { removed: blank.clone(), added: blank.clone() });
                let (mut patch, mut emptied) = (before.clone(), vec![0; (cell * cell) as usize]);
                let corner: [i64; 3] = std::array::from_fn(|axis| i64::from(at[axis]) * cell_size[axis]);
                let ranges = std::array::from_fn(|axis| {
                    (inside[axis].start - corner[axis]).max(0)
                        ..(inside[axis].end - corner[axis]).min(cell_size[axis])
                });
                edit(CellEdit { corner, ranges, added: &mut patch.added, emptied: &mut emptied })?;

                let sites: Vec<_> = combo.sites(self.cells.voxels).collect();
                for (column, &slices) in emptied.iter().enumerate().filter(|&(_, &slices)| slices != 0) {
                    let (x, y) = (column as u32 % cell, column as u32 / cell);
                    // Later frames of an animated tile may have voxels where the first has none.
                    let mask = |site: &crate::tile::Site<'_>| {
                        if site.tile().is_animated() { u32::MAX } else { site.mask(None, x, y) }
                    };
                    let of_tiles = sites.iter().fold(0, |all, site| all | mask(site))
                        & !patch.removed.bands()[0].solid(column);
                    let of_patch = patch.added.bands()[0].solid(column);
                    for (stack, slices, color) in [
                        (&mut patch.removed, slices & of_tiles, Color::BLACK),
                        (&mut patch.added, slices & of_patch, Color::CLEAR),
                    ] {
                        bits(slices)
                            .try_for_each(|z| Stack::edit(stack)?.set([x, y, z].map(i64::from), color))?;
                    }
                }
                if !Arc::ptr_eq(&patch.removed, &before.removed) || !Arc::ptr_eq(&patch.added, &before.added)
                {
                    combo.set_patch(patch);
                    self.cells.set(at, combo)?;
                }
            }
        }
        Ok(())
    }

    /// Empties the slices that `slices` gives for each column of a box, from the column's place in the world.
    fn empty(
        &mut self,
        corner: [i64; 3],
        size: [i64; 3],
        slices: impl Fn(i64, i64) -> Range<i64>,
    ) -> Result<()> {
        let cell = i64::from(self.cell());
        self.edit_box(corner, size, |CellEdit { corner, ranges: [xs, ys, zs], emptied, .. }| {
            for (x, y) in ys.flat_map(|y| xs.clone().map(move |x| (x, y))) {
                let wanted = slices(corner[0] + x, corner[1] + y);
                emptied[(y * cell + x) as usize] =
                    bit_range(zs.start, zs.end) & bit_range(wanted.start - corner[2], wanted.end - corner[2]);
            }
            Ok(())
        })
    }

    /// Copies a stack's solid voxels into the map, turned, with its corner at `corner`.
    pub fn stamp(&mut self, stack: &Stack, corner: [i64; 3], orientation: Orientation) -> Result<()> {
        self.edit_box(corner, orientation.turned(stack.size()).map(i64::from), |edit| {
            Stack::edit(edit.added)?.blit(
                stack,
                std::array::from_fn(|axis| corner[axis] - edit.corner[axis]),
                orientation,
            )
        })
    }

    /// Fills a box of the map's voxels. A colour with no alpha empties it.
    pub fn fill(&mut self, corner: [i64; 3], size: [i64; 3], color: Color) -> Result<()> {
        if color.alpha() == 0 {
            return self.empty(corner, size, |_, _| 0..i64::from(i32::MAX));
        }
        self.edit_box(corner, size, |CellEdit { ranges, added, .. }| {
            Stack::edit(added)?.fill(
                ranges.clone().map(|range| range.start),
                ranges.map(|range| range.end - range.start),
                color,
            )
        })
    }

    /// Empties the map's voxels whose centres are within `radius` of a point.
    pub fn carve(&mut self, centre @ [x, y, z]: [f64; 3], radius: f64) -> Result<()> {
        self.empty(
            centre.map(|along| voxel_of(along - radius)),
            [voxel_of(2.0 * radius) + 2; 3],
            |column, row| {
                let room =
                    radius * radius - (column as f64 + 0.5 - x).powi(2) - (row as f64 + 0.5 - y).powi(2);
                if room >= 0.0 {
                    -voxel_of(room.sqrt() - z + 0.5)..voxel_of(z + room.sqrt() - 0.5) + 1
                } else {
                    0..0
                }
            },
        )
    }

    pub(crate) fn set_patch(&mut self, at: CellAt, patch: Patch) -> Result<()> {
        let [col, row, storey] = at;
        let at = self.inside(Grid::Corner, at).ok_or_else(|| {
            invalid!("cell {col}, {row}, {storey} is outside the world; give one inside it")
        })?;
        let mut combo = self.cells.combo(self.cells.id(at)).clone();
        combo.set_patch(patch);
        self.cells.set(at, combo)
    }

    /// Undoes the stamps, fills and holes in one cell.
    pub fn restore(&mut self, at: CellAt) -> Result<()> {
        let blank = Arc::new(Stack::new(self.budget(), self.cell_size())?);
        self.set_patch(at, Patch { removed: blank.clone(), added: blank })
    }
}

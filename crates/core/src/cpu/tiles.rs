//! Draws a world's tiles in one strip: the storeys from the top down, and then one colour for each pixel.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::I64Vec2;

use super::TILE_ROWS;
use super::lanes::{LANES, Lanes, Line, divide, look_up, ramp, splat};
use super::layer::{Layer, SLICE_BITS, STEP_BIAS, TIE_BITS, key};
use super::strip::Strip;
use super::sweep::{Patch, Sweep, rows_reached};
use crate::draw::Ground;
use crate::draw::columns::{ALL_SLICES, ANY_SLICES, HEADER};
use crate::draw::view::GROUND_BITS;

/// Samples down a strip that are skipped, or sampled, together. With the strip's width, they fit two cells
/// of the usual size each way.
const BLOCK: i32 = 16;

/// One plane of a view's tiles, for one strip.
pub(super) struct Tiles<'a> {
    pub ground: &'a Ground,
    pub blocks: &'a [u32],
    pub table: &'a [u32],
    pub strip: &'a Strip,
}

/// The cells under one block of samples.
#[derive(Debug, Clone, Copy)]
pub(super) struct Under {
    /// Any slice in which they have a voxel.
    slices: u32,
    /// Where the samples lie in at most two cells each way: the north-west cell's corner, and the blocks
    /// of the north-west, north-east, south-west and south-east cells.
    square: Option<(I64Vec2, [u32; 4])>,
}

impl Tiles<'_> {
    /// Fills in the key of the nearest voxel at each pixel. Returns false if there is plainly none.
    #[inline(always)]
    pub fn sweep<S: Simd>(
        &self,
        simd: S,
        sweep: &mut Sweep,
        run: &mut Vec<Under>,
        layer: &mut Layer,
    ) -> bool {
        let mut found = false;
        let (ground, Strip { rows, n, .. }) = (self.ground, self.strip);
        // 1 for each row in which some pixel shows nothing yet.
        let mut open = [1_u8; TILE_ROWS];
        let keys = &mut layer.keys[..TILE_ROWS];
        for storey in (0..ground.size[2]).rev() {
            let ladder = ground.ladder.above(storey * ground.storey);
            let samples =
                rows.start * n + ladder.lowest_step(0)..(rows.end - 1) * n + ladder.step(ground.storey);
            let local =
                |range: Range<i32>| (range.start - rows.start) as usize..(range.end - rows.start) as usize;
            // A higher storey is always nearer, so it hides this one. Runs of this one need not hide each other.
            let was_open = open;
            run.clear();
            for j in (samples.start..samples.end + BLOCK).step_by(BLOCK as usize) {
                if j < samples.end {
                    let under = self.under(storey, j);
                    if under.slices != 0
                        && was_open
                            [local(rows_reached(&(j..j + BLOCK), ladder, under.slices, *n, rows.clone()))]
                        .contains(&1)
                    {
                        run.push(under);
                        continue;
                    }
                }
                if run.is_empty() {
                    continue;
                }
                found = true;
                let first = j - run.len() as i32 * BLOCK;
                let slices = run.iter().fold(0, |slices, under| slices | under.slices);
                let tie = splat(simd, storey << SLICE_BITS);
                sweep.run(
                    simd,
                    Patch { samples: first..j, ladder, slices, n: *n, rows: rows.clone() },
                    #[inline(always)]
                    |mut j, mut masks| {
                        while !masks.is_empty() {
                            let len = masks.len().min((BLOCK - (j - first) % BLOCK) as usize);
                            let (block, rest) = masks.split_at_mut(len);
                            self.sample(simd, storey, &run[((j - first) / BLOCK) as usize], j, block);
                            (j, masks) = (j + len as i32, rest);
                        }
                    },
                    #[inline(always)]
                    |y, hits| {
                        let row = (y - rows.start) as usize;
                        let found = hits.any.select(key(hits.step, hits.slice | tie), splat(simd, 0));
                        let nearest = keys[row].load(simd).max(found);
                        keys[row].store(nearest);
                        open[row] = nearest.simd_eq(0).any_true().into();
                    },
                );
                run.clear();
            }
            if !open[..rows.len()].contains(&1) {
                break;
            }
        }
        found
    }

    #[inline(always)]
    fn under(&self, storey: u32, j: i32) -> Under {
        let Ground { lattice, cell, size: [cols, rows, _], .. } = *self.ground;
        let (across, toward) = (lattice.across * (LANES as i64 - 1), lattice.toward * i64::from(BLOCK - 1));
        let at = lattice.at(self.strip.x, j);
        let min = (at + across.min(I64Vec2::ZERO) + toward.min(I64Vec2::ZERO)) >> GROUND_BITS;
        let max = (at + across.max(I64Vec2::ZERO) + toward.max(I64Vec2::ZERO)) >> GROUND_BITS;
        let last = I64Vec2::new((cols * cell - 1).into(), (rows * cell - 1).into());
        // Division by multiplying: exact for every voxel of the largest world.
        let cell_of = |voxel: I64Vec2| (voxel.max(I64Vec2::ZERO).min(last) * self.ground.per_cell) >> 32;
        let (first, end): (I64Vec2, I64Vec2) = (cell_of(min), cell_of(max));
        let block = |col: i64, row: i64| {
            self.blocks[((i64::from(storey * rows) + row) * i64::from(cols) + col) as usize]
        };
        let slices_of = |block: u32| self.table[block as usize + ANY_SLICES];
        if (end - first).max_element() <= 1 && min.min_element() >= 0 && (last - max).min_element() >= 0 {
            let blocks =
                [block(first.x, first.y), block(end.x, first.y), block(first.x, end.y), block(end.x, end.y)];
            let slices = blocks.into_iter().fold(0, |slices, block| slices | slices_of(block));
            return Under { slices, square: Some(((first * i64::from(cell)) << GROUND_BITS, blocks)) };
        }
        let mut slices = 0;
        for row in first.y..end.y + 1 {
            for col in first.x..end.x + 1 {
                slices |= slices_of(block(col, row));
            }
        }
        Under { slices, square: None }
    }

    /// Fills the masks of the samples from `j` on, which lie in one block.
    #[inline(always)]
    fn sample<S: Simd>(&self, simd: S, storey: u32, under: &Under, j: i32, masks: &mut [Line]) {
        let (lattice, cell) = (self.ground.lattice, self.ground.cell);
        let (across_x, across_y) = (ramp(simd, lattice.across.x), ramp(simd, lattice.across.y));
        let mut at = lattice.at(self.strip.x, j);
        let Some((corner, blocks)) = under.square else {
            let mut blocks = [Line::ZERO; BLOCK as usize];
            for (mask, block) in masks.iter_mut().zip(&mut blocks) {
                let (cells, columns) = self.locate(splat(simd, storey), at, across_x, across_y);
                block.store(cells);
                mask.store(columns);
                at += lattice.toward;
            }
            look_up(self.blocks, &mut blocks[..masks.len()]);
            for (mask, block) in masks.iter_mut().zip(&blocks) {
                mask.store(mask.load(simd) + block.load(simd));
            }
            look_up(self.table, masks);
            return;
        };
        let (mut x, mut y) = (across_x + (at.x - corner.x) as u32, across_y + (at.y - corner.y) as u32);
        let header = |word: usize| blocks.map(|block| self.table[block as usize + word]);
        // Plain floors and empty air have one mask for all their columns, and need no look-up.
        let plain = header(ANY_SLICES) == header(ALL_SLICES);
        let [north_west, north_east, south_west, south_east] = if plain {
            header(ANY_SLICES)
        } else {
            let shifts = [0, cell, cell * cell, cell * cell + cell];
            std::array::from_fn(|index| (blocks[index] + HEADER as u32).wrapping_sub(shifts[index]))
        };
        for mask in &mut *masks {
            let (column, row) = (x >> GROUND_BITS, y >> GROUND_BITS);
            let east = column.simd_ge(cell);
            let north = east.select(splat(simd, north_east), splat(simd, north_west));
            let south = east.select(splat(simd, south_east), splat(simd, south_west));
            let chosen = row.simd_ge(cell).select(south, north);
            mask.store(if plain { chosen } else { chosen + row * cell + column });
            (x, y) = (x + lattice.toward.x as u32, y + lattice.toward.y as u32);
        }
        if !plain {
            look_up(self.table, masks);
        }
    }

    /// The cell at `at` plus each lane's own signed offset, and the place of that column's mask in its block.
    #[inline(always)]
    fn locate<S: Simd>(
        &self,
        storey: Lanes<S>,
        at: I64Vec2,
        x: Lanes<S>,
        y: Lanes<S>,
    ) -> (Lanes<S>, Lanes<S>) {
        let Ground { cell, size: [cols, rows, _], .. } = *self.ground;
        let ((col, x), (row, y)) = (self.split(at.x, x, cols), self.split(at.y, y, rows));
        ((storey * rows + row) * cols + col, y * cell + x + HEADER as u32)
    }

    /// Along one axis, the cell and the voxel within it. Past the grid, that is a cell of its empty border.
    #[inline(always)]
    fn split<S: Simd>(&self, at: i64, offset: Lanes<S>, cells: u32) -> (Lanes<S>, Lanes<S>) {
        let (cell, fraction) = (self.ground.cell, at as u32 & ((1 << GROUND_BITS) - 1));
        let voxel = ((offset + fraction).cast_signed() >> GROUND_BITS) + (at >> GROUND_BITS) as i32;
        divide(voxel.max(0).min((cells * cell - 1) as i32).cast_unsigned(), cell)
    }

    /// Works out from each key which voxel of the table it is.
    #[inline(always)]
    pub fn find_voxels<S: Simd>(&self, simd: S, layer: &mut Layer) {
        let (Ground { lattice, ladder, cell, storey, size, .. }, Strip { x, rows, n }) =
            (self.ground, self.strip);
        let (across_x, across_y) = (ramp(simd, lattice.across.x), ramp(simd, lattice.across.y));
        // Offsets count from half the world's height, which keeps them within a lane's range.
        let middle = ladder.step(size[2] * storey / 2);
        let mut blocks = [Line::ZERO; BLOCK as usize];
        let batches =
            layer.keys[..rows.len()].chunks(blocks.len()).zip(layer.pixels.chunks_mut(blocks.len()));
        for (first, (keys, voxels)) in rows.clone().step_by(blocks.len()).zip(batches) {
            for (y, ((keys, voxels), block)) in (first..).zip(keys.iter().zip(&mut *voxels).zip(&mut blocks))
            {
                let keys = keys.load(simd);
                let steps = (keys >> TIE_BITS) - STEP_BIAS.wrapping_add_signed(middle);
                let (cells, columns) = self.locate(
                    (keys & ((1 << TIE_BITS) - 1)) >> SLICE_BITS,
                    lattice.at(*x, y * n + middle),
                    across_x + steps * lattice.toward.x as u32,
                    across_y + steps * lattice.toward.y as u32,
                );
                block.store(cells);
                voxels.store(((columns + cell * cell) << SLICE_BITS) | (keys & ((1 << SLICE_BITS) - 1)));
            }
            look_up(self.blocks, &mut blocks[..keys.len()]);
            for (voxels, block) in voxels.iter_mut().zip(&blocks[..keys.len()]) {
                voxels.store(voxels.load(simd) + (block.load(simd) << SLICE_BITS));
            }
        }
    }
}

//! A world's voxels as one walker meets them: where it stands in a cell, and where a walk to the next one ends.
//!
//! For each combination of tiles, the columns under the walker's box are merged once for every voxel of each walk.
//! A walk is then a few dozen tests of one mask, however intricate the tiles are.

use super::Walker;
use super::walker::Column;
use crate::budget::Charge;
use crate::world::{Cells, EMPTY};
use crate::{Budget, CellAt, Grid, limits};

/// East, south, south-east and south-west. The other four walks are these backward.
pub const HEADINGS: [[i64; 2]; 4] = [[1, 0], [0, 1], [1, 1], [-1, 1]];
/// A walk is sampled at each voxel and between each two.
const MOST_SAMPLES: usize = 2 * *limits::CELL.end() as usize + 1;

/// The cells that a walk passes over, from its first: that one, its last, and for a diagonal the two beside it.
fn passed(heading: usize) -> impl Iterator<Item = [i64; 2]> {
    let [x, y] = HEADINGS[heading];
    [[0, 0], [x, y], [x, 0], [0, y]].into_iter().take(if heading < 2 { 2 } else { 4 })
}

fn column(masks: [u32; 4], storey: u32) -> Column {
    masks.into_iter().rfold(0, |above, mask| above << storey | Column::from(mask))
}

/// Where a walker is in a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stand {
    /// The height of its feet in the storey.
    pub z: u8,
    /// Nothing is under it but the top of a ladder.
    pub on_ladder: bool,
}

#[derive(Debug)]
struct Profile {
    columns: Vec<u32>,
    /// For each heading and each of the cells [`passed`], what the box covers of that cell at each sample.
    sweeps: [Vec<Vec<u32>>; 4],
    _charge: Charge,
}

#[derive(Debug)]
pub struct Terrain {
    pub walker: Walker,
    /// By the number of a combination.
    profiles: Vec<Option<Box<Profile>>>,
    budget: Budget,
}

impl Terrain {
    pub fn new(budget: &Budget, walker: Walker) -> Self {
        Self { walker, profiles: Vec::new(), budget: budget.clone() }
    }

    /// Drops what is known of a number, which may have gone to another combination.
    pub fn forget(&mut self, id: u32) {
        self.profiles.get_mut(id as usize).map(Option::take);
    }

    /// The columns between the box and each edge of the cell that it stands in.
    fn margin(&self, cells: &Cells) -> i64 {
        (i64::from(cells.voxels[0]) - self.walker.width) / 2
    }

    fn profile(&mut self, cells: &Cells, id: u32) -> &Profile {
        let (cell, margin) = (i64::from(cells.voxels[0]), self.margin(cells));
        self.profiles.resize_with(self.profiles.len().max(id as usize + 1), || None);
        self.profiles[id as usize].get_or_insert_with(|| {
            let is_shut = |site: &crate::tile::Site<'_>| !(self.walker.doors && site.tile().rules().door);
            let columns = cells.combo(id).solid_masks(cells.voxels, is_shut);
            let covered = |heading: usize, offset: [i64; 2], sample: i64| {
                let [xs, ys] = [0, 1].map(|axis| {
                    let [one, other] = [sample / 2, (sample + 1) / 2]
                        .map(|moved| moved * HEADINGS[heading][axis] - offset[axis] * cell);
                    let ends = [one.min(other) + margin, one.max(other) + cell - margin];
                    ends.map(|end| end.clamp(0, cell) as usize)
                });
                let rows = columns.chunks(cell as usize).take(ys[1]).skip(ys[0]);
                rows.flat_map(|row| &row[xs[0]..xs[1]]).fold(0, |all, mask| all | mask)
            };
            let sweeps = [0, 1, 2, 3].map(|heading| {
                let sweep = |offset| (0..=2 * cell).map(|sample| covered(heading, offset, sample)).collect();
                passed(heading).map(sweep).collect::<Vec<Vec<u32>>>()
            });
            let mut charge = Charge::none(&self.budget);
            let masks = columns.len() + sweeps.iter().flatten().map(Vec::len).sum::<usize>();
            charge.grow_anyway(size_of::<Profile>() + masks * size_of::<u32>());
            Box::new(Profile { columns, sweeps, _charge: charge })
        })
    }

    /// Gives the profile of each storey of a [`Column`] that has tiles, with its place among the four.
    fn each_storey(&mut self, cells: &Cells, [x, y, storey]: CellAt, mut visit: impl FnMut(&Profile, usize)) {
        for layer in 0..4 {
            let id = cells.id_at([x, y, storey + layer as i64 - 1]);
            if id != EMPTY {
                visit(self.profile(cells, id), layer);
            }
        }
    }

    pub fn has_ladder(&self, cells: &Cells, at: CellAt) -> bool {
        let tiles = &cells.combo(cells.id_at(at)).tiles;
        self.walker.ladders && tiles.iter().flatten().any(|placed| placed.tile.rules().ladder)
    }

    /// The lowest place at a cell's centre with something under the walker and room for it.
    pub fn stand(&mut self, cells: &Cells, at @ [x, y, storey]: CellAt) -> Option<Stand> {
        let (base, mut masks) = (cells.voxels[1], [0; 4]);
        self.each_storey(cells, at, |profile, layer| masks[layer] = profile.sweeps[0][0][0]);
        let column = column(masks, base);
        let tops = ((column << 1 & !column) >> base) as u32 & crate::stack::bit_range(0, base.into());
        match crate::stack::bits(tops).find(|z| self.walker.fits(column, base + z, base + z)) {
            Some(z) => Some(Stand { z: z as u8, on_ladder: false }),
            None => (self.has_ladder(cells, [x, y, storey - 1]) && self.walker.fits(column, base, base))
                .then_some(Stand { z: 0, on_ladder: true }),
        }
    }

    /// Walks from a cell's centre to a neighbour's. Gives the storeys climbed, and the height in the last of them.
    /// For each end, `ladder_tops` may give how many storeys up the top of a ladder counts as a floor.
    pub fn walk(
        &mut self,
        cells: &Cells,
        [x, y, storey]: CellAt,
        z: u8,
        heading: usize,
        ladder_tops: [Option<u32>; 2],
    ) -> Option<(i32, u8)> {
        let ([cell, base], mut layers) = (cells.voxels, [[0; MOST_SAMPLES]; 4]);
        let samples = 2 * cell as usize + 1;
        for (index, [dx, dy]) in passed(heading).enumerate() {
            self.each_storey(cells, [x + dx, y + dy, storey], |profile, layer| {
                let masks = layers[layer].iter_mut().zip(&profile.sweeps[heading][index]);
                masks.for_each(|(all, mask)| *all |= mask);
            });
        }
        let over_cell = 2 * (cell as usize - self.margin(cells) as usize);
        for (top, over) in ladder_tops.into_iter().zip([0..over_cell, samples - over_cell..samples]) {
            if let Some(layer) = top {
                layers[layer as usize][over].iter_mut().for_each(|mask| *mask |= 1 << (base - 1));
            }
        }

        let mut feet = base + u32::from(z);
        if layers.iter().any(|layer| layer[1..samples] != layer[..samples - 1]) {
            let masks = |sample: usize| layers.each_ref().map(|layer| layer[sample]);
            for sample in (1..samples).filter(|&sample| masks(sample - 1) != masks(sample)) {
                let [from, to] = [sample - 1, sample].map(|sample| column(masks(sample), base));
                feet = self.walker.advance(from, to, feet).filter(|&feet| feet < 3 * base)?;
            }
        }
        Some(((feet / base) as i32 - 1, (feet % base) as u8))
    }

    /// Whether the ground that the box can cover between four centres is within one step of level, with room above.
    /// `z` is where the walker stands in the north-west cell.
    pub fn is_level(&mut self, cells: &Cells, [x, y, storey]: CellAt, z: u8) -> bool {
        let ([cell, base], margin) = (cells.voxels.map(|side| side as usize), self.margin(cells) as usize);
        let step = self.walker.step.min(self.walker.height) as u32;
        let below = (1 << (base as u32 + u32::from(z) + step)) - 1;
        let (mut lowest, mut all) = (u32::MAX, 0);
        for [dx, dy] in passed(2) {
            let mut columns = vec![[0; 4]; cell * cell];
            self.each_storey(cells, [x + dx, y + dy, storey], |profile, layer| {
                columns.iter_mut().zip(&profile.columns).for_each(|(masks, &mask)| masks[layer] = mask);
            });
            let [xs, ys] = [dx, dy].map(|far| if far == 0 { margin..cell } else { 0..cell - margin });
            for &masks in ys.flat_map(|y| &columns[y * cell..][xs.clone()]) {
                let column = column(masks, base as u32);
                lowest = lowest.min(Column::BITS - (column & below).leading_zeros());
                all |= column;
            }
        }
        let highest = Column::BITS - (all & below).leading_zeros();
        highest - lowest <= step && self.walker.fits(all, highest, highest)
    }
}

/// What the tile in one grid of a cell multiplies a step by.
pub fn tile_cost(cells: &Cells, at: CellAt, grid: Grid) -> Option<f64> {
    cells.combo(cells.id_at(at)).tiles[grid as usize].as_ref().map(|placed| placed.tile.rules().cost)
}

//! How a cell stands in the way: of light, slice by slice, and of movers and sight, voxel by voxel.

use super::Combo;
use crate::budget::Charge;
use crate::stack::{Plane, bit_range, bits};
use crate::tile::Site;
use crate::{Budget, Grid};

/// The slices of a cell that stop light.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Blockers {
    /// At its west edge, and at its north edge.
    pub edges: [u32; 2],
    /// Within it: by its floor tile and added voxels, which also shut one storey off from the next, and by its prop.
    pub floor: u32,
    pub prop: u32,
    /// How far the body of its west wall, and of its north wall, is from the edge. What lies nearer the edge is on
    /// the neighbour's side of the wall, and has the neighbour's light.
    pub insets: [u8; 2],
}

/// The slices in which more than half of the masks have a bit.
fn mostly(masks: impl ExactSizeIterator<Item = u32>) -> u32 {
    let (total, mut counts) = (masks.len(), [0; 32]);
    masks.for_each(|mask| bits(mask).for_each(|z| counts[z as usize] += 1));
    (0..32).filter(|&z| counts[z] * 2 > total).fold(0, |slices, z| slices | 1 << z)
}

/// For each line of columns that runs along an axis, its index and what `fold` makes of its masks.
fn lines<'a, T>(
    masks: &'a [u32],
    cell: usize,
    along: usize,
    fold: impl Fn(&mut dyn Iterator<Item = u32>) -> T + 'a,
) -> impl ExactSizeIterator<Item = T> + 'a {
    let (step, next) = if along == 0 { (1, cell) } else { (cell, 1) };
    (0..cell).map(move |line| fold(&mut masks[line * next..].iter().step_by(step).take(cell).copied()))
}

/// The slices in which the masks mostly stop a ray that runs along an axis.
fn across(masks: &[u32], cell: usize, axis: usize) -> u32 {
    mostly(lines(masks, cell, axis, |line| line.fold(0, |any, mask| any | mask)))
}

fn columns(cell: u32) -> impl Iterator<Item = (usize, u32, u32)> {
    (0..cell).flat_map(move |y| (0..cell).map(move |x| ((y * cell + x) as usize, x, y)))
}

impl Combo {
    /// For each column, the slices in which one tile stops light and sight.
    fn opaque_masks(&self, site: &Site<'_>, [cell, _]: [u32; 2]) -> Vec<u32> {
        let plane = match site.tile().rules().opaque {
            Some(false) => return vec![0; (cell * cell) as usize],
            Some(true) => None,
            None => Some(Plane::Opaque),
        };
        columns(cell).map(|(column, x, y)| site.mask(plane, x, y) & !self.patched(column)).collect()
    }

    /// For each column, the slices that stop a mover: those of added voxels, and of the tiles that `counts` accepts.
    pub fn solid_masks(&self, [cell, storey]: [u32; 2], counts: impl Fn(&Site<'_>) -> bool) -> Vec<u32> {
        let mut masks = vec![0; (cell * cell) as usize];
        for site in self.sites([cell, storey]).filter(counts) {
            let rules = site.tile().rules();
            let spans = [0, 1]
                .map(|axis| if site.grid.edges()[axis] { site.solid_span(axis) } else { (0, cell.into()) });
            let is_within = |at: [u32; 2]| {
                (0..2).all(|axis| (0..spans[axis].1).contains(&(i64::from(at[axis]) - spans[axis].0)))
            };
            for (column, x, y) in columns(cell) {
                masks[column] |= match rules.solid.or(rules.ladder.then_some(false)) {
                    Some(true) if is_within([x, y]) => bit_range(0, storey.into()),
                    Some(_) => 0,
                    None => site.mask(None, x, y),
                } & !self.patched(column);
            }
        }
        if let Some(patch) = &self.patch {
            masks
                .iter_mut()
                .enumerate()
                .for_each(|(column, mask)| *mask |= patch.added.bands()[0].solid(column));
        }
        masks
    }

    fn added_opaque(&self, cell: u32) -> Option<Vec<u32>> {
        let band = &self.patch.as_ref()?.added.bands()[0];
        Some(columns(cell).map(|(column, ..)| band.mask(Plane::Opaque, column)).collect())
    }
}

impl Blockers {
    pub fn new(combo: &Combo, voxels @ [cell, _]: [u32; 2]) -> Self {
        let (mut blockers, side) = (Self::default(), cell as usize);
        for site in combo.sites(voxels).filter(|site| site.grid != Grid::Corner) {
            let masks = combo.opaque_masks(&site, voxels);
            let any = masks.iter().fold(0, |any, mask| any | mask);
            let declared = (site.tile().rules().opaque == Some(true) && any != 0)
                .then(|| bit_range(0, i64::from(any.ilog2()) + 1));
            let window =
                site.tile().rules().window.map_or(0, |[z, count]| bit_range(z, z + count) << site.corner[2]);
            let stopped = |by_voxels: &dyn Fn() -> u32| declared.unwrap_or_else(by_voxels) & !window;
            match site.grid {
                Grid::Floor => blockers.floor = stopped(&|| mostly(masks.iter().copied())),
                Grid::Prop => blockers.prop = stopped(&|| mostly(masks.iter().copied())),
                wall => {
                    let axis = usize::from(wall == Grid::WeWall);
                    blockers.edges[axis] = stopped(&|| across(&masks, side, axis));
                    let filled: Vec<u32> =
                        lines(&masks, side, 1 - axis, |line| line.map(u32::count_ones).sum()).collect();
                    let fullest = filled.iter().max().copied().unwrap_or(0);
                    let body = filled
                        .iter()
                        .position(|&count| count == fullest)
                        .filter(|_| blockers.edges[axis] != 0);
                    blockers.insets[axis] = body.unwrap_or(0) as u8;
                }
            }
        }
        if let Some(masks) = combo.added_opaque(cell) {
            // A stamped wall may run anywhere through the cell.
            blockers.prop |= across(&masks, side, 0) | across(&masks, side, 1);
            blockers.floor |= mostly(masks.into_iter());
        }
        blockers
    }
}

/// For each of a cell's columns, row by row, the slices that stop a mover and those that stop sight.
#[derive(Debug)]
pub(crate) struct Body {
    pub solid: Vec<u32>,
    pub opaque: Vec<u32>,
    _charge: Charge,
}

impl Body {
    pub fn new(combo: &Combo, voxels @ [cell, _]: [u32; 2], budget: &Budget) -> Self {
        let mut opaque = combo.added_opaque(cell).unwrap_or_else(|| vec![0; (cell * cell) as usize]);
        for site in combo.sites(voxels) {
            opaque.iter_mut().zip(combo.opaque_masks(&site, voxels)).for_each(|(all, mask)| *all |= mask);
        }
        let mut charge = Charge::none(budget);
        charge.grow_anyway(2 * size_of_val(&opaque[..]));
        Self { solid: combo.solid_masks(voxels, |_| true), opaque, _charge: charge }
    }
}

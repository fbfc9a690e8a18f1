//! Which slices of which cells can be seen from a cell's centre.
//!
//! A ray to a cell K steps away climbs evenly with each step. It crosses its k-th edge after k - 1/2 steps, and
//! spends a whole step in each cell on the way. All the rays along one run of steps differ only in their slope, so
//! what is still in sight is a few ranges of slopes, which each wall and floor cuts down.

use std::ops::Range;

use super::rays::Rays;
use crate::draw::{ceil, floor};
use crate::limits;
use crate::stack::bit_range;
use crate::world::{Blockers, Cells};

/// What decides the shadows of a light or a sight.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Eye {
    pub cell: [i64; 2],
    /// The slice of the world that it is in.
    pub z: i64,
    /// In voxels, up and down; and in cells, across, from wherever in its cell it is.
    pub radius: i64,
    pub reach: f64,
}

impl Eye {
    /// Nothing for a point so far out that it could not matter.
    pub fn new([x, y, z]: [f64; 3], radius: f64, [cell, _]: [u32; 2]) -> Option<Self> {
        const FAR: f64 = 1e6;
        let cell = f64::from(cell);
        let reach = radius / cell + std::f64::consts::FRAC_1_SQRT_2;
        let eye =
            Self { cell: [floor(x / cell), floor(y / cell)], z: floor(z), radius: ceil(radius) + 1, reach };
        [x, y, z].iter().all(|along| along.abs() < FAR).then_some(eye)
    }

    pub fn cells(&self) -> i64 {
        self.reach as i64
    }
}

/// A mask for each cell around an eye, in the storeys that it can reach.
#[derive(Debug, Default)]
pub(super) struct Cast {
    /// The north-west cell, and how many there are each way.
    pub first: [i64; 2],
    pub side: i64,
    pub storeys: Range<u32>,
    masks: Vec<u32>,
}

/// Slopes from the first up to the second, in voxels for each step.
type Slopes = (f64, f64);

/// Which of a cell's blockers: those of its west edge, of its north edge, of its floors, and all within it.
const FLOORS: usize = 2;
const WITHIN: usize = 3;

/// What stops light in the cells around an eye, through all storeys, as runs of heights from the eye's.
#[derive(Debug, Default)]
struct Surroundings {
    /// For each cell that has been looked at, where each kind of its runs starts, and where the last ends.
    cells: Vec<Option<[u32; 5]>>,
    runs: Vec<(f64, f64)>,
}

/// A thread's scratch space: the slopes that have come through each number of steps, and those that end in a cell.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    through: Vec<Vec<Slopes>>,
    ending: Vec<Slopes>,
    surroundings: Surroundings,
}

impl Surroundings {
    /// Appends a cell's runs. Those that meet between storeys are one.
    #[inline(never)]
    fn look(&mut self, cells: &Cells, [col, row]: [i64; 2], height: f64) -> [u32; 5] {
        let (mut masks, mut starts) =
            ([[0; 4]; *limits::STOREYS.end() as usize], [self.runs.len() as u32; 5]);
        let masks = &mut masks[..cells.storeys() as usize];
        for (masks, level) in masks.iter_mut().zip(0..) {
            let Blockers { edges: [west, north], floor, prop, .. } =
                *cells.blockers(cells.id_at([col, row, level]));
            *masks = [west, north, floor, floor | prop];
        }
        for kind in 0..4 {
            for (masks, level) in masks.iter().zip(0..) {
                for run in runs(masks[kind]) {
                    let [start, end] =
                        [run.start, run.end].map(|z| f64::from(level * cells.voxels[1] + z) - height);
                    match self.runs[starts[kind] as usize..].last_mut() {
                        Some(last) if last.1 == start => last.1 = end,
                        _ => self.runs.push((start, end)),
                    }
                }
            }
            starts[kind + 1] = self.runs.len() as u32;
        }
        starts
    }

    fn of(&self, starts: [u32; 5], kind: usize) -> &[(f64, f64)] {
        &self.runs[starts[kind] as usize..starts[kind + 1] as usize]
    }
}

#[inline]
fn cut(open: &mut Vec<Slopes>, (low, high): Slopes) {
    let mut index = 0;
    while let Some(&(from, to)) = open.get(index).filter(|&&(from, _)| from < high) {
        index += 1;
        match (low < to, from < low, high < to) {
            (false, ..) => {}
            (_, true, true) => {
                open[index - 1].1 = low;
                return open.insert(index, (high, to));
            }
            (_, true, false) => open[index - 1].1 = low,
            (_, false, true) => open[index - 1].0 = high,
            (_, false, false) => {
                index -= 1;
                open.remove(index);
            }
        }
    }
}

/// Each run of set bits.
fn runs(mut mask: u32) -> impl Iterator<Item = Range<u32>> {
    std::iter::from_fn(move || {
        let start = (mask != 0).then(|| mask.trailing_zeros())?;
        let end = start + (mask >> start).trailing_ones();
        mask &= !bit_range(0, end.into());
        Some(start..end)
    })
}

impl Cast {
    /// The masks of a cell that is within [`Cast::side`], one for each of [`Cast::storeys`].
    #[inline]
    pub fn masks(&self, col: i64, row: i64) -> &[u32] {
        &self.masks[self.place(col, row)..][..self.storeys.len()]
    }

    fn place(&self, col: i64, row: i64) -> usize {
        ((row - self.first[1]) * self.side + col - self.first[0]) as usize * self.storeys.len()
    }

    fn mark(&mut self, [col, row]: [i64; 2], zs: Range<i64>, storey: i64) {
        let (place, len) = (self.place(col, row), self.storeys.len());
        for (mask, level) in self.masks[place..][..len].iter_mut().zip(self.storeys.clone()) {
            let base = i64::from(level) * storey;
            *mask |= bit_range(zs.start - base, (zs.end - base).min(storey));
        }
    }

    /// Casts again, for another eye or a changed map. There is one storey of air above the world's top one.
    pub fn recast(&mut self, eye: &Eye, cells: &Cells, rays: &Rays, scratch: &mut Scratch) {
        let (storey, [col, row]) = (i64::from(cells.voxels[1]), eye.cell);
        let top = i64::from(cells.storeys() + 1) * storey;
        let zs = (eye.z - eye.radius).clamp(0, top)..(eye.z + eye.radius).clamp(0, top);
        (self.first, self.side) = (eye.cell.map(|along| along - eye.cells()), 2 * eye.cells() + 1);
        self.storeys = (zs.start / storey) as u32..((zs.end + storey - 1) / storey) as u32;
        self.masks.clear();
        self.masks.resize((self.side * self.side) as usize * self.storeys.len(), 0);

        // In its own cell only floors count, and an eye that is inside one sits on top of it.
        let Scratch { through, ending, surroundings: around } = scratch;
        around.runs.clear();
        let own = around.look(cells, eye.cell, 0.0);
        let floors = around.of(own, FLOORS);
        let height = floors
            .iter()
            .find(|run| (run.0..run.1).contains(&(eye.z as f64)))
            .map_or(eye.z as f64, |run| run.1)
            + 0.5;
        let (below, above) =
            (floors.iter().rfind(|run| run.1 < height), floors.iter().find(|run| run.0 > height));
        self.mark(
            eye.cell,
            below.map_or(0, |run| run.0 as i64).max(zs.start)
                ..above.map_or(top, |run| run.1 as i64).min(zs.end),
            storey,
        );
        through.resize_with(through.len().max(2 * eye.cells() as usize + 2), Vec::new);
        through[0].clear();
        through[0].push((
            below.map_or(f64::MIN, |run| 2.0 * (run.1 - height)),
            above.map_or(f64::MAX, |run| 2.0 * (run.0 - height)),
        ));
        around.cells.clear();
        around.cells.resize((self.side * self.side) as usize, None);

        let (lowest, highest) = ((zs.start as f64 - height).min(0.0), (zs.end as f64 - height).max(0.0));
        let (mut index, farthest) = (0, (eye.reach * eye.reach) as u16);
        while let Some(node) = rays.nodes.get(index) {
            let (next, after) = (index + 1, node.after as usize);
            index = after;
            if node.nearest > farthest {
                continue;
            }
            let [per_entry, per_step, per_exit] = node.shares;
            let (earlier, open) = through.split_at_mut(node.steps.into());
            let open = &mut open[0];
            open.clear();
            // Steeper rays than these have left the slices that matter, here and further on.
            for &(from, to) in &earlier[earlier.len() - 1] {
                let kept = (from.max(lowest * per_step), to.min(highest * per_step));
                if kept.0 < kept.1 {
                    open.push(kept);
                }
            }

            let cell = [col + i64::from(node.offset[0]), row + i64::from(node.offset[1])];
            let mut starts_of = |cell @ [col, row]: [i64; 2]| {
                let place = ((row - self.first[1]) * self.side + col - self.first[0]) as usize;
                around.cells[place].unwrap_or_else(|| {
                    let starts = around.look(cells, cell, height);
                    *around.cells[place].insert(starts)
                })
            };
            // Going west or north, the edge belongs to the cell that is left.
            let (mut owner, axis) = (cell, usize::from(node.axis));
            owner[axis] += i64::from(node.backward);
            let (starts, owner) = (starts_of(cell), starts_of(owner));
            for &(start, end) in around.of(owner, axis) {
                cut(open, (start * per_entry, end * per_entry));
            }
            if open.is_empty() {
                continue;
            }

            if node.is_end {
                // A ray may end inside a floor, which lights it, but not come out on the other side.
                ending.clone_from(open);
                for &(start, end) in around.of(starts, FLOORS) {
                    if end > 0.0 {
                        cut(ending, (end * per_step, end * per_entry));
                    }
                    if start < 0.0 {
                        cut(ending, (start * per_entry, start * per_step));
                    }
                }
                // The allowance puts a slope that is exactly a slice's own on the right side, whatever the rounding.
                let slice = |slope: f64| {
                    ceil(slope * f64::from(node.steps) + height - 0.5 - 1e-9).clamp(zs.start, zs.end)
                };
                ending.iter().for_each(|&(from, to)| self.mark(cell, slice(from)..slice(to), storey));
            }
            if next != after {
                for &(start, end) in around.of(starts, WITHIN) {
                    cut(
                        open,
                        ((start * per_entry).min(start * per_exit), (end * per_entry).max(end * per_exit)),
                    );
                }
                index = if open.is_empty() { after } else { next };
            }
        }
    }
}

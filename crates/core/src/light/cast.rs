//! Which slices of which cells can be seen from a cell's centre.
//!
//! A ray to a cell K steps away climbs evenly with each step. It crosses its k-th edge after k - 1/2 steps, and
//! spends a whole step in each cell on the way. All the rays along one run of steps differ only in their slope, so
//! what is still in sight is a few ranges of slopes, which each wall and floor cuts down.

use std::ops::Range;

use super::rays::Rays;
use crate::limits;
use crate::stack::bit_range;
use crate::whole::{ceil, floor};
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

/// Cells along each side of the area that [`Surroundings`] remembers, and the runs at which it starts afresh.
const REMEMBERED: usize = 128;
const MOST_RUNS: usize = 1 << 17;

/// A cell, and where each kind of its runs starts and the last ends.
type Column = ([i32; 2], [u32; 5]);

/// What stops light in the cells that have been looked at, through all storeys, as runs of heights. Lamps that are near
/// each other, and one that moves, look at the same cells again and again.
#[derive(Debug, Default)]
struct Surroundings {
    /// The version of the cells that it is for.
    version: u64,
    /// Each cell has one place here, by its column and row wrapped around.
    columns: Vec<Column>,
    runs: Vec<(f32, f32)>,
}

/// A thread's scratch space: the slopes that have come through each number of steps, and those that end in a cell.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    through: Vec<Vec<Slopes>>,
    ending: Vec<Slopes>,
    surroundings: Surroundings,
}

impl Surroundings {
    fn follow(&mut self, cells: &Cells) {
        if std::mem::replace(&mut self.version, cells.version()) != cells.version()
            || self.columns.is_empty()
            || self.runs.len() > MOST_RUNS
        {
            self.runs.clear();
            self.columns.clear();
            self.columns.resize(REMEMBERED * REMEMBERED, ([i32::MIN; 2], [0; 5]));
        }
    }

    /// Where a cell's runs of one kind are.
    #[inline(always)]
    fn find(&mut self, cells: &Cells, cell @ [col, row]: [i64; 2], kind: usize) -> Range<usize> {
        let (place, key) =
            (row as usize % REMEMBERED * REMEMBERED + col as usize % REMEMBERED, [col as i32, row as i32]);
        if self.columns[place].0 != key {
            self.columns[place] = (key, self.look(cells, cell));
        }
        let starts = &self.columns[place].1;
        starts[kind] as usize..starts[kind + 1] as usize
    }

    /// A cell's runs of one kind, from `height`.
    #[inline(always)]
    fn of(
        &mut self,
        cells: &Cells,
        cell: [i64; 2],
        kind: usize,
        height: f64,
    ) -> impl Iterator<Item = (f64, f64)> {
        let runs = self.find(cells, cell, kind);
        self.runs[runs].iter().map(move |&(start, end)| (f64::from(start) - height, f64::from(end) - height))
    }

    /// Appends a cell's runs. Those that meet between storeys are one.
    #[inline(never)]
    fn look(&mut self, cells: &Cells, [col, row]: [i64; 2]) -> [u32; 5] {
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
                    let [start, end] = [run.start, run.end].map(|z| (level * cells.voxels[1] + z) as f32);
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
        let (mut from, mut to) = (
            zs.start - i64::from(self.storeys.start) * storey,
            zs.end - i64::from(self.storeys.start) * storey,
        );
        for mask in &mut self.masks[place..][..len] {
            *mask |= bit_range(from, to.min(storey));
            (from, to) = (from - storey, to - storey);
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
        around.follow(cells);
        let floors: Vec<_> = around.of(cells, eye.cell, FLOORS, 0.0).collect();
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
            // Going west or north, the edge belongs to the cell that is left.
            let (mut owner, axis) = (cell, usize::from(node.axis));
            owner[axis] += i64::from(node.backward);
            for (start, end) in around.of(cells, owner, axis, height) {
                cut(open, (start * per_entry, end * per_entry));
            }
            if open.is_empty() {
                continue;
            }

            if node.is_end {
                // A ray may end inside a floor, which lights it, but not come out on the other side.
                ending.clone_from(open);
                for (start, end) in around.of(cells, cell, FLOORS, height) {
                    if end > 0.0 {
                        cut(ending, (end * per_step, end * per_entry));
                    }
                    if start < 0.0 {
                        cut(ending, (start * per_entry, start * per_step));
                    }
                }
                // The allowance puts a slope that is exactly a slice's own on the right side, whatever the rounding.
                let slice = |slope: f64| {
                    (slope * f64::from(node.steps) + height + (0.5 - 1e-9))
                        .max(zs.start as f64)
                        .min(zs.end as f64) as i64
                };
                ending.iter().for_each(|&(from, to)| self.mark(cell, slice(from)..slice(to), storey));
            }
            if next != after {
                for (start, end) in around.of(cells, cell, WITHIN, height) {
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

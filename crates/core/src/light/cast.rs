//! Which slices of which cells can be seen from a cell's centre.
//!
//! A ray to a cell K steps away climbs evenly with each step. It crosses its k-th edge after k - 1/2 steps, and
//! spends a whole step in each cell on the way. All the rays along one run of steps differ only in their slope, so
//! what is still in sight is a few ranges of slopes, which each wall and floor cuts down.

use std::ops::Range;

use super::rays::Rays;
use crate::draw::{ceil, floor};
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

/// A thread's scratch space: the slopes that have come through each number of steps, and those that end in a cell.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    through: Vec<Vec<Slopes>>,
    ending: Vec<Slopes>,
    column: Vec<(u32, Blockers)>,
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
fn runs(mut mask: u32) -> impl Iterator<Item = Range<u32>> + Clone {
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
        let floors = (0..cells.storeys()).flat_map(|level| {
            let base = i64::from(level) * storey;
            let floor = cells.blockers(cells.id_at([col, row, level.into()])).floor;
            runs(floor).map(move |run| base + i64::from(run.start)..base + i64::from(run.end))
        });
        let z = floors.clone().fold(eye.z, |z, run| if run.contains(&z) { run.end } else { z });
        let (below, above) =
            (floors.clone().filter(|run| run.end <= z).last(), floors.clone().find(|run| run.start > z));
        self.mark(
            eye.cell,
            below.as_ref().map_or(0, |run| run.start).max(zs.start)
                ..above.as_ref().map_or(top, |run| run.end).min(zs.end),
            storey,
        );
        let height = z as f64 + 0.5;
        let slope = |to: i64, steps: f64| (to as f64 - height) / steps;
        let first = (
            below.map_or(f64::MIN, |run| slope(run.end, 0.5)),
            above.map_or(f64::MAX, |run| slope(run.start, 0.5)),
        );

        let Scratch { through, ending, column } = scratch;
        through.resize_with(through.len().max(2 * eye.cells() as usize + 2), Vec::new);
        through[0].clear();
        through[0].push(first);
        let (mut index, farthest) = (0, (eye.reach * eye.reach) as u16);
        while let Some(node) = rays.nodes.get(index) {
            index = if node.nearest > farthest { node.after as usize } else { index + 1 };
            if node.nearest > farthest {
                continue;
            }
            let (steps, cell) =
                (f64::from(node.steps), [col + i64::from(node.offset[0]), row + i64::from(node.offset[1])]);
            let (earlier, open) = through.split_at_mut(node.steps.into());
            let open = &mut open[0];
            // Steeper rays than these have left the slices that matter, here and further on.
            let (least, most) = (slope(zs.start, steps).min(0.0), slope(zs.end, steps).max(0.0));
            open.clear();
            open.extend(
                earlier[earlier.len() - 1]
                    .iter()
                    .map(|&(from, to)| (from.max(least), to.min(most)))
                    .filter(|(from, to)| from < to),
            );
            let (Some(&(lowest, _)), Some(&(_, highest))) = (open.first(), open.last()) else {
                index = node.after as usize;
                continue;
            };

            let level_at = |slope: f64, ends: [f64; 2], pick: fn(f64, f64) -> f64| {
                ((height + pick(slope * ends[0], slope * ends[1])) / storey as f64)
                    .clamp(0.0, cells.storeys().into()) as u32
            };
            let ends @ [entry, exit] = [steps - 0.5, steps + 0.5];
            column.clear();
            for level in level_at(lowest - 1e-6, ends, f64::min)
                ..(level_at(highest + 1e-6, ends, f64::max) + 1).min(cells.storeys())
            {
                let (base, axis) = (i64::from(level) * storey, usize::from(node.axis));
                let blockers = cells.blockers(cells.id_at([cell[0], cell[1], level.into()]));
                // Going west or north, the edge belongs to the cell that is left.
                let mut owner = [cell[0], cell[1], level.into()];
                owner[axis] += 1;
                let edge =
                    if node.backward { cells.blockers(cells.id_at(owner)) } else { blockers }.edges[axis];
                for run in runs(edge) {
                    cut(
                        open,
                        (slope(base + i64::from(run.start), entry), slope(base + i64::from(run.end), entry)),
                    );
                }
                if blockers.floor | blockers.prop != 0 {
                    column.push((level, *blockers));
                }
            }
            let runs_of = |slices: fn(&Blockers) -> u32| {
                column.iter().flat_map(move |(level, blockers)| {
                    let base = i64::from(*level) * storey;
                    runs(slices(blockers))
                        .map(move |run| (base + i64::from(run.start), base + i64::from(run.end)))
                })
            };

            if node.is_end && !open.is_empty() {
                // A ray may end inside a floor, which lights it, but not come out on the other side.
                ending.clone_from(open);
                for (start, end) in runs_of(|blockers| blockers.floor) {
                    if end > z {
                        cut(ending, (slope(end, steps), slope(end, entry)));
                    }
                    if start <= z {
                        cut(ending, (slope(start, entry), slope(start, steps)));
                    }
                }
                let slice = |slope: f64| ceil(slope * steps + height - 0.5 - 1e-9).clamp(zs.start, zs.end);
                ending.iter().for_each(|&(from, to)| self.mark(cell, slice(from)..slice(to), storey));
            }
            for (start, end) in runs_of(|blockers| blockers.floor | blockers.prop) {
                cut(
                    open,
                    (
                        slope(start, if start > z { exit } else { entry }),
                        slope(end, if end > z { entry } else { exit }),
                    ),
                );
            }
            if open.is_empty() {
                index = node.after as usize;
            }
        }
    }
}

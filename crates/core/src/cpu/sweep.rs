//! Finds what each pixel of a strip sees of 32 slices, without visiting the slices one by one.
//!
//! The input is a mask for each ground sample of the strip, with a bit for each slice. Slice z is seen
//! `step(z)` samples further on, so moving every bit back by its slice's step lines up, in one word, all that
//! a pixel's ray passes through. Its highest bit is the voxel that shows. The move takes two passes of a few
//! masked loads: within groups of four slices, and then group by group. That works at any zoom.

use std::cell::Cell;
use std::ops::Range;

use fearless_simd::prelude::*;

use super::lanes::{Lanes, Line, Mask, highest_bit, splat};
use crate::draw::view::{Ladder, STEP_BITS};
use crate::stack::{BAND, bits};

const GROUP: u32 = 4;
/// One for each group. Within a group, rounding gives each later slice one of two offsets, which makes seven.
const MOST_TAPS: usize = (BAND / GROUP) as usize;

/// Moves the bits in `slices` back by `offset` samples.
#[derive(Debug, Clone, Copy)]
struct Tap {
    offset: usize,
    slices: u32,
}

/// What the pixels of one row see.
pub(super) struct Hits<S: Simd> {
    pub any: Mask<S>,
    pub slice: Lanes<S>,
    pub step: Lanes<S>,
}

/// The moves for one ladder and one set of slices. Neighbouring objects mostly share them.
#[derive(Debug, Default)]
struct Taps {
    made_for: (u32, u32, u32, bool),
    fine: Vec<Tap>,
    coarse: Vec<Tap>,
    /// For each `t`, the slices that have more than `t` steps.
    thick: Vec<u32>,
    /// The last step of the first group's first slice, to which all the others are moved.
    base: i32,
}

impl Taps {
    /// `ladder` starts within step 0.
    fn remake(&mut self, ladder: Ladder, slices: u32) {
        let last_step = |z: u32| ladder.step(z + 1) - 1;
        let add = |taps: &mut Vec<Tap>, offset: i32, z: u32| match taps
            .iter_mut()
            .find(|tap| tap.offset == offset as usize)
        {
            Some(tap) => tap.slices |= 1 << z,
            None => taps.push(Tap { offset: offset as usize, slices: 1 << z }),
        };
        self.fine.clear();
        self.coarse.clear();
        self.thick.clear();
        self.base = last_step(slices.trailing_zeros() / GROUP * GROUP);
        for z in bits(slices) {
            let group = last_step(z / GROUP * GROUP);
            add(&mut self.fine, last_step(z) - group, z);
            add(&mut self.coarse, group - self.base, z);
            let steps = (ladder.step(z + 1) - ladder.step(z)).max(ladder.watertight.into()) as usize;
            self.thick.resize(self.thick.len().max(steps), 0);
            self.thick[..steps].iter_mut().for_each(|slices| *slices |= 1 << z);
        }
    }
}

fn reach(taps: &[Tap]) -> usize {
    taps.iter().map(|tap| tap.offset).max().unwrap_or(0)
}

/// Row k becomes the bits that the taps bring from the rows at and after it.
#[inline(always)]
fn move_bits<S: Simd>(simd: S, rows: &mut [Line], range: Range<usize>, taps: &[Tap]) {
    simd.vectorize(
        #[inline(always)]
        || match taps.len() {
            1 if taps[0].offset == 0 => {}
            1 | 2 => move_by::<S, 2>(simd, rows, range, taps),
            3 | 4 => move_by::<S, 4>(simd, rows, range, taps),
            5 | 6 => move_by::<S, 6>(simd, rows, range, taps),
            _ => move_by::<S, MOST_TAPS>(simd, rows, range, taps),
        },
    );
}

/// With a known number of taps, all of them stay in registers. The last is repeated to make the number up.
#[inline(always)]
fn move_by<S: Simd, const TAPS: usize>(simd: S, rows: &mut [Line], range: Range<usize>, taps: &[Tap]) {
    let (rows, len) = (Cell::from_mut(&mut rows[range.start..]).as_slice_of_cells(), range.len());
    let mut sources = [(&rows[..len], 0); TAPS];
    for (index, source) in sources.iter_mut().enumerate() {
        let tap = taps[index.min(taps.len() - 1)];
        *source = (&rows[tap.offset..][..len], tap.slices);
    }
    for (k, row) in rows[..len].iter().enumerate() {
        let mut sum = splat(simd, 0);
        for (from, slices) in sources {
            sum |= from[k].get().load(simd) & slices;
        }
        row.set(Line(sum.to_array()));
    }
}

/// From the rows that hold one pixel row's steps, lowest first: the slices that it meets, and for the highest of
/// them, how many steps below its top.
#[inline(always)]
fn meet<S: Simd>(simd: S, steps: &[Line], thick: &[u32]) -> (Lanes<S>, Lanes<S>) {
    let (mut met, mut below_top) = (steps[thick.len() - 1].load(simd) & thick[0], splat(simd, 0));
    for t in 1..thick.len() {
        let here = steps[thick.len() - 1 - t].load(simd) & thick[t];
        // True where this step's highest slice is above all that the higher steps met.
        below_top = (here & !met).simd_gt(met).select(splat(simd, t as u32), below_top);
        met |= here;
    }
    (met, below_top)
}

/// The rows of pixels, among `rows`, that `samples` can show in through the given slices.
#[inline(always)]
pub(super) fn rows_reached(
    samples: &Range<i32>,
    ladder: Ladder,
    slices: u32,
    n: i32,
    rows: Range<i32>,
) -> Range<i32> {
    let (bottom, top) = (ladder.lowest_step(slices.trailing_zeros()), ladder.step(slices.ilog2() + 1));
    // Both are rounded up, and clamped first so that the division is of small positive numbers.
    let row_of = |j: i32| (j.clamp(rows.start * n, rows.end * n) as u32).div_ceil(n as u32) as i32;
    row_of(samples.start - top + 1)..row_of(samples.end - bottom)
}

/// A thread's scratch space for sweeps.
#[derive(Debug, Default)]
pub(super) struct Sweep {
    masks: Vec<Line>,
    taps: Taps,
}

/// One sweep: some ground samples of a strip, seen through some slices.
pub(super) struct Patch {
    pub samples: Range<i32>,
    pub ladder: Ladder,
    pub slices: u32,
    /// Samples in a row of pixels.
    pub n: i32,
    /// The rows of pixels that are wanted.
    pub rows: Range<i32>,
}

impl Sweep {
    /// `sample` fills the masks of the samples from a given one on. `show` gets each row that may have hits.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        Patch { samples, ladder, slices, n, rows }: Patch,
        sample: impl FnOnce(i32, &mut [Line]),
        mut show: impl FnMut(i32, Hits<S>),
    ) {
        let rows = rows_reached(&samples, ladder, slices, n, rows);
        if rows.is_empty() {
            return;
        }
        let (first_step, whole) = (ladder.step(0), (1 << STEP_BITS) - 1);
        // With whole steps in a slice, the fraction changes nothing.
        let fraction = if ladder.rise & whole == 0 { 0 } else { ladder.bottom as u32 & whole };
        if self.taps.made_for != (fraction, ladder.rise, slices, ladder.watertight) {
            self.taps.made_for = (fraction, ladder.rise, slices, ladder.watertight);
            self.taps.remake(Ladder { bottom: fraction.into(), ..ladder }, slices);
        }
        let Taps { fine, coarse, thick, base, .. } = &self.taps;
        if thick.is_empty() {
            return;
        }

        // After the moves, row `(y - rows.start) * n + thick.len() - 1 - t` holds what pixel row y meets `t`
        // steps below the top of each slice.
        let first = rows.start * n + first_step + base - (thick.len() as i32 - 1);
        let moved = (rows.len() - 1) * n as usize + thick.len();
        let len = moved + reach(coarse) + reach(fine);
        let with_slack = len + reach(fine);
        if self.masks.len() < with_slack {
            self.masks.resize(with_slack, Line::ZERO);
        }
        let masks = &mut self.masks[..with_slack];
        let [start, end] = [samples.start, samples.end].map(|j| (j - first).clamp(0, len as i32) as usize);
        masks[..start].fill(Line::ZERO);
        masks[end..len.max(end + reach(fine))].fill(Line::ZERO);
        sample(first + start as i32, &mut masks[start..end]);
        move_bits(simd, masks, start.saturating_sub(reach(fine))..end, fine);
        move_bits(simd, masks, 0..moved.min(end), coarse);

        let top_of_first = splat(simd, fraction + ladder.rise);
        let (thick, masks) = (&thick[..], &*masks);
        // The usual isometric view has two steps in a slice, and is worth a loop of its own.
        let two = <[u32; 2]>::try_from(thick).ok();
        for (row, y) in rows.enumerate() {
            let steps = &masks[row * n as usize..];
            let (met, below_top) = match &two {
                Some(thick) => meet(simd, steps, thick),
                None => meet(simd, &steps[..thick.len()], thick),
            };
            let slice = highest_bit(met);
            let step =
                ((slice * ladder.rise + top_of_first) >> STEP_BITS) + (first_step - 1) as u32 - below_top;
            show(y, Hits { any: met.simd_ne(0), slice, step });
        }
    }
}

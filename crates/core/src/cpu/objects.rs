//! Draws one part of an object in one strip.

use fearless_simd::prelude::*;

use super::lanes::{LANES, Lanes, look_up, ramp, splat};
use super::layer::{Layer, OBJECT_TIE, SLICE_BITS, key};
use super::strip::Strip;
use super::sweep::{Hits, Patch, Sweep};
use crate::Stack;
use crate::draw::items::Part;
use crate::draw::span;
use crate::draw::view::GROUND_BITS;

/// Draws into `layer`, as the given source. An opaque part also empties `glass` where it hides it, and so wins their ties.
#[inline(always)]
pub(super) fn draw<S: Simd>(
    simd: S,
    (part, stack, source): (&Part, &Stack, u32),
    strip: &Strip,
    sweeper: &mut Sweep,
    layer: &mut Layer,
    mut glass: Option<&mut Layer>,
) {
    sweep(
        simd,
        (part, stack),
        strip,
        sweeper,
        #[inline(always)]
        |row, hits, columns| {
            let found = key(hits.step, splat(simd, OBJECT_TIE));
            let nearer = layer.put(simd, row, hits.any, found, (columns << SLICE_BITS) | hits.slice, source);
            if let Some(glass) = &mut glass {
                let keys = glass.keys[row].load(simd);
                glass.keys[row].store((nearer & found.simd_ge(keys)).select(splat(simd, 0), keys));
            }
        },
    );
}

/// Gives `show` each row of the strip, from 0, that may meet the part: its hits, and their columns in the stack.
#[inline(always)]
pub(super) fn sweep<S: Simd>(
    simd: S,
    (part, stack): (&Part, &Stack),
    strip: &Strip,
    sweep: &mut Sweep,
    mut show: impl FnMut(usize, Hits<S>, Lanes<S>),
) {
    let (band, [width, depth, _]) = (&stack.bands()[usize::from(part.band)], stack.size());
    let (lattice, n) = (part.lattice, strip.n);
    let rows = strip.rows.start.max(part.bounds.y)..strip.rows.end.min(part.bounds.bottom());

    // The samples in which some lane is over the stack. Their coordinates are small, so lanes do not wrap.
    let mut samples =
        rows.start * n + part.ladder.lowest_step(0)..rows.end * n + part.ladder.step(part.slices.ilog2() + 1);
    let origin = lattice.at(strip.x, 0);
    for axis in 0..2 {
        let across = lattice.across[axis] * (LANES as i64 - 1);
        let low = (i64::from(band.min[axis]) << GROUND_BITS) - across.max(0);
        let high = (i64::from(band.max[axis]) << GROUND_BITS) - across.min(0);
        samples = span(origin[axis] as f64, lattice.toward[axis] as f64, low as f64..high as f64, samples);
    }
    if samples.is_empty() {
        return;
    }

    let (x, y) =
        (ramp(simd, lattice.across.x) + origin.x as u32, ramp(simd, lattice.across.y) + origin.y as u32);
    let (toward_x, toward_y) = (lattice.toward.x as u32, lattice.toward.y as u32);
    let masks = &band.masks[part.plane as usize][..];
    let top = strip.rows.start;
    sweep.run(
        simd,
        Patch { samples, ladder: part.ladder, slices: part.slices, n, rows },
        #[inline(always)]
        |first, lines| {
            let (mut x, mut y) =
                (x + toward_x.wrapping_mul(first as u32), y + toward_y.wrapping_mul(first as u32));
            for line in &mut *lines {
                let (column, row) = (x >> GROUND_BITS, y >> GROUND_BITS);
                let inside = column.simd_lt(width) & row.simd_lt(depth);
                line.store(inside.select(row * width + column, splat(simd, width * depth)));
                (x, y) = (x + toward_x, y + toward_y);
            }
            look_up(masks, lines);
        },
        #[inline(always)]
        move |pixel_row, hits| {
            let j = hits.step + (pixel_row * n) as u32;
            show(
                (pixel_row - top) as usize,
                hits,
                ((y + j * toward_y) >> GROUND_BITS) * width + ((x + j * toward_x) >> GROUND_BITS),
            );
        },
    );
}

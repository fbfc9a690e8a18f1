//! Sixteen pixels at a time: the vector type of every kernel, and the operations that they share.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{mask32x16, prelude::*, u16x32, u32x16};

use crate::Color;
use crate::draw::STRIP;

pub(super) const LANES: usize = STRIP as usize;

/// One register with AVX-512, two with AVX2, and four with SSE or NEON.
pub(super) type Lanes<S> = u32x16<S>;
pub(super) type Mask<S> = mask32x16<S>;

/// [`Lanes`] in memory: one cache line.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Line(pub [u32; LANES]);

impl Line {
    pub const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Lanes<S> {
        Lanes::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, lanes: Lanes<S>) {
        lanes.store_array(&mut self.0);
    }
}

#[inline(always)]
pub(super) fn splat<S: Simd>(simd: S, value: u32) -> Lanes<S> {
    Lanes::splat(simd, value)
}

/// 0, `step`, 2 * `step` and so on, wrapping.
#[inline(always)]
pub(super) fn ramp<S: Simd>(simd: S, step: i64) -> Lanes<S> {
    Lanes::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]) * step as u32
}

/// The lanes of the strip at column `x` that lie from `left` up to `right`.
#[inline(always)]
pub(super) fn between<S: Simd>(simd: S, x: i32, left: i32, right: i32) -> Mask<S> {
    (ramp(simd, 1) + (x - left) as u32).simd_lt((right - left) as u32)
}

/// The place of each lane's highest set bit, and rubbish for 0.
#[inline(always)]
pub(super) fn highest_bit<S: Simd>(lanes: Lanes<S>) -> Lanes<S> {
    // With the bit below it cleared, rounding to a float cannot carry into the exponent. Bit 31 alone
    // makes the number negative, so that case is told by the sign.
    let float: fearless_simd::f32x16<S> = (lanes & !(lanes >> 1)).cast_signed().to_float();
    ((float.to_bits() >> 23) - 127).min(31)
}

/// Replaces each index in `lines` with that item of `table`. Plain loads over
/// a batch of indices are nearly twice as fast as the gather instructions, and every processor has them.
#[inline(never)]
pub(super) fn look_up(table: &[u32], lines: &mut [Line]) {
    for line in lines {
        for item in &mut line.0 {
            *item = table[*item as usize];
        }
    }
}

/// `table[index]` in each lane, for a kernel that has no batch. An index past the end reads the last item.
#[inline(always)]
pub(super) fn gather<S: Simd>(simd: S, table: &[u32], index: Lanes<S>) -> Lanes<S> {
    let mut items = index.min(table.len() as u32 - 1).to_array();
    for item in &mut items {
        *item = table[*item as usize];
    }
    Lanes::load_array(simd, items)
}

/// Blue and red, and then green and alpha, each in 16 bits.
#[inline(always)]
fn spread<S: Simd>(colors: Lanes<S>) -> [u16x32<S>; 2] {
    let pairs: u16x32<S> = colors.bitcast();
    [pairs & 0xFF, pairs >> 8]
}

/// Undoes [`spread`] on products of two channels, dividing by 255 to the nearest whole number.
#[inline(always)]
fn pack<S: Simd>([low, high]: [u16x32<S>; 2]) -> Lanes<S> {
    let (low, high) = (low + 128, high + 128);
    (((low + (low >> 8)) >> 8) | ((high + (high >> 8)) & 0xFF00)).bitcast()
}

/// [`Color::times`] in each lane.
#[inline(always)]
pub(super) fn tinted<S: Simd>(colors: Lanes<S>, tints: Lanes<S>) -> Lanes<S> {
    let ([a, b], [c, d]) = (spread(colors), spread(tints));
    pack([a * c, b * d])
}

/// Blends `over`, by its alpha, onto pixels whose colours are already multiplied by theirs.
#[inline(always)]
pub(super) fn blend<S: Simd>(under: Lanes<S>, over: Lanes<S>) -> Lanes<S> {
    let alpha = over >> 24;
    let alpha: u16x32<S> = (alpha | (alpha << 16)).bitcast();
    let ([a, b], [c, d], rest) = (spread(over | Color::BLACK.0), spread(under), alpha ^ 0xFF);
    pack([a * alpha + c * rest, b * alpha + d * rest])
}

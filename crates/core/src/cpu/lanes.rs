//! Sixteen pixels at a time: the vector type of every kernel, and the operations that they share.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{f32x16, i32x16, mask32x16, prelude::*, u16x32, u32x16};

use crate::Color;
use crate::draw::STRIP;

pub(crate) const LANES: usize = STRIP as usize;

/// One register with AVX-512, two with AVX2, and four with SSE or NEON.
pub(crate) type Lanes<S> = u32x16<S>;
pub(crate) type Mask<S> = mask32x16<S>;

/// [`Lanes`] in memory: one cache line.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Line(pub [u32; LANES]);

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

/// Asks for the cache line of `item` without waiting for it.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it changes nothing that a program can see.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(
            std::ptr::from_ref(item).cast(),
        );
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

#[inline(always)]
pub(crate) fn splat<S: Simd>(simd: S, value: u32) -> Lanes<S> {
    Lanes::splat(simd, value)
}

/// 0, `step`, 2 * `step` and so on, wrapping.
#[inline(always)]
pub(crate) fn ramp<S: Simd>(simd: S, step: i64) -> Lanes<S> {
    Lanes::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]) * step as u32
}

/// The lanes of the strip at column `x` that lie from `left` up to `right`.
#[inline(always)]
pub(crate) fn between<S: Simd>(simd: S, x: i32, left: i32, right: i32) -> Mask<S> {
    (ramp(simd, 1) + (x - left) as u32).simd_lt((right - left) as u32)
}

/// The place of each lane's highest set bit, and rubbish for 0.
#[inline(always)]
pub(crate) fn highest_bit<S: Simd>(lanes: Lanes<S>) -> Lanes<S> {
    // With the bit below it cleared, rounding to a float cannot carry into the exponent. Bit 31 alone
    // makes the number negative, so that case is told by the sign.
    let float = floats(lanes & !(lanes >> 1));
    ((float.to_bits() >> 23) - 127).min(31)
}

/// Replaces each index in `lines` with that item of `table`. Plain loads over
/// a batch of indices are nearly twice as fast as the gather instructions, and every processor has them.
#[inline(never)]
pub(crate) fn look_up(table: &[u32], lines: &mut [Line]) {
    for line in lines {
        for item in &mut line.0 {
            *item = table[*item as usize];
        }
    }
}

/// `table[index]` in each lane, for a kernel that has no batch. An index past the end reads the last item.
#[inline(always)]
pub(crate) fn gather<S: Simd>(simd: S, table: &[u32], index: Lanes<S>) -> Lanes<S> {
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
pub(crate) fn tinted<S: Simd>(colors: Lanes<S>, tints: Lanes<S>) -> Lanes<S> {
    let ([a, b], [c, d]) = (spread(colors), spread(tints));
    pack([a * c, b * d])
}

/// Blends `over`, by its alpha, onto pixels whose colours are already multiplied by theirs.
#[inline(always)]
pub(crate) fn blend<S: Simd>(under: Lanes<S>, over: Lanes<S>) -> Lanes<S> {
    mix(under, over | Color::BLACK.0, over >> 24)
}

/// The greater of each channel.
#[inline(always)]
pub(crate) fn brighter<S: Simd>(a: Lanes<S>, b: Lanes<S>) -> Lanes<S> {
    a.to_bytes().max(b.to_bytes()).bitcast()
}

/// From `a` to `b` as each lane's `amount` goes from 0 to 255.
#[inline(always)]
pub(crate) fn mix<S: Simd>(a: Lanes<S>, b: Lanes<S>, amount: Lanes<S>) -> Lanes<S> {
    let amount: u16x32<S> = (amount | (amount << 16)).bitcast();
    let ([a_low, a_high], [b_low, b_high], rest) = (spread(a), spread(b), amount ^ 0xFF);
    pack([a_low * rest + b_low * amount, a_high * rest + b_high * amount])
}

/// The mean of one to four colours, of which the first counts in every lane and the others where their masks say.
#[inline(always)]
pub(crate) fn mean<S: Simd>(simd: S, first: Lanes<S>, others: [(Mask<S>, Lanes<S>); 3]) -> Lanes<S> {
    let ([mut low, mut high], mut count) = (spread(first), splat(simd, 1));
    for (counts, colors) in others {
        let [more_low, more_high] = spread(counts.select(colors, splat(simd, 0)));
        (low, high, count) = (low + more_low, high + more_high, counts.select(count + 1, count));
    }
    let [one, two, three, four] = [256, 128, 85, 64];
    let few = count.simd_eq(1).select(splat(simd, one), splat(simd, two));
    let share = count.simd_le(2).select(few, count.simd_eq(3).select(splat(simd, three), splat(simd, four)));
    let share: u16x32<S> = (share | (share << 16)).bitcast();
    (((low * share + 128) >> 8) | ((high * share + 128) & 0xFF00)).bitcast()
}

/// Divides numbers from 0 to 2^22 by a small one: the quotients, and the remainders.
#[inline(always)]
pub(crate) fn divide<S: Simd>(numbers: Lanes<S>, by: u32) -> (Lanes<S>, Lanes<S>) {
    let quotients = whole((floats(numbers) + 0.5) * (1.0 / by as f32));
    (quotients, numbers - quotients * by)
}

/// Signed numbers as floats.
#[inline(always)]
pub(crate) fn floats<S: Simd>(numbers: Lanes<S>) -> f32x16<S> {
    numbers.cast_signed().to_float()
}

/// Floats from 0 to 2^31 without their fractions.
#[inline(always)]
pub(crate) fn whole<S: Simd>(numbers: f32x16<S>) -> Lanes<S> {
    numbers.to_int::<i32x16<S>>().cast_unsigned()
}

/// From four lines that hold four values for each pixel in turn, each of those values for all the pixels.
#[inline(always)]
pub(crate) fn by_corner<S: Simd>(simd: S, lines: &[Line]) -> [Lanes<S>; 4] {
    let (even, odd) = lines[0].load(simd).deinterleave(lines[1].load(simd));
    let (more_even, more_odd) = lines[2].load(simd).deinterleave(lines[3].load(simd));
    let ((a, c), (b, d)) = (even.deinterleave(more_even), odd.deinterleave(more_odd));
    [a, b, c, d]
}

/// Undoes [`by_corner`].
#[inline(always)]
pub(crate) fn store_by_pixel<S: Simd>([a, b, c, d]: [Lanes<S>; 4], lines: &mut [Line]) {
    let ((even, more_even), (odd, more_odd)) = (a.interleave(c), b.interleave(d));
    let ((first, second), (third, fourth)) = (even.interleave(odd), more_even.interleave(more_odd));
    for (line, lanes) in lines[..4].iter_mut().zip([first, second, third, fourth]) {
        line.store(lanes);
    }
}

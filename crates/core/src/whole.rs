//! Whole numbers: rounding to them, and counting through a rectangle of them.

use std::ops::RangeInclusive;

/// Rounds down. Unlike `f64::floor`, this is not a library call on processors without SSE4.
#[inline(always)]
pub(crate) fn floor(number: f64) -> i64 {
    let whole = number as i64;
    whole.saturating_sub(i64::from((whole as f64) > number))
}

#[inline(always)]
pub(crate) fn ceil(number: f64) -> i64 {
    floor(-number).saturating_neg()
}

/// Rounds to the nearest whole number, and halves up.
#[inline(always)]
pub(crate) fn round(number: f64) -> i64 {
    floor(number + 0.5)
}

/// The voxel that a coordinate is in. One that is far outside any world is brought near enough to calculate with.
#[inline(always)]
pub(crate) fn voxel_of(along: f64) -> i64 {
    floor(along.clamp(-1e12, 1e12))
}

/// Each column and row from the first corner to the last, row by row.
pub(crate) fn each<T: Copy>([min, max]: [[T; 2]; 2]) -> impl Iterator<Item = [T; 2]>
where
    RangeInclusive<T>: Iterator<Item = T>,
{
    (min[1]..=max[1]).flat_map(move |row| (min[0]..=max[0]).map(move |col| [col, row]))
}

//! The engine's stated limits. Each is checked before anything large is allocated.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::{Result, ensure};

/// Columns or rows of a world.
pub const WORLD_CELLS: RangeInclusive<i64> = 1..=4096;
/// Storeys of a world.
pub const STOREYS: RangeInclusive<i64> = 1..=16;
/// Width and depth of a cell, in voxels.
pub const CELL: RangeInclusive<i64> = 8..=64;
/// Height of a storey, in voxels: one bit of a mask each.
pub const STOREY: RangeInclusive<i64> = 8..=32;
/// Each side of a stack, in voxels.
pub const STACK_SIDE: RangeInclusive<i64> = 1..=1024;
/// Each side of an image or a frame, in pixels.
pub const IMAGE_SIDE: RangeInclusive<i64> = 1..=16_384;
/// A camera's zoom.
pub const ZOOM: RangeInclusive<f64> = 0.25..=8.0;
/// A camera's squash.
pub const SQUASH: RangeInclusive<f64> = 0.25..=1.0;
/// An object's scale along one axis.
pub const SCALE: RangeInclusive<f64> = -16.0..=16.0;
/// What a tile or a cell multiplies a step's cost by.
pub const COST: RangeInclusive<f64> = 0.1..=1000.0;
/// Seconds that a frame of an animation lasts.
pub const FRAME_TIME: RangeInclusive<f64> = 0.001..=3600.0;
/// A light's or a sight's radius, in cells.
pub const REACH_CELLS: f64 = 64.0;
/// The sun's height above the horizon, in radians. Lower, its shadows would have no end.
pub const ELEVATION: RangeInclusive<f64> = 0.15..=std::f64::consts::FRAC_PI_2;
/// Colours that glow in one world.
pub const GLOW_COLORS: usize = 32;
/// Bytes in a file that is read whole.
pub const FILE_BYTES: u64 = 512 << 20;

/// Gives `value` back if it is in `range`, and otherwise an error that names the limit.
pub fn within<T: PartialOrd + Display>(what: &str, value: T, range: RangeInclusive<T>) -> Result<T> {
    ensure!(
        range.contains(&value),
        "{what} is {value}; it must be from {} to {}",
        range.start(),
        range.end()
    );
    Ok(value)
}

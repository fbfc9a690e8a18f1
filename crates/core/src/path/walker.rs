//! Who a world's paths are for: a box, and how it stands on voxels and steps over them.

use crate::{Result, World, limits};

/// The solid slices of four storeys, from the bottom of the one below the walker's.
pub(super) type Column = u128;

/// The box that must get along a path, in voxels, and what it may use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Walker {
    /// Its width and depth, up to a cell.
    pub width: i64,
    /// Up to a storey.
    pub height: i64,
    /// The most that it steps up or down.
    pub step: i64,
    /// Whether it passes doors.
    pub doors: bool,
    /// Whether it climbs ladders.
    pub ladders: bool,
}

impl Walker {
    /// A third of a cell wide and half a storey high.
    pub fn of(world: &World) -> Self {
        let (width, height) = (i64::from(world.cell() / 3), i64::from(world.storey() / 2));
        Self { width, height, step: 4, doors: true, ladders: true }
    }

    pub(super) fn check(&self, [cell, storey]: [u32; 2]) -> Result<()> {
        limits::within("width", self.width, 1..=cell.into())?;
        limits::within("height", self.height, 1..=storey.into())?;
        limits::within("step", self.step, 0..=storey.into()).map(drop)
    }

    /// Whether it has room with its feet at any height from `low` to `high`.
    #[inline]
    pub(super) fn fits(&self, column: Column, low: u32, high: u32) -> bool {
        (column >> low).trailing_zeros() >= high - low + self.height as u32
    }

    /// The height of its feet after a move of one voxel, from standing at `z` on one column onto another. A move
    /// that is possible can always be made backward too.
    #[inline]
    pub(super) fn advance(&self, from: Column, to: Column, z: u32) -> Option<u32> {
        let step = self.step.min(self.height) as u32;
        if self.fits(to, z, z) {
            let ground = (to & ((1 << z) - 1)).checked_ilog2()? + 1;
            (z - ground <= step).then_some(ground)
        } else {
            (z + 1..=z + step).find(|&up| self.fits(to, up, up)).filter(|&up| self.fits(from, z, up))
        }
    }
}

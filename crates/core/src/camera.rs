//! Cameras.

use crate::{Named, Result, limits};

/// How much the ground is foreshortened: 1 is not at all.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Squash(f64);

impl Squash {
    /// The ground at half its depth.
    pub const ISOMETRIC: Self = Self(0.5);
    /// The ground as on a map.
    pub const MILITARY: Self = Self(1.0);

    /// Any squash within the limits.
    pub fn new(squash: f64) -> Result<Self> {
        limits::within("the squash", squash, limits::SQUASH).map(Self)
    }

    /// As a number.
    pub fn get(self) -> f64 {
        self.0
    }
}

impl Named for Squash {
    const NAMES: &'static [(&'static str, Self)] =
        &[("isometric", Self::ISOMETRIC), ("military", Self::MILITARY)];
}

/// What a view of a world looks at.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Camera {
    /// The point at the centre of the view, in voxels.
    pub position: [f64; 3],
    /// Radians, clockwise seen from above. At 0 the camera faces north.
    pub yaw: f64,
    /// The foreshortening of the ground.
    pub squash: Squash,
    /// Pixels for each voxel.
    pub zoom: f64,
    /// Rounds the position to whole pixels, so that a pan slides the picture.
    pub snap: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self { position: [0.0; 3], yaw: 0.0, squash: Squash::ISOMETRIC, zoom: 1.0, snap: true }
    }
}

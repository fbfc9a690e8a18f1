//! Cameras.

use crate::{Named, Rect, Result, limits};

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
    /// What is left out so that the player can see inside.
    pub cutaway: Cutaway,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            position: [0.0; 3],
            yaw: 0.0,
            squash: Squash::ISOMETRIC,
            zoom: 1.0,
            snap: true,
            cutaway: Cutaway::default(),
        }
    }
}

/// What a view leaves out. It never changes light. By default, nothing.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Cutaway {
    /// The highest storey that is drawn.
    pub storey: Option<i64>,
    /// The only cells that are cut, such as one house. By default, all.
    pub area: Option<Rect>,
    /// What must stay in sight.
    pub focus: Option<Focus>,
}

/// A point that walls and higher storeys make way for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Focus {
    /// The point.
    pub target: [f64; 3],
    /// How far around it the view is kept clear, in voxels.
    pub radius: f64,
    /// The slices that are left of a wall. With `None`, what is in the way fades instead.
    pub lower_to: Option<u8>,
}

impl Cutaway {
    /// Whether a cell is one that may be cut.
    pub(crate) fn covers(&self, [col, row, _]: [i64; 3]) -> bool {
        self.area.is_none_or(|area| {
            (area.x.into()..area.right().into()).contains(&col)
                && (area.y.into()..area.bottom().into()).contains(&row)
        })
    }

    /// Whether a cell is above the highest storey that is drawn.
    pub(crate) fn hides(&self, at: [i64; 3]) -> bool {
        self.storey.is_some_and(|highest| at[2] > highest) && self.covers(at)
    }
}

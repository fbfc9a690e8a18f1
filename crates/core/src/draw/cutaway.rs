//! Decides what a view leaves out of each cell.

use glam::DVec2;

use super::View;
use crate::{CellAt, Focus, Grid, World};

/// What is drawn of one tile.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Cut {
    Whole,
    /// Only so many slices, from the bottom.
    Lowered(u8),
    Faded,
}

/// By [`Grid`], and last for voxels that were stamped.
pub(crate) type Cuts = [Cut; 6];

pub(crate) const WHOLE: Cuts = [Cut::Whole; 6];
pub(crate) const GONE: Cut = Cut::Lowered(0);

/// A [`Focus`], ready to be asked about many cells.
pub(crate) struct Clearing {
    focus: Focus,
    /// On the ground: the way toward the viewer, and across the view.
    toward: DVec2,
    across: DVec2,
    squash: f64,
    cell: f64,
    storey: f64,
}

impl Clearing {
    pub fn new(world: &World, view: &View) -> Option<Self> {
        let (focus, (sin, cos)) = (view.camera.cutaway.focus?, libm::sincos(view.camera.yaw));
        let (toward, across) = (DVec2::new(-sin, cos), DVec2::new(cos, sin));
        Some(Self {
            focus,
            toward,
            across,
            squash: view.camera.squash.get(),
            cell: world.cell().into(),
            storey: world.storey().into(),
        })
    }

    /// In the target's storey only walls make way. Above it, everything does.
    #[inline]
    pub fn cuts(&self, at: CellAt) -> Cuts {
        let Focus { target: [x, y, z], radius, lower_to } = self.focus;
        let (corner, base) = (
            DVec2::new(at[0] as f64, at[1] as f64) * self.cell - DVec2::new(x, y),
            at[2] as f64 * self.storey - z,
        );
        if base + self.storey <= 0.0 || corner.dot(self.across).abs() > radius + 2.0 * self.cell {
            return WHOLE;
        }
        let is_above = base > 0.0;
        let cut = lower_to.map_or(Cut::Faded, |slices| if is_above { GONE } else { Cut::Lowered(slices) });
        // Whether something at this spot of the cell comes within the radius of the target on the screen.
        let covers = |spot: [f64; 2]| {
            let (place, reach) = (corner + DVec2::from(spot) * self.cell, radius + self.cell / 2.0);
            let foot = place.dot(self.toward) * self.squash - base;
            place.dot(self.across).abs() < reach && -reach < foot && foot - self.storey < reach
        };
        // A wall is in front if the viewer and the target are on opposite sides of it.
        let parts = |axis: usize| corner[axis] * self.toward[axis] > 0.0;
        let is_nearer = |spot: f64| (corner + spot * self.cell).dot(self.toward) > 0.0;
        let within = is_above && is_nearer(0.5) && covers([0.5, 0.5]);
        let in_the_way = |grid: Grid| match grid {
            Grid::Floor | Grid::Prop => within,
            Grid::WeWall => (parts(1) || is_above && is_nearer(0.25)) && covers([0.5, 0.0]),
            Grid::NsWall => (parts(0) || is_above && is_nearer(0.25)) && covers([0.0, 0.5]),
            Grid::Corner => is_nearer(0.0) && covers([0.0, 0.0]),
        };
        std::array::from_fn(|index| {
            if Grid::ALL.get(index).map_or(within, |&grid| in_the_way(grid)) { cut } else { Cut::Whole }
        })
    }
}

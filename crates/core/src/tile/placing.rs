//! The five grids, and where a tile's voxels sit in a cell.

use std::sync::Arc;

use super::Tile;
use crate::{Named, Stack};

/// One of a cell's five places for a tile. Where two share a voxel, the later one shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Grid {
    /// Ground, stairs and solid blocks, centred.
    Floor,
    /// Furniture and plants, centred on top of the floor.
    Prop,
    /// On the north edge, running west to east.
    WeWall,
    /// On the west edge, running north to south.
    NsWall,
    /// In the north-west corner.
    Corner,
}

impl Named for Grid {
    const NAMES: &'static [(&'static str, Self)] = &[
        ("floor", Self::Floor),
        ("prop", Self::Prop),
        ("we_wall", Self::WeWall),
        ("ns_wall", Self::NsWall),
        ("corner", Self::Corner),
    ];
}

impl Grid {
    /// Every grid, in the order in which they cover each other.
    pub const ALL: [Self; 5] = [Self::Floor, Self::Prop, Self::WeWall, Self::NsWall, Self::Corner];

    /// Whether its tiles stand against the cell's west edge, and against its north edge.
    pub(crate) fn edges(self) -> [bool; 2] {
        [matches!(self, Self::NsWall | Self::Corner), matches!(self, Self::WeWall | Self::Corner)]
    }
}

/// A west-east mirroring and then quarter turns, clockwise seen from above.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Orientation {
    turns: u8,
    mirrored: bool,
}

impl Orientation {
    /// Any number of turns, of either sign.
    pub fn new(turns: i64, mirrored: bool) -> Self {
        Self { turns: turns.rem_euclid(4) as u8, mirrored }
    }

    /// From 0 to 3.
    pub fn turns(self) -> u8 {
        self.turns
    }

    /// Whether west and east change places before the turns.
    pub fn mirrored(self) -> bool {
        self.mirrored
    }

    /// The size of a box once it is turned.
    pub(crate) fn turned(self, [w, d, h]: [u32; 3]) -> [u32; 3] {
        if self.turns % 2 == 1 { [d, w, h] } else { [w, d, h] }
    }

    /// The orientation that undoes this one.
    pub(crate) fn inverse(self) -> Self {
        if self.mirrored { self } else { Self::new(-i64::from(self.turns), false) }
    }

    /// Where a voxel of a box of `size` ends up, from the corner of the turned box.
    pub(crate) fn apply(self, [x, y, z]: [i64; 3], size: [u32; 3]) -> [i64; 3] {
        let (last_x, last_y) = (i64::from(size[0]) - 1, i64::from(size[1]) - 1);
        let x = if self.mirrored { last_x - x } else { x };
        match self.turns {
            0 => [x, y, z],
            1 => [last_y - y, x, z],
            2 => [last_x - x, last_y - y, z],
            _ => [y, last_x - x, z],
        }
    }
}

/// A tile as it is set in a grid.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Placed {
    pub tile: Arc<Tile>,
    pub orientation: Orientation,
}

/// What tells placed tiles apart: the tile's address, and the orientation.
pub(crate) type PlacedKey = (usize, Orientation);

/// A placed tile at its exact spot in a cell.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Site<'a> {
    pub grid: Grid,
    pub placed: &'a Placed,
    /// Where the corner of its turned stack is, from the cell's.
    pub corner: [i64; 3],
}

/// The first voxel and the length, along an axis, of a box once the box `within` which it lies is turned.
fn turned_span(
    orientation: Orientation,
    (corner, size): ([i64; 3], [i64; 3]),
    within: [u32; 3],
    axis: usize,
) -> (i64, i64) {
    let last = std::array::from_fn(|axis| corner[axis] + size[axis] - 1);
    let ends = [corner, last].map(|at| orientation.apply(at, within)[axis]);
    (ends[0].min(ends[1]), ends[0].abs_diff(ends[1]) as i64 + 1)
}

impl Placed {
    pub(crate) fn key(&self) -> PlacedKey {
        (Arc::as_ptr(&self.tile) as usize, self.orientation)
    }

    /// Where it sits in a cell of the given width and height, whose floor tile is `floor`.
    pub(crate) fn site(&self, grid: Grid, floor: Option<&Self>, [cell, storey]: [u32; 2]) -> Site<'_> {
        let (tile, size) = (&self.tile, self.tile.stack().size());
        let footprint = if tile.pinned { [cell, cell, size[2]] } else { size };
        let span = |size: [u32; 3], axis| {
            turned_span(self.orientation, ([0; 3], size.map(i64::from)), footprint, axis)
        };
        let offset = |axis: usize| {
            if grid.edges()[axis] {
                // However it is turned, a wall keeps the distance from its edge that it has unturned.
                let (solid, len) = turned_span(self.orientation, tile.bounds, size, axis);
                tile.bounds.0[axis].min(i64::from(cell) - len) - solid
            } else {
                (i64::from(cell) - span(footprint, axis).1) / 2 + span(size, axis).0
            }
        };
        // A prop stands on the floor, as far as it can without leaving the storey.
        let lift =
            floor.filter(|_| grid == Grid::Prop).map_or(0, |floor| floor.tile.surface).min(storey - size[2]);
        Site { grid, placed: self, corner: [offset(0), offset(1), lift.into()] }
    }
}

impl Site<'_> {
    pub fn tile(&self) -> &Tile {
        &self.placed.tile
    }

    /// The column of one of the tile's frames that lies at a column of the cell, if any does.
    #[inline]
    pub fn column(&self, frame: &Stack, x: u32, y: u32) -> Option<usize> {
        let (orientation, at) =
            (self.placed.orientation, [i64::from(x) - self.corner[0], i64::from(y) - self.corner[1], 0]);
        let turned = orientation.turned(frame.size());
        let [x, y, _] = orientation.inverse().apply(at, turned);
        (0..2)
            .all(|axis| (0..turned[axis].into()).contains(&at[axis]))
            .then(|| frame.column(x as u32, y as u32))
    }

    /// The first voxel and the length of its solid voxels along x or y, in the cell.
    pub fn solid_span(&self, axis: usize) -> (i64, i64) {
        let (first, len) =
            turned_span(self.placed.orientation, self.tile().bounds, self.tile().stack().size(), axis);
        (first + self.corner[axis], len)
    }
}

//! Keeps the sun from drawing a line where two blocks meet.
//!
//! Faces are worked out for each kind of cell, without its neighbours. A voxel in the corner column of a block might
//! then be open on either side, and would be shaded as a corner even in the middle of a wall. The neighbours say which.

use super::View;
use super::columns::{HEADER, Kind};
use crate::World;
use crate::stack::{Plane, face};

/// A column with fewer voxels than this, such as a floor's, is too low for its line to show.
const TALL: u32 = 4;

/// The corner of each cell that is nearest the viewer.
pub(super) struct Joins {
    /// A cell's columns, and which of them is the corner.
    count: usize,
    corner: usize,
    /// Along x and y: the face on the viewer's side, the way to the cell there, and its column beside the corner.
    sides: [(u32, isize, usize); 2],
}

impl Joins {
    /// Nothing for a view that does not shade faces.
    pub fn new(world: &World, view: &View, cell: u32) -> Option<Self> {
        view.shades_faces(world).then_some(())?;
        let ((sin, cos), cell) = (libm::sincos(view.camera.yaw), cell as usize);
        let (x, along_x) = if sin < 0.0 { (cell - 1, (face::EAST, 1)) } else { (0, (face::WEST, -1)) };
        let (y, along_y) = if cos > 0.0 { (cell - 1, (face::SOUTH, 1)) } else { (0, (face::NORTH, -1)) };
        Some(Self {
            count: cell * cell,
            corner: y * cell + x,
            sides: [
                (along_x.0, along_x.1, y * cell + cell - 1 - x),
                (along_y.0, along_y.1, (cell - 1 - y) * cell + x),
            ],
        })
    }

    /// Whether a kind of cell has a tall corner column that is taken to be open on both sides.
    #[inline]
    pub fn is_doubtful(&self, table: &[u32], kind: Kind) -> bool {
        let column = kind[Plane::Opaque as usize] as usize + HEADER + self.corner;
        let (mask, both) = (table[column], (self.sides[0].0 | self.sides[1].0) << 24);
        mask.count_ones() >= TALL && {
            let below_top = (mask ^ (1 << mask.ilog2())).ilog2();
            table[(table[column + self.count] + below_top) as usize] & both == both
        }
    }

    /// The side of a cell's corner that its neighbour covers more of, if one is.
    pub fn closed_side(&self, table: &[u32], blocks: &[u32], index: usize, row: usize) -> Option<u32> {
        let mask = |index: usize, column: usize| table[blocks[index] as usize + HEADER + column];
        let [x, y] = [(self.sides[0], 1), (self.sides[1], row as isize)].map(|((_, way, column), stride)| {
            (mask(index, self.corner) & mask(index.wrapping_add_signed(way * stride), column)).count_ones()
        });
        (x != y).then(|| self.sides[usize::from(y > x)].0)
    }
}

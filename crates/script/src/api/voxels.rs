//! Reading and changing a world voxel by voxel.

use slice_core::Orientation;

use super::prelude::*;
use super::stack::StackHandle;
use super::world::WorldHandle;

api!(
    /// Voxels. Light, paths and collision follow these changes, and `world:get` still gives the cell's tiles. What falls
    /// outside the world is left out, and one call changes at most 16,384 cells.
    pub const WORLD_VOXELS: Module = Owner::methods::<WorldHandle>();

    /// The colour of a voxel of the map, or nil where it is empty.
    fn voxel(engine: &Engine, world: WorldHandle, x: Coord, y: Coord, z: Coord) -> Result<Option<Color>> {
        Ok(world.now(engine).voxel([x.0, y.0, z.0]).map(|(color, _)| color))
    }

    /// Copies the solid voxels of a stack of any size into the map, with its corner at a voxel: mirrored west to east if
    /// asked, and then turned by quarter turns clockwise.
    fn stamp(
        _: &Engine,
        world: WorldHandle,
        stack: StackHandle,
        x: Coord,
        y: Coord,
        z: Coord,
        turns: Option<i64>,
        mirror: Option<bool>,
    ) -> Result<()> {
        let orientation = Orientation::new(turns.unwrap_or(0), mirror.unwrap_or(false));
        world.0.borrow_mut().stamp(&stack.0.borrow(), [x.0, y.0, z.0], orientation)
    }

    /// Fills a box of voxels from its corner, or with nil empties it.
    fn fill(
        _: &Engine,
        world: WorldHandle,
        x: Coord,
        y: Coord,
        z: Coord,
        width: Coord,
        depth: Coord,
        height: Coord,
        color: Option<Color>,
    ) -> Result<()> {
        world.0.borrow_mut().fill(
            [x.0, y.0, z.0],
            [width.0, depth.0, height.0],
            color.unwrap_or(Color::CLEAR),
        )
    }

    /// Carves a round hole. A tile that is set there later is whole.
    fn carve(_: &Engine, world: WorldHandle, x: f64, y: f64, z: f64, radius: f64) -> Result<()> {
        world.0.borrow_mut().carve([x, y, z], radius)
    }

    /// Undoes the stamps, fills and holes in one cell.
    fn restore(_: &Engine, world: WorldHandle, col: Coord, row: Coord, storey: Coord) -> Result<()> {
        world.0.borrow_mut().restore([col.0, row.0, storey.0])
    }
);

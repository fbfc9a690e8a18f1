//! `se.world`, and the methods of worlds.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use std::sync::Arc;

use mlua::Value;
use slice_core::{Grid, Orientation, Placed, Tile, World};

use super::camera::Camera;
use super::object::{ObjectHandle, Shown};
use super::prelude::*;
use super::tile::TileHandle;

/// [`super::kept`] describes its attached table.
#[derive(Clone)]
pub struct WorldHandle(pub Rc<RefCell<World>>);

impl Handle for WorldHandle {
    const CLASS: &'static str = "World";
}

impl WorldHandle {
    /// The world, which knows the game time for its animations and particles.
    pub fn now(&self, engine: &Engine) -> RefMut<'_, World> {
        let world = self.0.borrow_mut();
        world.set_time(engine.clock.get().1);
        world
    }
}

options!(
    /// The size of a world's cells.
    pub struct WorldOptions {
        /// A cell's width and depth, from 8 to 64 voxels. 24 by default.
        pub cell: Option<i64>,
        /// A storey's height, from 8 to 32 voxels. 32 by default.
        pub storey: Option<i64>,
    }
);

api!(
    /// Makes worlds.
    pub const WORLDS: Module = Owner::Table("se.world");

    /// An empty world of up to 4096 x 4096 cells and 16 storeys. Only what is filled takes memory.
    fn new(
        call: &Call,
        cols: i64,
        rows: i64,
        storeys: i64,
        options: Option<WorldOptions>,
    ) -> Result<Typed<WorldHandle>> {
        let (cell, storey) = options.map_or((None, None), |options| (options.cell, options.storey));
        let (cell, storey) = (cell.unwrap_or(World::DEFAULT_CELL), storey.unwrap_or(World::DEFAULT_STOREY));
        call.hold_world(World::new(&call.budget, [cols, rows, storeys], cell, storey)?).map(Held::typed)
    }
);

api!(
    /// Cells by storeys, counted from 0, with a tile in each of five grids, and objects among them.
    pub const WORLD: Module = Owner::methods::<WorldHandle>();

    /// Its size in cells.
    #[returns(cols, rows, storeys)]
    fn size(_: &Engine, world: WorldHandle) -> Result<[u32; 3]> {
        Ok(world.0.borrow().size())
    }

    /// The width of a cell and the height of a storey, in voxels.
    #[returns(cell, storey)]
    fn cell_size(_: &Engine, world: WorldHandle) -> Result<(u32, u32)> {
        let world = world.0.borrow();
        Ok((world.cell(), world.storey()))
    }

    /// The corner and size, in voxels, of a box around its filled cells and its objects, or nil if it is empty.
    #[returns(x, y, z, width, depth, height)]
    fn bounds(_: &Engine, world: WorldHandle) -> Result<Option<([f64; 3], [f64; 3])>> {
        Ok(world.0.borrow().bounds())
    }

    /// Puts a tile in one grid of a cell, or with nil clears it. The tile is mirrored west to east if asked, and then
    /// turned by quarter turns clockwise. Walls and corners go one past the last column and row.
    fn set(
        _: &Call,
        world: Held<WorldHandle>,
        grid: Grid,
        col: Coord,
        row: Coord,
        storey: Coord,
        tile: Option<Held<TileHandle>>,
        turns: Option<i64>,
        mirror: Option<bool>,
    ) -> Result<()> {
        let is_used = |tile: &Arc<Tile>| world.thing.0.borrow().uses(tile);
        if let Some(tile) = tile.as_ref().filter(|tile| !is_used(&tile.thing.0)) {
            world.kept()?.set_tile(&tile.thing.0, &tile.userdata)?;
        }
        let orientation = Orientation::new(turns.unwrap_or(0), mirror.unwrap_or(false));
        let placed = tile.map(|tile| Placed { tile: tile.thing.0, orientation });
        let result = world.thing.0.borrow_mut().set(grid, [col.0, row.0, storey.0], placed.clone());
        let dropped = result.as_ref().unwrap_or(&placed);
        if let Some(dropped) = dropped.as_ref().filter(|dropped| !is_used(&dropped.tile)) {
            world.kept()?.set_tile(&dropped.tile, Value::Nil)?;
        }
        result.map(drop)
    }

    /// The tile in one grid of a cell and how it is turned, or nil where there is none, as outside the world.
    #[returns(tile, turns, mirror)]
    fn get(
        _: &Call,
        world: Held<WorldHandle>,
        grid: Grid,
        col: Coord,
        row: Coord,
        storey: Coord,
    ) -> Result<Option<(Typed<TileHandle>, u8, bool)>> {
        let Some(placed) = world.thing.0.borrow().get(grid, [col.0, row.0, storey.0]).cloned() else {
            return Ok(None);
        };
        let tile = Typed::new(world.kept()?.tile(&placed.tile)?);
        Ok(Some((tile, placed.orientation.turns(), placed.orientation.mirrored())))
    }

    /// Draws the world as it is now, in `se.draw`. The camera's point goes at the centre of the viewport, which is the
    /// whole picture by default. Where no voxel shows, what was drawn before stays.
    fn draw(
        engine: &Engine,
        world: WorldHandle,
        camera: Camera,
        x: Option<Coord>,
        y: Option<Coord>,
        w: Option<Coord>,
        h: Option<Coord>,
    ) -> Result<()> {
        let (camera, viewport) = camera.through(engine, [x, y, w, h])?;
        engine.canvas()?.world(&world.now(engine), &camera, viewport)
    }

    /// Adds an object with the centre of its base at a point. It shows a stack, or an image as an upright sprite that
    /// always faces the camera. It stays until it is removed.
    fn add_object(
        call: &Call,
        world: Held<WorldHandle>,
        stack: Shown,
        x: f64,
        y: f64,
        z: Option<f64>,
    ) -> Result<Typed<ObjectHandle>> {
        call.add(&world, |world| world.add_object(stack.0, [x, y, z.unwrap_or(0.0)]), World::remove_object)
    }

    /// Its objects, in the order in which they were added.
    fn objects(call: &Call, world: Held<WorldHandle>) -> Result<Typed<List<ObjectHandle>>> {
        let ids = world.thing.0.borrow().objects_in_order();
        world.kept()?.handles(call, ids)
    }

    /// Gives its memory back now, without waiting for the collector. Using it or its objects afterwards is an error.
    fn free(call: &Call, world: Held<WorldHandle>) -> Result<()> {
        world.kept()?.clear()?;
        call.free(world)
    }
);

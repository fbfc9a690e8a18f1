//! `se.world`, and the methods of worlds.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{LightUserData, Value};
use slice_core::{Grid, Orientation, Placed, Tile, World};

use super::camera::Camera;
use super::object::{self, ObjectHandle};
use super::prelude::*;
use super::stack::StackHandle;
use super::tile::TileHandle;

/// Its attached table keeps the one handle of each tile and object in it, and the world's own under `true`.
/// Its objects have the same table attached.
#[derive(Clone)]
pub struct WorldHandle(pub Rc<RefCell<World>>);

impl Handle for WorldHandle {
    const CLASS: &'static str = "World";
}

fn tile_key(tile: &Arc<Tile>) -> LightUserData {
    LightUserData(Arc::as_ptr(tile).cast_mut().cast())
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
        let world = World::new(&call.budget, [cols, rows, storeys], cell, storey)?;
        let (world, kept) =
            (call.hold(WorldHandle(Rc::new(RefCell::new(world))))?, call.lua.create_table().or_fail()?);
        kept.raw_set(true, &world.userdata).or_fail()?;
        Ok(world.attach(&kept)?.typed())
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
            world.attached()?.raw_set(tile_key(&tile.thing.0), &tile.userdata).or_fail()?;
        }
        let orientation = Orientation::new(turns.unwrap_or(0), mirror.unwrap_or(false));
        let placed = tile.map(|tile| Placed { tile: tile.thing.0, orientation });
        let result = world.thing.0.borrow_mut().set(grid, [col.0, row.0, storey.0], placed.clone());
        let dropped = result.as_ref().unwrap_or(&placed);
        if let Some(dropped) = dropped.as_ref().filter(|dropped| !is_used(&dropped.tile)) {
            world.attached()?.raw_set(tile_key(&dropped.tile), Value::Nil).or_fail()?;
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
        let tile = Typed::new(world.attached()?.raw_get(tile_key(&placed.tile)).or_fail()?);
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
        let (camera, viewport) = camera.through(engine, [x, y, w, h]);
        engine.canvas()?.world(&world.0.borrow(), &camera, viewport)
    }

    /// Adds an object that shows `stack`, with the centre of its base at a point. It stays until it is removed.
    fn add_object(
        call: &Call,
        world: Held<WorldHandle>,
        stack: StackHandle,
        x: f64,
        y: f64,
        z: Option<f64>,
    ) -> Result<Typed<ObjectHandle>> {
        let id = world.thing.0.borrow_mut().add_object(stack.0, [x, y, z.unwrap_or(0.0)])?;
        object::adopt(call, &world, id).inspect_err(|_| _ = world.thing.0.borrow_mut().remove_object(id))
    }

    /// Its objects, in the order in which they were added.
    fn objects(call: &Call, world: Held<WorldHandle>) -> Result<Typed<List<ObjectHandle>>> {
        let ids = world.thing.0.borrow().objects_in_order();
        object::list(call, &world.attached()?, ids)
    }

    /// Gives its memory back now, without waiting for the collector. Using it or its objects afterwards is an error.
    fn free(call: &Call, world: Held<WorldHandle>) -> Result<()> {
        world.attached()?.clear().or_fail()?;
        call.free(world)
    }
);

//! Moving objects, and asking a world what is where.

use mlua::Value;
use slice_core::{Body, Face, Grid, Named, Target};

use super::camera::Camera;
use super::object::ObjectHandle;
use super::prelude::*;
use super::tile::TileHandle;
use super::world::WorldHandle;
use crate::bind::Plain;
use crate::bind::args::{named_arg, pixels, plain_arg};

/// A bit for each collision layer. Bit operators give the same 32 bits as a negative number.
#[derive(Clone, Copy)]
pub struct Layers(u32);

plain_arg!(Layers, "integer", "the sum of some layers, which are 1, 2, 4, 8 and so on", {
    Plain::Number(bits) if bits.fract() == 0.0 && (f64::from(i32::MIN)..=f64::from(u32::MAX)).contains(&bits) => Ok(Layers(bits as i64 as u32)),
});
named_arg!(Face);

options!(
    /// The upright box that an object collides with, around the centre of its base. It does not turn with the object.
    pub struct BodyOptions {
        /// Its size from west to east. By default, that of what the object shows.
        pub width: Option<f64>,
        /// Its size from north to south. By default `width`, or else that of what the object shows.
        pub depth: Option<f64>,
        /// By default, that of what the object shows.
        pub height: Option<f64>,
        /// The highest ledge that it walks up and down. 4 by default.
        pub step: Option<f64>,
        /// The layers that it is in, as a sum of 1, 2, 4, 8 and so on. 1 by default. In none, it stops nothing.
        pub layers: Option<Layers>,
        /// The layers whose objects stop it. By default, all.
        pub stopped_by: Option<Layers>,
        /// Whether the map stops it. True by default.
        pub hits_tiles: Option<bool>,
    }
);

options!(
    /// What a ray or a pointer met. It is only ever returned.
    #[allow(dead_code)]
    pub struct Hit {
        /// For a ray, the point on the surface. For a pointer, the centre of the voxel that it is over.
        pub x: f64,
        /// The same.
        pub y: f64,
        /// The same.
        pub z: f64,
        /// The cell that the voxel is in.
        pub col: i64,
        /// The same.
        pub row: i64,
        /// The same.
        pub storey: i64,
        /// The side that was met. For an object under a pointer, that is a side of its stack.
        pub face: Face,
        /// How far the ray went. 0 for a pointer.
        pub distance: f64,
        /// The object that was met, unless it was the map.
        pub object: Option<ObjectHandle>,
        /// The grid of the tile that was met. A stamped voxel has none.
        pub grid: Option<Grid>,
        /// That tile.
        pub tile: Option<TileHandle>,
    }
);

fn hit_table(call: &Call, world: &Held<WorldHandle>, hit: slice_core::Hit) -> Result<Typed<Hit>> {
    let ([x, y, z], [col, row, storey]) = (hit.point, hit.cell.map(|along| along as f64));
    let numbers = [
        ("x", x),
        ("y", y),
        ("z", z),
        ("col", col),
        ("row", row),
        ("storey", storey),
        ("distance", hit.distance),
    ];
    let (table, kept) = (call.lua.create_table_from(numbers).or_fail()?, world.kept()?);
    table.raw_set("face", hit.face.name()).or_fail()?;
    match hit.target {
        Target::Object(id) => table.raw_set("object", kept.handle(id)?.0).or_fail()?,
        Target::Map(None) => {}
        Target::Map(Some(grid)) => {
            let tile = world.thing.0.borrow().get(grid, hit.cell).map(|placed| placed.tile.clone());
            table.raw_set("tile", tile.map_or(Ok(Value::Nil), |tile| kept.tile(&tile))?).or_fail()?;
            table.raw_set("grid", grid.name()).or_fail()?;
        }
    }
    Typed::table(Ok(table))
}

api!(
    /// Queries. Where `layers` is given, only objects in one of those collision layers count.
    pub const WORLD_QUERIES: Module = Owner::methods::<WorldHandle>();

    /// The height of the ground under a point: the top of the highest solid voxel of the map that starts at or below
    /// `z`, which by default is above everything. Nil where there is none.
    fn ground_height(_: &Engine, world: WorldHandle, x: f64, y: f64, z: Option<f64>) -> Result<Option<f64>> {
        Ok(world.0.borrow().ground_height([x, y, z.unwrap_or(f64::MAX)]))
    }

    /// The objects whose bodies come within `radius` of a point, in the order in which they were added.
    fn objects_in_radius(
        call: &Call,
        world: Held<WorldHandle>,
        x: f64,
        y: f64,
        z: f64,
        radius: f64,
        layers: Option<Layers>,
    ) -> Result<Typed<List<ObjectHandle>>> {
        let ids = world.thing.0.borrow().objects_in_radius([x, y, z], radius, layers.map(|layers| layers.0));
        world.kept()?.handles(call, ids)
    }

    /// The objects whose bodies overlap a box, given by its corner and size, in the order in which they were added.
    fn objects_in_box(
        call: &Call,
        world: Held<WorldHandle>,
        x: f64,
        y: f64,
        z: f64,
        width: f64,
        depth: f64,
        height: f64,
        layers: Option<Layers>,
    ) -> Result<Typed<List<ObjectHandle>>> {
        let ids = world.thing.0.borrow().objects_in_box(
            [x, y, z],
            [width, depth, height],
            layers.map(|layers| layers.0),
        );
        world.kept()?.handles(call, ids)
    }

    /// The first thing that would stop a mover along a ray from a point in the direction `dx`, `dy`, `dz`, within
    /// `length` voxels if that is given. A body that the ray starts in is passed over. With `layers` 0, only the map
    /// counts.
    fn raycast(
        call: &Call,
        world: Held<WorldHandle>,
        x: f64,
        y: f64,
        z: f64,
        dx: f64,
        dy: f64,
        dz: f64,
        length: Option<f64>,
        layers: Option<Layers>,
    ) -> Result<Option<Typed<Hit>>> {
        let layers = layers.map_or(u32::MAX, |layers| layers.0);
        let hit = world.thing.0.borrow().raycast(
            [x, y, z],
            [dx, dy, dz],
            length.unwrap_or(f64::INFINITY),
            layers,
        )?;
        hit.map(|hit| hit_table(call, &world, hit)).transpose()
    }

    /// What is drawn at a pixel of the picture when the world is drawn with this camera and viewport. Particles, and
    /// walls that the cutaway fades, are passed over.
    fn pick(
        call: &Call,
        world: Held<WorldHandle>,
        camera: Camera,
        screen_x: Coord,
        screen_y: Coord,
        left: Option<Coord>,
        top: Option<Coord>,
        width: Option<Coord>,
        height: Option<Coord>,
    ) -> Result<Option<Typed<Hit>>> {
        let (camera, viewport) = camera.through(call, [left, top, width, height])?;
        let hit = call.list.borrow_mut().pick(
            &world.thing.now(call),
            &camera,
            viewport,
            [screen_x.0, screen_y.0].map(pixels),
        )?;
        hit.map(|hit| hit_table(call, &world, hit)).transpose()
    }
);

api!(
    /// Movement. Every object has a body, which `move`, rays and queries go by. `set_position` ignores bodies.
    pub const OBJECT_MOVEMENT: Module = Owner::methods::<ObjectHandle>();

    /// Moves it as far as it can go, sliding along the map and other objects. On the ground it walks up and down
    /// steps and stairs. It falls as far as a negative `dz` says. `blocked` is whether something stopped it from going
    /// sideways or up.
    #[returns(x, y, z, grounded, blocked)]
    fn r#move(
        _: &Engine,
        object: ObjectHandle,
        dx: f64,
        dy: f64,
        dz: Option<f64>,
    ) -> Result<([f64; 3], bool, bool)> {
        let moved = object.in_world(|world, id| world.move_object(id, [dx, dy, dz.unwrap_or(0.0)]))?;
        Ok((moved.position, moved.grounded, moved.blocked))
    }

    /// The object that stopped its last move, if one did: one that it ran into, or landed on.
    fn bumped(_: &Call, object: Held<ObjectHandle>) -> Result<Option<Typed<ObjectHandle>>> {
        let other = object.thing.in_world(|world, id| {
            Ok(world.object(id)?.bumped().filter(|&other| world.object(other).is_ok()))
        })?;
        other.map(|other| object.kept()?.handle(other)).transpose()
    }

    /// Changes the parts of its body that are given.
    fn set_body(_: &Engine, object: ObjectHandle, body: BodyOptions) -> Result<()> {
        object.with(|object| {
            let old = *object.body();
            object.set_body(Body {
                size: [
                    body.width.or(old.size[0]),
                    body.depth.or(body.width).or(old.size[1]),
                    body.height.or(old.size[2]),
                ],
                step: body.step.unwrap_or(old.step),
                layers: body.layers.map_or(old.layers, |layers| layers.0),
                stopped_by: body.stopped_by.map_or(old.stopped_by, |layers| layers.0),
                hits_tiles: body.hits_tiles.unwrap_or(old.hits_tiles),
            })
        })?
    }
);

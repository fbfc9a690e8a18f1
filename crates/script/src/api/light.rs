//! A world's light and fog, and the methods of lights.

use mlua::Table;
use slice_core::{Cone, Fog, FogState, Light, LightId, Named, Sun, World};

use super::kept::{Id, Member};
use super::path_cells::{self, Cell};
use super::prelude::*;
use super::world::WorldHandle;

pub type LightHandle = Member<LightId>;

crate::bind::args::named_arg!(FogState);

impl LightHandle {
    fn get(&self) -> Result<Light> {
        self.in_world(|world, id| world.light(id))
    }

    fn change(&self, change: impl FnOnce(Light) -> Light) -> Result<()> {
        self.in_world(|world, id| world.set_light(id, change(world.light(id)?)))
    }
}

fn cone(angle: Option<f64>, width: Option<f64>) -> Option<Cone> {
    width.map(|width| Cone { angle: angle.unwrap_or(0.0), width })
}

options!(
    /// A lamp.
    pub struct LightOptions {
        /// Where it is, in voxels.
        pub x: f64,
        /// Where it is, in voxels.
        pub y: f64,
        /// Its height. One that is inside a floor sits on top of it. 0 by default.
        pub z: Option<f64>,
        /// It fades linearly to nothing at this distance, in voxels. At most 64 cells.
        pub radius: f64,
        /// White by default.
        pub color: Option<Color>,
        /// Narrows it to a wedge this many radians wide, seen from above.
        pub cone: Option<f64>,
        /// Where the wedge points. 0, east, by default.
        pub angle: Option<f64>,
        /// True for one that seldom changes. It then costs nothing while other lights move near it.
        pub baked: Option<bool>,
    }
);

options!(
    /// The sun, or the moon.
    pub struct SunOptions {
        /// White by default. Black gives shaded sides alone.
        pub color: Option<Color>,
        /// Where it is in the sky, in radians clockwise from east. 2.7, west-south-west, by default.
        pub direction: Option<f64>,
        /// Radians above the horizon, from 0.15 to pi / 2. 0.9 by default.
        pub elevation: Option<f64>,
        /// Whether tiles and objects cast shadows. True by default.
        pub shadows: Option<bool>,
        /// How much darker than a top, from 0 to 1, a side that faces away from it is. 0.3 by default.
        pub shading: Option<f64>,
    }
);

options!(
    /// How cells that are out of sight are drawn.
    pub struct FogOptions {
        /// Multiplies the colours of cells that have never been seen. Black by default.
        pub unseen: Option<Color>,
        /// Multiplies the colours of cells that have been seen before. A dim blue by default.
        pub remembered: Option<Color>,
        /// Whether objects and particles in such cells are left out. True by default.
        pub hide_objects: Option<bool>,
    }
);

api!(
    /// Light. A voxel's light is the greatest of the ambient colour, the lamps and the sun in each channel, and
    /// multiplies its colour.
    pub const WORLD_LIGHT: Module = Owner::methods::<WorldHandle>();

    /// The light that is everywhere.
    fn ambient(_: &Engine, world: WorldHandle) -> Result<Color> {
        Ok(world.0.borrow().ambient())
    }

    /// Changes the light that is everywhere. It starts white, which outshines every lamp and shadow.
    fn set_ambient(_: &Engine, world: WorldHandle, color: Color) -> Result<()> {
        world.0.borrow_mut().set_ambient(color);
        Ok(())
    }

    /// Adds a lamp. It stays until it is removed.
    fn add_light(call: &Call, world: Held<WorldHandle>, light: LightOptions) -> Result<Typed<LightHandle>> {
        let light = Light {
            position: [light.x, light.y, light.z.unwrap_or(0.0)],
            radius: light.radius,
            color: light.color.unwrap_or(Color::WHITE),
            cone: cone(light.angle, light.cone),
            baked: light.baked.unwrap_or(false),
        };
        call.add(&world, |world| world.add_light(light), World::remove_light)
    }

    /// Its lamps, in the order in which they were added.
    fn lights(call: &Call, world: Held<WorldHandle>) -> Result<Typed<List<LightHandle>>> {
        let ids = world.thing.0.borrow().lights();
        world.kept()?.handles(call, ids)
    }

    /// The light in the air at a point, which is what a floor under it is drawn in. Here only the map casts the sun's
    /// shadows.
    fn light_at(_: &Engine, world: WorldHandle, x: f64, y: f64, z: f64) -> Result<Color> {
        world.0.borrow().light_at([x, y, z])
    }

    /// Works out all lamplight now, as a loading screen might. Otherwise each part is worked out when first seen.
    fn bake(engine: &Engine, world: WorldHandle) -> Result<()> {
        world.0.borrow().bake(&engine.workers)
    }

    /// Makes lamplight blend from cell to cell. It starts even across each cell.
    fn set_smooth_light(_: &Engine, world: WorldHandle, smooth: bool) -> Result<()> {
        world.0.borrow_mut().set_smooth_light(smooth);
        Ok(())
    }

    /// Puts a sun in the sky, or with nil takes it away. Its shadows show as far as it outshines the ambient light.
    fn set_sun(_: &Engine, world: WorldHandle, sun: Option<SunOptions>) -> Result<()> {
        let usual = Sun::default();
        world.0.borrow_mut().set_sun(sun.map(|sun| Sun {
            color: sun.color.unwrap_or(usual.color),
            direction: sun.direction.unwrap_or(usual.direction),
            elevation: sun.elevation.unwrap_or(usual.elevation),
            shadows: sun.shadows.unwrap_or(usual.shadows),
            shading: sun.shading.unwrap_or(usual.shading),
        }))
    }

    /// Makes the voxels of these colours, up to 32, glow: they are drawn as they are, whatever the light. They light
    /// nothing else.
    fn set_glow(_: &Engine, world: WorldHandle, colors: Option<List<Color>>) -> Result<()> {
        world.0.borrow_mut().set_glow(colors.map_or_else(Vec::new, |List(colors)| colors))
    }
);

api!(
    /// Sight. What stops light stops sight too.
    pub const WORLD_SIGHT: Module = Owner::methods::<WorldHandle>();

    /// Whether no opaque voxel of the map lies between two points. Objects do not count.
    fn line_of_sight(
        _: &Engine,
        world: WorldHandle,
        x: f64,
        y: f64,
        z: f64,
        to_x: f64,
        to_y: f64,
        to_z: f64,
    ) -> Result<bool> {
        Ok(world.0.borrow().line_of_sight([x, y, z], [to_x, to_y, to_z]))
    }

    /// The cells that a lamp at a point would reach, within a radius in voxels. `cone` narrows the view to a wedge of
    /// so many radians around `angle`.
    fn field_of_view(
        call: &Call,
        world: WorldHandle,
        x: f64,
        y: f64,
        z: f64,
        radius: f64,
        angle: Option<f64>,
        cone: Option<f64>,
    ) -> Result<Typed<List<Cell>>> {
        let cells = world.0.borrow().field_of_view([x, y, z], radius, self::cone(angle, cone))?;
        path_cells::list(call, cells.into_iter(), 3)
    }

    /// Draws fog of war over the cells that are not visible, or with nil draws none. What has been seen is kept.
    fn set_fog(_: &Engine, world: WorldHandle, fog: Option<FogOptions>) -> Result<()> {
        let usual = Fog::default();
        world.0.borrow_mut().set_fog(fog.map(|fog| Fog {
            unseen: fog.unseen.unwrap_or(usual.unseen),
            remembered: fog.remembered.unwrap_or(usual.remembered),
            hides_objects: fog.hide_objects.unwrap_or(usual.hides_objects),
        }));
        Ok(())
    }

    /// Makes the cells of a field of view visible. Call it for each pair of eyes, after `world:conceal`.
    fn reveal(
        _: &Engine,
        world: WorldHandle,
        x: f64,
        y: f64,
        z: f64,
        radius: f64,
        angle: Option<f64>,
        cone: Option<f64>,
    ) -> Result<()> {
        let mut world = world.0.borrow_mut();
        let cells = world.field_of_view([x, y, z], radius, self::cone(angle, cone))?;
        cells.into_iter().try_for_each(|at| world.set_fog_at(at, FogState::Visible))
    }

    /// Makes every visible cell only remembered.
    fn conceal(_: &Engine, world: WorldHandle) -> Result<()> {
        world.0.borrow_mut().conceal();
        Ok(())
    }

    /// What the player knows of a cell.
    fn fog_at(
        call: &Call,
        world: WorldHandle,
        col: Coord,
        row: Coord,
        storey: Coord,
    ) -> Result<Typed<FogState>> {
        let state = world.0.borrow().fog_at([col.0, row.0, storey.0]);
        call.lua.pack(state.name()).or_fail().map(Typed::new)
    }

    /// Says what the player knows of a cell.
    fn set_fog_at(
        _: &Engine,
        world: WorldHandle,
        col: Coord,
        row: Coord,
        storey: Coord,
        state: FogState,
    ) -> Result<()> {
        world.0.borrow_mut().set_fog_at([col.0, row.0, storey.0], state)
    }
);

api!(
    /// A lamp in a world. After a change, only the cells in its reach are lit again.
    pub const LIGHT: Module = Owner::methods::<LightHandle>();

    /// Where it is.
    #[returns(x, y, z)]
    fn position(_: &Engine, light: LightHandle) -> Result<[f64; 3]> {
        Ok(light.get()?.position)
    }

    /// Moves it. Without `z` it keeps its height.
    fn set_position(_: &Engine, light: LightHandle, x: f64, y: f64, z: Option<f64>) -> Result<()> {
        light.change(|light| Light { position: [x, y, z.unwrap_or(light.position[2])], ..light })
    }

    /// How far it reaches.
    fn radius(_: &Engine, light: LightHandle) -> Result<f64> {
        Ok(light.get()?.radius)
    }

    /// Changes how far it reaches. To make a flame flicker, changing its colour is cheaper.
    fn set_radius(_: &Engine, light: LightHandle, radius: f64) -> Result<()> {
        light.change(|light| Light { radius, ..light })
    }

    /// Its colour.
    fn color(_: &Engine, light: LightHandle) -> Result<Color> {
        Ok(light.get()?.color)
    }

    /// Changes its colour. Black puts it out.
    fn set_color(_: &Engine, light: LightHandle, color: Color) -> Result<()> {
        light.change(|light| Light { color, ..light })
    }

    /// Narrows it to a wedge `cone` radians wide that points at `angle`. With nil it shines all round.
    fn set_cone(_: &Engine, light: LightHandle, angle: Option<f64>, cone: Option<f64>) -> Result<()> {
        ensure!(angle.is_some() == cone.is_some(), "a cone has an angle and a width; give both, or neither");
        light.change(|light| Light { cone: self::cone(angle, cone), ..light })
    }

    /// A table for the game's own values, which is saved with the map.
    fn props(call: &Call, light: Held<LightHandle>) -> Result<Table> {
        light.thing.get()?;
        light.kept()?.note(call, light.thing.id.thing(), "props")
    }

    /// Takes it out of its world. Using it afterwards is an error.
    fn remove(_: &Call, light: Held<LightHandle>) -> Result<()> {
        light.remove(World::remove_light)
    }
);

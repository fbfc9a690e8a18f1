//! Decals, cell tints, particles and minimaps.

use slice_core::{Burst, Decal, DecalId, Rect, World, limits};

use super::image::ImageHandle;
use super::kept::Member;
use super::prelude::*;
use super::world::WorldHandle;

pub type DecalHandle = Member<DecalId>;

impl DecalHandle {
    fn with<T>(&self, work: impl FnOnce(&mut Decal) -> T) -> Result<T> {
        self.in_world(|world, id| world.decal_mut(id).map(work))
    }
}

options!(
    /// A picture that lies on the tops of the map's voxels.
    pub struct DecalOptions {
        /// The picture, one pixel to a voxel.
        pub image: ImageHandle,
        /// Where its centre is.
        pub x: f64,
        /// Where its centre is.
        pub y: f64,
        /// The height of the ground that it marks. 0 by default.
        pub z: Option<f64>,
        /// How far above and below that it marks the ground. 4 by default.
        pub reach: Option<f64>,
        /// Radians clockwise. 0 by default.
        pub angle: Option<f64>,
        /// 1 by default.
        pub scale: Option<f64>,
        /// Multiplies its colours.
        pub tint: Option<Color>,
    }
);

options!(
    /// Particles that start together.
    pub struct BurstOptions {
        /// Where they start.
        pub x: f64,
        /// Where they start.
        pub y: f64,
        /// Where they start. 0 by default.
        pub z: Option<f64>,
        /// How far from there each may start, in voxels. 0 by default.
        pub spread: Option<f64>,
        /// How many there are. 1 by default.
        pub count: Option<i64>,
        /// Their speed east, in voxels a second. 0 by default.
        pub vx: Option<f64>,
        /// Their speed south. 0 by default.
        pub vy: Option<f64>,
        /// Their speed up. 0 by default.
        pub vz: Option<f64>,
        /// The most speed that each gains in a random direction. 0 by default.
        pub speed: Option<f64>,
        /// The speed that they gain downward in a second. 0 by default.
        pub gravity: Option<f64>,
        /// The most seconds that one lasts. The least is half of that. 1 by default.
        pub life: Option<f64>,
        /// White by default.
        pub color: Option<Color>,
        /// The colour that each changes to over its life. By default, `color`.
        pub end_color: Option<Color>,
        /// Their width in voxels. By default 1, or the image's.
        pub size: Option<f64>,
        /// The width that each changes to over its life. By default, `size`.
        pub end_size: Option<f64>,
        /// What each shows, multiplied by its colour. By default, a square.
        pub image: Option<ImageHandle>,
        /// Whether they are drawn as they are, whatever the light. False by default.
        pub glow: Option<bool>,
    }
);

options!(
    /// What a minimap shows.
    pub struct MinimapOptions {
        /// Pixels along each cell, from 1 to the cell's width. 4 by default.
        pub scale: Option<i64>,
        /// The highest storey that is shown. By default, the top one.
        pub storey: Option<i64>,
        /// The cells that are shown. By default, all.
        pub area: Option<Rect>,
    }
);

api!(
    /// Effects. They are drawn in the world and take no part in it.
    pub const WORLD_EFFECTS: Module = Owner::methods::<WorldHandle>();

    /// Lays a picture on the ground, such as a blob shadow or a scorch mark. It stays until it is removed.
    fn add_decal(call: &Call, world: Held<WorldHandle>, decal: DecalOptions) -> Result<Typed<DecalHandle>> {
        let decal = Decal {
            image: decal.image.0,
            position: [decal.x, decal.y, decal.z.unwrap_or(0.0)],
            angle: decal.angle.unwrap_or(0.0),
            scale: decal.scale.unwrap_or(1.0),
            tint: decal.tint.unwrap_or(Color::WHITE),
            reach: limits::within("reach", decal.reach.unwrap_or(Decal::USUAL_REACH), 0.0..=512.0)?,
        };
        call.add(&world, |world| world.add_decal(decal), World::remove_decal)
    }

    /// Its decals, in the order in which they were added.
    fn decals(call: &Call, world: Held<WorldHandle>) -> Result<Typed<List<DecalHandle>>> {
        let ids: Vec<_> = world.thing.0.borrow().decals().into_iter().map(|(id, _)| id).collect();
        world.kept()?.handles(call, ids)
    }

    /// Blends a colour, by its alpha, over the tops of one cell's voxels, as for a move range. Nil takes it off.
    fn set_cell_tint(
        _: &Engine,
        world: WorldHandle,
        col: Coord,
        row: Coord,
        storey: Coord,
        color: Option<Color>,
    ) -> Result<()> {
        world.0.borrow_mut().set_cell_tint([col.0, row.0, storey.0], color.unwrap_or(Color::CLEAR))
    }

    /// Takes every cell's tint off.
    fn clear_cell_tints(_: &Engine, world: WorldHandle) -> Result<()> {
        world.0.borrow_mut().clear_cell_tints();
        Ok(())
    }

    /// Starts some particles, which fly and end by themselves. They do not collide. Past 262,144 in one world, some
    /// of the older ones go.
    fn emit(engine: &Engine, world: WorldHandle, burst: BurstOptions) -> Result<()> {
        let color = burst.color.unwrap_or(Color::WHITE);
        let size =
            burst.size.or(burst.image.as_ref().map(|image| image.0.borrow().size().0.into())).unwrap_or(1.0);
        world.now(engine).emit(Burst {
            count: burst.count.unwrap_or(1),
            position: [burst.x, burst.y, burst.z.unwrap_or(0.0)],
            spread: burst.spread.unwrap_or(0.0),
            velocity: [burst.vx, burst.vy, burst.vz].map(|along| along.unwrap_or(0.0)),
            speed: burst.speed.unwrap_or(0.0),
            gravity: burst.gravity.unwrap_or(0.0),
            life: burst.life.unwrap_or(1.0),
            colors: [color, burst.end_color.unwrap_or(color)],
            sizes: [size, burst.end_size.unwrap_or(size)],
            image: burst.image.map(|image| image.0),
            glow: burst.glow.unwrap_or(false),
        })
    }

    /// A new image of the map from straight above, unlit, with any fog of war over it. It has no objects.
    fn minimap(
        call: &Call,
        world: WorldHandle,
        options: Option<MinimapOptions>,
    ) -> Result<Typed<ImageHandle>> {
        let (scale, storey, area) =
            options.map_or((None, None, None), |options| (options.scale, options.storey, options.area));
        let [cols, rows, _] = world.0.borrow().size().map(|side| side as i32);
        let image = world.0.borrow().top_view(
            area.unwrap_or(Rect::new(0, 0, cols, rows)),
            storey.unwrap_or(i64::MAX),
            scale.unwrap_or(4),
        )?;
        call.give(ImageHandle::new(image))
    }
);

api!(
    /// A picture on the ground. Later ones cover earlier ones.
    pub const DECAL: Module = Owner::methods::<DecalHandle>();

    /// Where its centre is.
    #[returns(x, y, z)]
    fn position(_: &Engine, decal: DecalHandle) -> Result<[f64; 3]> {
        decal.with(|decal| decal.position)
    }

    /// Moves it. Without `z` it keeps its height.
    fn set_position(_: &Engine, decal: DecalHandle, x: f64, y: f64, z: Option<f64>) -> Result<()> {
        decal.with(|decal| decal.position = [x, y, z.unwrap_or(decal.position[2])])
    }

    /// Turns it to an angle.
    fn set_angle(_: &Engine, decal: DecalHandle, angle: f64) -> Result<()> {
        decal.with(|decal| decal.angle = angle)
    }

    /// Scales it about its centre.
    fn set_scale(_: &Engine, decal: DecalHandle, scale: f64) -> Result<()> {
        decal.with(|decal| decal.scale = scale)
    }

    /// Multiplies its colours. Nil takes the tint off.
    fn set_tint(_: &Engine, decal: DecalHandle, color: Option<Color>) -> Result<()> {
        decal.with(|decal| decal.tint = color.unwrap_or(Color::WHITE))
    }

    /// Takes it out of its world. Using it afterwards is an error.
    fn remove(_: &Call, decal: Held<DecalHandle>) -> Result<()> {
        decal.remove(World::remove_decal)
    }
);

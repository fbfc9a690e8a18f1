//! `se.camera`, and the camera table.

use slice_core::draw::View;
use slice_core::{Focus, Named, Rect, Squash, limits};

use super::prelude::*;
use crate::bind::args::pixels;

options!(
    /// What a view of a world looks at. It is a plain table, which the game keeps and changes.
    pub struct Camera {
        /// The point at the centre of the view, in voxels east. 0 by default.
        pub x: Option<f64>,
        /// In voxels south. 0 by default.
        pub y: Option<f64>,
        /// In voxels up. 0 by default.
        pub z: Option<f64>,
        /// Radians clockwise, seen from above. At 0, the default, the camera faces north.
        pub yaw: Option<f64>,
        /// How much the ground is squashed: `"isometric"` is 0.5, `"military"` is 1, and a number may be from 0.25
        /// to 1. By default, the `view` of `conf.lua`.
        pub view: Option<Squash>,
        /// Pixels for each voxel, from 0.25 to 8. 1 by default.
        pub zoom: Option<f64>,
        /// Unless false, the position is rounded to whole pixels, so that a pan slides the picture without shimmer.
        pub snap: Option<bool>,
        /// What the view leaves out, so that the player can see inside.
        pub cutaway: Option<Cutaway>,
    }
);

options!(
    /// What a view leaves out. It never changes light.
    pub struct Cutaway {
        /// The highest storey that is drawn, with the objects in it.
        pub storey: Option<Coord>,
        /// The only cells that are cut, such as one house. By default, all.
        pub area: Option<Rect>,
        /// What becomes of the walls, and the higher storeys, between the camera and the target: they are lowered, or
        /// they fade. By default, nothing.
        pub walls: Option<Walls>,
        /// The target. By default, the camera's own point.
        pub x: Option<f64>,
        /// The target.
        pub y: Option<f64>,
        /// The target.
        pub z: Option<f64>,
        /// How far around the target the view is kept clear, in voxels. 24 by default.
        pub radius: Option<f64>,
        /// The slices that are left of a lowered wall. 6 by default.
        pub height: Option<i64>,
    }
);

#[derive(Clone, Copy, PartialEq)]
pub enum Walls {
    Lower,
    Fade,
}

impl Named for Walls {
    const NAMES: &'static [(&'static str, Self)] = &[("lower", Self::Lower), ("fade", Self::Fade)];
}

crate::bind::args::named_arg!(Walls);

impl Cutaway {
    fn around(&self, [x, y, z]: [f64; 3]) -> Result<slice_core::Cutaway> {
        let height =
            limits::within("camera.cutaway.height", self.height.unwrap_or(6), 0..=*limits::STOREY.end())?
                as u8;
        let focus = self.walls.map(|walls| Focus {
            target: [self.x.unwrap_or(x), self.y.unwrap_or(y), self.z.unwrap_or(z)],
            radius: self.radius.unwrap_or(24.0),
            lower_to: (walls == Walls::Lower).then_some(height),
        });
        Ok(slice_core::Cutaway { storey: self.storey.map(|storey| storey.0), area: self.area, focus })
    }
}

impl Camera {
    /// The camera with its defaults, and a viewport whose missing numbers reach the picture's edges.
    pub fn through(
        &self,
        engine: &Engine,
        viewport: [Option<Coord>; 4],
    ) -> Result<(slice_core::Camera, Rect)> {
        let position = [self.x, self.y, self.z].map(|along| along.unwrap_or(0.0));
        let camera = slice_core::Camera {
            position,
            cutaway: self
                .cutaway
                .as_ref()
                .map(|cutaway| cutaway.around(position))
                .transpose()?
                .unwrap_or_default(),
            yaw: self.yaw.unwrap_or(0.0),
            squash: self.view.unwrap_or(engine.settings.borrow().view),
            zoom: self.zoom.unwrap_or(1.0),
            snap: self.snap.unwrap_or(true),
        };
        let ([x, y, w, h], (width, height)) =
            (viewport.map(|number| number.map(|number| pixels(number.0))), engine.picture_size());
        let (x, y) = (x.unwrap_or(0), y.unwrap_or(0));
        Ok((camera, Rect::new(x, y, w.unwrap_or(width as i32 - x), h.unwrap_or(height as i32 - y))))
    }

    pub fn view(&self, engine: &Engine, viewport: [Option<Coord>; 4]) -> Result<View> {
        let (camera, viewport) = self.through(engine, viewport)?;
        View::new(&camera, viewport)
    }
}

api!(
    /// Converts between the world and the picture. The optional viewport is the one given to `world:draw`.
    pub const CAMERA: Module = Owner::Table("se.camera");

    /// Where a point of the world is drawn.
    #[returns(screen_x, screen_y)]
    fn to_screen(
        engine: &Engine,
        camera: Camera,
        x: f64,
        y: f64,
        z: f64,
        left: Option<Coord>,
        top: Option<Coord>,
        width: Option<Coord>,
        height: Option<Coord>,
    ) -> Result<[f64; 2]> {
        Ok(camera.view(engine, [left, top, width, height])?.to_screen([x, y, z]))
    }

    /// The point at height `z`, 0 by default, that is drawn at a place in the picture.
    #[returns(x, y)]
    fn to_world(
        engine: &Engine,
        camera: Camera,
        screen_x: f64,
        screen_y: f64,
        z: Option<f64>,
        left: Option<Coord>,
        top: Option<Coord>,
        width: Option<Coord>,
        height: Option<Coord>,
    ) -> Result<[f64; 2]> {
        Ok(camera.view(engine, [left, top, width, height])?.to_world([screen_x, screen_y], z.unwrap_or(0.0)))
    }
);

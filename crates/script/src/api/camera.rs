//! `se.camera`, and the camera table.

use slice_core::draw::View;
use slice_core::{Rect, Squash};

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
    }
);

impl Camera {
    /// The camera with its defaults, and a viewport whose missing numbers reach the picture's edges.
    pub fn through(&self, engine: &Engine, viewport: [Option<Coord>; 4]) -> (slice_core::Camera, Rect) {
        let camera = slice_core::Camera {
            position: [self.x, self.y, self.z].map(|along| along.unwrap_or(0.0)),
            yaw: self.yaw.unwrap_or(0.0),
            squash: self.view.unwrap_or(engine.settings.borrow().view),
            zoom: self.zoom.unwrap_or(1.0),
            snap: self.snap.unwrap_or(true),
        };
        let ([x, y, w, h], (width, height)) =
            (viewport.map(|number| number.map(|number| pixels(number.0))), engine.picture_size());
        let (x, y) = (x.unwrap_or(0), y.unwrap_or(0));
        (camera, Rect::new(x, y, w.unwrap_or(width as i32 - x), h.unwrap_or(height as i32 - y)))
    }

    pub fn view(&self, engine: &Engine, viewport: [Option<Coord>; 4]) -> Result<View> {
        let (camera, viewport) = self.through(engine, viewport);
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

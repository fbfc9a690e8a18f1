//! Lowers sprites and particles to boards, and decals and cell tints to stains.

use std::sync::Arc;

use glam::{DAffine2, DMat2, DVec2};

use super::items::{Board, Look, Stain};
use super::parts::{HIGHEST, Lowering};
use super::sunlight::UPRIGHT;
use super::view::corners;
use super::{Quad, Sprite};
use crate::whole::{ceil, floor, round};
use crate::world::Pose;
use crate::{Color, Image, ObjectId, Result};

impl Lowering<'_> {
    /// Stands a picture at a point, which is `anchor` of the way across and down it.
    pub fn board(
        &mut self,
        image: &Arc<Image>,
        at @ [x, y, z]: [f64; 3],
        scale: [f64; 2],
        anchor: f64,
        template: (Look, bool, Option<ObjectId>),
    ) -> Result<()> {
        let (source, zoom) = (image.rect(), self.view.camera.zoom);
        let origin = [f64::from(source.w) / 2.0, f64::from(source.h) * anchor];
        let sprite = Sprite {
            position: self.view.to_screen(at),
            scale: scale.map(|scale| scale * zoom),
            origin,
            ..Sprite::at(0.0, 0.0)
        };
        let Some(mut quad) = Quad::new(source, &sprite, self.clip).filter(|_| z.abs() <= HIGHEST) else {
            return Ok(());
        };
        quad.image = self.items.images.place(image, &mut self.items.charge)?;
        let (sample, (look, is_silhouette, object)) =
            (round(self.view.sample_at(DVec2::new(x, y)).y) as i32, template);
        self.items.charge.push(
            &mut self.items.boards,
            Board { quad, sample, look: Look { turn: UPRIGHT, ..look }, is_silhouette, object },
        )
    }

    pub fn particles(&mut self) -> Result<()> {
        let (world, least) = (self.world, self.view.camera.zoom.recip());
        for flight in &world.effects.flights {
            let image = flight
                .burst
                .image
                .as_ref()
                .map_or_else(|| self.items.white.clone(), |image| image.borrow().clone());
            let width = f64::from(image.size().0);
            for (at, tint, size) in
                flight.at(world.time()).filter(|&(_, tint, size)| tint.alpha() != 0 && size > 0.0)
            {
                if self.is_shown(at) {
                    // Smaller than a pixel, it would flicker.
                    let look = Look { tint, glow: flight.burst.glow, ..Look::PLAIN };
                    self.board(&image, at, [size.max(least) / width; 2], 0.5, (look, false, None))?;
                }
            }
        }
        Ok(())
    }

    /// `placement` maps the picture onto the ground, and `window` is the corner of the view's window there.
    fn stain(
        &mut self,
        image: &Arc<Image>,
        placement: DAffine2,
        [low, high]: [f64; 2],
        tint: Color,
        window: DVec2,
    ) -> Result<()> {
        let size = [image.size().0.into(), image.size().1.into(), high];
        let on_ground = |[x, y, z]: [f64; 3]| placement.transform_point2(DVec2::new(x, y)).extend(z).into();
        // A voxel is marked by its centre, and can stick out a little past the picture.
        let margin = (self.view.camera.zoom.ceil() as i32 + 1).max(2);
        let wide = crate::Rect::new(
            self.clip.x - margin,
            self.clip.y - margin,
            self.clip.w + 2 * margin,
            self.clip.h + 2 * margin,
        );
        let Some(near) = self.view.pixels_around(corners([0.0, 0.0, low - 1.0], size).map(on_ground), wide)
        else {
            return Ok(());
        };
        let bounds =
            crate::Rect::new(near.x - margin, near.y - margin, near.w + 2 * margin, near.h + 2 * margin)
                .intersect(self.clip);
        let inverse = placement.inverse() * DAffine2::from_translation(window + 0.5);
        let Some(bounds) = bounds.filter(|_| inverse.is_finite() && tint.alpha() != 0) else { return Ok(()) };
        let texel = [0, 1].map(|axis| {
            [inverse.x_axis, inverse.y_axis, inverse.translation].map(|column| column[axis] as f32)
        });
        let slices = [ceil(low.clamp(-1e6, 1e6)) as i32 - 1, floor(high.clamp(-1e6, 1e6)) as i32];
        let image = self.items.images.place(image, &mut self.items.charge)?;
        self.items.charge.push(&mut self.items.stains, Stain { image, bounds, tint, texel, slices })
    }

    pub fn stains(&mut self, window: DVec2) -> Result<()> {
        let (world, white) = (self.world, self.items.white.clone());
        let [cell, storey] = [world.cell(), world.storey()].map(f64::from);
        for (at, &tint) in &world.effects.tints {
            let [col, row, level] = at.map(|along| along as f64);
            let placement =
                DAffine2::from_scale(DVec2::splat(cell)) * DAffine2::from_translation(DVec2::new(col, row));
            self.stain(&white, placement, [level * storey + 1.0, (level + 1.0) * storey], tint, window)?;
        }
        for (_, decal) in world.decals() {
            let (image, [x, y, z]) = (decal.image.borrow(), decal.position);
            let matrix = Pose::turn(decal.angle, DVec2::ZERO).matrix2
                * DMat2::from_diagonal(DVec2::splat(decal.scale));
            let centre = DVec2::new(image.size().0.into(), image.size().1.into()) / 2.0;
            let placement = DAffine2::from_mat2_translation(matrix, DVec2::new(x, y) - matrix * centre);
            self.stain(&image, placement, [z - decal.reach, z + decal.reach], decal.tint, window)?;
        }
        Ok(())
    }
}

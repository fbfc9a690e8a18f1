//! Lowers the objects in view to parts: runs of up to 32 slices that share a placement and a colour.

use std::ops::Range;
use std::sync::Arc;

use glam::{DAffine2, DMat2, DVec2};

use super::View;
use super::items::{Depth, Items, Look, Part};
use super::sunlight::turn_of;
use crate::stack::{BAND, PLANES, Plane, bit_range};
use crate::whole::{ceil, floor, voxel_of};
use crate::world::Pose;
use crate::{Color, FogState, Model, Object, ObjectId, Rect, Result, SliceStyle, Stack, World};

/// Thinner than one in this many, a part is not drawn: its samples would overflow their lanes.
const THINNEST: f64 = 64.0;
/// The greatest scale that parents and riders make together, which bounds the steps in a slice.
const LARGEST: f64 = 32.0;
/// The heights, up and down, at which objects are drawn: their steps must fit a depth buffer's keys.
pub(super) const HIGHEST: f64 = 100_000.0;

/// Slices of a stack with their place in the world.
struct Run<'a> {
    stack: &'a Arc<Stack>,
    slices: Range<u32>,
    /// From the stack's voxels to the ground.
    placement: DAffine2,
    /// The height of the stack's bottom, and of each slice.
    z: f64,
    thickness: f64,
    tint: Color,
    silhouette: Color,
}

pub(crate) struct Lowering<'a> {
    pub world: &'a World,
    pub view: &'a View,
    pub clip: Rect,
    pub items: &'a mut Items,
}

impl Lowering<'_> {
    /// Appends the parts and boards of every object in view, earlier objects first.
    pub fn objects(&mut self) -> Result<()> {
        let (world, first_board) = (self.world, self.items.boards.len());
        self.items.staged.clear();
        for (id, object) in world.objects() {
            let model = object.model_at(world.time());
            if object.visible && !self.is_plainly_out_of_view(object, model) {
                self.object(id, object, model)?;
            }
        }
        let Items { staged, parts, boards, charge, .. } = self.items;
        boards[first_board..].sort_by_key(|board| {
            board.object.and_then(|id| world.object(id).ok()).map(|object| object.serial)
        });
        // Counting back from the newest keeps the order when the low bits wrap.
        staged.sort_by_key(|part| part.serial.wrapping_sub((world.objects_added + 1) as u32));
        charge.reserve(parts, staged.len())?;
        parts.append(staged);
        Ok(())
    }

    /// Whether what stands at a point is neither cut away nor lost in fog.
    #[inline]
    pub fn is_shown(&self, point: [f64; 3]) -> bool {
        let (cutaway, hides_objects) =
            (&self.view.camera.cutaway, self.world.fog().is_some_and(|fog| fog.hides_objects));
        if cutaway.storey.is_none() && !hides_objects {
            return true;
        }
        let cell = self.world.split(point.map(voxel_of)).0;
        let in_fog = [cell[0], cell[1], cell[2].clamp(0, i64::from(self.world.size()[2]) - 1)];
        !cutaway.hides(cell) && (!hides_objects || self.world.fog_at(in_fog) == FogState::Visible)
    }

    /// A quick test for the usual object, which needs no sines.
    fn is_plainly_out_of_view(&self, object: &Object, model: &Model) -> bool {
        if object.parent().is_some() || object.pivot.is_some() || !object.slices.is_empty() {
            return false;
        }
        let ([w, d, h], [sx, sy, sz]) = (model.size().map(f64::from), object.scale());
        // Reduced stacks are padded by up to four voxels.
        let (zoom, rows_for_each_voxel) =
            (self.view.camera.zoom, self.view.steps_per_voxel / f64::from(self.view.n));
        let reach =
            ((w + 8.0) * sx.abs() + (d + 8.0) * sy.abs()) * zoom + (h + 4.0) * sz * rows_for_each_voxel + 2.0;
        let ([x, y], clip) = (self.view.to_screen(object.position), self.clip);
        let outside = |at: f64, low: i32, high: i32| at + reach < low.into() || at - reach > high.into();
        outside(x, clip.x, clip.right()) || outside(y, clip.y, clip.bottom())
    }

    fn object(&mut self, id: ObjectId, object: &Object, model: &Model) -> Result<()> {
        let pose = self.world.pose(object);
        let at = pose.ground.translation.extend(pose.z).into();
        if !pose.visible || !self.is_shown(at) {
            return Ok(());
        }
        let stack = match model {
            Model::Stack(stack) => stack.borrow(),
            Model::Sprite(_) if self.view.is_sun || object.tint.alpha() == 0 => return Ok(()),
            Model::Sprite(image) => {
                let (matrix, image) = (pose.ground.matrix2, image.borrow());
                let scale =
                    [matrix.x_axis.length().copysign(matrix.determinant()), pose.z_scale.min(LARGEST)];
                let look = Look { tint: object.tint, flash: object.flash, turn: 0, glow: object.glow };
                if pose.silhouette.alpha() != 0 {
                    self.board(&image, at, scale, 1.0, (Look::silhouette(pose.silhouette), true, Some(id)))?;
                }
                return self.board(&image, at, scale, 1.0, (look, false, Some(id)));
            }
        };
        let (height, (centre, pivot)) = (stack.size()[2], object.centre_and_pivot(stack.size()));
        let style_of = |z: u32| object.slices.get(z as usize).unwrap_or(&SliceStyle::PLAIN);
        let mut z = 0;
        while z < height {
            let style = style_of(z);
            // Past the styled slices all are alike, so the search can stop at the first of those.
            let searched = height.min(object.slices.len() as u32 + 1);
            let end = (z + 1..searched).find(|&above| !style.joins(style_of(above))).unwrap_or(height);
            let mut placement = pose.ground;
            if style.angle != 0.0 || style.offset != [0.0; 2] {
                placement = placement
                    * DAffine2::from_translation(style.offset.into())
                    * Pose::turn(style.angle, pivot);
            }
            placement.translation -= placement.matrix2 * centre;
            let tint = if style.color == Color::WHITE { object.tint } else { object.tint.times(style.color) };
            let thickness = pose.z_scale.min(LARGEST);
            let run = Run {
                stack: &stack,
                slices: z..end,
                placement,
                z: pose.z,
                thickness,
                tint,
                silhouette: pose.silhouette,
            };
            match &style.source {
                None => self.run(id, object, run)?,
                Some(slice) => {
                    self.run(
                        id,
                        object,
                        Run { stack: slice, slices: 0..1, z: pose.z + f64::from(z) * thickness, ..run },
                    )?;
                }
            }
            z = end;
        }
        Ok(())
    }

    fn run(&mut self, id: ObjectId, object: &Object, mut run: Run<'_>) -> Result<()> {
        if let Some(reduction) = self.view.reduction {
            let ratio = reduction.ratio();
            run.stack = run.stack.reduced(reduction)?;
            run.slices = ratio.cover(run.slices);
            run.placement.matrix2 /= ratio.factor();
            run.thickness /= ratio.factor();
        }
        let matrix = run.placement.matrix2;
        let inverse =
            DMat2::from_cols_array(&[matrix.y_axis.y, -matrix.x_axis.y, -matrix.y_axis.x, matrix.x_axis.x])
                * matrix.determinant().recip();
        let all_within = |matrix: DMat2, limit: f64| matrix.to_cols_array().iter().all(|n| n.abs() <= limit);
        let drawable = all_within(inverse, THINNEST) && all_within(matrix, 1e4) && run.z.abs() <= HIGHEST;
        if !drawable || run.tint.alpha() == 0 {
            return Ok(());
        }
        let (ladder, n) = (self.view.ladder(run.z, run.thickness), f64::from(self.view.n));
        let [east, south] = [matrix.x_axis, matrix.y_axis].map(|axis| self.view.samples_in(axis));
        let corner = self.view.sample_at(run.placement.translation);
        for index in run.slices.start / BAND..run.slices.end.div_ceil(BAND) {
            let (band, base) = (&run.stack.bands()[index as usize], i64::from(index * BAND));
            for plane in PLANES {
                let wanted = bit_range(i64::from(run.slices.start) - base, i64::from(run.slices.end) - base);
                let slices = band.slices[plane as usize] & wanted;
                let depth = if plane == Plane::Opaque && run.tint.alpha() == 255 {
                    Depth::Opaque
                } else {
                    Depth::Glass
                };
                // What glows, or lets light through, casts no shadow.
                if slices == 0 || self.view.is_sun && (depth == Depth::Glass || object.glow) {
                    continue;
                }
                let [min, max] = [band.min, band.max].map(|[x, y]| DVec2::new(x.into(), y.into()));
                let (middle, half) = ((min + max) / 2.0, (max - min) / 2.0);
                let centre = corner + east * middle.x + south * middle.y;
                // A little more than the rounding errors of the part's lattice.
                let reach = east.abs() * half.x + south.abs() * half.y + (east.abs() + south.abs()) / 16.0;
                let ladder = ladder.above(index * BAND);
                let [bottom, top] =
                    [ladder.lowest_step(slices.trailing_zeros()), ladder.step(slices.ilog2() + 1)]
                        .map(f64::from);
                let first = DVec2::new(centre.x - reach.x, (centre.y - reach.y - (top - 1.0)) / n);
                let last = DVec2::new(centre.x + reach.x, (centre.y + reach.y - bottom) / n);
                let [first, last] = [first, last].map(|at| at.clamp(DVec2::splat(-1e9), DVec2::splat(1e9)));
                let (x, y) = (ceil(first.x) as i32, ceil(first.y) as i32);
                let pixels = Rect::new(x, y, floor(last.x) as i32 + 1 - x, floor(last.y) as i32 + 1 - y);
                let Some(bounds) = pixels.intersect(self.clip).filter(|_| bottom < top && centre.is_finite())
                else {
                    continue;
                };
                let is_in_sun = self.view.shades_faces(self.world);
                if is_in_sun {
                    run.stack.dress_once()?;
                }
                let Items { stacks, staged, charge, .. } = self.items;
                let part = Part {
                    stack: stacks.place(run.stack, charge)?,
                    band: index as u8,
                    plane,
                    depth,
                    slices,
                    lattice: self.view.lattice_in(&run.placement, inverse),
                    ladder,
                    heights: [(run.z + base as f64 * run.thickness) as f32, run.thickness as f32],
                    bounds,
                    look: Look {
                        tint: run.tint,
                        flash: object.flash,
                        turn: if is_in_sun { turn_of(matrix) } else { 0 },
                        glow: object.glow,
                    },
                    object: id,
                    serial: object.serial as u32,
                };
                charge.push(staged, part)?;
                if run.silhouette.alpha() != 0 && !self.view.is_sun {
                    charge.push(
                        staged,
                        Part { depth: Depth::Silhouette, look: Look::silhouette(run.silhouette), ..part },
                    )?;
                }
            }
        }
        Ok(())
    }
}

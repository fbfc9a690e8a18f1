//! Lowers the objects in view to parts: runs of up to 32 slices that share a placement and a colour.

use std::ops::Range;
use std::sync::Arc;

use glam::{DAffine2, DMat2, DVec2};

use super::view::{Ladder, Lattice, View};
use super::{DrawList, ceil, floor};
use crate::stack::{BAND, PLANES, Plane, bit_range};
use crate::world::Pose;
use crate::{Color, Object, Rect, Result, SliceStyle, Stack, World};

/// Thinner than one in this many, a part is not drawn: its samples would overflow their lanes.
const THINNEST: f64 = 64.0;
/// The greatest scale that parents and riders make together, which bounds the steps in a slice.
const LARGEST: f64 = 32.0;
/// The heights, up and down, at which objects are drawn: their steps must fit a depth buffer's keys.
const HIGHEST: f64 = 100_000.0;

/// One plane of some slices of one band of a stack.
#[derive(Debug)]
pub(crate) struct Part {
    /// Its place among the draw list's stacks.
    pub stack: u32,
    pub band: u8,
    pub plane: Plane,
    pub slices: u32,
    /// In the stack's own voxels.
    pub lattice: Lattice,
    /// From the band's bottom slice.
    pub ladder: Ladder,
    /// The pixels that it may cover.
    pub bounds: Rect,
    pub tint: Color,
    pub flash: Color,
    serial: u64,
}

impl Part {
    /// Whether it goes in the translucent layer.
    pub fn is_glass(&self) -> bool {
        self.plane == Plane::Glass || self.tint.alpha() != 255
    }
}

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
}

pub(crate) struct Lowering<'a> {
    pub view: &'a View,
    pub clip: Rect,
    pub list: &'a mut DrawList,
}

impl Lowering<'_> {
    /// Appends the parts of every object in view, earlier objects first.
    pub fn world(&mut self, world: &World) -> Result<()> {
        self.list.staged.clear();
        for (_, object) in world.objects() {
            if object.visible && !self.is_plainly_out_of_view(object) {
                self.object(object, &world.pose(object))?;
            }
        }
        let DrawList { staged, parts, charge, .. } = self.list;
        staged.sort_by_key(|part| part.serial);
        charge.reserve(parts, staged.len())?;
        parts.append(staged);
        Ok(())
    }

    /// A quick test for the usual object, which needs no sines.
    fn is_plainly_out_of_view(&self, object: &Object) -> bool {
        if object.parent().is_some() || object.pivot.is_some() || !object.slices.is_empty() {
            return false;
        }
        let ([w, d, h], [sx, sy, sz]) = (object.stack.borrow().size().map(f64::from), object.scale());
        // Reduced stacks are padded by up to four voxels.
        let reach = ((w + 8.0) * sx.abs() + (d + 8.0) * sy.abs() + (h + 4.0) * sz) * self.view.zoom() + 2.0;
        let ([x, y], clip) = (self.view.to_screen(object.position), self.clip);
        let outside = |at: f64, low: i32, high: i32| at + reach < low.into() || at - reach > high.into();
        outside(x, clip.x, clip.right()) || outside(y, clip.y, clip.bottom())
    }

    fn object(&mut self, object: &Object, pose: &Pose) -> Result<()> {
        if !pose.visible {
            return Ok(());
        }
        let stack = object.stack.borrow();
        let (height, (centre, pivot)) = (stack.size()[2], object.centre_and_pivot(&stack));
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
            let run = Run { stack: &stack, slices: z..end, placement, z: pose.z, thickness, tint };
            match &style.source {
                None => self.run(object, run)?,
                Some(slice) => {
                    self.run(
                        object,
                        Run { stack: slice, slices: 0..1, z: pose.z + f64::from(z) * thickness, ..run },
                    )?;
                }
            }
            z = end;
        }
        Ok(())
    }

    fn run(&mut self, object: &Object, mut run: Run<'_>) -> Result<()> {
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
                if slices == 0 {
                    continue;
                }
                let [min, max] = [band.min, band.max].map(|[x, y]| DVec2::new(x.into(), y.into()));
                let (middle, half) = ((min + max) / 2.0, (max - min) / 2.0);
                let centre = corner + east * middle.x + south * middle.y;
                // A little more than the rounding errors of the part's lattice.
                let reach = east.abs() * half.x + south.abs() * half.y + (east.abs() + south.abs()) / 16.0;
                let ladder = ladder.above(index * BAND);
                let [bottom, top] =
                    [slices.trailing_zeros(), slices.ilog2() + 1].map(|z| f64::from(ladder.step(z)));
                let first = DVec2::new(centre.x - reach.x, (centre.y - reach.y - (top - 1.0)) / n);
                let last = DVec2::new(centre.x + reach.x, (centre.y + reach.y - bottom) / n);
                let [first, last] = [first, last].map(|at| at.clamp(DVec2::splat(-1e9), DVec2::splat(1e9)));
                let (x, y) = (ceil(first.x) as i32, ceil(first.y) as i32);
                let pixels = Rect::new(x, y, floor(last.x) as i32 + 1 - x, floor(last.y) as i32 + 1 - y);
                let Some(bounds) = pixels.intersect(self.clip).filter(|_| bottom < top && centre.is_finite())
                else {
                    continue;
                };
                let part = Part {
                    stack: self.list.stacks.place(run.stack, &mut self.list.charge)?,
                    band: index as u8,
                    plane,
                    slices,
                    lattice: self.view.lattice_in(&run.placement, inverse),
                    ladder,
                    bounds,
                    tint: run.tint,
                    flash: object.flash,
                    serial: object.serial,
                };
                self.list.charge.push(&mut self.list.staged, part)?;
            }
        }
        Ok(())
    }
}

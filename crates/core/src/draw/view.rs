//! The geometry of a view, in the fixed-point form that every renderer shares.
//!
//! Pixel (x, y) of the frame takes ground sample (x, j) at step i, where j = y * n + i. A [`Lattice`] says
//! where each sample lies, and a [`Ladder`] which slice each step is in.

use glam::{DAffine2, DMat2, DVec2, I64Vec2};

use crate::stack::Reduction;
use crate::whole::{floor, round};
use crate::{Camera, Rect, Result, Squash, Sun, limits};

/// Fraction bits of a position on the ground. Lanes of 32 bits then span 4096 voxels.
pub(crate) const GROUND_BITS: u32 = 20;
/// Fraction bits of a step.
pub(crate) const STEP_BITS: u32 = 16;
const ONE: f64 = (1 << GROUND_BITS) as f64;
const ONE_STEP: f64 = (1 << STEP_BITS) as f64;
/// Many samples lie exactly on a voxel's edge. These nudges, larger than the rounding errors across a
/// view, put them on the side that exact arithmetic gives.
const GROUND_NUDGE: i64 = 1 << 10;
const STEP_NUDGE: i64 = 1 << 8;
/// A camera is held within this many voxels of the origin, far past anything that can be drawn.
const FAR: f64 = 1e8;

fn fixed(vector: DVec2) -> I64Vec2 {
    I64Vec2::new(round(vector.x * ONE), round(vector.y * ONE))
}

fn real(vector: I64Vec2) -> DVec2 {
    vector.as_dvec2() / ONE
}

/// The corners of a box.
pub(crate) fn corners(min: [f64; 3], max: [f64; 3]) -> [[f64; 3]; 8] {
    std::array::from_fn(|corner| {
        std::array::from_fn(|axis| if corner >> axis & 1 == 0 { min[axis] } else { max[axis] })
    })
}

/// Sample (x, j) lies at `origin + x * across + j * toward`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Lattice {
    pub origin: I64Vec2,
    pub across: I64Vec2,
    pub toward: I64Vec2,
}

impl Lattice {
    #[inline(always)]
    pub fn at(&self, x: i32, j: i32) -> I64Vec2 {
        self.origin + self.across * i64::from(x) + self.toward * i64::from(j)
    }
}

/// Slice z holds the steps from `step(z)` up to `step(z + 1)`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Ladder {
    /// The height of the bottom, in steps, raised so that rounding it down gives the first step at or above it.
    pub bottom: i64,
    /// Steps in a slice.
    pub rise: u32,
    /// A slice too thin to hold a step takes the one below it, so that no light gets through.
    pub watertight: bool,
}

impl Ladder {
    #[inline(always)]
    pub fn step(self, z: u32) -> i32 {
        (self.above(z).bottom >> STEP_BITS) as i32
    }

    /// The lowest step that slice `z` may hold.
    #[inline(always)]
    pub fn lowest_step(self, z: u32) -> i32 {
        self.step(z) - i32::from(self.watertight)
    }

    /// The slice that holds a step.
    pub fn slice_of(self, step: i32) -> i64 {
        (((i64::from(step) + 1) << STEP_BITS) - 1 - self.bottom).div_euclid(self.rise.max(1).into())
    }

    /// The ladder whose slice 0 is this one's slice `z`.
    #[inline(always)]
    pub fn above(self, z: u32) -> Self {
        Self { bottom: self.bottom + i64::from(z) * i64::from(self.rise), ..self }
    }
}

/// A camera looking through a rectangle of the frame.
#[derive(Debug, Clone, Copy)]
pub struct View {
    pub(crate) camera: Camera,
    viewport: Rect,
    /// Ground samples in a row of pixels.
    pub(crate) n: i32,
    pub(crate) reduction: Option<Reduction>,
    pub(crate) steps_per_voxel: f64,
    /// Whether this is what the sun sees.
    pub(crate) is_sun: bool,
    pub(crate) is_picking: bool,
    /// From a sample to the next one across, and to the next one toward the viewer, in voxels.
    axes: [DVec2; 2],
    /// With snapping, how many of each axis lead from the world's origin to the camera.
    snapped: Option<I64Vec2>,
    /// The camera's height in steps. Steps count from the whole one at or below the world's floor.
    height: i64,
    ground: Lattice,
    /// From a distance on the ground to a distance in samples.
    to_samples: DMat2,
}

impl View {
    /// Fails if the camera's zoom or the viewport's size is past its limit.
    pub fn new(camera: &Camera, viewport: Rect) -> Result<Self> {
        let zoom = limits::within("the camera's zoom", camera.zoom, limits::ZOOM)?;
        for side in [viewport.w, viewport.h] {
            limits::within("a side of the viewport", side.into(), 0..=*limits::IMAGE_SIDE.end())?;
        }
        let camera = Camera { position: camera.position.map(|n| n.clamp(-FAR, FAR)), ..*camera };
        let ([x, y, z], squash) = (camera.position, camera.squash.get());
        let reduction = Reduction::for_zoom(zoom);
        let n = (reduction.map_or(1.0, |reduction| reduction.ratio().factor()) / (zoom * squash)).ceil();
        let (sin, cos) = libm::sincos(camera.yaw);
        let axes = [DVec2::new(cos, sin) / zoom, DVec2::new(-sin, cos) / (n * zoom * squash)];
        let to_samples = DMat2::from_cols(real(fixed(axes[0])), real(fixed(axes[1]))).inverse();
        // Counting in the rounded axes makes every snapped position share one lattice, so a pan only slides it.
        let samples = to_samples * DVec2::new(x, y);
        let snapped = camera.snap.then(|| I64Vec2::new(round(samples.x), round(samples.y / n) * n as i64));
        let pixels_up = if camera.snap { round(z * zoom) as f64 } else { z * zoom };
        let height = round(pixels_up * n * ONE_STEP);
        let ground = Lattice { origin: I64Vec2::ZERO, across: I64Vec2::ZERO, toward: I64Vec2::ZERO };
        let view = Self {
            camera,
            viewport,
            n: n as i32,
            reduction,
            steps_per_voxel: n * zoom,
            is_sun: false,
            is_picking: false,
            axes,
            snapped,
            height,
            ground,
            to_samples,
        };
        Ok(Self { ground: view.lattice(1.0), ..view })
    }

    /// The samples on the ground, in units of `1 / factor` voxels.
    pub(crate) fn lattice(&self, factor: f64) -> Lattice {
        let [across, toward] = self.axes.map(|axis| fixed(axis * factor));
        let centre = match self.snapped {
            Some(samples) => across * samples.x + toward * samples.y,
            None => fixed(DVec2::from_slice(&self.camera.position) * factor),
        };
        let [x, y, w, h] =
            [self.viewport.x, self.viewport.y, self.viewport.w, self.viewport.h].map(i64::from);
        let twice_to_corner = across * (1 - w - 2 * x) + toward * (i64::from(self.n) * (1 - h - 2 * y));
        let origin = centre + (twice_to_corner >> 1) - toward * (self.height >> STEP_BITS) + GROUND_NUDGE;
        Lattice { origin, across, toward }
    }

    /// What the sun sees, with a sample for each voxel of the ground that this view draws. Its sample `corner` is at
    /// pixel 0, 0.
    pub(crate) fn of_sun(&self, sun: &Sun, corner: [i32; 2]) -> Self {
        let zoom = self.reduction.map_or(1.0, |reduction| reduction.ratio().factor());
        let camera = Camera {
            yaw: sun.direction - std::f64::consts::FRAC_PI_2,
            squash: Squash::MILITARY,
            zoom,
            ..Camera::default()
        };
        let view = Self::new(&camera, Rect::new(-corner[0], -corner[1], 0, 0))
            .expect("a reduction is within the zoom's limits");
        Self { steps_per_voxel: zoom * sun.run(), is_sun: true, ..view }
    }

    /// The same view without what its cutaway only fades.
    pub(crate) fn picking(self) -> Self {
        Self { is_picking: true, ..self }
    }

    /// Whether the sun shades what this view draws, so that the voxels' open faces matter.
    pub(crate) fn shades_faces(&self, world: &crate::World) -> bool {
        world.sun().is_some() && !self.is_sun && !self.is_picking
    }

    /// The samples on the ground, in voxels.
    pub(crate) fn ground(&self) -> Lattice {
        self.ground
    }

    /// The steps of slices that start at height `z`, each `thickness` voxels high.
    #[inline]
    pub(crate) fn ladder(&self, z: f64, thickness: f64) -> Ladder {
        let (steps, fraction) = (self.steps_per_voxel * ONE_STEP, (1 << STEP_BITS) - 1);
        let bottom = round(z * steps) - (self.height & fraction) - STEP_NUDGE + fraction;
        Ladder { bottom, rise: round(thickness * steps) as u32, watertight: self.is_sun }
    }

    /// Where a point on the ground lies among the samples, as (x, j).
    #[inline]
    pub(crate) fn sample_at(&self, point: DVec2) -> DVec2 {
        self.to_samples * (point - real(self.ground.origin))
    }

    /// The same for a distance on the ground.
    #[inline]
    pub(crate) fn samples_in(&self, distance: DVec2) -> DVec2 {
        self.to_samples * distance
    }

    /// The samples in the voxels of a stack that `placement` maps onto the ground. They are counted from
    /// the sample at the stack's corner, so they stay exact however far that is from the camera.
    #[inline]
    pub(crate) fn lattice_in(&self, placement: &DAffine2, inverse: DMat2) -> Lattice {
        let corner = self.sample_at(placement.translation);
        let (x, j) = (floor(corner.x) as i32, floor(corner.y) as i32);
        let anchor = fixed(inverse * (real(self.ground.at(x, j)) - placement.translation));
        let [across, toward] =
            [self.ground.across, self.ground.toward].map(|axis| fixed(inverse * real(axis)));
        Lattice { origin: anchor - across * i64::from(x) - toward * i64::from(j), across, toward }
    }

    /// The step, with its fraction, at height `z`.
    pub(crate) fn step_at(&self, z: f64) -> f64 {
        z * self.steps_per_voxel - (self.height & ((1 << STEP_BITS) - 1)) as f64 / ONE_STEP
    }

    /// The pixels of `clip` that some points, and all between them, may cover.
    pub(crate) fn pixels_around(
        &self,
        points: impl IntoIterator<Item = [f64; 3]>,
        clip: Rect,
    ) -> Option<Rect> {
        let points = points.into_iter().map(|point| DVec2::from(self.to_screen(point)));
        let (min, max) =
            points.fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(min, max), at| (min.min(at), max.max(at)));
        clip.covered(min - 1.0, max + 1.0)
    }

    /// The corners of all that `clip` shows from the ground up to `top`.
    pub(crate) fn corners(&self, clip: Rect, top: f64) -> [[f64; 3]; 8] {
        corners(
            [clip.x - super::STRIP, clip.y - 1, 0].map(f64::from),
            [(clip.right() + super::STRIP).into(), (clip.bottom() + 1).into(), top],
        )
        .map(|[x, y, z]| {
            let [x, y] = self.to_world([x, y], z);
            [x, y, z]
        })
    }

    /// Where a point of the world is drawn in the frame.
    pub fn to_screen(&self, [x, y, z]: [f64; 3]) -> [f64; 2] {
        let sample = self.sample_at(DVec2::new(x, y) + GROUND_NUDGE as f64 / ONE);
        [sample.x + 0.5, (sample.y - self.step_at(z)) / f64::from(self.n) + 0.5]
    }

    /// The point at height `z` that is drawn at a place in the frame.
    pub fn to_world(&self, [x, y]: [f64; 2], z: f64) -> [f64; 2] {
        let Lattice { origin, across, toward } = self.ground;
        let j = (y - 0.5) * f64::from(self.n) + self.step_at(z);
        (real(origin - GROUND_NUDGE) + real(across) * (x - 0.5) + real(toward) * j).into()
    }
}

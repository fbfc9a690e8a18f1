//! A plain renderer that follows one ray for each pixel, as docs/geometry.md describes it, and the tests
//! that hold the tuned renderer to it. It shares no code with the engine.

use std::collections::HashMap;

use glam::{DAffine2, DMat2, DVec2, I64Vec2};
use slice_core::{Color, Squash};

use crate::scene::{Model, Scene, Setting, Thing};
use crate::support::{assert_all_draw, blend, every_renderer, list, pixels, render};

const BACKGROUND: Color = Color::rgb(0x203040);
const ONE: f64 = (1 << 20) as f64;

/// The formulas as they are written, or their fixed-point form.
#[derive(Clone, Copy, PartialEq)]
enum Arithmetic {
    Real,
    Fixed,
}

fn round(number: f64) -> i64 {
    (number + 0.5).floor() as i64
}

fn fix(vector: DVec2) -> I64Vec2 {
    I64Vec2::new(round(vector.x * ONE), round(vector.y * ONE))
}

fn unfix(vector: I64Vec2) -> DVec2 {
    vector.as_dvec2() / ONE
}

fn turn(angle: f64) -> DAffine2 {
    let (sin, cos) = libm::sincos(angle);
    DAffine2::from_mat2(DMat2::from_cols_array(&[cos, sin, -sin, cos]))
}

fn turn_about(angle: f64, pivot: DVec2) -> DAffine2 {
    DAffine2::from_translation(pivot) * turn(angle) * DAffine2::from_translation(-pivot)
}

fn oriented(model: &Model, setting: Setting) -> Model {
    let mut model = model.clone();
    let copy = |from: &Model, at| from.get(at).unwrap_or(Color::CLEAR);
    if setting.mirrored {
        model = Model::from_fn(model.size, |[x, y, z]| copy(&model, [model.size[0] - 1 - x, y, z]));
    }
    for _ in 0..setting.turns.rem_euclid(4) {
        // What was north is now east.
        let [w, d, h] = model.size;
        model = Model::from_fn([d, w, h], |[x, y, z]| copy(&model, [y, d - 1 - x, z]));
    }
    model
}

/// All the voxels of one cell.
fn merged(scene: &Scene, settings: &[Option<Setting>; 5]) -> Model {
    let mut cell = Model::from_fn([scene.cell, scene.cell, scene.storey], |_| Color::CLEAR);
    for (grid, setting) in settings.iter().enumerate() {
        let Some(setting) = *setting else { continue };
        let plain = &scene.models[setting.model];
        let model = oriented(plain, setting);
        let mut shift = [0; 3];
        for (axis, against_edge) in [grid >= 3, grid == 2 || grid == 4].into_iter().enumerate() {
            let along = |model: &Model| model.solid().map(|(at, _)| at[axis]).collect::<Vec<_>>();
            let (first, last) =
                (along(&model).into_iter().min().unwrap_or(0), along(&model).into_iter().max().unwrap_or(0));
            let gap = along(plain).into_iter().min().unwrap_or(0);
            shift[axis] = if against_edge {
                (gap - first).min(scene.cell - 1 - last)
            } else {
                (scene.cell - model.size[axis]) / 2
            };
        }
        if let (1, Some(floor)) = (grid, settings[0]) {
            let floor = &scene.models[floor.model];
            let mostly_filled = |&z: &i64| {
                floor.solid().filter(|(at, _)| at[2] == z).count() as i64 * 2 >= floor.size[0] * floor.size[1]
            };
            let top = (0..floor.size[2]).rev().find(mostly_filled).map_or(0, |z| z + 1);
            shift[2] = top.min(scene.storey - model.size[2]);
        }
        for ([x, y, z], color) in model.solid() {
            cell.voxels
                [(((z + shift[2]) * scene.cell + y + shift[1]) * scene.cell + x + shift[0]) as usize] = color;
        }
    }
    cell
}

/// From an object's own voxels, counted from the centre of its base, to the world: the ground, the height
/// of its base, the height of a slice, and whether it shows.
fn pose(scene: &Scene, thing: &Thing) -> (DAffine2, f64, f64, bool) {
    let ([x, y, z], scale) = (thing.position, DVec2::from_slice(&thing.scale));
    let own = DAffine2::from_translation(DVec2::new(x, y))
        * turn_about(thing.angle, pivot(thing) * scale)
        * DAffine2::from_scale(scale);
    let (ground, base, thickness, visible) = thing
        .parent
        .map_or((DAffine2::IDENTITY, 0.0, 1.0, true), |parent| pose(scene, &scene.things[parent]));
    (ground * own, base + thickness * z, thickness * thing.scale[2], visible && thing.visible)
}

fn centre(thing: &Thing) -> DVec2 {
    DVec2::new(thing.model.size[0] as f64, thing.model.size[1] as f64) / 2.0
}

fn pivot(thing: &Thing) -> DVec2 {
    thing.pivot.map_or(DVec2::ZERO, |pivot| DVec2::from(pivot) - centre(thing))
}

struct Rays<'a> {
    scene: &'a Scene,
    arithmetic: Arithmetic,
    n: i64,
    /// The fixed-point ground position of pixel 0, 0 at i = 0, and its change with a column and with i.
    fixed: [I64Vec2; 3],
    /// The camera's height in steps, with 16 fraction bits.
    height: i64,
}

/// One slice of an object.
struct Sheet<'a> {
    thing: &'a Thing,
    z: i64,
    steps: std::ops::Range<i64>,
    to_stack: DAffine2,
    fixed: [I64Vec2; 3],
}

impl<'a> Rays<'a> {
    fn new(scene: &'a Scene, arithmetic: Arithmetic) -> Self {
        let (camera, viewport) = (scene.camera, scene.viewport);
        let ([x, y, z], zoom, squash) = (camera.position, camera.zoom, camera.squash.get());
        let n = (1.0 / (zoom * squash)).ceil();
        let axes = turn(camera.yaw).matrix2;
        let (across, toward) = (fix(axes.x_axis / zoom), fix(axes.y_axis / (n * zoom * squash)));
        let (mut centre, mut up) = (fix(DVec2::new(x, y)), z * zoom);
        if camera.snap {
            let counts = DMat2::from_cols(unfix(across), unfix(toward)).inverse() * DVec2::new(x, y);
            (centre, up) =
                (across * round(counts.x) + toward * n as i64 * round(counts.y / n), round(up) as f64);
        }
        let halves = across * (1 - i64::from(viewport.w)) + toward * n as i64 * (1 - i64::from(viewport.h));
        let origin = centre + halves.div_euclid(I64Vec2::splat(2)) + (1 << 10);
        Self {
            scene,
            arithmetic,
            n: n as i64,
            fixed: [origin, across, toward],
            height: round(up * n * 65536.0),
        }
    }

    fn real_ground(&self, px: i64, py: i64, i: i64) -> DVec2 {
        let (camera, viewport) = (self.scene.camera, self.scene.viewport);
        let gx = (px as f64 + 0.5 - f64::from(viewport.w) / 2.0) / camera.zoom;
        let gy = (py as f64 + 0.5 - f64::from(viewport.h) / 2.0 + i as f64 / self.n as f64)
            / (camera.zoom * camera.squash.get());
        let (sin, cos) = libm::sincos(camera.yaw);
        DVec2::new(camera.position[0] + gx * cos - gy * sin, camera.position[1] + gx * sin + gy * cos)
    }

    /// The column under a sample, of the ground or of a stack.
    fn column(
        &self,
        to_stack: DAffine2,
        [origin, across, toward]: [I64Vec2; 3],
        [px, py, i]: [i64; 3],
    ) -> I64Vec2 {
        match self.arithmetic {
            Arithmetic::Real => {
                (to_stack.transform_point2(self.real_ground(px, py, i)) + 1e-9).floor().as_i64vec2()
            }
            Arithmetic::Fixed => (origin + across * px + toward * (py * self.n + i)) >> 20,
        }
    }

    /// The first i at or above the bottom of slice `z`, of slices that start at `base`.
    fn first_step(&self, base: f64, thickness: f64, z: i64) -> i64 {
        let (camera, per_voxel) = (self.scene.camera, self.n as f64 * self.scene.camera.zoom);
        match self.arithmetic {
            Arithmetic::Real => {
                ((base + z as f64 * thickness - camera.position[2]) * per_voxel - 1e-9).ceil() as i64
            }
            Arithmetic::Fixed => {
                let steps = |height: f64| round(height * (per_voxel * 65536.0));
                (steps(base) + z * steps(thickness) - self.height - 256 + 65535).div_euclid(65536)
            }
        }
    }

    fn sheet(&self, thing: &'a Thing, z: i64) -> Option<Sheet<'a>> {
        let (mut placement, base, thickness, visible) = pose(self.scene, thing);
        let mut steps = self.first_step(base, thickness, z)..self.first_step(base, thickness, z + 1);
        if let Some(slice) = thing.slices.get(&z) {
            placement = placement
                * DAffine2::from_translation(slice.offset.into())
                * turn_about(slice.angle, pivot(thing));
            if slice.source.is_some() {
                let base = base + z as f64 * thickness;
                steps = self.first_step(base, thickness, 0)..self.first_step(base, thickness, 1);
            }
        }
        placement *= DAffine2::from_translation(-centre(thing));
        let ([origin, across, toward], inverse) = (self.fixed, placement.matrix2.inverse());
        let to_samples = DMat2::from_cols(unfix(across), unfix(toward)).inverse();
        let corner = (to_samples * (placement.translation - unfix(origin))).floor().as_i64vec2();
        let anchor =
            fix(inverse * (unfix(origin + across * corner.x + toward * corner.y) - placement.translation));
        let [across, toward] = [across, toward].map(|axis| fix(inverse * unfix(axis)));
        let fixed = [anchor - across * corner.x - toward * corner.y, across, toward];
        visible.then(|| Sheet { thing, z, steps, to_stack: placement.inverse(), fixed })
    }

    fn color_in(&self, sheet: &Sheet, sample: [i64; 3]) -> Option<Color> {
        let (thing, [x, y]) = (sheet.thing, self.column(sheet.to_stack, sheet.fixed, sample).to_array());
        let ([w, d, _], slice) = (thing.model.size, thing.slices.get(&sheet.z));
        let color = match slice.and_then(|slice| slice.source.as_ref()) {
            Some(_) if !(0..w).contains(&x) || !(0..d).contains(&y) => return None,
            Some(source) => source.get([
                (2 * x + 1) * source.size[0] / (2 * w),
                (2 * y + 1) * source.size[1] / (2 * d),
                0,
            ])?,
            None => thing.model.get([x, y, sheet.z])?,
        };
        let tint = thing.tint.times(slice.map_or(Color::WHITE, |slice| slice.color));
        let color = color.times(tint);
        let [r, g, b, _] = blend(color, thing.flash).rgba();
        (tint.alpha() > 0).then_some(Color::from_rgba([r, g, b, color.alpha()]))
    }

    fn picture(&self) -> Vec<u32> {
        let scene = self.scene;
        let cells: HashMap<_, _> =
            scene.cells.iter().map(|(&at, settings)| (at, merged(scene, settings))).collect();
        let slices = |thing: &'a Thing| (0..thing.model.size[2]).filter_map(move |z| self.sheet(thing, z));
        let sheets: Vec<_> = scene.things.iter().rev().flat_map(slices).collect();

        // Each i, nearest first, with the slices of objects and the slice of the world that it passes through.
        let tops: Vec<_> = (0..=scene.size[2] * scene.storey).map(|z| self.first_step(0.0, 1.0, z)).collect();
        let ends = || {
            tops.iter().copied().chain(sheets.iter().flat_map(|sheet| [sheet.steps.start, sheet.steps.end]))
        };
        let steps: Vec<_> = (ends().min().unwrap()..ends().max().unwrap())
            .rev()
            .map(|i| {
                let sheets: Vec<_> = sheets.iter().filter(|sheet| sheet.steps.contains(&i)).collect();
                (i, sheets, tops.windows(2).position(|pair| (pair[0]..pair[1]).contains(&i)))
            })
            .collect();

        let pixel = |px: i64, py: i64| {
            let (mut opaque, mut glass) = (BACKGROUND, None);
            let mut met = steps.iter().flat_map(|(i, sheets, z)| {
                let tile = z.and_then(|z| {
                    let (at, z) = (self.column(DAffine2::IDENTITY, self.fixed, [px, py, *i]), z as i64);
                    let cell = cells.get(&[
                        at.x.div_euclid(scene.cell),
                        at.y.div_euclid(scene.cell),
                        z / scene.storey,
                    ])?;
                    cell.get([at.x.rem_euclid(scene.cell), at.y.rem_euclid(scene.cell), z % scene.storey])
                });
                sheets.iter().filter_map(move |sheet| self.color_in(sheet, [px, py, *i])).chain(tile)
            });
            for color in &mut met {
                if color.alpha() == 255 {
                    opaque = color;
                    break;
                }
                glass.get_or_insert(color);
            }
            glass.map_or(opaque, |glass| blend(opaque, glass))
        };
        let ((width, height), viewport) = (scene.frame, scene.viewport);
        let places =
            (0..height as i32).flat_map(|y| (0..width as i32).map(move |x| (x - viewport.x, y - viewport.y)));
        let inside = |x: i32, y: i32| (0..viewport.w).contains(&x) && (0..viewport.h).contains(&y);
        places.map(|(x, y)| if inside(x, y) { pixel(x.into(), y.into()).0 } else { BACKGROUND.0 }).collect()
    }
}

fn recorded(scene: &Scene) -> slice_core::draw::DrawList {
    let mut list = list(scene.frame.0, scene.frame.1);
    list.clear(BACKGROUND);
    list.world(&scene.world(), &scene.camera, scene.viewport).unwrap();
    list
}

fn check_against_fixed_point(seeds: std::ops::Range<u64>, far: bool) {
    let (mut renderers, mut shown, mut all) = (every_renderer(), 0, 0);
    for seed in seeds {
        let scene = Scene::random(seed, far);
        let expected = Rays::new(&scene, Arithmetic::Fixed).picture();
        assert_all_draw(&mut renderers, &recorded(&scene), &expected, &format!("seed {seed}"));
        shown += expected.iter().filter(|&&pixel| pixel != BACKGROUND.0).count();
        all += expected.len();
    }
    assert!(shown * 5 > all, "the scenes are too empty to prove anything: {shown} of {all} pixels");
}

#[test]
fn every_renderer_gives_the_reference_bytes() {
    check_against_fixed_point(0..400, false);
}

#[test]
fn every_renderer_gives_the_reference_bytes_in_the_largest_worlds_far_corner() {
    check_against_fixed_point(1000..1080, true);
}

#[test]
fn the_fixed_point_form_is_the_formula_but_for_samples_on_an_edge() {
    let (mut differing, mut shown) = (0, 0);
    for seed in 2000..2100 {
        let mut scene = Scene::random(seed, seed % 5 == 0);
        scene.camera.snap = false;
        let (expected, drawn) =
            (Rays::new(&scene, Arithmetic::Real).picture(), pixels(&render(&recorded(&scene))));
        differing += expected.iter().zip(&drawn).filter(|(expected, drawn)| expected != drawn).count();
        shown += expected.iter().filter(|&&pixel| pixel != BACKGROUND.0).count();
    }
    assert!(differing * 100 < shown, "{differing} of {shown} pixels differ");
}

#[test]
fn square_on_tiles_are_exactly_the_formula() {
    for seed in 3000..3060 {
        let mut scene = Scene::random(seed, false);
        scene.things.clear();
        scene.camera.position = scene.camera.position.map(|n| (n / 4.0).round() * 4.0);
        scene.camera.yaw = (seed % 4) as f64 * std::f64::consts::FRAC_PI_2;
        scene.camera.zoom = [1.0, 1.5, 2.0, 3.0, 8.0][seed as usize % 5];
        scene.camera.squash =
            [Squash::ISOMETRIC, Squash::MILITARY, Squash::new(0.25).unwrap()][seed as usize % 3];
        let expected = Rays::new(&scene, Arithmetic::Real).picture();
        assert_all_draw(&mut every_renderer()[..1], &recorded(&scene), &expected, &format!("seed {seed}"));
    }
}

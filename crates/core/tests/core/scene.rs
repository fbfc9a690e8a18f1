//! Seeded random scenes as plain data, from which both the engine's world and the reference are made.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;
use slice_core::{
    Budget, Camera, Color, Grid, Image, Orientation, Placed, Rect, Squash, Stack, Tile, World, share,
};

#[derive(Clone, Default)]
pub struct Model {
    pub size: [i64; 3],
    pub voxels: Vec<Color>,
}

impl Model {
    pub fn from_fn(size @ [w, d, h]: [i64; 3], mut color: impl FnMut([i64; 3]) -> Color) -> Self {
        Self { size, voxels: (0..w * d * h).map(|at| color([at % w, at / w % d, at / (w * d)])).collect() }
    }

    pub fn get(&self, at @ [x, y, z]: [i64; 3]) -> Option<Color> {
        let inside = (0..3).all(|axis| (0..self.size[axis]).contains(&at[axis]));
        inside
            .then(|| self.voxels[((z * self.size[1] + y) * self.size[0] + x) as usize])
            .filter(|color| color.alpha() > 0)
    }

    pub fn solid(&self) -> impl Iterator<Item = ([i64; 3], Color)> {
        let [w, d, h] = self.size;
        (0..w * d * h)
            .map(move |at| [at % w, at / w % d, at / (w * d)])
            .filter_map(|at| Some((at, self.get(at)?)))
    }

    pub fn stack(&self) -> Stack {
        let mut stack = Stack::new(&Budget::default(), self.size).unwrap();
        self.solid().for_each(|(at, color)| stack.set(at, color).unwrap());
        stack
    }

    /// A slab, a few boxes or scattered voxels.
    pub fn random(rng: &mut Rng, size: [i64; 3], glass: bool) -> Self {
        let boxes: Vec<_> = (0..rng.usize(1..4))
            .map(|_| size.map(|side| rng.i64(0..side)))
            .collect::<Vec<_>>()
            .into_iter()
            .map(|min| (min, [0, 1, 2].map(|axis| rng.i64(min[axis]..size[axis]))))
            .collect();
        let (style, slab, glassy) = (rng.u8(0..4), rng.i64(1..4), glass && rng.bool());
        Self::from_fn(size, |at| {
            let solid = match style {
                0 => at[2] < slab,
                1 => rng.u8(0..40) == 0,
                _ => boxes
                    .iter()
                    .any(|(min, max)| (0..3).all(|axis| (min[axis]..=max[axis]).contains(&at[axis]))),
            };
            if solid { color(rng, glassy) } else { Color::CLEAR }
        })
    }
}

pub fn color(rng: &mut Rng, glass: bool) -> Color {
    let alpha = if glass && rng.bool() { rng.u8(1..255) } else { 255 };
    Color::from_rgba([rng.u8(..), rng.u8(..), rng.u8(..), alpha])
}

#[derive(Clone, Copy)]
pub struct Setting {
    pub model: usize,
    pub turns: i64,
    pub mirrored: bool,
}

pub struct Slice {
    pub color: Color,
    pub angle: f64,
    pub offset: [f64; 2],
    /// One slice of any size, which is stretched over the footprint.
    pub source: Option<Model>,
}

pub struct Thing {
    pub model: Model,
    pub position: [f64; 3],
    pub angle: f64,
    pub pivot: Option<[f64; 2]>,
    pub scale: [f64; 3],
    pub tint: Color,
    pub flash: Color,
    pub visible: bool,
    pub parent: Option<usize>,
    pub slices: BTreeMap<i64, Slice>,
}

pub struct Scene {
    pub size: [i64; 3],
    pub cell: i64,
    pub storey: i64,
    pub models: Vec<Model>,
    pub cells: BTreeMap<[i64; 3], [Option<Setting>; 5]>,
    pub things: Vec<Thing>,
    pub camera: Camera,
    pub frame: (u32, u32),
    pub viewport: Rect,
}

fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + rng.f64() * (high - low)
}

impl Thing {
    fn random(rng: &mut Rng, near: [f64; 3], reach: f64, earlier: &[Self], glass: bool) -> Self {
        let size = [
            rng.i64(1..20),
            rng.i64(1..20),
            if rng.u8(0..5) == 0 { rng.i64(33..80) } else { rng.i64(1..20) },
        ];
        let sometimes = |rng: &mut Rng| rng.u8(0..4) == 0;
        let parent = (!earlier.is_empty() && sometimes(rng)).then(|| rng.usize(..earlier.len()));
        let mut position =
            if parent.is_some() { [0.0; 3] } else { near }.map(|n| n + between(rng, -reach, reach));
        let mut angle = between(rng, -7.0, 7.0);
        if let Some(twin) = earlier.last().filter(|_| sometimes(rng)) {
            // Objects in one place meet at equal steps, where order decides.
            (position, angle) = (twin.position, twin.angle);
        } else if rng.bool() {
            position = position.map(f64::round);
        }
        let mut slices = BTreeMap::new();
        for _ in 0..if sometimes(rng) { rng.i64(1..6) } else { 0 } {
            let source = [rng.i64(1..12), rng.i64(1..12), 1];
            let slice = Slice {
                color: if rng.bool() { color(rng, glass) } else { Color::WHITE },
                angle: if rng.bool() { between(rng, -3.0, 3.0) } else { 0.0 },
                offset: if rng.bool() { [(); 2].map(|()| between(rng, -6.0, 6.0)) } else { [0.0; 2] },
                source: sometimes(rng).then(|| Model::random(rng, source, glass)),
            };
            slices.insert(rng.i64(0..size[2]), slice);
        }
        let signs = [if rng.bool() { 1.0 } else { -1.0 }, 1.0, 1.0];
        Self {
            model: Model::random(rng, size, glass),
            position,
            angle,
            pivot: sometimes(rng).then(|| [(); 2].map(|()| between(rng, -4.0, 20.0))),
            scale: if sometimes(rng) { signs.map(|sign| sign * between(rng, 0.4, 2.5)) } else { [1.0; 3] },
            tint: if sometimes(rng) { color(rng, glass) } else { Color::WHITE },
            flash: if sometimes(rng) { color(rng, true) } else { Color::CLEAR },
            visible: rng.u8(0..12) != 0,
            parent,
            slices,
        }
    }
}

impl Scene {
    /// With `far`, the scene is in the far corner of the largest world.
    pub fn random(seed: u64, far: bool) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let (cell, storey) = if rng.bool() { (24, 32) } else { (rng.i64(8..=64), rng.i64(8..=32)) };
        let size = if far { [4096, 4096, 16] } else { [rng.i64(1..8), rng.i64(1..8), rng.i64(1..5)] };
        let glass = rng.u8(0..3) == 0;
        let models: Vec<_> = (0..6)
            .map(|_| {
                let size = [cell, cell, storey].map(|side| if rng.bool() { side } else { rng.i64(1..=side) });
                Model::random(rng, size, glass)
            })
            .collect();

        let first = [(size[0] - 7).max(0), (size[1] - 7).max(0), 0];
        let mut cells = BTreeMap::new();
        for _ in 0..rng.i64(0..=49 * size[2].min(6)) {
            let (grid, model) = (rng.usize(..7).saturating_sub(2), rng.usize(..models.len()));
            let past = i64::from(grid >= 2);
            let at =
                [rng.i64(first[0]..size[0] + past), rng.i64(first[1]..size[1] + past), rng.i64(0..size[2])];
            let setting = Setting { model, turns: rng.i64(-4..8), mirrored: rng.bool() };
            cells.entry(at).or_insert([None; 5])[grid] = Some(setting);
        }

        let side = [cell, cell, storey];
        let mut position = [0, 1, 2]
            .map(|axis| between(rng, (first[axis] * side[axis]) as f64, (size[axis] * side[axis]) as f64));
        if rng.bool() {
            position = position.map(f64::round);
        }
        let zoom =
            [1.0, 1.0, 1.5, 2.0, 3.0, 8.0, between(rng, 1.0, 2.0), between(rng, 1.0, 8.0)][rng.usize(..8)];
        let squash = Squash::new([0.5, 0.5, 1.0, 0.25, between(rng, 0.25, 1.0)][rng.usize(..5)]).unwrap();
        let yaw = if rng.u8(0..4) == 0 {
            f64::from(rng.i8(-8..8)) * std::f64::consts::FRAC_PI_4
        } else {
            between(rng, -7.0, 7.0)
        };
        let camera = Camera { position, yaw, squash, zoom, snap: rng.bool(), ..Camera::default() };

        let mut things = Vec::new();
        for _ in 0..rng.usize(0..7) {
            things.push(Thing::random(rng, position, 24.0 / zoom, &things, glass));
        }
        // Some frames are taller than a tile, and some wider than several.
        let frame = match rng.u8(0..8) {
            0 => (rng.u32(1..20), rng.u32(385..450)),
            1 => (rng.u32(130..260), rng.u32(1..30)),
            _ => (rng.u32(30..90), rng.u32(30..70)),
        };
        let mut viewport = Rect::new(0, 0, frame.0 as i32, frame.1 as i32);
        if rng.u8(0..3) == 0 {
            viewport = Rect::new(
                rng.i32(-20..20),
                rng.i32(-20..20),
                rng.i32(1..viewport.w + 30),
                rng.i32(1..viewport.h + 30),
            );
        }
        Self { size, cell, storey, models, cells, things, camera, frame, viewport }
    }

    pub fn world(&self) -> World {
        let budget = Budget::default();
        let mut world = World::new(&budget, self.size, self.cell, self.storey).unwrap();
        let tiles: Vec<_> = self
            .models
            .iter()
            .zip(["t", "a b*2@1", "-", "é%41", "", "x"])
            .map(|(model, name)| Arc::new(Tile::new(name, Arc::new(model.stack())).unwrap()))
            .collect();
        for (&at, settings) in &self.cells {
            for (grid, setting) in Grid::ALL.into_iter().zip(settings) {
                let placed = setting.map(|setting| Placed {
                    tile: tiles[setting.model].clone(),
                    orientation: Orientation::new(setting.turns, setting.mirrored),
                });
                if placed.is_some() {
                    world.set(grid, at, placed).unwrap();
                }
            }
        }
        // Slots that are used again must not change the order of objects.
        let spares = [(); 3].map(|()| world.add_object(share(self.models[0].stack()), [0.0; 3]).unwrap());
        spares.into_iter().for_each(|spare| world.remove_object(spare).unwrap());

        let mut ids = Vec::new();
        for thing in &self.things {
            let id = world.add_object(share(thing.model.stack()), thing.position).unwrap();
            world.set_parent(id, thing.parent.map(|parent| ids[parent])).unwrap();
            ids.push(id);
            let object = world.object_mut(id).unwrap();
            object.set_scale(thing.scale).unwrap();
            (object.angle, object.pivot, object.visible) = (thing.angle, thing.pivot, thing.visible);
            (object.tint, object.flash) = (thing.tint, thing.flash);
            for (&z, slice) in &thing.slices {
                let style = object.slice_mut(z).unwrap();
                (style.color, style.angle, style.offset) = (slice.color, slice.angle, slice.offset);
                if let Some(source) = &slice.source {
                    let [w, d, _] = source.size;
                    let mut image = Image::new(&budget, w + 3, d + 2).unwrap();
                    source.solid().for_each(|([x, y, _], color)| image.set(x + 2, y + 1, color).unwrap());
                    object.set_slice_source(z, Some((&image, Rect::new(2, 1, w as i32, d as i32)))).unwrap();
                }
            }
        }
        world
    }
}

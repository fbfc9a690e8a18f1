//! Lamplight, against a plain reference that follows one ray to one slice at a time, as docs/light.md describes it.

use std::collections::HashMap;

use fastrand::Rng;
use slice_core::{Color, Cone, Grid, InstructionSet, Light, Workers, World};

use crate::support::*;

/// Small cells keep the reference quick. A storey of 12 leaves some bits of a mask unused.
pub const CELL: i64 = 8;
pub const STOREY: i64 = 12;
const SIZE: [i64; 3] = [11, 10, 3];

/// By grid and cell, the slices that the tile there fills.
#[derive(Default, Clone)]
pub struct Plan(HashMap<(Grid, [i64; 3]), u32>);

fn tile(grid: Grid, slices: u32) -> Option<slice_core::Placed> {
    let [w, d] = match grid {
        Grid::WeWall => [CELL, 1],
        Grid::NsWall => [1, CELL],
        _ => [CELL, CELL],
    };
    let mut stack = stack([w, d, STOREY]);
    (0..STOREY)
        .filter(|z| slices >> z & 1 == 1)
        .for_each(|z| stack.fill([0, 0, z], [w, d, 1], Color::WHITE).unwrap());
    placed(stack).filter(|_| slices != 0)
}

impl Plan {
    /// Sets or clears one tile: a floor, a block, a table, or a wall that may be low or have a window.
    pub fn change(&mut self, rng: &mut Rng, world: &mut World) {
        let grid = [Grid::Floor, Grid::Floor, Grid::Prop, Grid::WeWall, Grid::NsWall][rng.usize(..5)];
        let shapes = match grid {
            Grid::Floor => [0, 0x003, 0x003, 0x003, 0xFFF],
            Grid::Prop => [0, 0, 0x030, 0x0FF, 0],
            _ => [0, 0xFFF, 0xFFF, 0x01F, 0xE1F],
        };
        let (at, slices) = (SIZE.map(|side| rng.i64(0..side)), shapes[rng.usize(..5)]);
        world.set(grid, at, tile(grid, slices)).unwrap();
        self.0.insert((grid, at), slices);
    }

    pub fn random(rng: &mut Rng) -> (Self, World) {
        let (mut plan, mut world) = (Self::default(), empty());
        (0..rng.usize(50..700)).for_each(|_| plan.change(rng, &mut world));
        (plan, world)
    }

    fn fills(&self, grid: Grid, [col, row]: [i64; 2], z: i64) -> bool {
        self.0
            .get(&(grid, [col, row, z.div_euclid(STOREY)]))
            .is_some_and(|slices| slices >> z.rem_euclid(STOREY) & 1 == 1)
    }

    fn reaches(&self, [x, y, z]: [f64; 3], target: [i64; 2], slice: i64) -> bool {
        let (mut cell, mut from) =
            ([x, y].map(|along| (along / CELL as f64).floor() as i64), z.floor() as i64);
        while self.fills(Grid::Floor, cell, from) {
            from += 1;
        }
        let way = [target[0] - cell[0], target[1] - cell[1]];
        let steps = way[0].abs() + way[1].abs();
        // The slice that the ray is in after so many half steps.
        let at = |halves: i64| ((2 * from + 1) * steps + (slice - from) * halves).div_euclid(2 * steps);
        let between = |a: i64, b: i64| a.min(b)..=a.max(b);
        // A ray may end in a floor, but not come out of one.
        let comes_out = |cell: [i64; 2], a: i64, b: i64| {
            let path: Vec<bool> = between(a, b)
                .map(|z| self.fills(Grid::Floor, cell, if a <= b { z } else { a + b - z }))
                .collect();
            path.windows(2).any(|pair| pair[0] && !pair[1])
        };
        if steps == 0 {
            return !comes_out(cell, from, slice);
        }
        if between(from, at(1)).any(|z| self.fills(Grid::Floor, cell, z)) {
            return false;
        }
        let mut done = [0, 0];
        for step in 1..=steps {
            let axis = usize::from((2 * done[0] + 1) * way[1].abs() > (2 * done[1] + 1) * way[0].abs());
            let before = cell;
            (cell[axis], done[axis]) = (cell[axis] + way[axis].signum(), done[axis] + 1);
            let is_solid = |z: i64| self.fills(Grid::Floor, cell, z) || self.fills(Grid::Prop, cell, z);
            if self.fills([Grid::NsWall, Grid::WeWall][axis], before.max(cell), at(2 * step - 1))
                || step < steps && between(at(2 * step - 1), at(2 * step + 1)).any(is_solid)
            {
                return false;
            }
        }
        !comes_out(cell, at(2 * steps - 1), slice)
    }

    fn light(&self, lights: &[Light], cell: [i64; 2], slice: i64) -> [f64; 3] {
        lights.iter().fold([0.0; 3], |brightest, light| {
            let centre = [
                (cell[0] as f64 + 0.5) * CELL as f64,
                (cell[1] as f64 + 0.5) * CELL as f64,
                slice as f64 + 0.5,
            ];
            let distance =
                (0..3).map(|axis| (centre[axis] - light.position[axis]).powi(2)).sum::<f64>().sqrt();
            let share = if distance < light.radius && self.reaches(light.position, cell, slice) {
                1.0 - distance / light.radius
            } else {
                0.0
            };
            [0, 1, 2].map(|channel| brightest[channel].max(f64::from(light.color.rgba()[channel]) * share))
        })
    }
}

fn empty() -> World {
    let mut world = World::new(&Default::default(), SIZE, CELL, STOREY).unwrap();
    world.set_ambient(Color::BLACK);
    world
}

pub fn random_light(rng: &mut Rng) -> Light {
    let position =
        [SIZE[0] * CELL, SIZE[1] * CELL, SIZE[2] * STOREY].map(|side| rng.f64() * (side + 8) as f64 - 4.0);
    Light {
        position,
        radius: 5.0 + rng.f64() * 70.0,
        color: crate::scene::color(rng, false),
        cone: None,
        baked: rng.bool(),
    }
}

/// Every slice of every cell, with a ring of cells around the world and the air above it.
fn everywhere() -> impl Iterator<Item = ([i64; 2], i64, [f64; 3])> {
    let cells = (-1..=SIZE[0]).flat_map(|col| (-1..=SIZE[1]).map(move |row| [col, row]));
    cells.flat_map(|cell| {
        (0..(SIZE[2] + 1) * STOREY)
            .map(move |z| (cell, z, [(cell[0] * CELL + 5) as f64, (cell[1] * CELL + 2) as f64, z as f64]))
    })
}

#[test]
fn lamplight_matches_the_reference() {
    let (sets, mut lit, mut shadowed) = (InstructionSet::available(), 0, 0);
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let (plan, mut world) = Plan::random(rng);
        let lights: Vec<_> = (0..rng.usize(1..4)).map(|_| random_light(rng)).collect();
        lights.iter().for_each(|&light| _ = world.add_light(light).unwrap());
        world.bake(&Workers::new(1 + seed as usize % 3, sets[seed as usize % sets.len()]).unwrap()).unwrap();
        for (cell, z, point) in everywhere() {
            let (found, expected) = (world.light_at(point).unwrap().rgba(), plan.light(&lights, cell, z));
            let is_near = (0..3).all(|channel| (f64::from(found[channel]) - expected[channel]).abs() <= 1.01);
            assert!(is_near, "seed {seed}, cell {cell:?}, slice {z}: {found:?}, not {expected:?}");
            lit += usize::from(expected[0] > 9.0);
            shadowed += usize::from(Plan::default().light(&lights, cell, z)[0] > expected[0] + 9.0);
        }
    }
    assert!(lit > 10_000 && shadowed > 10_000, "{lit} lit and {shadowed} shadowed slices prove little");
}

#[test]
fn any_run_of_changes_ends_as_a_fresh_bake_would() {
    for seed in 0..25 {
        let rng = &mut Rng::with_seed(seed);
        let ((mut plan, mut world), mut ids) = (Plan::random(rng), Vec::new());
        for _ in 0..60 {
            let (choice, light) = (rng.u8(0..8), random_light(rng));
            match (choice, ids.len()) {
                (0 | 1, _) | (2..=4, 0) => ids.push(world.add_light(light).unwrap()),
                (2, count) => world.remove_light(ids.swap_remove(rng.usize(..count))).unwrap(),
                (3, count) => world
                    .set_light(
                        ids[rng.usize(..count)],
                        Light { cone: Some(Cone { angle: rng.f64() * 7.0, width: 2.0 }), ..light },
                    )
                    .unwrap(),
                (4, count) => {
                    let id = ids[rng.usize(..count)];
                    let old = world.light(id).unwrap();
                    world
                        .set_light(
                            id,
                            Light {
                                position: old.position.map(|along| along + rng.f64() * 4.0 - 2.0),
                                color: light.color,
                                ..old
                            },
                        )
                        .unwrap();
                }
                (5, _) => world.set_smooth_light(rng.bool()),
                _ => (0..[1, 3, 9, 30][rng.usize(..4)]).for_each(|_| plan.change(rng, &mut world)),
            }
            // Looking at only some places leaves the others stale for longer.
            (0..3).for_each(|_| _ = world.light_at(random_light(rng).position).unwrap());
        }
        if seed == 0 {
            (0..6000).for_each(|_| plan.change(rng, &mut world));
        }
        let mut fresh = empty();
        plan.0.iter().for_each(|(&(grid, at), &slices)| _ = fresh.set(grid, at, tile(grid, slices)).unwrap());
        ids.iter().for_each(|&id| _ = fresh.add_light(world.light(id).unwrap()).unwrap());
        for smooth in [true, false] {
            [&mut world, &mut fresh].into_iter().for_each(|world| world.set_smooth_light(smooth));
            for (cell, z, point) in everywhere() {
                assert_eq!(
                    world.light_at(point),
                    fresh.light_at(point),
                    "seed {seed}, cell {cell:?}, slice {z}"
                );
            }
        }
    }
}

#[test]
fn a_low_wall_shadows_the_lower_slices_and_a_window_lets_a_band_through() {
    let behind = |slices: u32| {
        let mut world = empty();
        (0..SIZE[1])
            .for_each(|row| _ = world.set(Grid::NsWall, [5, row, 0], tile(Grid::NsWall, slices)).unwrap());
        world
            .add_light(Light {
                position: [20.0, 36.0, 6.0],
                radius: 100.0,
                color: Color::WHITE,
                cone: None,
                baked: false,
            })
            .unwrap();
        (0..STOREY)
            .map(|z| if world.light_at([44.0, 36.0, z as f64]) == Ok(Color::BLACK) { '#' } else { '.' })
            .collect::<String>()
    };
    assert_eq!(
        [behind(0x00F), behind(0xE1F), behind(0xFFF)],
        ["###.........", "#####....###", "############"]
    );
}

#[test]
fn a_cone_lights_one_way() {
    let mut world = empty();
    let cone = Some(Cone { angle: std::f64::consts::FRAC_PI_2, width: 1.0 });
    world
        .add_light(Light {
            position: [36.0, 36.0, 6.5],
            radius: 48.0,
            color: Color::WHITE,
            cone,
            baked: false,
        })
        .unwrap();
    let red = |x, y| world.light_at([x, y, 6.0]).unwrap().rgba()[0];
    assert_eq!([red(36.0, 36.0), red(36.0, 60.0), red(36.0, 12.0), red(60.0, 60.0)], [255, 128, 0, 0]);
}

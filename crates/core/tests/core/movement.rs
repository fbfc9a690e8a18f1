//! Movement, queries and rays, against plain searches.

use fastrand::Rng;
use slice_core::{Body, Color, Face, Grid, ObjectId, Target, World, share};

use crate::scene::Scene;
use crate::support::*;

fn add(world: &mut World, size: [i64; 3], position: [f64; 3]) -> ObjectId {
    world.add_object(share(solid(size, RED)), position).unwrap()
}

fn bounds(world: &World, id: ObjectId) -> [[f64; 3]; 2] {
    let object = world.object(id).unwrap();
    let ([w, d, h], [x, y, z]) = (object.model_at(0.0).size().map(f64::from), object.position);
    [[x - w / 2.0, y - d / 2.0, z], [x + w / 2.0, y + d / 2.0, z + h]]
}

fn overlap([min, max]: [[f64; 3]; 2], [other_min, other_max]: [[f64; 3]; 2]) -> bool {
    (0..3).all(|axis| min[axis] + 1e-5 < other_max[axis] && other_min[axis] + 1e-5 < max[axis])
}

fn is_in_a_solid(world: &World, id: ObjectId) -> bool {
    let own @ [min, max] = bounds(world, id);
    let [xs, ys, zs] =
        [0, 1, 2].map(|axis| (min[axis] + 1e-5).floor() as i64..(max[axis] - 1e-5).ceil() as i64);
    let mut voxels = xs
        .flat_map(|x| ys.clone().map(move |y| (x, y)))
        .flat_map(|(x, y)| zs.clone().map(move |z| [x, y, z]));
    voxels.any(|at| world.voxel(at).is_some())
        || world.objects().any(|(other, _)| other != id && overlap(own, bounds(world, other)))
}

/// A random map with holes and stamps, and some boxes that start in the open.
fn crowded(seed: u64) -> (World, Vec<ObjectId>, impl Fn(&mut Rng) -> [f64; 3]) {
    let (rng, mut scene) = (&mut Rng::with_seed(seed), Scene::random(seed, false));
    scene.things.clear();
    let (mut world, size) = (
        scene.world(),
        [scene.size[0] * scene.cell, scene.size[1] * scene.cell, scene.size[2] * scene.storey],
    );
    let anywhere = move |rng: &mut Rng| size.map(|side| rng.f64() * side as f64);
    world.carve(anywhere(rng), 12.0).unwrap();
    world.fill(anywhere(rng).map(|along| along as i64), [30, 3, 9], GREEN).unwrap();
    let mut ids = Vec::new();
    for _ in 0..30 {
        let id = add(&mut world, [rng.i64(1..9), rng.i64(1..9), rng.i64(1..12)], anywhere(rng));
        if is_in_a_solid(&world, id) { world.remove_object(id).unwrap() } else { ids.push(id) }
    }
    (world, ids, anywhere)
}

#[test]
fn a_mover_never_ends_inside_a_solid() {
    let mut stopped = 0;
    for seed in 0..60 {
        let (rng, (mut world, ids, _)) = (&mut Rng::with_seed(seed), crowded(seed));
        for _ in 0..300 * ids.len().min(1) {
            let (id, reach) = (ids[rng.usize(..ids.len())], [0.7, 3.0, 40.0][rng.usize(..3)]);
            let by = [0.0, 0.0, 0.3]
                .map(|fall| if rng.u8(0..4) == 0 { 0.0 } else { (rng.f64() * 2.0 - 1.0 - fall) * reach });
            let moved = world.move_object(id, by).unwrap();
            assert!(!is_in_a_solid(&world, id), "seed {seed}: {by:?} ended at {moved:?}");
            stopped += usize::from(moved.blocked || moved.grounded);
        }
    }
    assert!(stopped > 2000, "only {stopped} moves met anything");
}

#[test]
fn a_mover_slides_lands_and_passes_through_nothing() {
    let mut world = world([20, 2, 1]);
    (0..20)
        .for_each(|col| _ = world.set(Grid::Floor, [col, 0, 0], placed(solid([24, 24, 1], GREEN))).unwrap());
    (0..20)
        .for_each(|col| _ = world.set(Grid::WeWall, [col, 1, 0], placed(solid([24, 1, 32], GREEN))).unwrap());
    let id = add(&mut world, [8; 3], [12.0, 12.0, 150.0]);
    assert!(!world.move_object(id, [0.0, 0.0, -100.0]).unwrap().grounded);
    let landed = world.move_object(id, [0.0, 0.0, -100.0]).unwrap();
    assert_eq!((landed.position, landed.grounded, landed.blocked), ([12.0, 12.0, 1.0], true, false));
    for step in 1..=100 {
        let moved = world.move_object(id, [2.5, 0.0, -1.0]).unwrap();
        assert_eq!((moved.position, moved.blocked), ([12.0 + 2.5 * f64::from(step), 12.0, 1.0], false));
    }
    let slid = world.move_object(id, [100.0, 5000.0, 0.0]).unwrap();
    assert_eq!((slid.position, slid.blocked), ([362.0, 20.0, 1.0], true));
}

#[test]
fn a_mover_climbs_stairs_and_comes_down_them_but_not_a_ledge() {
    let (mut world, mut stairs) = (world([3, 2, 2]), stack([24, 24, 32]));
    (0..8).for_each(|step| stairs.fill([step * 3, 0, 0], [3, 24, 4 + step * 4], GREEN).unwrap());
    world.set(Grid::Floor, [1, 0, 0], placed(stairs)).unwrap();
    [[0, 0, 0], [0, 1, 0], [2, 0, 1]]
        .into_iter()
        .for_each(|at| _ = world.set(Grid::Floor, at, placed(solid([24, 24, 2], GREEN))).unwrap());
    world.set(Grid::Floor, [1, 1, 0], placed(solid([24, 24, 7], GREEN))).unwrap();
    // It starts sunk in the floor, as an object at height 0 is.
    let id = add(&mut world, [8, 8, 16], [12.0, 12.0, 0.0]);
    assert_eq!(world.move_object(id, [48.0, 0.0, 0.0]).unwrap().position, [60.0, 12.0, 34.0]);
    assert!((0..48).all(|_| world.move_object(id, [-1.0, 0.0, 0.0]).unwrap().grounded));
    assert_eq!(world.move_object(id, [0.0, 24.0, 0.0]).unwrap().position, [12.0, 36.0, 2.0]);
    assert_eq!(world.move_object(id, [24.0, 0.0, 0.0]).unwrap().position, [20.0, 36.0, 2.0]);
    assert_eq!(
        [[25.0, 1.0, 99.0], [60.0, 1.0, 99.0], [60.0, 1.0, 9.0]].map(|point| world.ground_height(point)),
        [Some(4.0), Some(34.0), None]
    );
}

#[test]
fn layers_decide_what_stops_a_mover() {
    let mut world = world([1; 3]);
    let (id, ghost, crate_) = (
        add(&mut world, [4; 3], [0.0; 3]),
        add(&mut world, [4; 3], [10.0, 0.0, 0.0]),
        add(&mut world, [4; 3], [30.0, 1.0, 0.0]),
    );
    let hat = add(&mut world, [4; 3], [5.0, 0.0, 0.0]);
    world.set_parent(hat, Some(id)).unwrap();
    world.object_mut(ghost).unwrap().set_body(Body { layers: 2, ..Body::default() }).unwrap();
    world.object_mut(id).unwrap().set_body(Body { stopped_by: 1, ..Body::default() }).unwrap();
    assert_eq!(world.move_object(id, [100.0, 0.0, 0.0]).unwrap().position, [26.0, 0.0, 0.0]);
    assert_eq!(world.object(id).unwrap().bumped(), Some(crate_));
    assert_eq!(world.objects_in_radius([31.0, 0.0, 1.0], 1.0, Some(1)), [crate_, hat]);
}

#[test]
fn queries_and_rays_match_plain_searches() {
    let mut hits = [0; 2];
    for seed in 0..40 {
        let (rng, (mut world, mut ids, anywhere)) = (&mut Rng::with_seed(seed), crowded(seed));
        for _ in 0..60 {
            if !ids.is_empty() && rng.u8(0..20) == 0 {
                world.remove_object(ids.remove(rng.usize(..ids.len()))).unwrap();
            }
            ids.iter().take(3).for_each(|&id| world.object_mut(id).unwrap().position = anywhere(rng));
            let (from, reach) = (anywhere(rng), rng.f64() * 60.0);
            let those = |wanted: &dyn Fn([[f64; 3]; 2]) -> bool| {
                ids.iter().copied().filter(|&id| wanted(bounds(&world, id))).collect::<Vec<_>>()
            };
            let distance = |[min, max]: [[f64; 3]; 2], to: [f64; 3]| {
                (0..3)
                    .map(|axis| (to[axis].clamp(min[axis], max[axis]) - to[axis]).powi(2))
                    .sum::<f64>()
                    .sqrt()
            };
            assert_eq!(
                world.objects_in_radius(from, reach, None),
                those(&|other| distance(other, from) <= reach)
            );
            assert_eq!(
                world.objects_in_box(from, [reach; 3], None),
                those(&|other| overlap(other, [from, from.map(|along| along + reach)]))
            );

            // Nothing lies before what a ray hits, and what it hits is just past the point.
            let to = anywhere(rng);
            let length = distance([to, to], from);
            let point = |far: f64| [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * far / length);
            let voxel = |far: f64| world.voxel(point(far).map(|along| along.floor() as i64));
            let inside =
                |far: f64| those(&|other| distance(other, point(far)) == 0.0 && distance(other, from) > 0.0);
            let hit =
                world.raycast(from, [0, 1, 2].map(|axis| to[axis] - from[axis]), length, u32::MAX).unwrap();
            let before = |end: f64| (0..(end * 20.0) as u32).map(|step| f64::from(step) / 20.0);
            assert!(
                before(hit.map_or(length, |hit| hit.distance))
                    .all(|far| voxel(far).is_none() && inside(far).is_empty()),
                "seed {seed}"
            );
            match hit.map(|hit| (hit.target, hit.distance + 1e-7)) {
                Some((Target::Map(grid), far)) => {
                    hits[0] += usize::from(voxel(far).expect("a voxel is there").1 == grid)
                }
                Some((Target::Object(id), far)) => hits[1] += usize::from(inside(far).contains(&id)),
                None => {}
            }
            let is_stopped =
                before(length).any(|far| voxel(far).is_some_and(|(color, _)| color.alpha() == 255));
            assert!(!(is_stopped && world.line_of_sight(from, to)), "seed {seed}");
            assert!(hit.is_some() || world.line_of_sight(from, to), "seed {seed}");
        }
    }
    assert!(hits[0] > 500 && hits[1] > 10, "{hits:?}");
}

#[test]
fn holes_and_stamps_change_light_sight_and_movement() {
    let mut world = world([3, 1, 1]);
    world.set_ambient(Color::BLACK);
    world.set(Grid::NsWall, [1, 0, 0], placed(solid([2, 24, 32], GREEN))).unwrap();
    world
        .add_light(slice_core::Light {
            position: [12.0; 3],
            radius: 99.0,
            color: RED,
            cone: None,
            baked: true,
        })
        .unwrap();
    let id = add(&mut world, [4; 3], [0.0; 3]);
    let is_open = |world: &mut World| {
        world.object_mut(id).unwrap().position = [12.0, 12.0, 10.0];
        let passes = !world.move_object(id, [48.0, 0.0, 0.0]).unwrap().blocked;
        [
            passes,
            world.line_of_sight([12.0; 3], [60.0, 12.0, 12.0]),
            world.light_at([60.0, 12.0, 12.0]) != Ok(Color::BLACK),
        ]
    };
    assert_eq!(is_open(&mut world), [false; 3]);
    world.carve([25.0, 12.0, 12.0], 10.0).unwrap();
    assert_eq!(is_open(&mut world), [true; 3]);
    world.stamp(&solid([40, 1, 40], BLUE), [40, -5, -3], slice_core::Orientation::new(1, false)).unwrap();
    assert_eq!(is_open(&mut world), [false; 3]);
    let hit = world.raycast([12.0; 3], [1.0, 0.0, 0.0], 99.0, 0).unwrap().unwrap();
    assert_eq!(
        (hit.target, hit.point, hit.cell, hit.face),
        (Target::Map(None), [40.0, 12.0, 12.0], [1, 0, 0], Face::West)
    );
    world.fill([40, 0, 0], [1, 24, 32], Color::CLEAR).unwrap();
    assert_eq!(is_open(&mut world), [true; 3]);
    world.set(Grid::NsWall, [1, 0, 0], placed(solid([2, 24, 32], RED))).unwrap();
    assert_eq!(is_open(&mut world), [false; 3]);
}

//! Lit pictures.

use std::f64::consts::{FRAC_PI_4, PI, TAU};

use fastrand::Rng;
use slice_core::draw::{DrawList, View};
use slice_core::{
    Budget, Camera, Color, Cutaway, Grid, InstructionSet, Light, Orientation, Placed, Rect, Squash, Sun,
    Workers, World, share,
};

use crate::lamps::{Plan, random_light};
use crate::support::*;

fn lamp(position: [f64; 3]) -> Light {
    Light { position, radius: 300.0, color: Color::WHITE, cone: None, baked: false }
}

fn floored(size: [i64; 3]) -> World {
    let (mut world, floor) = (world(size), placed(solid([24, 24, 2], Color::WHITE)));
    (0..size[0] * size[1]).for_each(|cell| {
        _ = world.set(Grid::Floor, [cell % size[0], cell / size[0], 0], floor.clone()).unwrap()
    });
    world
}

/// A room of 2 x 2 cells from cell 1, 1, with a ceiling, whose walls stand `inset` from their edges.
fn room(inset: i64, thickness: i64) -> World {
    let (mut world, mut wall) = (floored([4, 4, 2]), stack([24, 24, 32]));
    wall.fill([0, inset, 0], [24, thickness, 32], Color::WHITE).unwrap();
    let mut side = stack([24, 24, 32]);
    side.blit(&wall, [0; 3], Orientation::new(3, false)).unwrap();
    let (wall, side, post) =
        (placed(wall), placed(side), placed(solid([inset + thickness, inset + thickness, 32], Color::WHITE)));
    for (along, edge) in [(1, 1), (2, 1), (1, 3), (2, 3)] {
        world.set(Grid::WeWall, [along, edge, 0], wall.clone()).unwrap();
        world.set(Grid::NsWall, [edge, along, 0], side.clone()).unwrap();
        world.set(Grid::Corner, [along * 2 - 1, edge, 0], post.clone()).unwrap();
    }
    let ceiling = placed(solid([24, 24, 2], Color::WHITE));
    (0..9).for_each(|cell| {
        _ = world.set(Grid::Floor, [1 + cell % 3, 1 + cell / 3, 1], ceiling.clone()).unwrap()
    });
    world.set_ambient(Color::BLACK);
    world
}

fn around(position: [f64; 3]) -> impl Iterator<Item = Camera> {
    (0..48).map(move |turn| Camera {
        position,
        yaw: f64::from(turn) * TAU / 16.0 + f64::from(turn / 16) * 0.1,
        zoom: [1.0, 0.5, 2.3][turn as usize % 3],
        squash: [Squash::ISOMETRIC, Squash::MILITARY][turn as usize % 2],
        ..Camera::default()
    })
}

#[test]
fn a_lamp_in_a_closed_room_lights_nothing_outside() {
    for (inset, thickness, smooth) in [(0, 4, false), (0, 1, true), (3, 2, false), (3, 2, true)] {
        let mut world = room(inset, thickness);
        world.set_smooth_light(smooth);
        world.add_light(lamp([40.0, 55.0, 16.0])).unwrap();
        for camera in around([48.0, 48.0, 16.0]) {
            assert_eq!(
                count(&picture(&world, &camera, 200, 200), Color::BLACK),
                200 * 200,
                "inset {inset}, {camera:?}"
            );
            let open = Camera { cutaway: Cutaway { storey: Some(0), ..Cutaway::default() }, ..camera };
            assert!(count(&picture(&world, &open, 200, 200), Color::BLACK) < 200 * 200 - 100);
        }
    }
}

#[test]
fn lamps_outside_a_closed_room_light_none_of_its_inner_faces() {
    for (inset, smooth) in [(0, false), (0, true), (3, true)] {
        let mut world = room(inset, 2);
        world.set_smooth_light(smooth);
        [[12.0, 12.0], [90.0, 12.0], [12.0, 90.0], [90.0, 90.0]]
            .into_iter()
            .for_each(|[x, y]| _ = world.add_light(lamp([x, y, 16.0])).unwrap());
        let (mut list, mut inner) = (list(1, 1), 0);
        for camera in around([48.0, 48.0, 16.0]).filter(|camera| camera.zoom >= 1.0) {
            let camera = Camera { cutaway: Cutaway { storey: Some(0), ..Cutaway::default() }, ..camera };
            let frame = picture(&world, &camera, 60, 60);
            for [x, y] in (0..400).map(|at| [at % 20 * 3, at / 20 * 3]) {
                let [east, south, up] = list
                    .pick(&world, &camera, Rect::new(0, 0, 60, 60), [x, y])
                    .unwrap()
                    .map_or([0.0; 3], |hit| hit.point);
                if [east, south]
                    .iter()
                    .all(|along| (25.0 + inset as f64..73.0 + inset as f64).contains(along))
                    && up < 30.0
                {
                    assert_eq!(
                        frame.pixel(x as u32, y as u32),
                        Color::BLACK,
                        "{east}, {south}, {up} from {camera:?}"
                    );
                    inner += 1;
                }
            }
        }
        assert!(inner > 1000);
    }
}

#[test]
fn floors_and_objects_are_drawn_in_the_light_where_they_are() {
    for seed in 0..8 {
        let (rng, mut world) = (&mut Rng::with_seed(seed), floored([9, 9, 1]));
        world.set_ambient(Color::rgb(0x102030));
        world.set_smooth_light(seed % 2 == 0);
        world.add_object(share(solid([20, 20, 9], Color::WHITE)), [200.0, 100.0, 2.0]).unwrap();
        for _ in 0..3 {
            world
                .add_light(Light {
                    radius: 90.0,
                    color: crate::scene::color(rng, false),
                    ..lamp([rng.f64() * 216.0, rng.f64() * 216.0, 20.0])
                })
                .unwrap();
        }
        let frame = picture(
            &world,
            &Camera { position: [108.0, 108.0, 2.0], squash: Squash::MILITARY, ..Camera::default() },
            216,
            216,
        );
        // At the camera's height, the ray of pixel x, y is in the air of voxel x, y.
        for (x, y) in (0..216).flat_map(|x| (1..200).map(move |y| (x, y))).filter(|&(x, _)| x < 185) {
            assert_eq!(
                Ok(frame.pixel(x, y)),
                world.light_at([x.into(), y.into(), 2.0]),
                "seed {seed}, pixel {x}, {y}"
            );
        }
        assert_eq!(Ok(frame.pixel(200, 91)), world.light_at([200.0, 100.0, 11.0]));
    }
}

#[test]
fn lit_pictures_are_the_same_on_every_renderer() {
    let mut renderers = every_renderer();
    for seed in 0..16 {
        let draw = |workers: Workers| {
            let rng = &mut Rng::with_seed(seed);
            let (_, mut world) = Plan::random(rng);
            (0..4).for_each(|_| _ = world.add_light(random_light(rng)).unwrap());
            world.set_smooth_light(rng.bool());
            world
                .set_sun(Some(Sun {
                    color: Color::rgb(0x806040),
                    direction: rng.f64() * 7.0,
                    elevation: 0.15 + rng.f64() * 1.4,
                    ..Sun::default()
                }))
                .unwrap();
            let object = world
                .add_object(
                    share(crate::scene::Model::random(rng, [20, 9, 40], true).stack()),
                    [40.0, 40.0, 30.0],
                )
                .unwrap();
            world.object_mut(object).unwrap().angle = rng.f64() * 7.0;
            let mut list = DrawList::new(&Budget::default(), workers);
            list.begin(150, 110);
            let camera = Camera {
                position: [44.0, 40.0, 18.0],
                yaw: rng.f64() * 7.0,
                zoom: 0.5 + rng.f64() * 2.0,
                ..Camera::default()
            };
            list.world(&world, &camera, list.frame()).unwrap();
            list
        };
        let expected = pixels(&render(&draw(Workers::default())));
        assert!(expected.iter().collect::<std::collections::HashSet<_>>().len() > 20);
        let sets = InstructionSet::available();
        assert_all_draw(
            &mut renderers,
            &draw(Workers::new(3, sets[seed as usize % sets.len()]).unwrap()),
            &expected,
            &format!("seed {seed}"),
        );
    }
}

/// The colour in which a point on the floor is drawn, from straight to its south.
fn seen_at(world: &World, [x, y]: [f64; 2], zoom: f64) -> Color {
    picture(
        world,
        &Camera { position: [x, y, 2.0], zoom, squash: Squash::MILITARY, ..Camera::default() },
        8,
        8,
    )
    .pixel(4, 4)
}

#[test]
fn the_sun_casts_shadows_of_tiles_and_objects_and_follows_changes() {
    let (mut world, dim) = (floored([9, 9, 1]), Color::rgb(0x404040));
    world.set_ambient(dim);
    world.set_sun(Some(Sun { direction: PI, elevation: FRAC_PI_4, ..Sun::default() })).unwrap();
    let check = |world: &World, xs: [f64; 3], expected: [Color; 3]| {
        for zoom in [0.5, 1.0, 3.0] {
            assert_eq!(xs.map(|x| seen_at(world, [x, 108.0], zoom)), expected, "zoom {zoom}");
        }
    };
    check(&world, [90.0, 130.0, 160.0], [Color::WHITE; 3]);
    world.set(Grid::Floor, [4, 4, 0], placed(solid([24, 24, 32], RED))).unwrap();
    check(&world, [90.0, 144.0, 156.0], [Color::WHITE, dim, Color::WHITE]);
    assert_eq!([144.0, 156.0].map(|x| world.light_at([x, 108.0, 2.0]).unwrap()), [dim, Color::WHITE]);

    // A floating slab's shadow falls clear of it.
    let slab = world.add_object(share(solid([16, 16, 1], RED)), [20.0, 108.0, 32.0]).unwrap();
    check(&world, [20.0, 51.0, 70.0], [Color::WHITE, dim, Color::WHITE]);
    world.remove_object(slab).unwrap();
    world.set_sun(Some(Sun { direction: 0.0, elevation: FRAC_PI_4, ..Sun::default() })).unwrap();
    check(&world, [51.0, 80.0, 144.0], [Color::WHITE, dim, Color::WHITE]);
}

#[test]
fn no_sun_gets_into_a_closed_room_or_speckles_what_faces_it() {
    let (mut closed, mut open) = (room(0, 1), floored([9, 9, 1]));
    open.set_ambient(Color::BLACK);
    for step in 0..40 {
        let sun = Sun {
            direction: f64::from(step) * 0.41,
            elevation: 0.15 + f64::from(step) * (PI / 2.0 - 0.1501) / 39.0,
            shading: 0.0,
            ..Sun::default()
        };
        [&mut closed, &mut open].into_iter().for_each(|world| world.set_sun(Some(sun)).unwrap());
        let cutaway = Cutaway { storey: Some(0), ..Cutaway::default() };
        let camera = Camera {
            position: [48.0, 38.0, 2.0],
            squash: Squash::MILITARY,
            zoom: 2.0,
            cutaway,
            ..Camera::default()
        };
        assert_eq!(count(&picture(&closed, &camera, 60, 6), Color::BLACK), 360, "{sun:?}");
        let camera = Camera { position: [108.0, 108.0, 2.0], yaw: sun.direction * 2.0, ..Camera::default() };
        assert_eq!(count(&picture(&open, &camera, 90, 45), Color::WHITE), 90 * 45, "{sun:?}");
    }
}

#[test]
fn the_sun_shades_each_wall_evenly_and_two_walls_differently() {
    let mut world = room(0, 4);
    world.set_ambient(Color::WHITE);
    world.set_sun(Some(Sun::default())).unwrap();
    let camera =
        Camera { position: [48.0, 48.0, 16.0], yaw: 3.0 * FRAC_PI_4, zoom: 2.0, ..Camera::default() };
    let (frame, view) =
        (picture(&world, &camera, 300, 300), View::new(&camera, Rect::new(0, 0, 300, 300)).unwrap());
    let shades = |point: fn(f64) -> [f64; 3]| {
        let along = (31..70).map(|along| view.to_screen(point(along.into())));
        along.map(|[x, y]| frame.pixel(x as u32, y as u32)).collect::<std::collections::HashSet<_>>()
    };
    let (north, west) = (shades(|x| [x, 24.0, 10.0]), shades(|y| [24.0, y, 10.0]));
    assert!(north.len() == 1 && west.len() == 1 && north != west, "{north:?} and {west:?}");
    assert!(!north.contains(&Color::WHITE));
}

#[test]
fn the_sun_draws_no_line_where_cells_meet() {
    let (mut tiled, mut filled, block) =
        (world([4, 4, 1]), world([4, 4, 1]), placed(solid([24, 24, 32], Color::WHITE)));
    (0..16).for_each(|cell| _ = tiled.set(Grid::Floor, [cell % 4, cell / 4, 0], block.clone()).unwrap());
    filled.stamp(&solid([96, 96, 32], Color::WHITE), [0; 3], Orientation::default()).unwrap();
    for (mut world, turn) in [tiled, filled].into_iter().zip(0..) {
        world.set_sun(Some(Sun { shadows: false, ..Sun::default() })).unwrap();
        for side in 0..4 {
            // The middle of a side and of the top, where two and four cells meet.
            let angle = f64::from(side) * PI / 2.0;
            for position in [[48.0 - 48.0 * angle.sin(), 48.0 + 48.0 * angle.cos(), 14.0], [48.0, 48.0, 32.0]]
            {
                let camera = Camera { position, yaw: angle + [0.5, -0.5][turn], ..Camera::default() };
                let shown = picture(&world, &camera, 16, 8);
                assert_eq!(count(&shown, shown.pixel(0, 0)), 16 * 8, "{camera:?}");
            }
        }
    }
}

#[test]
fn glowing_voxels_and_objects_keep_their_colours() {
    let mut world = world([2, 1, 1]);
    world.set_ambient(Color::BLACK);
    world.set_glow(vec![RED]).unwrap();
    let tile =
        placed(solid([8; 3], RED)).map(|placed| Placed { orientation: Orientation::new(1, true), ..placed });
    world.set(Grid::Prop, [0; 3], tile).unwrap();
    let ids = [GREEN, BLUE].map(|color| {
        world
            .add_object(share(solid([4; 3], color)), [30.0 + f64::from(color.rgba()[1]) / 25.0, 12.0, 0.0])
            .unwrap()
    });
    world.object_mut(ids[1]).unwrap().glow = true;
    let frame = picture(&world, &Camera { position: [24.0, 12.0, 0.0], ..Camera::default() }, 64, 64);
    assert_eq!([RED, GREEN, BLUE].map(|color| count(&frame, color) > 0), [true, false, true]);
}

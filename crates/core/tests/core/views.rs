//! What a player must be able to rely on as the camera turns, pans and zooms.

use std::f64::consts::TAU;

use slice_core::draw::View;
use slice_core::{Camera, Color, Grid, Rect, Squash, Stack, share};

use crate::scene::Scene;
use crate::support::*;

const ZOOMS: [f64; 10] = [0.25, 0.3, 0.4, 0.5, 0.7, 0.99, 1.0, 1.3, 2.0, 8.0];

/// Cameras around a point, at every zoom and squash, with yaws on and off the axes, panning slowly.
fn cameras([x, y, z]: [f64; 3]) -> impl Iterator<Item = Camera> {
    ZOOMS.into_iter().flat_map(move |zoom| {
        [0.25, 0.37, 0.5, 1.0].into_iter().flat_map(move |squash| {
            (0..24).map(move |turn| {
                let (pan, squash) = (f64::from(turn) * 0.13, Squash::new(squash).unwrap());
                Camera {
                    position: [x + pan, y - pan, z],
                    yaw: f64::from(turn) * TAU / 24.0,
                    squash,
                    zoom,
                    snap: turn % 5 != 0,
                    ..Camera::default()
                }
            })
        })
    })
}

#[test]
fn the_military_view_is_the_slices_painted_one_pixel_apart() {
    let model = crate::scene::Model::random(&mut fastrand::Rng::with_seed(5), [24, 24, 32], false);
    let mut world = world([1, 1, 1]);
    world.set(Grid::Floor, [0; 3], placed(model.stack())).unwrap();
    let mut painted = vec![Color::BLACK.0; 24 * 56];
    model.solid().for_each(|([x, y, z], color)| painted[((y + 32 - z) * 24 + x) as usize] = color.0);
    let camera = Camera { position: [12.0, -4.0, 0.0], squash: Squash::MILITARY, ..Camera::default() };
    assert!(model.solid().count() > 50);
    assert_eq!(pixels(&picture(&world, &camera, 24, 56)), painted);
}

#[test]
fn a_stack_under_another_never_shows_in_front_of_it() {
    let (mut alone, mut both) = (world([1, 1, 1]), world([1, 1, 1]));
    for world in [&mut alone, &mut both] {
        world.add_object(share(solid([20, 20, 4], GREEN)), [12.0, 12.0, 8.0]).unwrap();
    }
    both.add_object(share(solid([18, 18, 8], RED)), [14.0, 9.0, 0.0]).unwrap();
    for degree in 0..360 {
        let camera =
            Camera { position: [12.0, 12.0, 6.0], yaw: f64::from(degree).to_radians(), ..Camera::default() };
        let together = picture(&both, &camera, 64, 64);
        assert_eq!(count(&together, GREEN), count(&picture(&alone, &camera, 64, 64), GREEN));
        assert!(count(&together, RED) > 0);
    }
}

#[test]
fn one_voxel_walls_and_floors_never_vanish_or_stripe() {
    let shapes = [(Grid::WeWall, [24, 1, 32]), (Grid::NsWall, [1, 24, 32]), (Grid::Floor, [24, 24, 1])];
    for ((grid, size), as_object) in shapes.into_iter().flat_map(|shape| [(shape, false), (shape, true)]) {
        let (mut world, centre) = (world([2, 2, 1]), size.map(|side| 24.0 + side as f64 / 2.0));
        if as_object {
            world.add_object(share(solid(size, RED)), [centre[0], centre[1], 0.0]).unwrap();
        } else {
            world.set(grid, [1, 1, 0], placed(solid(size, RED))).unwrap();
        }
        for camera in cameras([centre[0], centre[1], size[2] as f64 / 2.0]) {
            let frame = picture(&world, &camera, 96, 96);
            assert!(count(&frame, RED) > 0, "{size:?} vanished from {camera:?}");
            // A box is convex, so each column of pixels crosses it at most once.
            for x in 0..96 {
                let edges =
                    (0..95).filter(|&y| (frame.pixel(x, y) == RED) != (frame.pixel(x, y + 1) == RED)).count();
                assert!(edges <= 2, "{size:?} is striped from {camera:?}");
            }
            // And so does each row, but for the stair-steps of a wall seen almost edge-on.
            let columns: Vec<bool> = (0..96).map(|x| (0..96).any(|y| frame.pixel(x, y) == RED)).collect();
            assert!(
                columns.windows(2).filter(|pair| pair[0] != pair[1]).count() <= 2,
                "{size:?} has gaps from {camera:?}"
            );
        }
    }
}

#[test]
fn a_solid_models_inside_never_shows() {
    let shell = || {
        let mut stack = solid([22, 21, 19], GREEN);
        stack.fill([1, 1, 0], [20, 19, 18], RED).unwrap();
        stack
    };
    let mut world = world([2, 1, 1]);
    world.set(Grid::Floor, [0; 3], placed(shell())).unwrap();
    let object = world.add_object(share(shell()), [44.3, 12.0, 0.0]).unwrap();
    world.object_mut(object).unwrap().angle = 0.7;
    for camera in cameras([26.0, 12.0, 10.0]) {
        let frame = picture(&world, &camera, 128, 96);
        assert!(count(&frame, GREEN) > 0);
        assert_eq!(count(&frame, RED), 0, "from {camera:?}");
    }
}

#[test]
fn a_snapped_pan_slides_the_picture() {
    for seed in 0..60 {
        let mut scene = Scene::random(seed, seed % 4 == 0);
        scene.camera =
            Camera { snap: true, zoom: if seed % 3 == 0 { 0.6 } else { scene.camera.zoom }, ..scene.camera };
        let (world, mut moved) = (scene.world(), scene.camera);
        moved.position = [0, 1, 2].map(|axis| moved.position[axis] + [2.3, -1.1, 0.6][axis] / moved.zoom);
        let [before, after] = [scene.camera, moved].map(|camera| picture(&world, &camera, 80, 80));
        let [from, to] = [scene.camera, moved].map(|camera| {
            View::new(&camera, Rect::new(0, 0, 80, 80)).unwrap().to_screen(scene.camera.position)
        });
        let [dx, dy] = [0, 1].map(|axis| (to[axis] - from[axis]).round() as i32);
        for (x, y) in (8..72_u32).flat_map(|x| (8..72_u32).map(move |y| (x, y))) {
            assert_eq!(
                before.pixel(x, y),
                after.pixel(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_point_is_drawn_where_to_screen_says_and_to_world_undoes_it() {
    let mut world = world([1, 1, 1]);
    world.add_object(share(solid([8, 8, 1], RED)), [15.0, 9.0, 4.0]).unwrap();
    for camera in cameras([12.0, 12.0, 2.0]).filter(|camera| camera.zoom >= 1.0) {
        let view = View::new(&camera, Rect::new(0, 0, 201, 150)).unwrap();
        let at @ [x, y] = view.to_screen([15.0, 9.0, 5.0]);
        assert_eq!(picture(&world, &camera, 201, 150).pixel(x as u32, y as u32), RED, "{camera:?}");
        let [x, y] = view.to_world(at, 5.0);
        assert!((x - 15.0).abs() < 1e-6 && (y - 9.0).abs() < 1e-6);
    }
}

#[test]
fn each_view_shows_the_world_as_it_was_when_drawn() {
    let (mut world, mut list, shared) = (world([1, 1, 1]), list(64, 32), share(solid([4, 4, 4], BLUE)));
    let camera = Camera { position: [12.0, 12.0, 0.0], ..Camera::default() };
    world.set(Grid::Floor, [0; 3], placed(solid([24, 24, 1], RED))).unwrap();
    world.add_object(shared.clone(), [12.0, 12.0, 1.0]).unwrap();
    list.world(&world, &camera, Rect::new(0, 0, 32, 32)).unwrap();
    world.set(Grid::Floor, [0; 3], placed(solid([24, 24, 1], GREEN))).unwrap();
    Stack::edit(&mut shared.borrow_mut()).unwrap().fill([0; 3], [4; 3], Color::WHITE).unwrap();
    list.world(&world, &camera, Rect::new(32, 0, 32, 32)).unwrap();
    let frame = render(&list);
    assert_eq!([8, 16, 40, 48].map(|x| frame.pixel(x, 14)), [RED, BLUE, GREEN, Color::WHITE]);
}

#[test]
fn far_away_cameras_and_objects_draw_nothing() {
    let mut world = world([1, 1, 1]);
    for far in [1e30, -1e30, 3e9, f64::MAX] {
        for axis in 0..3 {
            let mut position = [0.0; 3];
            position[axis] = far;
            let id = world.add_object(share(solid([4; 3], RED)), position).unwrap();
            world.object_mut(id).unwrap().pivot = Some([far, 1.0]);
            world.object_mut(id).unwrap().angle = far;
            for zoom in ZOOMS {
                assert_eq!(count(&picture(&world, &Camera { zoom, ..Camera::default() }, 40, 40), RED), 0);
            }
            let mut tiled = crate::support::world([1, 1, 1]);
            tiled.set(Grid::Floor, [0; 3], placed(solid([24, 24, 1], RED))).unwrap();
            tiled.add_object(share(solid([4; 3], RED)), [0.0; 3]).unwrap();
            let camera = Camera { position, yaw: far, zoom: 8.0, ..Camera::default() };
            assert_eq!(count(&picture(&tiled, &camera, 40, 40), RED), 0);
        }
    }
}

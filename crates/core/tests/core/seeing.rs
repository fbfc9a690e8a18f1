//! Picking, cutaway, fog, animation, sprites, particles and decals.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use slice_core::*;

use crate::scene::Scene;
use crate::support::*;

fn image(width: i64, height: i64, color: Color) -> SharedImage {
    let mut image = Image::new(&Budget::default(), width, height).unwrap();
    image.pixels_mut().fill(color.0);
    Rc::new(RefCell::new(Arc::new(image)))
}

fn looking_at(position: [f64; 3]) -> Camera {
    Camera { position, ..Camera::default() }
}

/// Which of red, green and blue show.
fn shown(world: &World, camera: &Camera) -> [bool; 3] {
    let frame = picture(world, camera, 160, 160);
    [RED, GREEN, BLUE].map(|color| count(&frame, color) > 0)
}

#[test]
fn a_pick_is_what_its_pixel_shows() {
    let (mut list, mut met) = (list(1, 1), [0; 2]);
    for seed in 0..80 {
        let mut scene = Scene::random(seed, seed % 10 == 0);
        // Objects are told apart by their flash, which covers them.
        scene.things.iter_mut().zip(1..).for_each(|(thing, number)| thing.flash = Color::rgb(number));
        let mut world = scene.world();
        world.carve(scene.camera.position, 9.0).unwrap();
        let (ids, (width, height)) = (world.objects_in_order(), scene.frame);
        let mut drawn = crate::support::list(width, height);
        drawn.clear(Color::CLEAR);
        drawn.world(&world, &scene.camera, scene.viewport).unwrap();
        let frame = render(&drawn);
        let has_glass = scene
            .models
            .iter()
            .chain(scene.things.iter().map(|thing| &thing.model))
            .any(|model| model.solid().any(|(_, color)| color.alpha() < 255));
        let is_plain = !has_glass
            && scene.things.iter().all(|thing| thing.tint.alpha() == 255 && thing.slices.is_empty());
        for (x, y) in (0..width).step_by(3).flat_map(|x| (0..height).step_by(5).map(move |y| (x, y))) {
            let (hit, pixel) = (
                list.pick(&world, &scene.camera, scene.viewport, [x as i32, y as i32]).unwrap(),
                frame.pixel(x, y),
            );
            assert!(
                hit.is_some() == (pixel.alpha() > 0) || !is_plain && hit.is_some(),
                "seed {seed}, pixel {x}, {y}"
            );
            match hit.filter(|_| is_plain).map(|hit| (hit.target, hit.point)) {
                Some((Target::Map(grid), point)) => {
                    assert_eq!(
                        world.voxel(point.map(|along| along.floor() as i64)),
                        Some((pixel, grid)),
                        "seed {seed}"
                    );
                    met[0] += 1;
                }
                Some((Target::Object(id), _)) => {
                    assert_eq!(id, ids[pixel.number() as usize - 1], "seed {seed}");
                    met[1] += 1;
                }
                None => {}
            }
        }
    }
    assert!(met[0] > 1000 && met[1] > 50, "{met:?}");
}

#[test]
fn a_pick_names_the_face() {
    let mut world = world([1; 3]);
    world.set(Grid::Floor, [0; 3], placed(solid([24; 3], RED))).unwrap();
    let (camera, viewport) =
        (Camera { yaw: 0.7, zoom: 2.0, ..looking_at([12.0; 3]) }, Rect::new(0, 0, 200, 200));
    let view = draw::View::new(&camera, viewport).unwrap();
    for along in 3..21 {
        let along = f64::from(along);
        let faces = [[along, 9.0, 24.0], [along, 24.0, along], [0.0, along, along]].map(|point| {
            list(1, 1)
                .pick(&world, &camera, viewport, view.to_screen(point).map(|along| along as i32))
                .unwrap()
                .unwrap()
                .face
        });
        assert_eq!(faces, [Face::Top, Face::South, Face::West]);
    }
}

/// A red figure behind a green wall, under a blue roof.
fn hidden_figure() -> (World, ObjectId) {
    let mut world = world([3, 3, 2]);
    (0..3)
        .for_each(|col| _ = world.set(Grid::WeWall, [col, 2, 0], placed(solid([24, 2, 32], GREEN))).unwrap());
    world.set(Grid::Floor, [1, 1, 1], placed(solid([24, 24, 2], BLUE))).unwrap();
    let id = world.add_object(share(solid([4, 4, 12], RED)), [36.0, 40.0, 0.0]).unwrap();
    (world, id)
}

#[test]
fn a_cutaway_hides_storeys_and_lowers_or_fades_walls() {
    let ((mut world, _), camera) = (hidden_figure(), looking_at([36.0, 40.0, 6.0]));
    let cut = |storey, area, focus| Camera { cutaway: Cutaway { storey, area, focus }, ..camera };
    let focus = |lower_to| Some(Focus { target: camera.position, radius: 10.0, lower_to });
    world.add_object(share(solid([4; 3], BLUE)), [36.0, 36.0, 34.0]).unwrap();
    assert_eq!(shown(&world, &camera), [false, true, true]);
    assert_eq!(shown(&world, &cut(Some(0), None, None)), [false, true, false]);
    assert_eq!(shown(&world, &cut(Some(0), Some(Rect::new(2, 0, 1, 3)), None)), [false, true, true]);
    assert_eq!(shown(&world, &cut(Some(0), None, focus(Some(4)))), [true, true, false]);
    assert_eq!(shown(&world, &cut(None, Some(Rect::new(0, 0, 3, 1)), focus(Some(4)))), [false, true, true]);
    // From the north the wall is behind the figure, and stays.
    let behind = |camera: Camera| {
        count(&picture(&world, &Camera { yaw: std::f64::consts::PI, ..camera }, 160, 160), GREEN)
    };
    assert_eq!(behind(cut(Some(0), None, focus(Some(4)))), behind(cut(Some(0), None, None)));

    let faded = cut(None, None, focus(None));
    let [red, green, ..] = picture(&world, &faded, 160, 160).pixel(80, 80).rgba();
    assert!(red > 128 && green > 0);
    let hit = list(1, 1).pick(&world, &faded, Rect::new(0, 0, 160, 160), [80, 80]).unwrap().unwrap();
    assert!(matches!(hit.target, Target::Object(_)));
}

#[test]
fn a_silhouette_shows_only_what_is_hidden() {
    let ((mut world, id), camera) = (hidden_figure(), looking_at([36.0, 40.0, 6.0]));
    world.object_mut(id).unwrap().silhouette = Color::WHITE;
    let hidden = picture(&world, &camera, 160, 160);
    world.set(Grid::WeWall, [1, 2, 0], None).unwrap();
    let open = picture(&world, &camera, 160, 160);
    assert_eq!([count(&open, Color::WHITE), count(&open, RED), count(&hidden, Color::WHITE)], [0, 56, 56]);
}

#[test]
fn fog_hides_what_was_never_seen_and_dims_what_was() {
    let mut world = world([5, 1, 2]);
    for (col, storey) in (0..5).flat_map(|col| [(col, 0), (col, 1)]) {
        world.set(Grid::Floor, [col, 0, storey], placed(solid([24, 24, 2], Color::WHITE))).unwrap();
    }
    world.set(Grid::NsWall, [3, 0, 0], placed(solid([1, 24, 32], Color::WHITE))).unwrap();
    world.add_object(share(solid([4; 3], RED)), [12.0, 20.0, 2.0]).unwrap();
    assert_eq!(
        world.field_of_view([36.0, 12.0, 16.0], 200.0, None).unwrap(),
        [[0, 0, 0], [1, 0, 0], [2, 0, 0]]
    );
    assert_eq!(
        world.field_of_view([36.0, 12.0, 16.0], 200.0, Some(Cone { angle: 0.0, width: 1.0 })).unwrap(),
        [[1, 0, 0], [2, 0, 0]]
    );

    world.set_fog(Some(Fog { unseen: BLUE, remembered: GREEN, hides_objects: true }));
    world.set_fog_at([0; 3], FogState::Visible).unwrap();
    let camera = Camera {
        squash: Squash::MILITARY,
        cutaway: Cutaway { storey: Some(0), ..Cutaway::default() },
        ..looking_at([60.0, 12.0, 2.0])
    };
    assert!(shown(&world, &camera)[0]);
    world.conceal();
    world.set_fog_at([1, 0, 0], FogState::Visible).unwrap();
    let frame = picture(&world, &camera, 120, 24);
    assert_eq!([12, 36, 60].map(|x| frame.pixel(x, 17)), [GREEN, Color::WHITE, BLUE]);
    let map = world.top_view(Rect::new(0, 0, 5, 1), 0, 2).unwrap();
    assert_eq!([0, 2, 4].map(|x| map.get(x, 1).unwrap()), [GREEN, Color::WHITE, BLUE]);
}

#[test]
fn tiles_and_objects_animate_by_game_time() {
    let (mut world, camera) = (world([2, 1, 1]), looking_at([24.0, 12.0, 0.0]));
    let tile = Tile::new("fire", Arc::new(solid([4; 3], RED)))
        .unwrap()
        .with_frames(vec![Arc::new(solid([4; 3], GREEN))], 0.5)
        .unwrap();
    world
        .set(Grid::Prop, [0; 3], Some(Placed { tile: Arc::new(tile), orientation: Orientation::default() }))
        .unwrap();
    let frames = vec![Model::from(share(stack([1; 3]))), Model::Sprite(image(2, 2, BLUE))];
    let id = world.add_object(frames[0].clone(), [40.0, 12.0, 0.0]).unwrap();
    world
        .object_mut(id)
        .unwrap()
        .play(Animation { frames, frame_time: 0.6, looping: false, started: 0.1 })
        .unwrap();
    let seen = [0.0, 0.5, 1.0, 1.5].map(|time| {
        world.set_time(time);
        shown(&world, &camera)
    });
    assert_eq!(seen, [[true, false, false], [false, true, false], [true, false, true], [false, true, true]]);
}

#[test]
fn sprites_and_particles_stand_among_the_voxels() {
    let ((mut world, id), camera) = (hidden_figure(), looking_at([36.0, 40.0, 6.0]));
    world.object_mut(id).unwrap().set_model(Model::Sprite(image(6, 10, RED)));
    let reds = |world: &World, yaw: f64, zoom: f64| {
        count(&picture(world, &Camera { yaw, zoom, ..camera }, 160, 160), RED)
    };
    assert_eq!([reds(&world, 0.0, 1.0), reds(&world, 3.0, 1.0), reds(&world, 2.5, 2.0)], [0, 60, 240]);

    world.remove_object(id).unwrap();
    let burst = Burst {
        count: 1,
        position: [36.0, 40.0, 10.0],
        spread: 0.0,
        velocity: [0.0, 20.0, 0.0],
        speed: 0.0,
        gravity: 0.0,
        life: 4.0,
        colors: [RED; 2],
        sizes: [2.0; 2],
        image: None,
        glow: false,
    };
    world.emit(burst).unwrap();
    let seen = [0.0, 1.0, 4.0].map(|time| {
        world.set_time(time);
        reds(&world, 0.0, 1.0)
    });
    assert_eq!(seen, [0, 4, 0]);
}

#[test]
fn decals_and_tints_mark_only_the_tops_of_the_map() {
    let mut world = world([3, 1, 2]);
    (0..3).for_each(|col| {
        _ = world.set(Grid::Floor, [col, 0, 0], placed(solid([24, 24, 2], Color::WHITE))).unwrap()
    });
    let decal = Decal {
        image: image(10, 6, RED),
        position: [12.0, 12.0, 2.0],
        angle: 0.0,
        scale: 1.0,
        tint: Color::WHITE,
        reach: 4.0,
    };
    world.add_decal(decal.clone()).unwrap();
    world.add_decal(Decal { position: [60.0, 12.0, 20.0], ..decal }).unwrap();
    world.set_cell_tint([1, 0, 0], GREEN).unwrap();
    world.add_object(share(solid([4, 4, 1], BLUE)), [36.0, 12.0, 2.0]).unwrap();
    for zoom in [1, 3] {
        let frame = picture(
            &world,
            &Camera { squash: Squash::MILITARY, zoom: zoom as f64, ..looking_at([36.0, 12.0, 2.0]) },
            240,
            120,
        );
        assert_eq!(
            [RED, GREEN].map(|color| count(&frame, color)),
            [60 * zoom * zoom, 24 * zoom * (25 * zoom - 1) - count(&frame, BLUE)]
        );
    }
}

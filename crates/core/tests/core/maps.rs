//! Map files.

use fastrand::Rng;
use slice_core::formats::literal::{Literal, Table, read_literal, write_literal};
use slice_core::formats::map::{Assets, Map, read_map, write_map};
use slice_core::{Body, Budget, Color, Cone, Fog, FogState, Grid, Light, Orientation, Sun, World, invalid};

use crate::scene::{Model, Scene, color};
use crate::support::*;

fn text_of(world: &World) -> String {
    write_literal(&write_map(world, |_| Ok(Table::default())).unwrap())
}

/// Loads a map with the tiles of `like`.
fn load(text: &str, like: Option<&World>) -> slice_core::Result<Map> {
    let tiles = like.map(World::tiles).unwrap_or_default();
    let assets = Assets {
        stack: &|origin| Err(invalid!("there is no {}", origin.path)),
        image: &|path| Err(invalid!("there is no {path}")),
    };
    let find = |name: &str| tiles.iter().find(|tile| tile.name() == name).cloned();
    read_map(&Budget::default(), read_literal(&Budget::default(), text.as_bytes())?, &find, assets, 0.0)
}

fn furnished(scene: &Scene, rng: &mut Rng) -> World {
    let (mut world, here) = (scene.world(), scene.camera.position);
    let near = |rng: &mut Rng| here.map(|along| along + rng.f64() * 40.0 - 20.0);
    world.carve(near(rng), 10.0).unwrap();
    world
        .stamp(
            &Model::random(rng, [40, 9, 20], true).stack(),
            near(rng).map(|along| along as i64),
            Orientation::new(1, true),
        )
        .unwrap();
    world.set_ambient(color(rng, false));
    world.set_smooth_light(rng.bool());
    world.set_glow(vec![color(rng, false)]).unwrap();
    world.set_sun(rng.bool().then(|| Sun { direction: rng.f64() * 7.0, ..Sun::default() })).unwrap();
    world.set_fog(rng.bool().then_some(Fog {
        unseen: Color::rgb(0x808080),
        hides_objects: false,
        ..Fog::default()
    }));
    for _ in 0..3 {
        let cone = rng.bool().then(|| Cone { angle: rng.f64(), width: 2.0 });
        world
            .add_light(Light {
                position: near(rng),
                radius: rng.f64() * 99.0,
                color: color(rng, false),
                cone,
                baked: rng.bool(),
            })
            .unwrap();
        let cell = scene.size.map(|side| rng.i64(0..side));
        world.set_cell_tint(cell, color(rng, true)).unwrap();
        world.set_fog_at(cell, FogState::Remembered).unwrap();
    }
    for id in world.objects_in_order() {
        world
            .object_mut(id)
            .unwrap()
            .set_body(Body {
                size: [None, Some(0.1 + rng.f64()), None],
                layers: rng.u32(..),
                ..Body::default()
            })
            .unwrap();
    }
    world
}

#[test]
fn saving_and_loading_changes_nothing() {
    for seed in 0..60 {
        let scene = Scene::random(seed, seed % 20 == 0);
        let world = furnished(&scene, &mut Rng::with_seed(seed));
        let text = text_of(&world);
        let loaded = load(&text, Some(&world)).unwrap().world;
        assert!(text_of(&loaded) == text, "seed {seed}");
        assert!(
            pixels(&picture(&loaded, &scene.camera, 90, 70))
                == pixels(&picture(&world, &scene.camera, 90, 70)),
            "seed {seed}"
        );
        for (&at, grid) in scene.cells.keys().flat_map(|at| Grid::ALL.map(|grid| (at, grid))) {
            let [a, b] = [&world, &loaded].map(|world| {
                world.get(grid, at).map(|placed| (std::sync::Arc::as_ptr(&placed.tile), placed.orientation))
            });
            assert_eq!(a, b);
        }
        let bodies = |world: &World| {
            world
                .objects_in_order()
                .into_iter()
                .map(|id| *world.object(id).unwrap().body())
                .collect::<Vec<_>>()
        };
        assert_eq!(bodies(&loaded), bodies(&world));
        // With no tiles at all, nothing is lost either.
        assert!(text_of(&load(&text, None).unwrap().world) == text, "seed {seed}");
    }
}

#[test]
fn one_changed_cell_changes_one_line() {
    let scene = Scene::random(7, false);
    let mut world = scene.world();
    let (before, (&at, _)) =
        (text_of(&world), scene.cells.iter().find(|(_, settings)| settings[0].is_some()).unwrap());
    world.set(Grid::Floor, at, placed(solid([2; 3], RED))).unwrap();
    let after = text_of(&world);
    assert_eq!(
        (before.lines().count(), before.lines().zip(after.lines()).filter(|(a, b)| a != b).count()),
        (after.lines().count(), 1)
    );
}

/// A map of version 1 as a person might write it. Every later version must open it.
const BY_HAND: &str = "\u{feff}-- A yard.\r\nreturn {\r\n  format = 'slice-map', version = 1; cols = 3, rows = 0x2, storeys = 1, --[==[ ]] ]==]\r\n\
    ambient = 0x102030, cells = { [0] = { floor = { [1] = '- grass*2' }, ns_wall = { 'old%20wall@1m' } } },\r\n\
    lights = { { x = 1e1, y = -2.5, radius = .5, name = [[\r\na\r\nb]] } }, weather = { 'rain\\u{e9}\\065\\x42\\z  !', nil, true },\r\n}\r\n";

#[test]
fn a_map_written_by_hand_loads_with_placeholders_and_keeps_what_is_unknown() {
    let Map { world, notes } = load(BY_HAND, None).unwrap();
    let wall = world.get(Grid::NsWall, [0, 1, 0]).unwrap();
    assert_eq!(
        (wall.tile.name(), wall.tile.is_placeholder(), wall.orientation),
        ("old wall", true, Orientation::new(1, true))
    );
    assert_eq!(
        (world.ambient(), world.light(world.lights()[0]).unwrap().position),
        (Color::rgb(0x102030), [10.0, -2.5, 0.0])
    );
    let notes: Vec<_> =
        notes.iter().map(|(_, notes)| write_literal(notes).replace(char::is_whitespace, "")).collect();
    assert_eq!(notes, ["return{name=\"a\\nb\",}", "return{weather={\"rainéAB!\",[3]=true,},}"]);
    let mut bright = load(BY_HAND, None).unwrap().world;
    bright.set_ambient(Color::WHITE);
    assert!(count(&picture(&bright, &Default::default(), 160, 160), Color::rgb(0xFF00FF)) > 100);
}

#[test]
fn a_mistake_in_a_map_is_placed_and_explained() {
    for (good, bad, start, words) in [
        ("version = 1", "version = 2", "2: ", "use a newer engine"),
        ("format = 'slice-map'", "format = 3", "2: ", "this is not a map"),
        ("cols = 3", "cols = 3.5", "3: ", "cols is not what it should be; write a whole number"),
        ("cols = 3", "cols = os.exit()", "3: ", "a map runs no code"),
        ("grass*2", "grass*3", "4: ", "cell 3, 1, 0 is outside the world"),
        ("grass*2", "grass*x", "4: ", "has no count"),
        ("[1] = '- grass*2'", "[1] = 'a', [1] = 'b'", "4: ", "[1] is given twice"),
        ("floor =", "flor =", "4: ", "did you mean floor?"),
        ("ambient", "ambeint", "4: ", "did you mean ambient?"),
        ("radius = .5", "radius = 1e9", "5: ", "it must be from 0 to 1536"),
        ("radius = .5,", "", "5: ", "radius is missing"),
        ("weather = {", "objects = { { model = 'a.vox', x = 0, y = 0 } }, w = {", "7: ", "there is no a.vox"),
    ] {
        let message = message(load(&BY_HAND.replace(good, bad), None));
        assert!(message.starts_with(start) && message.contains(words), "{bad}: {message}");
    }
    assert!(message(load(&"{".repeat(100_000), None)).contains("nested more than"));
}

#[test]
fn every_cut_is_refused_and_no_damage_panics() {
    let (scene, rng) = (Scene::random(11, false), &mut Rng::with_seed(1));
    let text = text_of(&furnished(&scene, rng));
    for (kept, _) in BY_HAND.trim_end().char_indices() {
        assert!(load(&BY_HAND[..kept], None).is_err());
    }
    for _ in 0..300 {
        let (mut damaged, at) = (text.clone().into_bytes(), rng.usize(..text.len().min(3000)));
        damaged[at] = b"09-*@%{}[]\",=\\e"[rng.usize(..15)];
        _ = load(&String::from_utf8_lossy(&damaged), None);
    }
}

#[test]
fn any_literal_is_read_as_it_was_written() {
    fn random(rng: &mut Rng, depth: u32) -> Literal {
        match rng.u8(0..if depth < 3 { 6 } else { 4 }) {
            0 => rng.bool().into(),
            1 => [f64::from_bits(rng.u64(..) >> 2), -rng.f64(), 3.0, f64::INFINITY, -1e300][rng.usize(..5)]
                .into(),
            2 => Literal::Text((0..rng.usize(..9)).map(|_| rng.u8(..)).collect()),
            3 => ["end", "a b", "é", "nil", "_x1", "]]", "\\"][rng.usize(..7)].into(),
            _ => {
                let mut table: Table = (0..rng.usize(..4)).map(|_| random(rng, depth + 1)).collect();
                table.put(["end", "a b", "key", "1"][rng.usize(..4)], random(rng, depth + 1));
                table.put(-rng.f64(), random(rng, depth + 1));
                table.into()
            }
        }
    }
    fn same(a: &Literal, b: &Literal) -> bool {
        let (Literal::Table(a), Literal::Table(b)) = (a, b) else { return a == b };
        (a.list.len(), a.fields.len()) == (b.list.len(), b.fields.len())
            && a.list.iter().zip(&b.list).all(|(a, b)| same(&a.value, &b.value))
            && a.fields.iter().zip(&b.fields).all(|(a, b)| a.0 == b.0 && same(&a.1.value, &b.1.value))
    }
    for seed in 0..500 {
        let table: Table = [random(&mut Rng::with_seed(seed), 0)].into_iter().collect();
        let text = write_literal(&table);
        assert!(
            same(&read_literal(&Budget::default(), text.as_bytes()).unwrap().into(), &table.into()),
            "{text}"
        );
    }
}

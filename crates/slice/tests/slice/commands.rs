//! The commands, without a window.

use std::collections::HashSet;

use image::AnimationDecoder;

use crate::support::{ROOT, Scratch};

fn colors(image: &image::RgbaImage) -> usize {
    image.pixels().collect::<HashSet<_>>().len()
}

#[test]
fn a_headless_run_prints_draws_and_measures() {
    let scratch = Scratch::new();
    scratch.write(
        "game.lua",
        "local n = 0
         function se.load(args) print(args[1], args[2], 1.5, nil) end
         function se.update() n = n + 1 end
         function se.draw() se.gfx.clear(n) end
         function se.unload() print('bye') end",
    );
    let out = scratch.ok(
        "run game.lua --headless --frames 7 --threads 3 --screenshot out/a.png --stats s.json -- one --two",
    );
    assert_eq!(out, "one\t--two\t1.5\tnil\nbye\n");
    let image = scratch.image("out/a.png");
    assert_eq!((image.dimensions(), image.get_pixel(9, 9).0), ((640, 360), [0, 0, 7, 255]));
    let stats: serde_json::Value = serde_json::from_str(&scratch.read("s.json")).unwrap();
    assert_eq!((stats["frames"].as_u64(), stats["threads"].as_u64()), (Some(7), Some(3)));
    assert!(stats["frame_ms"]["median"].as_f64().unwrap() > 0.0);
}

#[test]
fn the_exit_status_is_the_games_own() {
    let scratch = Scratch::new();
    scratch.write("a.lua", "function se.update() if se.time.steps() == 3 then se.exit(42) end end");
    scratch.write("b.lua", "print('only this')");
    assert_eq!(
        (scratch.slice("run a.lua --headless").0, scratch.ok("run b.lua --headless")),
        (42, "only this\n".into())
    );
}

#[test]
fn errors_and_messages_go_to_stderr_and_the_log() {
    let scratch = Scratch::new();
    scratch.write(
        "game/lua/boot.lua",
        "print('p') se.log.debug('hidden') se.log.warn('w')\nse.image.load('no.png')",
    );
    scratch.fails(
        "run game --headless --save-dir saves",
        "warn: w\nerror: lua/boot.lua:2: se.image.load: there is no data/no.png",
    );
    let log = scratch.read("saves/logs/game.log");
    assert!(
        ["print p\n", "warn  w\n", "error lua/boot.lua:2:"].iter().all(|line| log.contains(line))
            && !log.contains("hidden"),
        "{log}"
    );
    scratch.fails("run nowhere --headless", "there is no folder or file nowhere");
    #[cfg(target_os = "linux")]
    {
        scratch.fails("run game", "cannot open a window");
        scratch.write("game/conf.lua", "return { id = 'my game' }");
        scratch.fails("run game --headless", "no.png");
        assert!(scratch.read("slice/my game/logs/game.log").contains("no.png"));
    }
}

#[test]
fn logs_rotate() {
    let scratch = Scratch::new();
    scratch.write("a.lua", "for i = 1, 700 do print(i, ('x'):rep(10000)) end");
    scratch.ok("run a.lua --headless --save-dir saves");
    let sizes: Vec<_> = scratch
        .path("saves/logs")
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().metadata().unwrap().len())
        .collect();
    assert!(sizes.len() == 4 && sizes.iter().all(|&size| size < 1_100_000), "{sizes:?}");
    assert!(scratch.read("saves/logs/game.log").contains("700\t"));
}

#[test]
fn a_script_that_cannot_be_interrupted_ends_the_program() {
    let scratch = Scratch::new();
    scratch.write("game/conf.lua", "return { time_limit = 0.1 }");
    scratch
        .write("game/lua/boot.lua", "function se.update() (('a'):rep(300)):find(('a-'):rep(12) .. 'b') end");
    scratch.fails("run game --headless", "se.update ran past its time limit of 0.1 s and cannot be stopped");
}

#[test]
fn everything_embedded_runs_and_can_be_started_from() {
    let scratch = Scratch::new();
    for folder in ["games", "examples", "templates"] {
        for entry in std::fs::read_dir(format!("{ROOT}/{folder}")).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap();
            assert!(
                path.is_dir() || std::fs::read_to_string(&path).unwrap().lines().count() < 100,
                "{name} is too long"
            );
            scratch.ok(&format!("run {name} --headless --frames 20 --screenshot embedded.png"));
            scratch.ok(&format!("new copies/{name} --from {name}"));
            scratch.ok(&format!("run copies/{name} --headless --frames 20 --screenshot copy.png"));
            assert!(scratch.image("copy.png") == scratch.image("embedded.png"), "{name}");
            assert!(colors(&scratch.image("copy.png")) > 4, "{name}");
        }
    }
    scratch.ok("--headless --frames 2 --screenshot launcher.png");
    assert!(colors(&scratch.image("launcher.png")) > 8);
}

#[test]
fn a_new_game_has_completions_and_overwrites_nothing() {
    let scratch = Scratch::new();
    assert!(scratch.ok("new game").contains("slice run game"));
    assert_eq!(scratch.read("game/.slice/se.lua"), scratch.ok("api"));
    let settings: serde_json::Value = serde_json::from_str(&scratch.read("game/.luarc.json")).unwrap();
    assert_eq!(settings["workspace.library"][0], ".slice");
    scratch.fails("new game", "is there already");
    scratch.fails("new other --from twon", "did you mean \"town\"?");
}

#[test]
fn a_model_is_rendered_whole_on_a_clear_ground() {
    let scratch = Scratch::new();
    // Three slices of 5 x 4, each with its own red, and a corner missing.
    let sheet = image::RgbaImage::from_fn(5, 12, |x, y| {
        image::Rgba([200 - y as u8 / 4 * 50, 0, 0, if x + y % 4 == 0 { 0 } else { 255 }])
    });
    sheet.save(scratch.path("m.png")).unwrap();
    scratch.fails("render m.png out.png", "m.png: the number of slices is ambiguous");
    scratch.ok("render m.png out.png --slices 3 --view military");
    let image = scratch.image("out.png");
    assert_eq!((image.dimensions(), image.get_pixel(0, 0).0[3]), ((5, 6), 0));
    assert_eq!(
        [0, 3, 4, 5].map(|y| image.get_pixel(2, y).0),
        [200, 200, 150, 100].map(|red| [red, 0, 0, 255])
    );

    scratch.ok("render m.png out.gif --slices 3 --zoom 4");
    let gif = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(
        std::fs::read(scratch.path("out.gif")).unwrap(),
    ));
    let frames = gif.unwrap().into_frames().collect_frames().unwrap();
    assert!(
        frames.len() == 72
            && frames[0].buffer() != frames[9].buffer()
            && frames[0].buffer().get_pixel(0, 0).0[3] == 0
    );

    scratch.ok("view m.png --slices 3 --headless --frames 1 --screenshot view.png");
    assert!(
        scratch.image("view.png").pixels().filter(|pixel| pixel.0[1] == 0 && pixel.0[0] > 50).count() > 500
    );
    scratch.fails("view none.vox --headless", "cannot open none.vox");
}

#[test]
fn a_map_is_rendered_and_viewed_with_its_games_tiles() {
    let scratch = Scratch::new();
    scratch.write("game/conf.lua", "return { data_path = 'assets' }");
    scratch.write("game/assets/tiles.lua", "return { red = { stack = 'red.png' } }");
    image::RgbImage::from_pixel(24, 24, image::Rgb([255, 0, 0]))
        .save(scratch.path("game/assets/red.png"))
        .unwrap();
    let map = "return { format = 'slice-map', version = 1, cols = 9, rows = 9, storeys = 1, tile_sets = { 'tiles.lua' },
               cells = { [0] = { floor = { [4] = '-*3 red*2' } } } }";
    scratch.write("game/assets/maps/m.lua", map);
    scratch.ok("render game/assets/maps/m.lua out.png --view military");
    let image = scratch.image("out.png");
    assert_eq!(
        (image.dimensions(), colors(&image), image.get_pixel(0, 0).0),
        ((48, 24), 1, [255, 0, 0, 255])
    );
    scratch.ok("view game/assets/maps/m.lua --headless --frames 1 --screenshot view.png");
    assert!(scratch.image("view.png").pixels().filter(|pixel| pixel.0 == [255, 0, 0, 255]).count() > 5000);
    scratch.write("bad.lua", map.replace("red*2", "red*20").replace("tile_sets", "notes"));
    scratch.fails("render bad.lua out.png", "bad.lua:2: cell 9, 4, 0 is outside the world");
}

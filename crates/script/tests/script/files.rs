//! A game's files, as people really keep them.

use slice_core::{Budget, Color, Image, formats};

use crate::support::*;

/// Two square slices: red on top of green.
fn sheet() -> Vec<u8> {
    let mut image = Image::new(&Budget::default(), 2, 4).unwrap();
    image.pixels_mut()[..4].fill(Color::rgb(0xFF0000).0);
    image.pixels_mut()[4..].fill(Color::rgb(0x00FF00).0);
    formats::encode_png(&image)
}

fn with_data(boot: &str, path: &str, bytes: &[u8]) -> Result<slice_core::cpu::Frame, slice_script::Failure> {
    run(&[("lua/boot.lua", boot.as_bytes()), ("data/art/Hero.PNG", &sheet()), (path, bytes)])
}

#[test]
fn backslashes_work_and_the_wrong_case_is_named() {
    let boot = |boot| with_data(boot, "data/b.txt", b"\xff\r\n");
    boot(r#"assert(se.image.load("art\\Hero.PNG"):get(0, 0) == 0xFF0000 and se.fs.read("./art/../b.txt") == "\255\r\n")
            assert(table.concat(se.fs.list(), " ") == "art b.txt" and se.fs.exists("art") and not se.fs.exists("b.txt/c"))"#)
    .unwrap();
    assert_fails(boot("se.image.load('ART/hero.png')"), "lua/boot.lua:1: ", "is spelt data/art/Hero.PNG");
    assert_fails(boot("se.image.load('art/Hero')"), "lua/boot.lua:1: ", "did you mean Hero.PNG?");
    assert_fails(boot("se.fs.read('art')"), "lua/boot.lua:1: ", "data/art is not a file");
    assert_fails(boot("require('Boot')"), "lua/boot.lua:1: ", "is spelt lua/boot.lua");
}

#[test]
fn a_bom_and_crlf_line_ends_load_as_any_other() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let files = [
        ("conf.lua", windows("return {\n width = 10 }\n")),
        ("data/d.lua", windows("-- Data.\nreturn { [[a\nb]] }")),
        ("lua/m.lua", windows("return 1\n")),
        (
            "lua/boot.lua",
            windows(
                "assert(require('m') == 1 and se.data.load('d.lua')[1] == 'a\\nb')\n\nerror(se.gfx.size() .. '')\n",
            ),
        ),
    ];
    assert_eq!(run(&files).unwrap_err().message, "lua/boot.lua:3: 10");
}

#[test]
fn compiled_lua_is_refused_in_every_file() {
    let compiled = b"\x1bLJ\x02\x0a\x0f\x02\0\x01\0\0\0\x02\x29\0\x01\0\x4c\0\x02\0\0";
    for (boot, path) in [
        ("", "conf.lua"),
        ("", "lua/boot.lua"),
        ("require('m')", "lua/m.lua"),
        ("se.data.load('d.lua')", "data/d.lua"),
        ("se.tile.load('d.lua')", "data/d.lua"),
    ] {
        assert_fails(with_data(boot, path, compiled), "", &format!("{path} is compiled Lua"));
        assert!(with_data(boot, path, &[b"\xef\xbb\xbf", &compiled[..]].concat()).is_err());
    }
}

#[test]
fn a_data_file_can_compute_and_reach_nothing() {
    let boot =
        "secret = 1 local data = se.data.load('d.lua') assert(data[1] == 3 and #data == 1 and math.max)";
    with_data(
        boot,
        "data/d.lua",
        b"local n = math.max(1, 3) math.max = nil return { n, se or secret or load or require }",
    )
    .unwrap();
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lead_out() {
    let folder = folder(&[
        ("secret.txt", "x"),
        ("game/lua/boot.lua", "se.fs.read('link.txt')"),
        ("game/data/keep", ""),
    ]);
    std::os::unix::fs::symlink("../../secret.txt", folder.path().join("game/data/link.txt")).unwrap();
    assert_fails(
        play(&folder.path().join("game"), frame),
        "lua/boot.lua:1: ",
        "a game reads only its own files",
    );
}

#[test]
fn a_damaged_or_oversized_asset_is_named() {
    assert_fails(
        with_data("se.stack.load('cut.png')", "data/cut.png", &sheet()[..50]),
        "lua/boot.lua:1: ",
        "data/cut.png: the image is cut short",
    );
    assert_fails(
        with_data("se.stack.load('cut.vox')", "data/cut.vox", b"VOX \x96\0"),
        "lua/boot.lua:1: ",
        "data/cut.vox: the model is cut short",
    );
    let folder = folder(&[("lua/boot.lua", "se.stack.load('big.vox')"), ("data/big.vox", "")]);
    std::fs::File::create(folder.path().join("data/big.vox")).unwrap().set_len(600 << 20).unwrap();
    assert_fails(
        play(folder.path(), frame),
        "lua/boot.lua:1: ",
        "data/big.vox is 600 MiB, and the limit for a file is 512 MiB",
    );
}

#[test]
fn tiles_load_from_data_files() {
    let tiles = |last: &str| {
        format!(
            "return {{\n block = {{ stack = 'art/Hero.PNG', props = {{ hp = 2 }} }},\n wall = {{\n texture = 'art/Hero.PNG',\n slices = {{\n {last},\n }} }} }}"
        )
    };
    let boot = "local tiles = se.tile.load_set('t.lua')
                assert(tiles.block:props().hp == 2 and tiles.block:stack():get(0, 0, 1) == 0xFF0000)
                assert(tiles.wall:name() == 'wall' and tiles.wall:stack():count() == 24 * 4 * 30)";
    with_data(
        boot,
        "data/t.lua",
        tiles("{ src = { 0, 0, 2, 4 }, dst = { 0, 0, 24, 4 }, count = 30 }").as_bytes(),
    )
    .unwrap();
    let broken = with_data(boot, "data/t.lua", tiles("{ src = { 0, 0, 2 } }").as_bytes());
    assert_fails(broken, "lua/boot.lua:1: ", "data/t.lua:6: wall.slices[1].src.h is nil");
    with_data(
        "assert(se.tile.load('one.lua'):name() == 'one')",
        "data/one.lua",
        b"return { stack = 'art/Hero.PNG' }",
    )
    .unwrap();
}

#[test]
fn a_game_can_replace_the_library_and_move_its_folders() {
    let conf = "return { boot_path = 'src/main.lua', data_path = 'assets' }";
    let boot = "assert(utf8.mine and se.fs.read('a') == 'b')";
    run(&[
        ("conf.lua", conf),
        ("src/main.lua", boot),
        ("src/utf8.lua", "return { mine = true }"),
        ("assets/a", "b"),
    ])
    .unwrap();
}

//! Saving and loading worlds from Lua.

use slice_core::{Budget, Color, Image, formats};
use slice_script::Options;
use tempfile::TempDir;

use crate::support::*;

fn game() -> TempDir {
    let mut image = Image::new(&Budget::default(), 4, 8).unwrap();
    image.pixels_mut().fill(Color::rgb(0xFF0000).0);
    let tiles = b"return { block = { stack = 'block.png', props = { hp = 2 } } }".to_vec();
    folder(&[
        ("data/block.png", formats::encode_png(&image)),
        ("data/tiles.lua", tiles),
        ("lua/boot.lua", Vec::new()),
    ])
}

fn run_in(game: &TempDir, boot: &str) -> Result<slice_core::cpu::Frame, slice_script::Failure> {
    std::fs::write(game.path().join("lua/boot.lua"), boot).unwrap();
    play_with(
        game.path(),
        &Options { save_dir: Some(game.path().join("saves")), ..Options::default() },
        frame,
    )
}

const BUILD: &str = r##"
    local world, picture = se.world.new(3, 3, 1), se.image.new(2, 1)
    picture:set(1, 0, "#00ff0080")
    world:set("prop", 1, 1, 0, se.tile.load_set("tiles.lua").block, 3)
    world:set("floor", 0, 0, 0, se.tile.new({ name = "made in code", stack = se.stack.load("block.png") }))
    local cart = world:add_object(se.stack.load("block.png"), 1.5, 2, 3)
    local rider = world:add_object(picture, 0, 0, 4)
    rider:set_parent(cart)
    rider:play({ picture, se.image.load("block.png") }, 0.25, false)
    cart:props().cargo = { "tea", count = 3, ["two words"] = "a\0\n\255", [0.5] = false }
    world:add_light({ x = 1, y = 2, radius = 30 }):props().flicker = true
    world:add_decal({ image = picture, x = 5, y = 6 })
    world:props().title = "Café"
    table.insert(world:markers(), { name = "start", x = 1, y = 2, z = 3 })
    table.insert(world:sounds(), { sound = "brook.ogg", x = 1, y = 2, z = 3 })
    world:save("levels/one.lua")
"##;

#[test]
fn a_saved_world_comes_back_with_its_notes_and_saves_the_same_again() {
    let game = game();
    run_in(&game, BUILD).unwrap();
    let read = |name: &str| std::fs::read_to_string(game.path().join("saves").join(name)).unwrap();
    assert!(read("maps/levels/one.lua").contains("  model = \"block.png\",\n      x = 1.5,\n"));
    std::fs::copy(game.path().join("saves/maps/levels/one.lua"), game.path().join("data/one.lua")).unwrap();
    run_in(
        &game,
        r#"assert(se.world.load_saved("none.lua") == nil)
        for name, world in pairs({ ["a.lua"] = se.world.load_saved("levels/one.lua"), ["b.lua"] = se.world.load("one.lua") }) do
          local cart, rider = unpack(world:objects())
          local cargo = cart:props().cargo
          assert(rider:parent() == cart and rider:frame() == 1 and #world:decals() == 1)
          assert(cargo[1] == "tea" and cargo["two words"] == "a\0\n\255" and cargo[0.5] == false)
          assert(world:lights()[1]:props().flicker and world:props().title == "Café" and world:markers()[1].name == "start")
          assert(world:get("prop", 1, 1, 0):props().hp == 2 and world:get("floor", 0, 0, 0):is_placeholder())
          rider:props()
          world:save(name)
        end
        local mine = se.tile.new({ name = "made in code", stack = se.stack.new(1, 1, 1) })
        assert(se.world.load("one.lua", { mine }):get("floor", 0, 0, 0) == mine)
        -- It is plain Lua too.
        assert(se.data.load("one.lua").sounds[1].sound == "brook.ogg")"#,
    )
    .unwrap();
    assert_eq!(
        [read("maps/a.lua"), read("maps/b.lua")],
        [read("maps/levels/one.lua"), read("maps/levels/one.lua")]
    );
    assert!(read("logs/game.log").contains("show as placeholders: made in code;"));
}

#[test]
fn a_save_that_cannot_be_made_leaves_the_old_one() {
    let game = game();
    run_in(&game, BUILD).unwrap();
    let read = || std::fs::read(game.path().join("saves/maps/levels/one.lua")).unwrap();
    let before = read();
    for (change, words) in [
        ("world:props().on = { use = print }", "props.on.use is a function, which a map cannot hold"),
        ("world:props().me = world:props()", "holds itself"),
        ("world:markers()[1] = { x = 0/0 }", "markers.1.x is NaN"),
        (
            "for x = 0, 1 do world:set('floor', x, 0, 0, se.tile.new({ stack = se.stack.new(1, 1, 1) })) end",
            "give each its own name",
        ),
        ("name = '../out.lua'", "leads outside"),
        ("name = 'nul.lua'", "cannot name a file everywhere"),
        ("name = 'levels'", "cannot write"),
    ] {
        let boot =
            format!("local world, name = se.world.new(2, 1, 1), 'levels/one.lua' {change} world:save(name)");
        assert_fails(run_in(&game, &boot), "lua/boot.lua:1: world:save: ", words);
    }
    assert_eq!((read(), game.path().join("saves/maps").read_dir().unwrap().count()), (before, 1));
}

#[test]
fn a_map_runs_no_code_and_its_mistakes_are_placed() {
    let game = game();
    for (rest, words) in [
        (
            "cols = (function() while true do end end)()",
            "data/m.lua:2: \"(function() while tr\" cannot stand here",
        ),
        (
            "cols = 1, tile_sets = { 'tile.lua' }",
            "data/m.lua:2: there is no data/tile.lua; did you mean tiles.lua?",
        ),
        (
            "cols = 1, objects = {\n{ model = '../../x.vox', x = 0, y = 0 } }",
            "data/m.lua:3: ../../x.vox leads outside",
        ),
    ] {
        let map = format!("return {{ format = 'slice-map', version = 1, rows = 1, storeys = 1,\n{rest} }}");
        std::fs::write(game.path().join("data/m.lua"), map).unwrap();
        assert_fails(run_in(&game, "se.world.load('m.lua')"), "lua/boot.lua:1: se.world.load: ", words);
    }
}

#[test]
fn a_map_may_have_more_records_than_a_chunk_of_lua_can() {
    let boot = "local world = se.world.new(1, 1, 1)
                for i = 1, 70000 do world:markers()[i] = { name = 'm' .. i, x = i + 0.5 } end
                world:save('big.lua')
                assert(se.world.load_saved('big.lua'):markers()[70000].name == 'm70000')";
    run_in(&game(), boot).unwrap();
}

//! Every error has a file, a line, a cause and a remedy, and none hangs or crashes the engine.

use crate::support::*;

#[test]
fn mistakes_in_scripts_are_explained() {
    for (line, words) in [
        ("function se.Draw() end", "se.Draw is never called; did you mean se.draw?"),
        ("function se.keypressed() end", "read se.input"),
        ("function love.draw() end", "the engine's table is se"),
        ("se.gfx.sprit()", "did you mean sprite?"),
        ("se.gxf.clear()", "did you mean gfx?"),
        ("se.image.new(1, 1):sizes()", "did you mean size?"),
        ("local x = 7 // 2", "math.floor(a / b)"),
        ("local t = {} print(t.speed + 1)", "check the spelling of speed"),
        ("io.open('a')", "se.fs.read"),
        ("se.image.new(1, 1).x = 1", "a handle has methods and no fields"),
        ("se.input.down('spce')", "did you mean \"space\"?"),
        ("function se.draw() se.gfx.text('a', 0/0, 0) end", "se.gfx.text: x is NaN; give a finite number"),
        (
            "function se.draw() se.world.new(1, 1, 1):draw({ zoom = 9 }) end",
            "zoom is 9; it must be from 0.25 to 8",
        ),
        ("function se.update() coroutine.yield() end", "se.update cannot yield"),
        ("error({})", "table"),
        ("error('half \\195', 0)", "half \u{FFFD}"),
        ("require('nowhere')", "no module \"nowhere\""),
        ("local function f() return f() + 1 end f()", "calls itself without end"),
        ("local function f() coroutine.wrap(f)() end f()", "stack overflow"),
        (
            "local function f(n) if n > 0 then ('a'):gsub('a', function() f(n - 1) end) else coroutine.wrap(f)(3000) end end f(0)",
            "stack overflow",
        ),
        ("local function f() ('a'):gsub('a', f) end f()", "stack overflow"),
    ] {
        assert_fails(script(&format!("-- The first line.\n{line}")), "lua/boot.lua:2: ", words);
    }
}

#[test]
fn a_failure_shows_its_line_and_the_calls_that_led_there() {
    let files = [
        ("lua/boot.lua", "local hero = require('hero')\nfunction se.update() hero.jump() end"),
        ("lua/hero.lua", "return { jump = function()\n  se.rgb(1, 2)\nend }"),
    ];
    let failure = run(&files).unwrap_err();
    assert_eq!(
        failure.to_string(),
        "lua/hero.lua:2: se.rgb: b is nil; give a finite number\n    2 | se.rgb(1, 2)\n  at lua/hero.lua:2: in function 'jump'\n  at lua/boot.lua:2"
    );
}

#[test]
fn a_syntax_error_in_a_module_is_placed_there() {
    assert_fails(
        run(&[("lua/boot.lua", "require('a.b')"), ("lua/a/b.lua", "\n\nif x then")]),
        "lua/a/b.lua:3: ",
        "its own end",
    );
}

#[test]
fn far_away_things_are_not_drawn() {
    let frame = script(
        "local image = se.image.new(1, 1) image:set(0, 0, 0xFFFFFF)
         function se.draw() se.gfx.sprite(image, 1e30, 0) se.gfx.text('a', 0, -1e30) se.gfx.rect(1e30, 0, 1e15, 1e15) end",
    );
    let frame = frame.unwrap();
    assert!((0..360).all(|y| frame.row(y).iter().all(|&pixel| pixel == 0xFF00_0000)));
}

#[test]
fn an_endless_loop_is_stopped_however_it_hides() {
    for body in [
        "while true do end",
        "local n = 0 while true do n = n + 1 end",
        "while true do pcall(function() while true do end end) end",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "while true do se.rgb(1, 2, 3) end",
    ] {
        let files = [
            ("conf.lua", "return { time_limit = 0.1 }".to_owned()),
            ("lua/boot.lua", format!("function se.update()\n{body} end")),
        ];
        assert_fails(run(&files), "lua/boot.lua:2: ", "time limit of 0.1 s in se.update; look for a loop");
    }
}

#[test]
fn the_memory_limit_counts_lua_and_native_objects_together() {
    let with_limit = |boot: &str| {
        run(&[("conf.lua", "return { memory_limit = 32, time_limit = 60 }"), ("lua/boot.lua", boot)])
    };
    for greedy in [
        "local t = {} for i = 1, 1e9 do t[i] = { i } end",
        "local s = ('x'):rep(1e9)",
        "local t = {} for i = 1, 100 do t[i] = se.image.new(512, 512) end",
        "local image = se.image.new(2048, 2560) local s = ('x'):rep(2^23) .. 'y'",
        "local w, s = se.world.new(1, 1, 1), se.stack.new(1, 1, 1) while true do w:add_object(s, 0, 0) end",
        "function se.draw() while true do se.gfx.rect(0, 0, 1, 1) end end",
    ] {
        assert_fails(with_limit(greedy), "lua/boot.lua:1: ", "raise memory_limit in conf.lua");
    }
    with_limit("for _ = 1, 300 do se.image.new(1024, 1024) end").expect("garbage does not count");
}

#[test]
fn mistakes_in_conf_are_placed() {
    for (setting, words) in [
        ("widht = 3", "did you mean \"width\"?"),
        ("width = 0", "width is 0; it must be from 1 to 16384"),
        ("view = 'top'", "is not one of isometric, military"),
        ("id = '../x'", "cannot name a folder"),
        ("data_path = '..'", "leads outside"),
        ("memory_limit = 2^30", "in MiB"),
    ] {
        assert_fails(
            run(&[("conf.lua", format!("return {{\n  title = 'a',\n  {setting},\n}}"))]),
            "conf.lua:3: ",
            words,
        );
    }
    assert_fails(run(&[("conf.lua", "{ width = 3 }")]), "conf.lua:1: ", "write return");
    assert_fails(run(&[("conf.lua", "return {}")]), "the game has no lua/boot.lua", "slice new");
}

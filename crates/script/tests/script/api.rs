//! The API as a whole: its tests in Lua, its documents, and its answer to rubbish.

use std::collections::BTreeSet;

use crate::support::*;

#[test]
fn the_tests_in_lua_pass() {
    let check = std::fs::read(format!("{ROOT}/tests/check.lua")).unwrap();
    let mut failures = Vec::new();
    let files: Vec<_> =
        std::fs::read_dir(format!("{ROOT}/tests/api")).unwrap().map(|entry| entry.unwrap().path()).collect();
    for path in &files {
        let name = path.file_name().unwrap().to_str().unwrap();
        let folder = folder(&[("check.lua", &check), (name, &std::fs::read(path).unwrap())]);
        failures.extend(play(&folder.path().join(name), frame).err().map(|failure| failure.to_string()));
    }
    assert!(!files.is_empty() && failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_reference_is_what_the_bindings_say() {
    let written = std::fs::read_to_string(format!("{ROOT}/docs/api.md")).unwrap();
    assert!(
        written.replace("\r\n", "\n") == slice_script::reference(),
        "docs/api.md is out of date; run make docs"
    );
}

/// Such as `se.gfx.clear` and `World:set`.
fn declared() -> BTreeSet<String> {
    let names = |line: &str| Some(line.strip_prefix("function ")?.split('(').next()?.to_owned());
    slice_script::completions().lines().filter_map(names).collect()
}

/// Lua that makes `handles`, with one of each class by its name.
const HANDLES: &str = r#"
    local function handles()
      local world, stack = se.world.new(3, 3, 2), se.stack.new(4, 4, 4)
      stack:fill(0, 0, 0, 4, 4, 3, 0x808080)
      local tile = se.tile.new({ stack = stack })
      world:set("floor", 0, 0, 0, tile)
      local grid = se.path.grid(4, 4)
      return { Grid = grid, Flow = grid:flow({ { 1, 1 } }), Image = se.image.new(4, 4), Stack = stack, Tile = tile, World = world, Object = world:add_object(stack, 1, 1, 1),
        Light = world:add_light({ x = 9, y = 9, radius = 30 }), Decal = world:add_decal({ image = se.image.new(4, 4), x = 9, y = 9 }) }
    end
    local function find(name, made)
      local class, method = name:match("^(%w+):(.+)")
      if class then return made[class][method], made[class] end
      return load("return " .. name)()
    end
"#;

fn lua_list(names: &BTreeSet<String>) -> String {
    names.iter().map(|name| format!("{name:?}, ")).collect()
}

#[test]
fn the_completions_and_the_live_api_have_the_same_names() {
    script(&format!(
        r#"{HANDLES}
        local declared = {{}}
        for _, name in ipairs({{ {} }}) do
          declared[name] = assert(type((find(name, handles()))) == "function", name)
        end
        local function walk(path, value)
          if type(value) == "function" then return assert(declared[path], path) end
          for key, inner in pairs(value) do walk(path .. "." .. key, inner) end
        end
        walk("se", se)"#,
        lua_list(&declared())
    ))
    .unwrap();
}

#[test]
fn nothing_that_a_script_passes_breaks_the_engine() {
    let boot = format!(
        r##"{HANDLES}
        local names = {{ {} }}
        local numbers = {{ 0, 0, 1, 1, 2, 3, -1, 0.5, 8, 16, 24, 255, 1023, 1e-300, 2^31, -2^31, 2^32, 2^53, -2^63, 1e30, -1e308, 1e308, 1/0, 0/0 }}
        local keys = {{ "x", "y", "z", "zoom", "yaw", "view", "slices", "cell", "stack", "type", "radius", "color", "height", 1 }}
        local function value(made, depth)
          local kind = math.random(20)
          if kind <= 12 then return numbers[math.random(#numbers)] end
          if kind <= 14 then return made[({{ "Image", "Stack", "Tile", "World", "Object" }})[math.random(5)]] end
          if kind <= 16 then return ({{ "floor", "we_wall", "", "a\0\195", "#ff00ff80", "press", ".", true, false, print }})[math.random(10)] end
          if kind == 17 or depth > 1 then return nil end
          local options = {{}}
          for _ = 1, math.random(0, 3) do options[keys[math.random(#keys)]] = value(made, depth + 1) end
          return options
        end
        se.log.set_level("error")
        local passed = 0
        function se.draw()
          local made = handles()
          for _, name in ipairs(names) do
            if not name:find("free") and not name:find("remove") and name ~= "se.log.error" then
              local call, this = find(name, made)
              local args = {{ this }}
              local first = this and 2 or 1
              for i = first, 10 do args[i] = value(made, 0) end
              -- Each argument that is refused is tried again, so that calls get past their checks.
              for _ = 1, 40 do
                local ok, problem = pcall(call, unpack(args, 1, 10))
                if ok then passed = passed + 1 end
                assert(ok or type(problem) == "string" and not problem:find("fault"), problem)
                local param = not ok and PARAMS[name][problem:match(": [%w_.:]+: ([%w_]+)")]
                args[param and param + first - 1 or math.random(first, 10)] = value(made, 0)
              end
            end
          end
          made.World:draw({{ zoom = ({{ 0.25, 1, 8 }})[math.random(3)] }})
        end
        function se.unload() assert(passed > 10000, passed) end"##,
        lua_list(&declared())
    );
    let params = |line: &str| {
        let (name, params) = line.strip_prefix("function ")?.strip_suffix(") end")?.split_once('(')?;
        let places: String =
            params.split(", ").zip(1..).map(|(param, place)| format!("[{param:?}] = {place}, ")).collect();
        Some(format!("[{name:?}] = {{ {places} }}, "))
    };
    let params: String = slice_script::completions().lines().filter_map(params).collect();
    let conf = "return { width = 40, height = 30, memory_limit = 128, time_limit = 100 }".to_owned();
    let folder =
        folder(&[("conf.lua", conf), ("lua/boot.lua", format!("local PARAMS = {{ {params} }} {boot}"))]);
    play(folder.path(), |game| (0..40).try_for_each(|_| frame(game).map(drop)).and_then(|()| game.unload()))
        .unwrap();
}

#[test]
fn the_manuals_samples_run() {
    let pages = std::fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages
        .chain([format!("{ROOT}/README.md").into()])
        .filter(|path| path.extension().is_some_and(|end| end == "md"));
    let mut count = 0;
    for page in pages {
        for sample in std::fs::read_to_string(&page).unwrap().split("```lua\n").skip(1) {
            let sample = sample.split("```").next().unwrap();
            script(sample).unwrap_or_else(|failure| panic!("{}: {failure}", page.display()));
            count += 1;
        }
    }
    assert!(count > 3);
}

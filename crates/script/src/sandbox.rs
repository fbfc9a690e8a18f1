//! Makes a Lua state whose scripts see only what `sandbox.lua` allows.

use std::collections::HashMap;
use std::rc::Rc;

use include_dir::{Dir, include_dir};
use mlua::{Function, Lua, LuaOptions, LuaString, StdLib, Table, Thread};
use slice_core::{Result, closest, ensure, invalid};

use crate::api::{CALLBACKS, MODULES};
use crate::bind::{Module, Owner};
use crate::engine::Engine;
use crate::{data, files};

/// The sandbox's own code, which errors and traces pass over.
pub const CHUNK_NAME: &str = "=[sandbox]";
/// The part of the engine that is written in Lua.
static LIBRARY: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../lua");
/// Where the registry keeps what `sandbox.lua` returns.
const EXPORTS: &str = "slice.sandbox";
const LOVE_CALLBACKS: [&str; 7] =
    ["keypressed", "keyreleased", "mousepressed", "mousereleased", "mousemoved", "wheelmoved", "textinput"];

/// A state with all of LuaJIT but its FFI. Only the sandbox's own code may run in its globals.
#[allow(unsafe_code)]
pub fn state() -> Lua {
    // SAFETY: this opens the `debug` library, which no script can reach.
    unsafe { Lua::unsafe_new_with(StdLib::ALL_SAFE | StdLib::DEBUG, LuaOptions::default()) }
}

#[inline(never)]
fn stack_address() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&marker)) as usize
}

fn export(lua: &Lua, name: &str) -> mlua::Result<Function> {
    lua.named_registry_value::<Table>(EXPORTS)?.get(name)
}

/// Prepares `lua` for data files and scripts.
pub fn install(lua: &Lua, engine: &Rc<Engine>) -> mlua::Result<()> {
    let host = lua.create_table()?;
    let log = engine.log.clone();
    let print = move |_: &Lua, line: LuaString| {
        log.print(&line.as_bytes());
        Ok(())
    };
    host.set("print", lua.create_function(print)?)?;
    let shared = engine.clone();
    host.set("now", lua.create_function(move |_, ()| Ok(shared.clock.get().1))?)?;
    let shared = engine.clone();
    let find = move |lua: &Lua, (name, globals): (LuaString, Table)| {
        Ok(match find_module(lua, &shared, &name.to_string_lossy(), globals) {
            Ok(chunk) => (Some(chunk), None),
            Err(error) => (None, Some(error.to_string())),
        })
    };
    host.set("find", lua.create_function(find)?)?;
    // One coroutine can take half of the stack before Lua's own limit stops it.
    let base = stack_address();
    host.set(
        "stack_is_short",
        lua.create_function(move |_, ()| Ok(base.abs_diff(stack_address()) > crate::STACK_BYTES / 4))?,
    )?;
    host.set("misnamed", lua.create_function(|_, name: LuaString| Ok(misnamed(&name.to_string_lossy())))?)?;
    let exports: Table = lua.load(include_str!("sandbox.lua")).set_name(CHUNK_NAME).call(host)?;
    lua.set_named_registry_value(EXPORTS, exports)
}

/// Fresh globals for a data file.
pub fn data_globals(lua: &Lua) -> mlua::Result<Table> {
    export(lua, "data_globals")?.call(())
}

/// The game's globals, with the API and any `extra` modules.
pub fn game_globals(lua: &Lua, engine: &Rc<Engine>, extra: &[&'static Module]) -> mlua::Result<Table> {
    let (se, mut classes) = (lua.create_table()?, HashMap::new());
    for module in MODULES.iter().chain(extra) {
        // Several modules may add to one table, or to one kind of handle.
        let table = match module.owner {
            Owner::Table("se") => se.clone(),
            Owner::Table(path) => {
                let name = path.trim_start_matches("se.");
                let table = se.raw_get::<Option<Table>>(name)?.map_or_else(|| lua.create_table(), Ok)?;
                se.raw_set(name, &table).map(|()| table)?
            }
            Owner::Handle(class, register) => {
                classes.entry(class).or_insert((register, lua.create_table()?)).1.clone()
            }
        };
        module.install(lua, engine, &table)?;
    }
    classes.into_values().try_for_each(|(register, methods)| register(lua, methods))?;
    export(lua, "game_globals")?.call(se)
}

/// The calls that were under way when a coroutine failed, one a line.
pub fn traceback(lua: &Lua, thread: &Thread) -> mlua::Result<String> {
    Ok(export(lua, "traceback")?.call::<LuaString>(thread)?.to_string_lossy())
}

/// Looks beside the boot file, and then in the library.
fn find_module(lua: &Lua, engine: &Engine, name: &str, globals: Table) -> Result<Function> {
    let boot_path = engine.settings.borrow().boot_path.clone();
    let folder = boot_path.rsplit_once('/').map_or("", |(folder, _)| folder);
    let stem = name.replace('.', "/");
    ensure!(
        !name.contains(".."),
        "require: \"{name}\" has two dots; name a file beside or below the boot file"
    );
    let candidates = [format!("{stem}.lua"), format!("{stem}/init.lua")];
    for candidate in &candidates {
        let path = files::join(folder, candidate)?;
        if engine.code.exists(&path)? {
            return data::compile(lua, &path, &engine.code.read(&path, &engine.budget)?, globals);
        }
    }
    if let Some(file) = candidates.iter().find_map(|candidate| LIBRARY.get_file(candidate)) {
        return data::compile(lua, &format!("library/{stem}.lua"), file.contents(), globals);
    }
    let remedy = match (name, name.strip_suffix(".lua")) {
        ("ffi" | "io" | "debug" | "jit", _) => "that library is not in the sandbox".to_owned(),
        (_, Some(stem)) => format!("leave out the ending, as in require(\"{stem}\")"),
        _ => engine
            .code
            .read(&files::join(folder, &candidates[0])?, &engine.budget)
            .err()
            .map(|error| error.to_string())
            .unwrap_or_default(),
    };
    Err(invalid!("require: no module \"{name}\": {remedy}"))
}

/// Why a function of this name in `se` is a mistake, if it seems to be one.
fn misnamed(name: &str) -> Option<String> {
    if LOVE_CALLBACKS.contains(&name) {
        return Some(format!(
            "se.{name} is never called; read se.input, or the inputs that se.update is given"
        ));
    }
    let guess = closest(name, CALLBACKS.iter().map(|(name, ..)| *name)).filter(|&guess| guess != name)?;
    Some(format!("se.{name} is never called; did you mean se.{guess}?"))
}

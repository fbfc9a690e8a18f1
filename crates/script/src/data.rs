//! Data files: Lua that gives a table and can reach nothing.

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, Table, Value};
use slice_core::{Result, ensure, invalid};

use crate::bind::OrFail;

/// Compiles a file's text, never bytecode, to run in `globals`. A BOM and any kind of line end are fine.
pub fn compile(lua: &Lua, name: &str, source: &[u8], globals: Table) -> Result<Function> {
    ensure!(
        !source.starts_with(b"\x1b"),
        "{name} is compiled Lua, which could break the sandbox; use its source text"
    );
    ensure!(!source.iter().take(4).any(|&byte| byte == 0), "{name} is not UTF-8 text; save it as UTF-8");
    let chunk = lua.load(source).set_name(format!("@{name}")).set_mode(ChunkMode::Text);
    chunk.set_environment(globals).into_function().or_fail()
}

/// The table that a data file returns.
pub fn evaluate(lua: &Lua, name: &str, source: &[u8]) -> Result<Table> {
    let chunk =
        compile(lua, name, source, crate::sandbox::data_globals(lua).or_fail()?).map_err(|error| {
            let text = String::from_utf8_lossy(source);
            if text
                .trim_start_matches(|character: char| character.is_whitespace() || character == '\u{feff}')
                .starts_with('{')
            {
                invalid!("{name}:1: the table is not returned; write return before its first {{")
            } else {
                error
            }
        })?;
    match chunk.call(()).or_fail()? {
        Value::Table(table) => Ok(table),
        other => {
            Err(invalid!("{name} returns {}, not a table; write it as return {{ ... }}", other.type_name()))
        }
    }
}

/// Puts the file, and the line of the key that `error` is about, before an error in a data file's values.
pub fn locate(name: &str, source: &[u8], error: slice_core::Error) -> slice_core::Error {
    let (text, message) = (String::from_utf8_lossy(source), error.to_string());
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    let sets = |line: &str, key: &str| {
        line.match_indices(key).any(|(at, _)| {
            !line[..at].ends_with(is_in_word) && line[at + key.len()..].trim_start().starts_with('=')
        })
    };
    // The message starts with the path to the value, such as `wall.slices[2].src`. Follow it down the file.
    let path = message.split([';']).next().unwrap_or_default().split(" is ").next().unwrap_or_default();
    let keys =
        path.split(|character| !is_in_word(character)).filter(|key| key.starts_with(char::is_alphabetic));
    let line = keys.fold(None, |found: Option<usize>, key| {
        let from = found.unwrap_or(0);
        text.lines().skip(from).position(|line| sets(line, key)).map(|below| from + below).or(found)
    });
    error.within(line.map_or(name.to_owned(), |line| format!("{name}:{}", line + 1)))
}

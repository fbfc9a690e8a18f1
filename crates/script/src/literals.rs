//! Converts between Lua's values and the literals that map files hold.

use mlua::{Lua, Table, Value};
use slice_core::formats::literal::{self, DEEPEST, Entry, Literal};
use slice_core::{Result, ensure, invalid};

use crate::bind::OrFail;

/// The most values in one thing's notes. Tables that share tables could otherwise multiply without end.
const MOST_VALUES: usize = 4 << 20;

pub fn to_lua(lua: &Lua, literal: &Literal) -> mlua::Result<Value> {
    Ok(match literal {
        Literal::Boolean(boolean) => Value::Boolean(*boolean),
        Literal::Number(number) => Value::Number(*number),
        Literal::Text(bytes) => Value::String(lua.create_string(bytes)?),
        Literal::Table(table) => Value::Table(table_to_lua(lua, table)?),
    })
}

pub fn table_to_lua(lua: &Lua, literal: &literal::Table) -> mlua::Result<Table> {
    let table = lua.create_table_with_capacity(literal.list.len(), literal.fields.len())?;
    literal.list.iter().try_for_each(|entry| table.raw_push(to_lua(lua, &entry.value)?))?;
    literal
        .fields
        .iter()
        .try_for_each(|(key, entry)| table.raw_set(to_lua(lua, key)?, to_lua(lua, &entry.value)?))?;
    Ok(table)
}

/// `path` leads to the value, for errors.
fn from_lua(value: &Value, path: &mut Vec<String>, room: &mut usize) -> Result<Literal> {
    *room = room
        .checked_sub(1)
        .ok_or_else(|| invalid!("{} has more than {MOST_VALUES} values; save fewer", path[0]))?;
    let refused = |what: &str| {
        invalid!(
            "{} is {what}, which a map cannot hold; keep only numbers, strings, booleans and tables there",
            path.join(".")
        )
    };
    Ok(match value {
        Value::Boolean(boolean) => Literal::Boolean(*boolean),
        Value::Integer(integer) => Literal::Number(*integer as f64),
        Value::Number(number) if number.is_nan() => return Err(refused("NaN")),
        Value::Number(number) => Literal::Number(*number),
        Value::String(text) => Literal::Text(text.as_bytes().to_vec()),
        Value::Table(table) => Literal::Table(table_from_lua(table, path, room)?),
        Value::UserData(_) => return Err(refused("a handle")),
        other => return Err(refused(&format!("a {}", other.type_name()))),
    })
}

/// Keys are sorted, so that the same table is always written the same way.
fn table_from_lua(table: &Table, path: &mut Vec<String>, room: &mut usize) -> Result<literal::Table> {
    // The map's own tables take some of the depth that a file may have.
    ensure!(
        path.len() + 4 < DEEPEST,
        "{} holds itself, or is nested too deep; save a table without loops",
        path[0]
    );
    let mut fields = Vec::new();
    for pair in table.pairs::<Value, Value>() {
        let (key, value) = pair.or_fail()?;
        ensure!(
            !key.is_table(),
            "{} has a table as a key, which a map cannot hold; use strings or numbers",
            path.join(".")
        );
        path.push(if key.is_string() || key.is_number() || key.is_integer() {
            key.to_string().unwrap_or_default()
        } else {
            "a key".into()
        });
        fields.push((from_lua(&key, path, room)?, Entry::from(from_lua(&value, path, room)?)));
        path.pop();
    }
    let rank = |key: &Literal| (!matches!(key, Literal::Number(_)), matches!(key, Literal::Boolean(_)));
    fields.sort_by(|(a, _), (b, _)| match (a, b) {
        (Literal::Number(a), Literal::Number(b)) => (*a < 1.0).cmp(&(*b < 1.0)).then(a.total_cmp(b)),
        (Literal::Text(a), Literal::Text(b)) => a.cmp(b),
        (Literal::Boolean(a), Literal::Boolean(b)) => a.cmp(b),
        _ => rank(a).cmp(&rank(b)),
    });
    let listed =
        fields.iter().zip(1_i64..).take_while(|((key, _), place)| *key == Literal::from(*place)).count();
    Ok(literal::Table { list: fields.drain(..listed).map(|(_, entry)| entry).collect(), fields, line: 0 })
}

/// A thing's notes, without the tables that were only looked at.
pub fn notes_from_lua(notes: &Table) -> Result<literal::Table> {
    let mut notes = table_from_lua(notes, &mut Vec::new(), &mut { MOST_VALUES })?;
    notes.fields.retain(|(_, entry)| !matches!(&entry.value, Literal::Table(table) if table.is_empty()));
    Ok(notes)
}

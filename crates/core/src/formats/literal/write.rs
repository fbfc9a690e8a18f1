//! Writes a table as Lua that reads and diffs well: a record on one line, and anything longer an item to a line.

use std::fmt::Write;

use super::{Literal, Table};

const LONGEST_LINE: usize = 160;
const KEYWORDS: &str = "and break do else elseif end false for function goto if in local nil not or repeat return then true until while";

fn scalar(value: &Literal, out: &mut String) {
    match value {
        Literal::Boolean(boolean) => _ = write!(out, "{boolean}"),
        Literal::Number(number) if number.is_infinite() => {
            out.push_str(if *number < 0.0 { "-math.huge" } else { "math.huge" })
        }
        Literal::Number(number) if *number != 0.0 && !(1e-6..1e17).contains(&number.abs()) => {
            _ = write!(out, "{number:e}")
        }
        Literal::Number(number) => _ = write!(out, "{number}"),
        Literal::Text(bytes) => {
            out.push('"');
            for chunk in bytes.utf8_chunks() {
                for character in chunk.valid().chars() {
                    match character {
                        '"' | '\\' | '\n' | '\t' => out.extend(character.escape_default()),
                        _ if character.is_ascii_control() => _ = write!(out, "\\{:03}", u32::from(character)),
                        _ => out.push(character),
                    }
                }
                chunk.invalid().iter().for_each(|byte| _ = write!(out, "\\{byte:03}"));
            }
            out.push('"');
        }
        Literal::Table(table) => _ = on_one_line(table, out, usize::MAX),
    }
}

/// A key as it stands before its `=`.
pub(super) fn key_text(key: &Literal) -> String {
    if let Literal::Text(name) = key
        && name.first().is_some_and(|first| !first.is_ascii_digit())
        && name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && KEYWORDS.split(' ').all(|keyword| keyword.as_bytes() != name)
    {
        return String::from_utf8_lossy(name).into_owned();
    }
    let mut text = String::from("[");
    scalar(key, &mut text);
    text + "]"
}

/// Each entry with what stands before it.
fn entries(table: &Table) -> impl Iterator<Item = (String, &Literal)> {
    let fields = table.fields.iter().map(|(key, entry)| (key_text(key) + " = ", &entry.value));
    table.list.iter().map(|entry| (String::new(), &entry.value)).chain(fields)
}

/// False if `out` grows past `end`, or the table is rows or records, which each get a line.
fn on_one_line(table: &Table, out: &mut String, end: usize) -> bool {
    let has_records = table
        .list
        .iter()
        .any(|entry| matches!(&entry.value, Literal::Table(record) if !record.fields.is_empty()));
    if end != usize::MAX
        && (has_records || table.fields.iter().any(|(key, _)| matches!(key, Literal::Number(_))))
    {
        return false;
    }
    out.push('{');
    for (index, (before, value)) in entries(table).enumerate() {
        _ = write!(out, "{} {before}", if index == 0 { "" } else { "," });
        match value {
            Literal::Table(inner) if !on_one_line(inner, out, end) => return false,
            Literal::Table(_) => {}
            _ => scalar(value, out),
        }
        if out.len() > end {
            return false;
        }
    }
    out.push_str(if table.is_empty() { "}" } else { " }" });
    true
}

fn on_many_lines(table: &Table, out: &mut String, depth: usize) {
    out.push_str("{\n");
    for (before, value) in entries(table) {
        _ = write!(out, "{:1$}{before}", "", 2 * depth + 2);
        let start = out.len();
        match value {
            Literal::Table(inner) if !on_one_line(inner, out, start + LONGEST_LINE) => {
                out.truncate(start);
                on_many_lines(inner, out, depth + 1);
            }
            Literal::Table(_) => {}
            _ => scalar(value, out),
        }
        out.push_str(",\n");
    }
    _ = write!(out, "{:1$}}}", "", 2 * depth);
}

/// A file that returns `table`.
pub fn write_literal(table: &Table) -> String {
    let mut out = String::from("return ");
    on_many_lines(table, &mut out, 0);
    out + "\n"
}

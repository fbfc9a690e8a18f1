//! A row of cells or voxels as one string of words, in which `word*3` is three of them and `-` is nothing.

use std::fmt::{Display, Write};

use super::super::literal::{Entry, Table, at_line};
use crate::{Result, ensure, invalid};

const NOTHING: &str = "-";

/// Adds a row to `rows`, unless it is all nothing. `items` come in order, each with its place.
pub fn put<T: PartialEq + Display>(rows: &mut Table, row: i64, items: impl Iterator<Item = (i64, T)>) {
    let (mut text, mut items, mut next) = (String::new(), items.peekable(), 0);
    let mut run = |word: &dyn Display, count: i64| match count {
        0 => {}
        1 => _ = write!(text, " {word}"),
        _ => _ = write!(text, " {word}*{count}"),
    };
    while let Some((first, item)) = items.next() {
        run(&NOTHING, first - next);
        next = first + 1;
        while items.next_if(|(place, other)| *place == next && *other == item).is_some() {
            next += 1;
        }
        run(&item, next - first);
    }
    rows.put_unless(row, text.trim_start(), "");
}

/// Gives `take` the row, the places and the word of each run in some rows.
pub fn read(rows: Entry, mut take: impl FnMut(i64, std::ops::Range<i64>, &str) -> Result<()>) -> Result<()> {
    for numbered in rows.read::<Table>("a set of rows")?.numbered() {
        let (row, entry) = numbered?;
        let (line, mut next) = (entry.line, 0);
        let mut run = |run: &str| {
            let (word, count) = run.split_once('*').unwrap_or((run, "1"));
            let count: u16 = count
                .parse()
                .map_err(|_| invalid!("\"{run}\" has no count after its *; write one, as in {word}*3"))?;
            ensure!(!word.is_empty(), "\"{run}\" has nothing before its *; write a name there");
            next += i64::from(count);
            if word == NOTHING { Ok(()) } else { take(row, next - i64::from(count)..next, word) }
        };
        entry
            .read::<String>("a row")?
            .split_whitespace()
            .try_for_each(&mut run)
            .map_err(|error| at_line(line, error))?;
    }
    Ok(())
}

/// Gives `take` each set of rows in a table of them by number, such as a stack's slices.
pub fn read_layers(layers: Option<Table>, mut take: impl FnMut(i64, Entry) -> Result<()>) -> Result<()> {
    layers
        .unwrap_or_default()
        .numbered()
        .try_for_each(|numbered| numbered.and_then(|(layer, rows)| take(layer, rows)))
}

/// Groups items that come in order of layer, row and place into a table of sets of rows.
pub fn layers<T: PartialEq + Display>(items: impl Iterator<Item = ([i64; 3], T)>) -> Table {
    let (mut layers, mut items) = (Table::default(), items.peekable());
    while let Some(&([_, _, layer], _)) = items.peek() {
        let mut rows = Table::default();
        while let Some(&([_, row, _], _)) = items.peek().filter(|(at, _)| at[2] == layer) {
            put(
                &mut rows,
                row,
                std::iter::from_fn(|| items.next_if(|(at, _)| at[1..] == [row, layer]))
                    .map(|(at, item)| (at[0], item)),
            );
        }
        layers.put(layer, rows);
    }
    layers
}

/// A name as one word: what would part it from the next, or mean something else, is written as `%` and hex digits.
pub fn escape(name: &str) -> String {
    let is_plain = |character: char| {
        !character.is_whitespace() && !character.is_control() && !"*@%".contains(character) && name != NOTHING
    };
    let word = name.chars().fold(String::new(), |mut word, character| {
        match is_plain(character) {
            true => word.push(character),
            false => {
                character.encode_utf8(&mut [0; 4]).bytes().for_each(|byte| _ = write!(word, "%{byte:02x}"))
            }
        }
        word
    });
    if word.is_empty() { "%".to_owned() } else { word }
}

pub fn unescape(word: &str) -> String {
    let mut pieces = word.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces.filter(|_| word != "%") {
        let byte = piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.push(byte.unwrap_or(b'%'));
        bytes.extend(&piece.as_bytes()[if byte.is_some() { 2 } else { 0 }..]);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

//! Lua table literals as plain data. Reading one runs no code, and has no limit on the number of records.

mod read;
mod write;

pub use read::read_literal;
pub use write::write_literal;

use crate::{Color, Error, Result, closest, invalid};

/// The deepest that tables may nest.
pub const DEEPEST: usize = 100;

/// A value.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub enum Literal {
    Boolean(bool),
    Number(f64),
    /// Any bytes.
    Text(Vec<u8>),
    Table(Table),
}

/// A table's entries in the order in which they are written.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Table {
    /// The values at 1, 2 and so on.
    pub list: Vec<Entry>,
    /// The others, with their keys.
    pub fields: Vec<(Literal, Entry)>,
    /// The line that it opens on, or 0.
    pub line: u32,
}

/// A value, and the line that it was read from, or 0.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub struct Entry {
    pub value: Literal,
    pub line: u32,
}

impl<T: Into<Literal>> From<T> for Entry {
    fn from(value: T) -> Self {
        Self { value: value.into(), line: 0 }
    }
}

macro_rules! literal_from {
    ($($type:ty: |$value:ident| $literal:expr;)+) => {$(
        impl From<$type> for Literal {
            fn from($value: $type) -> Self {
                $literal
            }
        }
    )+};
}

literal_from! {
    bool: |boolean| Self::Boolean(boolean);
    f64: |number| Self::Number(number);
    i64: |number| Self::Number(number as f64);
    u32: |number| Self::Number(number.into());
    &str: |text| Self::Text(text.into());
    String: |text| Self::Text(text.into());
    Color: |color| color.to_string().into();
    Table: |table| Self::Table(table);
}

impl<T: Into<Literal>, const N: usize> From<[T; N]> for Literal {
    fn from(items: [T; N]) -> Self {
        Self::Table(items.into_iter().collect())
    }
}

impl<T: Into<Literal>> FromIterator<T> for Table {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self { list: items.into_iter().map(Entry::from).collect(), ..Self::default() }
    }
}

/// An error at a line. Whoever knows the file puts its name and a colon before it.
pub(crate) fn at_line(line: u32, error: Error) -> Error {
    let has_line = error.to_string().split_once(": ").is_some_and(|(first, _)| first.parse::<u32>().is_ok());
    if has_line { error } else { error.within(line) }
}

/// A type that a literal can be read as.
pub(crate) trait FromLiteral: Sized {
    /// Completes the remedy "write ...".
    fn wanted() -> String;

    fn read(literal: Literal) -> Option<Self>;
}

macro_rules! from_literal {
    ($($type:ty, $wanted:literal: $($pattern:pat => $value:expr),+;)+) => {$(
        impl FromLiteral for $type {
            fn wanted() -> String {
                $wanted.into()
            }

            #[allow(unreachable_patterns)]
            fn read(literal: Literal) -> Option<Self> {
                match literal {
                    $($pattern => $value,)+
                    _ => None,
                }
            }
        }
    )+};
}

from_literal! {
    Literal, "a value": literal => Some(literal);
    bool, "true or false": Literal::Boolean(boolean) => Some(boolean);
    f64, "a finite number": Literal::Number(number) => number.is_finite().then_some(number);
    i64, "a whole number": Literal::Number(number) => (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64);
    u32, "a whole number from 0": Literal::Number(number) => (f64::from(number as u32) == number).then_some(number as u32);
    String, "a string of UTF-8": Literal::Text(bytes) => String::from_utf8(bytes).ok();
    Table, "a table": Literal::Table(table) => Some(table);
    Color, "a colour such as \"#ff8800\"":
        Literal::Text(text) => Color::parse(&String::from_utf8_lossy(&text)).ok(),
        Literal::Number(number) => Color::from_number(number).ok();
}

impl<T: FromLiteral> FromLiteral for Vec<T> {
    fn wanted() -> String {
        format!("a list, each item {}", T::wanted())
    }

    fn read(literal: Literal) -> Option<Self> {
        Table::read(literal)
            .filter(|table| table.fields.is_empty())?
            .list
            .into_iter()
            .map(|entry| T::read(entry.value))
            .collect()
    }
}

impl<T: FromLiteral, const N: usize> FromLiteral for [T; N] {
    fn wanted() -> String {
        format!("a list of {N}, each {}", T::wanted())
    }

    fn read(literal: Literal) -> Option<Self> {
        Vec::read(literal)?.try_into().ok()
    }
}

impl Entry {
    pub(crate) fn read<T: FromLiteral>(self, what: &str) -> Result<T> {
        T::read(self.value)
            .ok_or_else(|| invalid!("{}: {what} is not what it should be; write {}", self.line, T::wanted()))
    }
}

impl Table {
    /// Whether it has no entries.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty() && self.fields.is_empty()
    }

    /// Appends a field.
    pub fn put(&mut self, key: impl Into<Literal>, value: impl Into<Literal>) {
        self.fields.push((key.into(), value.into().into()));
    }

    /// Appends a field unless it has the value that it would be read as anyway.
    pub(crate) fn put_unless<T: Into<Literal> + PartialEq>(
        &mut self,
        key: impl Into<Literal>,
        value: T,
        default: T,
    ) {
        self.put_some(key, Some(value).filter(|value| *value != default));
    }

    pub(crate) fn put_some(&mut self, key: impl Into<Literal>, value: Option<impl Into<Literal>>) {
        self.fields.extend(value.map(|value| (key.into(), value.into().into())));
    }

    /// Takes out a field, if it is there.
    pub(crate) fn take<T: FromLiteral>(&mut self, key: &str) -> Result<Option<T>> {
        let place = self
            .fields
            .iter()
            .position(|(other, _)| matches!(other, Literal::Text(other) if other == key.as_bytes()));
        place.map(|place| self.fields.remove(place).1.read(key)).transpose()
    }

    pub(crate) fn need<T: FromLiteral>(&mut self, key: &str) -> Result<T> {
        self.take(key)?.ok_or_else(|| invalid!("{}: {key} is missing; write {}", self.line, T::wanted()))
    }

    /// What is left after the `known` keys have been taken, unless some of it looks like a slip for one of them.
    pub(crate) fn rest(self, known: &[&str]) -> Result<Self> {
        for (key, entry) in &self.fields {
            let Literal::Text(key) = key else { continue };
            let key = String::from_utf8_lossy(key);
            if let Some(guess) = closest(&key, known.iter().copied()).filter(|&guess| guess != key) {
                return Err(invalid!("{}: {key} means nothing here; did you mean {guess}?", entry.line));
            }
        }
        Ok(self)
    }

    /// Its entries by whole number, such as rows.
    pub(crate) fn numbered(self) -> impl Iterator<Item = Result<(i64, Entry)>> {
        let keyed = self
            .fields
            .into_iter()
            .map(|(key, entry)| Ok((Entry { value: key, line: entry.line }.read("a key")?, entry)));
        (1..).zip(self.list).map(Ok).chain(keyed)
    }
}

//! Reads Lua values as the types that bindings take. A message here follows the value's name.

use mlua::{Table, Value};
use slice_core::input::Button;
use slice_core::screen::Aspect;
use slice_core::{Color, Error, Named, Rect, Result, Squash, ensure, invalid, not_one_of};

use super::{Call, Class, OrFail};
use crate::engine::Engine;

/// A Lua value, as far as it can be read without mlua.
#[derive(Clone, Copy)]
pub enum Plain<'a> {
    Nil,
    Boolean(bool),
    Number(f64),
    Text(&'a [u8]),
    /// The address of a userdata.
    Handle(usize),
    /// Anything else, by the name of its type.
    Other(&'static str),
}

fn with_plain<T>(value: &Value, read: impl FnOnce(Plain) -> T) -> T {
    match value {
        Value::Nil => read(Plain::Nil),
        Value::Boolean(boolean) => read(Plain::Boolean(*boolean)),
        Value::Integer(integer) => read(Plain::Number(*integer as f64)),
        Value::Number(number) => read(Plain::Number(*number)),
        Value::String(text) => read(Plain::Text(&text.as_bytes())),
        Value::UserData(userdata) => read(Plain::Handle(userdata.to_pointer() as usize)),
        other => read(Plain::Other(other.type_name())),
    }
}

/// The error for a value of the wrong kind.
#[cold]
pub fn refuse(engine: &Engine, value: Plain, wanted: &str) -> Error {
    const QUOTED_CHARACTERS: usize = 40;
    let found = match value {
        Plain::Nil => "nil".to_owned(),
        Plain::Boolean(boolean) => boolean.to_string(),
        Plain::Number(number) if number.abs() < 1e15 || !number.is_finite() => number.to_string(),
        Plain::Number(number) => format!("{number:e}"),
        Plain::Text(text) => {
            format!(
                "the string \"{}\"",
                String::from_utf8_lossy(text).chars().take(QUOTED_CHARACTERS).collect::<String>()
            )
        }
        Plain::Handle(address) => with_article(engine.handles.class_of(address).unwrap_or("userdata")),
        Plain::Other(kind) => with_article(kind),
    };
    invalid!("is {found}; give {wanted}")
}

pub fn with_article(noun: &str) -> String {
    format!("{} {}", if noun.starts_with(['I', 'O']) { "an" } else { "a" }, noun.to_lowercase())
}

/// Makes a message about a field ready to follow the name of its table.
pub fn as_field(error: Error) -> Error {
    match error {
        Error::Invalid(message) => Error::Invalid(format!(".{message}")),
        memory => memory,
    }
}

/// A type that a binding can take.
pub trait Arg: Sized {
    /// Whether [`Arg::from_plain`] reads every value that is good.
    const PLAIN: bool = false;

    /// Its LuaLS type.
    fn kind() -> String;

    /// Completes the remedy "give ...".
    fn wanted() -> String;

    fn from_plain(engine: &Engine, value: Plain) -> Result<Self> {
        Err(refuse(engine, value, &Self::wanted()))
    }

    fn from_value(call: &Call, value: &Value) -> Result<Self> {
        with_plain(value, |plain| Self::from_plain(call, plain))
    }
}

/// Implements [`Arg`] for a type that is read from plain values, by the patterns that it accepts.
macro_rules! plain_arg {
    ($type:ty, $kind:expr, $wanted:expr, { $($pattern:pat $(if $guard:expr)? => $read:expr,)+ }) => {
        impl $crate::bind::Arg for $type {
            const PLAIN: bool = true;

            fn kind() -> String {
                $kind.into()
            }

            fn wanted() -> String {
                $wanted.into()
            }

            #[inline(always)]
            fn from_plain(engine: &$crate::engine::Engine, value: $crate::bind::Plain) -> ::slice_core::Result<Self> {
                match value {
                    $($pattern $(if $guard)? => $read,)+
                    _ => Err($crate::bind::args::refuse(engine, value, &Self::wanted())),
                }
            }
        }
    };
}

/// Implements [`Arg`] for a [`Named`] choice.
macro_rules! named_arg {
    ($type:ty) => {
        $crate::bind::args::plain_arg!(
            $type,
            $crate::bind::args::quoted_names::<$type>("|"),
            format!("one of {}", $crate::bind::args::quoted_names::<$type>(", ")),
            {
                $crate::bind::Plain::Text(name) => ::slice_core::Named::from_name(&String::from_utf8_lossy(name)),
            }
        );
    };
}
pub(crate) use {named_arg, plain_arg};

pub fn quoted_names<T: Named>(separator: &str) -> String {
    T::NAMES.iter().map(|(name, _)| format!("\"{name}\"")).collect::<Vec<_>>().join(separator)
}

/// Whole numbers are held within this, where a double has them all and sums of a few cannot overflow.
const LARGEST_WHOLE: f64 = (1_i64 << 53) as f64;

/// A cell, voxel or pixel coordinate. A fraction means the one that it lies in.
#[derive(Clone, Copy)]
pub struct Coord(pub i64);

/// Text to show: a string, in which broken UTF-8 becomes replacement characters, or a number.
pub struct Text(pub String);

plain_arg!(f64, "number", "a finite number", {
    Plain::Number(number) if number.is_finite() => Ok(number),
});
plain_arg!(i64, "integer", "a whole number", {
    Plain::Number(number) if number.fract() == 0.0 => Ok(number.clamp(-LARGEST_WHOLE, LARGEST_WHOLE) as i64),
});
plain_arg!(Coord, "number", "a finite number", {
    Plain::Number(number) if number.is_finite() => Ok(Coord(number.clamp(-LARGEST_WHOLE, LARGEST_WHOLE).floor() as i64)),
});
plain_arg!(bool, "boolean", "true or false", {
    Plain::Boolean(boolean) => Ok(boolean),
});
plain_arg!(String, "string", "a string", {
    Plain::Text(text) => Ok(String::from_utf8_lossy(text).into_owned()),
});
plain_arg!(Color, "se.Color", "a colour such as 0xff8800", {
    Plain::Number(number) => Color::from_number(number),
    Plain::Text(text) => Color::parse(&String::from_utf8_lossy(text)),
});
plain_arg!(Button, "se.Button", "the name of a key or a button, such as \"space\"", {
    Plain::Text(name) => Button::from_name(&String::from_utf8_lossy(name)),
});
plain_arg!(Squash, quoted_names::<Squash>("|") + "|number", "\"isometric\", \"military\" or a number", {
    Plain::Text(name) => Squash::from_name(&String::from_utf8_lossy(name)),
    Plain::Number(squash) => Squash::new(squash).map_err(|error| error.within("is out of range")),
});
plain_arg!(Aspect, quoted_names::<Aspect>("|") + "|number", "a name such as \"keep\", or width over height", {
    Plain::Text(name) => Aspect::from_name(&String::from_utf8_lossy(name)),
    Plain::Number(ratio) => Aspect::ratio(ratio).map_err(|error| error.within("is out of range")),
});
named_arg!(slice_core::Grid);
named_arg!(slice_core::formats::Layout);

impl Arg for Text {
    const PLAIN: bool = true;

    fn kind() -> String {
        "string|number".into()
    }

    fn wanted() -> String {
        "a string or a number".into()
    }

    fn from_plain(engine: &Engine, value: Plain) -> Result<Self> {
        match value {
            Plain::Text(_) => String::from_plain(engine, value).map(Self),
            _ => Err(refuse(engine, value, &Self::wanted())),
        }
    }

    /// A number comes here, so that Lua itself spells it.
    fn from_value(call: &Call, value: &Value) -> Result<Self> {
        let spelt = call.lua.coerce_string(value.clone()).or_fail()?.map(Value::String);
        with_plain(spelt.as_ref().unwrap_or(value), |plain| Self::from_plain(call, plain))
    }
}

impl<T: Arg> Arg for Option<T> {
    const PLAIN: bool = T::PLAIN;

    fn kind() -> String {
        T::kind() + "?"
    }

    fn wanted() -> String {
        T::wanted()
    }

    #[inline(always)]
    fn from_plain(engine: &Engine, value: Plain) -> Result<Self> {
        if matches!(value, Plain::Nil) { Ok(None) } else { T::from_plain(engine, value).map(Some) }
    }

    fn from_value(call: &Call, value: &Value) -> Result<Self> {
        if value.is_nil() { Ok(None) } else { T::from_value(call, value).map(Some) }
    }
}

fn table<'a>(call: &Call, value: &'a Value, wanted: impl FnOnce() -> String) -> Result<&'a Table> {
    value.as_table().ok_or_else(|| with_plain(value, |plain| refuse(call, plain, &wanted())))
}

impl Arg for Table {
    fn kind() -> String {
        "table".into()
    }

    fn wanted() -> String {
        "a table".into()
    }

    fn from_value(call: &Call, value: &Value) -> Result<Self> {
        table(call, value, Self::wanted).cloned()
    }
}

/// A table that is a sequence and nothing else.
pub struct List<T>(pub Vec<T>);

impl<T: Arg> Arg for List<T> {
    fn kind() -> String {
        let item = T::kind();
        if item.contains('|') { format!("({item})[]") } else { item + "[]" }
    }

    fn wanted() -> String {
        format!("a list, each item {}", T::wanted())
    }

    fn from_value(call: &Call, value: &Value) -> Result<Self> {
        let (table, mut keys) = (table(call, value, Self::wanted)?, 0);
        let count = |_: Value, _: Value| {
            keys += 1;
            Ok(())
        };
        table.for_each(count).or_fail()?;
        ensure!(keys == table.raw_len(), "has gaps or named keys; give {}", Self::wanted());
        let item = |index: usize| call.read(&format!("[{index}]"), &table.raw_get(index).or_fail()?);
        (1..=keys).map(item).collect::<Result<_>>().map(Self)
    }
}

/// A value of either of two types: a string for the first, and anything else for the second.
pub enum PathOr<T> {
    Path(String),
    Other(T),
}

impl<T: Arg> Arg for PathOr<T> {
    fn kind() -> String {
        T::kind() + "|string"
    }

    fn wanted() -> String {
        T::wanted() + " or a path"
    }

    fn from_value(call: &Call, value: &Value) -> Result<Self> {
        match value {
            Value::String(path) => Ok(Self::Path(path.to_string_lossy())),
            _ => T::from_value(call, value).map(Self::Other),
        }
    }
}

impl Arg for Rect {
    fn kind() -> String {
        "se.Rect".into()
    }

    fn wanted() -> String {
        "{x, y, w, h}".into()
    }

    fn from_value(call: &Call, value: &Value) -> Result<Self> {
        let table = table(call, value, Self::wanted)?;
        let [x, y, w, h] = [("x", 1), ("y", 2), ("w", 3), ("h", 4)].map(|(name, index)| {
            let named: Value = table.raw_get(name).or_fail()?;
            let value = if named.is_nil() { table.raw_get(index).or_fail()? } else { named };
            call.read(name, &value).map(pixels).map_err(as_field)
        });
        Ok(Self::new(x?, y?, w?, h?))
    }
}

/// A whole number as a rectangle holds it. One that is too large stays past every limit.
pub fn pixels(number: i64) -> i32 {
    number.clamp(-(1 << 29), 1 << 29) as i32
}

impl Class {
    pub fn wanted(&self) -> String {
        let keys: Vec<_> = self.fields.iter().take(3).map(|field| format!("{} = ...", field.name)).collect();
        format!("a table such as {{{}}}", keys.join(", "))
    }

    /// The value of each field, after a check that the table has no other keys.
    pub fn values(&self, call: &Call, value: &Value) -> Result<Vec<Value>> {
        let (table, mut values) =
            (table(call, value, || self.wanted())?, vec![Value::Nil; self.fields.len()]);
        let mut unknown: Option<String> = None;
        let sort = |key: Value, value: Value| {
            match key.as_string().and_then(|key| self.fields.iter().position(|field| key == field.name)) {
                Some(index) => values[index] = value,
                None => {
                    // The least, so that the message does not depend on the order of `pairs`.
                    let key = if key.is_table() { "{...}".into() } else { key.to_string()? };
                    unknown = unknown.take().into_iter().chain([key]).min();
                }
            }
            Ok(())
        };
        table.for_each(sort).or_fail()?;
        if let Some(key) = unknown {
            let names: Vec<_> = self.fields.iter().map(|field| field.name).collect();
            return Err(invalid!("has a key that means nothing: {}", not_one_of(&key, &names)));
        }
        if table.metatable().is_some() {
            for (value, field) in values.iter_mut().zip(self.fields).filter(|(value, _)| value.is_nil()) {
                *value = table.get(field.name).or_fail()?;
            }
        }
        Ok(values)
    }
}

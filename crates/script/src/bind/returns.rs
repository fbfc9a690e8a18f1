//! Turns what bindings return into Lua values.

use std::marker::PhantomData;

use mlua::{Lua, MultiValue, Value};
use slice_core::{Color, Result};

use super::OrFail;

/// One returned value.
pub enum Output {
    Nil,
    Boolean(bool),
    Number(f64),
    Text(Vec<u8>),
    Value(Value),
}

/// A type that a binding can return: no value, one, or a tuple.
pub trait Returns: Sized {
    /// Whether it gives only nil, booleans and numbers.
    const PLAIN: bool;

    /// The LuaLS type of each value.
    fn kinds() -> Vec<String>;

    fn give(self, out: &mut impl FnMut(Output));

    fn into_values(self, lua: &Lua) -> Result<MultiValue> {
        let mut values = Vec::new();
        self.give(&mut |output| {
            values.push(match output {
                Output::Nil => Ok(Value::Nil),
                Output::Boolean(boolean) => Ok(Value::Boolean(boolean)),
                Output::Number(number) => Ok(Value::Number(number)),
                Output::Text(bytes) => lua.create_string(bytes).map(Value::String),
                Output::Value(value) => Ok(value),
            });
        });
        values.into_iter().collect::<mlua::Result<_>>().or_fail()
    }
}

macro_rules! returns_one {
    ($($type:ty, $kind:literal, $plain:literal, |$value:ident| $output:expr;)+) => {$(
        impl Returns for $type {
            const PLAIN: bool = $plain;

            fn kinds() -> Vec<String> {
                vec![$kind.into()]
            }

            #[inline(always)]
            fn give(self, out: &mut impl FnMut(Output)) {
                let $value = self;
                out($output);
            }
        }
    )+};
}

returns_one! {
    f64, "number", true, |number| Output::Number(number);
    i64, "integer", true, |number| Output::Number(number as f64);
    u64, "integer", true, |number| Output::Number(number as f64);
    u32, "integer", true, |number| Output::Number(number.into());
    u8, "integer", true, |number| Output::Number(number.into());
    bool, "boolean", true, |boolean| Output::Boolean(boolean);
    Color, "integer", true, |color| Output::Number(color.number().into());
    String, "string", false, |text| Output::Text(text.into_bytes());
    Vec<u8>, "string", false, |bytes| Output::Text(bytes);
    mlua::Table, "table", false, |table| Output::Value(Value::Table(table));
}

/// A Lua value that is described as the type that `T` is read from.
pub struct Typed<T>(pub Value, PhantomData<T>);

impl<T> Typed<T> {
    pub fn new(value: Value) -> Self {
        Self(value, PhantomData)
    }

    /// From a table that has just been made.
    pub fn table(table: mlua::Result<mlua::Table>) -> Result<Self> {
        Ok(Self::new(Value::Table(table.or_fail()?)))
    }
}

impl<T: super::Arg> Returns for Typed<T> {
    const PLAIN: bool = false;

    fn kinds() -> Vec<String> {
        vec![T::kind()]
    }

    fn give(self, out: &mut impl FnMut(Output)) {
        out(Output::Value(self.0));
    }
}

impl<T: Returns> Returns for Option<T> {
    const PLAIN: bool = T::PLAIN;

    fn kinds() -> Vec<String> {
        T::kinds().into_iter().map(|kind| format!("{}?", kind.trim_end_matches('?'))).collect()
    }

    #[inline(always)]
    fn give(self, out: &mut impl FnMut(Output)) {
        match self {
            Some(values) => values.give(out),
            None => out(Output::Nil),
        }
    }
}

impl<T: Returns, const N: usize> Returns for [T; N] {
    const PLAIN: bool = T::PLAIN;

    fn kinds() -> Vec<String> {
        (0..N).flat_map(|_| T::kinds()).collect()
    }

    #[inline(always)]
    fn give(self, out: &mut impl FnMut(Output)) {
        self.into_iter().for_each(|value| value.give(out));
    }
}

macro_rules! returns_tuples {
    ($(($($type:ident $index:tt),*))+) => {$(
        impl<$($type: Returns),*> Returns for ($($type,)*) {
            const PLAIN: bool = true $(&& $type::PLAIN)*;

            fn kinds() -> Vec<String> {
                std::iter::empty()$(.chain($type::kinds()))*.collect()
            }

            #[inline(always)]
            fn give(self, _out: &mut impl FnMut(Output)) {
                $(self.$index.give(_out);)*
            }
        }
    )+};
}

returns_tuples!(() (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

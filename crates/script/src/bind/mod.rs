//! How a documented Rust function becomes a Lua function, an editor completion and a line of the reference.
//!
//! A binding that takes the [`Engine`], and only plain values and handles, runs straight off Lua's stack.
//! One that takes a [`Call`] or a table goes through mlua, as does any call that fails.

pub mod args;
pub mod describe;
pub mod handles;
mod macros;
pub mod raw;
pub mod returns;

use std::rc::Rc;

pub use args::{Arg, Coord, List, Plain, Text};
pub use handles::{Handle, Held};
pub(crate) use macros::{api, options};
use mlua::{LightUserData, Lua, MultiValue, Table, Value};
pub use returns::{Returns, Typed};
use slice_core::{Error, Result};

use crate::engine::Engine;

/// What a binding that makes Lua values works with.
pub struct Call<'a> {
    pub lua: &'a Lua,
    pub engine: &'a Rc<Engine>,
}

impl std::ops::Deref for Call<'_> {
    type Target = Engine;

    fn deref(&self) -> &Engine {
        self.engine
    }
}

/// The first parameter of a binding.
pub trait Context<'a>: Sized {
    const NEEDS_LUA: bool;

    fn without_lua(engine: &'a Engine) -> Option<Self>;
}

impl<'a> Context<'a> for &'a Engine {
    const NEEDS_LUA: bool = false;

    fn without_lua(engine: &'a Engine) -> Option<Self> {
        Some(engine)
    }
}

impl<'a> Context<'a> for &'a Call<'a> {
    const NEEDS_LUA: bool = true;

    fn without_lua(_: &'a Engine) -> Option<Self> {
        None
    }
}

/// Turns mlua's errors into the engine's.
pub trait OrFail<T> {
    fn or_fail(self) -> Result<T>;
}

impl<T> OrFail<T> for mlua::Result<T> {
    fn or_fail(self) -> Result<T> {
        self.map_err(|error| match error {
            mlua::Error::MemoryError(_) => Error::Memory(crate::memory::EXHAUSTED.to_owned()),
            mlua::Error::RuntimeError(message) | mlua::Error::SyntaxError { message, .. } => {
                Error::Invalid(message.split("\nstack traceback:").next().unwrap_or_default().to_owned())
            }
            error => Error::Invalid(error.to_string()),
        })
    }
}

/// A parameter, a returned value or a field.
pub struct Slot {
    pub name: &'static str,
    /// Its LuaLS type. A closing `?` makes it optional.
    pub kind: fn() -> String,
    pub doc: &'static str,
}

/// One function of the API.
pub struct Binding {
    pub name: &'static str,
    pub doc: &'static str,
    pub params: &'static [Slot],
    pub return_names: &'static [&'static str],
    pub return_kinds: fn() -> Vec<String>,
    pub call: fn(&Call, &[Value]) -> Result<MultiValue>,
    pub entry: mlua::ffi::lua_CFunction,
}

/// Whose functions a module holds.
#[derive(Clone, Copy)]
pub enum Owner {
    /// A table such as `se.gfx`.
    Table(&'static str),
    /// A kind of handle, with what gives it its methods.
    Handle(&'static str, fn(&Lua, Table) -> mlua::Result<()>),
}

impl Owner {
    pub const fn methods<T: Handle>() -> Self {
        Self::Handle(T::CLASS, handles::register::<T>)
    }

    /// What stands before a function's name in a call, such as `se.gfx.` or `world:`.
    pub fn prefix(self) -> String {
        match self {
            Self::Table(path) => format!("{path}."),
            Self::Handle(class, _) => format!("{}:", class.to_lowercase()),
        }
    }
}

/// Functions of a table, or methods of a kind of handle. When a module has the owner of the one before it, its
/// description starts with a title and a full stop.
pub struct Module {
    pub owner: Owner,
    pub doc: &'static str,
    pub bindings: &'static [Binding],
}

/// A table with fixed keys.
pub struct Class {
    pub name: &'static str,
    pub doc: &'static str,
    pub fields: &'static [Slot],
}

impl Call<'_> {
    /// Converts the value of a parameter or a field, naming it in an error.
    pub fn read<T: Arg>(&self, name: &str, value: &Value) -> Result<T> {
        T::from_value(self, value).map_err(|error| match error {
            Error::Invalid(rest) if rest.starts_with(['.', '[']) => Error::Invalid(format!("{name}{rest}")),
            Error::Invalid(rest) => Error::Invalid(format!("{name} {rest}")),
            memory => memory,
        })
    }

    fn run(&self, owner: Owner, binding: &Binding, args: &[Value]) -> Result<MultiValue> {
        if let Owner::Handle(class, _) = owner
            && args.first().and_then(|first| self.handles.class_of(first.to_pointer() as usize))
                != Some(class)
        {
            let (prefix, name) = (owner.prefix(), binding.name);
            return Err(slice_core::invalid!(
                "called without its {class}; write {prefix}{name}(...), with a colon"
            ));
        }
        self.memory.run(self.lua, || (binding.call)(self, args))
    }
}

impl Module {
    /// Puts this module's functions in a table.
    pub fn install(&'static self, lua: &Lua, engine: &Rc<Engine>, table: &Table) -> mlua::Result<()> {
        for binding in self.bindings {
            let shared = engine.clone();
            let checked = lua.create_function(move |lua, args: MultiValue| {
                let call = Call { lua, engine: &shared };
                let run = std::panic::AssertUnwindSafe(|| call.run(self.owner, binding, &args.into_vec()));
                let fault = || {
                    slice_core::invalid!("the engine has a fault here; please report it, with this script")
                };
                match std::panic::catch_unwind(run).unwrap_or_else(|_| Err(fault())) {
                    Ok(values) => Ok(values),
                    Err(error) => {
                        let message = format!("{}{}: {error}", self.owner.prefix(), binding.name);
                        let message = shared.memory.regardless(lua, || lua.create_string(message))?;
                        let failed = Value::LightUserData(LightUserData(std::ptr::null_mut()));
                        Ok(MultiValue::from_vec(vec![failed, Value::String(message)]))
                    }
                }
            })?;
            table.raw_set(binding.name, raw::function(lua, binding.entry, engine, checked)?)?;
        }
        Ok(())
    }
}

//! The C function that Lua calls for every binding.
//!
//! A Lua error unwinds through this file's functions, so none of them holds anything with a destructor
//! while it calls into Lua.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use mlua::ffi::{self, lua_State};
use mlua::{Function, LightUserData, Lua};

use super::Plain;
use super::returns::{Output, Returns};
use crate::engine::Engine;

/// A binding's path for plain values.
pub trait Quick {
    const POSSIBLE: bool;

    /// Nothing if the call failed, in which case the checked path is left to say why.
    fn call(engine: &Engine, stack: &mut Stack) -> Option<()>;
}

/// The stack of a running C function. Nothing here can raise a Lua error.
pub struct Stack {
    state: *mut lua_State,
    read: c_int,
    pushed: c_int,
}

impl Stack {
    #[inline(always)]
    pub fn next_arg(&mut self) -> Plain<'_> {
        self.read += 1;
        let (state, index) = (self.state, self.read);
        // SAFETY: a C function may ask about any of its first 20 slots, no binding has that many parameters,
        // and a string stays alive while it is on the stack.
        unsafe {
            match ffi::lua_type(state, index) {
                ffi::LUA_TNUMBER => Plain::Number(ffi::lua_tonumber(state, index)),
                ffi::LUA_TUSERDATA => Plain::Handle(ffi::lua_touserdata(state, index) as usize),
                ffi::LUA_TNONE | ffi::LUA_TNIL => Plain::Nil,
                ffi::LUA_TBOOLEAN => Plain::Boolean(ffi::lua_toboolean(state, index) != 0),
                ffi::LUA_TSTRING => {
                    let mut len = 0;
                    let bytes = ffi::lua_tolstring(state, index, &mut len);
                    Plain::Text(std::slice::from_raw_parts(bytes.cast(), len))
                }
                _ => Plain::Other("value"),
            }
        }
    }

    #[inline(always)]
    pub fn push(&mut self, values: impl Returns) {
        values.give(&mut |value| {
            self.pushed += 1;
            // SAFETY: a C function has 20 free slots, and no binding returns that many values.
            unsafe {
                match value {
                    Output::Number(number) => ffi::lua_pushnumber(self.state, number),
                    Output::Boolean(boolean) => ffi::lua_pushboolean(self.state, boolean.into()),
                    Output::Nil => ffi::lua_pushnil(self.state),
                    Output::Text(_) | Output::Value(_) => {
                        unreachable!("only plain values take the quick path")
                    }
                }
            }
        });
    }
}

/// Makes `entry` a Lua function. `checked` returns the results, or a light userdata and a message; it must
/// own a share of `engine`, which keeps the engine alive for as long as the function.
pub fn function(
    lua: &Lua,
    entry: ffi::lua_CFunction,
    engine: &Rc<Engine>,
    checked: Function,
) -> mlua::Result<Function> {
    let upvalues = (LightUserData(Rc::as_ptr(engine).cast_mut().cast()), checked);
    // SAFETY: the two values on the stack become the upvalues that `entry` expects.
    unsafe { lua.exec_raw(upvalues, |state| ffi::lua_pushcclosure(state, entry, 2)) }
}

/// # Safety
/// Only Lua may call this, as a closure that [`function`] made.
pub unsafe extern "C-unwind" fn entry<Q: Quick>(state: *mut lua_State) -> c_int {
    if Q::POSSIBLE {
        // SAFETY: the first upvalue is the engine, which the second keeps alive.
        let engine = unsafe { &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(1)).cast::<Engine>() };
        let mut stack = Stack { state, read: 0, pushed: 0 };
        if let Ok(Some(())) = catch_unwind(AssertUnwindSafe(|| Q::call(engine, &mut stack))) {
            return stack.pushed;
        }
    }
    // SAFETY: as for this function.
    unsafe { call_checked(state) }
}

#[inline(never)]
unsafe fn call_checked(state: *mut lua_State) -> c_int {
    // SAFETY: the second upvalue is a function, and a C function has room for one more value.
    unsafe {
        let count = ffi::lua_gettop(state);
        ffi::lua_pushvalue(state, ffi::lua_upvalueindex(2));
        ffi::lua_insert(state, 1);
        ffi::lua_call(state, count, ffi::LUA_MULTRET);
        if ffi::lua_type(state, 1) == ffi::LUA_TLIGHTUSERDATA {
            raise(state, 1);
        }
        ffi::lua_gettop(state)
    }
}

/// Raises the string on top of the stack as an error, after the file and line of the nearest script from
/// `level` up. Scripts catch it as a plain string.
///
/// # Safety
/// Lua must have called the caller, and there must be room on the stack for one more value.
pub unsafe fn raise(state: *mut lua_State, level: c_int) -> ! {
    // SAFETY: `lua_Debug` is plain data that `lua_getstack` fills in, and `source` is a C string.
    unsafe {
        let mut frame: ffi::lua_Debug = std::mem::zeroed();
        let mut level = level;
        while ffi::lua_getstack(state, level, &mut frame) != 0
            && ffi::lua_getinfo(state, c"Sl".as_ptr(), &mut frame) != 0
        {
            if frame.currentline > 0
                && std::ffi::CStr::from_ptr(frame.source).to_bytes() != crate::sandbox::CHUNK_NAME.as_bytes()
            {
                break;
            }
            level += 1;
        }
        ffi::luaL_where(state, level);
        ffi::lua_insert(state, -2);
        ffi::lua_concat(state, 2);
        ffi::lua_error(state)
    }
}

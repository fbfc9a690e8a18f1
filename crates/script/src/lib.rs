//! Runs games: the Lua API, the sandbox, and the steps of the game loop.

mod api;
mod bind;
mod data;
mod engine;
mod failure;
mod files;
mod game;
mod literals;
mod log;
mod memory;
mod sandbox;
mod settings;
mod watchdog;

pub use bind::describe::{completions, reference};
pub use engine::Exit;
pub use failure::Failure;
pub use files::Files;
pub use game::{Game, Options, Source};
pub use settings::Settings;

// Linked for its declarations of LuaJIT's functions; build.rs supplies the library.
use mlua_sys as _;

/// The native stack that a thread needs to run a game. With less, deep recursion through Lua's own library
/// ends the process instead of raising an error.
pub const STACK_BYTES: usize = 256 << 20;

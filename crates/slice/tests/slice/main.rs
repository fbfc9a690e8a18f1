//! The `slice` program, run as a user runs it.

mod commands;
mod support;
#[cfg(target_os = "linux")]
mod window;

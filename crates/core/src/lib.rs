//! The engine's core: stacks, worlds, file formats, input state, the draw list and the CPU renderer.
//!
//! Nothing here knows of Lua, a window, a device or a clock.

mod budget;
mod camera;
mod color;
pub mod cpu;
pub mod draw;
mod error;
pub mod formats;
mod image;
pub mod input;
pub mod limits;
pub mod path;
pub mod screen;
mod stack;
mod tile;
pub mod timestep;
mod world;

pub use budget::Budget;
pub use camera::{Camera, Squash};
pub use color::Color;
pub use error::{Error, Named, Result, closest, not_one_of};
pub use image::{Image, Rect};
pub use stack::{SharedStack, Stack, share};
pub use tile::{Grid, Orientation, Placed, Rules, SliceRun, Tile};
pub use world::{CellAt, Object, ObjectId, SliceStyle, World};

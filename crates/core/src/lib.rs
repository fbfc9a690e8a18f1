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
mod light;
pub mod limits;
pub mod path;
mod physics;
pub mod screen;
mod stack;
mod tile;
pub mod timestep;
mod whole;
mod workers;
mod world;

pub use budget::Budget;
pub use camera::{Camera, Cutaway, Focus, Squash};
pub use color::Color;
pub use error::{Error, Named, Result, closest, not_one_of};
pub use image::{Image, Rect, SharedImage};
pub use light::{Cone, Fog, FogState, Light, LightId, Sun};
pub use physics::{Body, Face, Hit, Moved, Target};
pub use stack::{SharedStack, Stack, share};
pub use tile::{Grid, Orientation, Placed, Rules, SliceRun, Tile};
pub use workers::{InstructionSet, Workers};
pub use world::{Animation, Burst, CellAt, Decal, DecalId, Model, Object, ObjectId, SliceStyle, World};

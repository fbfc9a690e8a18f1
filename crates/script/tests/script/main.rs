//! Games, run through the calls that the window makes.

mod api;
mod errors;
mod files;
mod frames;
mod maps;
mod support;

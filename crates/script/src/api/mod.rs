//! The bindings: one file for each part of `se`. A binding converts, calls the core once, and returns.

mod camera;
mod effects;
mod fs;
mod gfx;
mod image;
mod input;
mod kept;
mod light;
mod log;
mod map;
mod object;
mod path;
mod path_cells;
mod physics;
mod se;
mod stack;
mod tile;
mod voxels;
mod window;
mod world;

pub use input::event_list;
pub use se::LAUNCHER;

use crate::bind::{Class, Module};

/// What every file of bindings needs.
mod prelude {
    pub use slice_core::{Color, Result, ensure, invalid};

    pub(crate) use crate::bind::{Call, Coord, Handle, Held, List, OrFail, Owner, Text, Typed, api, options};
    pub use crate::engine::Engine;
}

/// In the order of the reference. Modules with one owner stand together.
pub const MODULES: &[&Module] = &[
    &se::SE,
    &se::TIME,
    &window::WINDOW,
    &input::INPUT,
    &fs::FS,
    &fs::DATA,
    &log::LOG,
    &gfx::GFX,
    &image::IMAGES,
    &image::IMAGE,
    &stack::STACKS,
    &stack::STACK,
    &tile::TILES,
    &tile::TILE,
    &world::WORLDS,
    &map::MAP_FILES,
    &world::WORLD,
    &voxels::WORLD_VOXELS,
    &light::WORLD_LIGHT,
    &light::WORLD_SIGHT,
    &physics::WORLD_QUERIES,
    &effects::WORLD_EFFECTS,
    &map::WORLD_SAVING,
    &path::WORLD_PATHS,
    &object::OBJECT,
    &physics::OBJECT_MOVEMENT,
    &light::LIGHT,
    &effects::DECAL,
    &camera::CAMERA,
    &path::PATHS,
    &path::GRID,
    &path::FLOW,
];

pub const CLASSES: &[Class] = &[
    crate::settings::Conf::CLASS,
    input::Event::CLASS,
    camera::Camera::CLASS,
    camera::Cutaway::CLASS,
    stack::SheetOptions::CLASS,
    tile::TileDefinition::CLASS,
    tile::SliceRun::CLASS,
    world::WorldOptions::CLASS,
    light::LightOptions::CLASS,
    light::SunOptions::CLASS,
    light::FogOptions::CLASS,
    physics::BodyOptions::CLASS,
    physics::Hit::CLASS,
    effects::DecalOptions::CLASS,
    effects::BurstOptions::CLASS,
    effects::MinimapOptions::CLASS,
    path::PathOptions::CLASS,
    path_cells::Cell::CLASS,
];

/// The functions that a game may define in `se`: each one's name, parameters and meaning.
pub const CALLBACKS: &[(&str, &str, &str)] = &[
    (
        "load",
        "args: string[]",
        "Runs once, after the boot file. `args` are the words after `--` on the command line.",
    ),
    (
        "update",
        "dt: number, inputs: se.Event[]?",
        "Runs `tick_rate` times a second, always with the same `dt`. `inputs` lists this step's events, and is nil \
         if there are none.",
    ),
    (
        "draw",
        "alpha: number",
        "Draws a frame, from black. `alpha`, from 0 to 1, is how far into the next step the game is.",
    ),
    ("unload", "", "Runs once when the game ends, unless an error ended it."),
];

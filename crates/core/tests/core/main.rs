//! The core's tests, in one program so that they link once.

mod flat;
mod input;
mod lamps;
mod lit;
mod maps;
mod movement;
mod paths;
mod paths_model;
mod paths_scenarios;
mod paths_worlds;
mod reference;
mod samples;
mod scene;
mod seeing;
mod sheets;
mod stacks;
mod support;
mod views;
mod vox;
mod worlds;

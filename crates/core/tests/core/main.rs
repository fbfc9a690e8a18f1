//! The core's tests, in one program so that they link once.

mod flat;
mod input;
mod paths;
mod paths_model;
mod paths_scenarios;
mod paths_worlds;
mod reference;
mod samples;
mod scene;
mod sheets;
mod stacks;
mod support;
mod views;
mod vox;
mod worlds;

//! The core's tests, in one program so that they link once.

mod flat;
mod input;
mod reference;
mod samples;
mod scene;
mod sheets;
mod stacks;
mod support;
mod views;
mod vox;
mod worlds;

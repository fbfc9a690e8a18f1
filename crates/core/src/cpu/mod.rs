//! The CPU renderer. The frame is cut into tiles that threads take in turn, and every kernel is written
//! once over sixteen lanes. All sampling is in integers, so the bytes are the same on every machine.

mod bins;
mod boards;
mod flat;
mod frame;
pub(crate) mod lanes;
mod layer;
mod objects;
mod shade;
pub(crate) mod shadows;
mod stains;
mod strip;
mod sweep;
mod tiles;

use bins::{Bins, Target};
use fearless_simd::{dispatch, prelude::*};
pub use frame::Frame;

use crate::Workers;
use crate::draw::{Command, DrawList};

/// A tile's greatest height. Tiles are tall because a sweep also samples the ground below its last row.
const TILE_ROWS: usize = 384;

#[inline(always)]
fn draw_tile<S: Simd>(simd: S, list: &DrawList, target: &mut Target<'_>, scratch: &mut strip::Scratch) {
    let background = lanes::blend(lanes::splat(simd, 0), lanes::splat(simd, list.background.0));
    let commands = target.commands.iter().map(|&index| &list.commands[index as usize]);
    // A view that comes first and covers the tile lays the background itself, so each pixel is only written.
    let covers = |command: &Command| matches!(command, Command::World(view) if view.bounds.intersect(target.area) == Some(target.area));
    let mut unlaid = Some(background).filter(|_| commands.clone().next().is_some_and(covers));
    if unlaid.is_none() {
        target.rows.iter_mut().for_each(|row| row.iter_mut().for_each(|line| line.store(background)));
    }
    for command in commands {
        let Some(area) = command.bounds().intersect(target.area) else { continue };
        match command {
            Command::Fill(_, color) => flat::fill(simd, *color, area, target),
            Command::Quad(quad) => flat::quad(simd, quad, &list.items.images[quad.image], area, target),
            Command::World(view) => {
                strip::draw_world(simd, list, view, (area, unlaid.take()), target, scratch)
            }
        }
    }
}

/// Turns draw lists into frames.
#[derive(Debug, Default)]
pub struct Renderer {
    workers: Workers,
    scratch: Vec<strip::Scratch>,
    bins: Bins,
}

impl Renderer {
    /// A renderer that draws with these threads.
    pub fn new(workers: Workers) -> Self {
        Self { workers, ..Self::default() }
    }

    /// Draws `list`, giving `frame` the list's size.
    pub fn render(&mut self, list: &DrawList, frame: &mut Frame) {
        let whole = list.frame();
        frame.resize(whole.w as u32, whole.h as u32);
        if frame.lines.is_empty() {
            return;
        }
        let (targets, level) = (self.bins.cut(list, frame, self.workers.threads()), self.workers.level);
        self.workers.each(targets.into_iter(), &mut self.scratch, |mut target, scratch| {
            dispatch!(level, simd => draw_tile(simd, list, &mut target, scratch));
        });
    }
}

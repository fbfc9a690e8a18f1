//! The CPU renderer. The frame is cut into tiles that threads take in turn, and every kernel is written
//! once over sixteen lanes. All sampling is in integers, so the bytes are the same on every machine.

mod bins;
mod flat;
mod frame;
mod lanes;
mod layer;
mod objects;
mod strip;
mod sweep;
mod tiles;

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use bins::{Bins, Target};
use fearless_simd::{Level, dispatch, prelude::*};
pub use frame::Frame;

use crate::draw::{Command, DrawList};
use crate::{Result, invalid, limits, not_one_of};

/// A tile's greatest height. Tiles are tall because a sweep also samples the ground below its last row.
const TILE_ROWS: usize = 384;

/// An instruction set that this machine has.
#[derive(Debug, Clone, Copy)]
pub struct InstructionSet {
    name: &'static str,
    level: Level,
}

impl InstructionSet {
    /// Every one that the renderer can use here, the fastest first.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let named = [
            ("avx512", best.as_avx512().map(Level::Avx512)),
            ("avx2", best.as_avx2().map(Level::Avx2)),
            ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
            ("sse2", best.as_sse2().map(Level::Sse2)),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let named = [(if cfg!(target_arch = "aarch64") { "neon" } else { "portable" }, Some(best))];
        named.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
    }

    /// The available one called `name`.
    pub fn from_name(name: &str) -> Result<Self> {
        let sets = Self::available();
        let names: Vec<_> = sets.iter().map(|set| set.name).collect();
        sets.into_iter().find(|set| set.name == name).ok_or_else(|| invalid!("{}", not_one_of(name, &names)))
    }

    /// Such as `avx2`.
    pub fn name(self) -> &'static str {
        self.name
    }
}

impl Default for InstructionSet {
    fn default() -> Self {
        Self::available()[0]
    }
}

#[inline(always)]
fn draw_tile<S: Simd>(simd: S, list: &DrawList, target: &mut Target<'_>, scratch: &mut strip::Scratch) {
    let background = lanes::blend(lanes::splat(simd, 0), lanes::splat(simd, list.background.0));
    target.rows.iter_mut().for_each(|row| row.iter_mut().for_each(|line| line.store(background)));
    for command in target.commands.iter().map(|&index| &list.commands[index as usize]) {
        let Some(area) = command.bounds().intersect(target.area) else { continue };
        match command {
            Command::Fill(_, color) => flat::fill(simd, *color, area, target),
            Command::Quad(quad) => flat::quad(simd, quad, &list.images[quad.image], area, target),
            Command::World(view) => strip::draw_world(simd, list, view, area, target, scratch),
        }
    }
}

/// Turns draw lists into frames.
#[derive(Debug)]
pub struct Renderer {
    instructions: InstructionSet,
    /// The threads that help the caller's.
    helpers: Option<rayon::ThreadPool>,
    scratch: Vec<strip::Scratch>,
    bins: Bins,
}

impl Renderer {
    /// A renderer that uses so many threads, the caller's among them.
    pub fn new(threads: usize, instructions: InstructionSet) -> Result<Self> {
        limits::within("the number of threads", threads, 1..=256)?;
        let pool = || {
            rayon::ThreadPoolBuilder::new().num_threads(threads - 1).thread_name(|_| "render".into()).build()
        };
        let helpers = (threads > 1).then(pool).transpose();
        let helpers =
            helpers.map_err(|error| invalid!("cannot start {threads} threads: {error}; ask for fewer"))?;
        let scratch = (0..threads).map(|_| strip::Scratch::default()).collect();
        Ok(Self { instructions, helpers, scratch, bins: Bins::default() })
    }

    /// Draws `list`, giving `frame` the list's size.
    pub fn render(&mut self, list: &DrawList, frame: &mut Frame) {
        let whole = list.frame();
        frame.resize(whole.w as u32, whole.h as u32);
        if frame.lines.is_empty() {
            return;
        }
        let targets = self.bins.cut(list, frame, self.scratch.len());
        let (level, tiles) = (self.instructions.level, targets.len());
        let (queue, done) = (Mutex::new(targets.into_iter()), AtomicUsize::new(0));
        // The caller starts at one end and its helpers at the other, so each mostly keeps last frame's pixels in its cache.
        let work = |scratch: &mut strip::Scratch, from_front: bool| {
            let take = || {
                queue
                    .lock()
                    .map_or(None, |mut queue| if from_front { queue.next() } else { queue.next_back() })
            };
            while let Some(mut target) = take() {
                dispatch!(level, simd => draw_tile(simd, list, &mut target, scratch));
                done.fetch_add(1, Ordering::Relaxed);
            }
        };
        let (own, others) = self.scratch.split_first_mut().expect("there is at least one thread");
        let Some(helpers) = &self.helpers else { return work(own, true) };
        helpers.in_place_scope(|scope| {
            for scratch in others.iter_mut().take(tiles - 1) {
                scope.spawn(|_| work(scratch, false));
            }
            work(own, true);
            // The last tiles end sooner than a sleeping thread would wake, so wait for them awake, briefly.
            for _ in (0..500).take_while(|_| done.load(Ordering::Relaxed) < tiles) {
                std::thread::yield_now();
            }
        });
    }
}

//! The CPU renderer. The frame is cut into tiles that threads take in turn, and every kernel is written
//! once over sixteen lanes. All sampling is in integers, so the bytes are the same on every machine.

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

use fearless_simd::{Level, dispatch, prelude::*};
pub use frame::Frame;
use lanes::{LANES, Line};

use crate::draw::{Command, DrawList};
use crate::{Color, Rect, Result, invalid, limits, not_one_of};

/// A tile's greatest height. Tiles are tall because a sweep also samples the ground below its last row.
const TILE_ROWS: usize = 384;
/// A tile's width, in strips.
const TILE_STRIPS: usize = 4;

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

/// What touches one tile: places among the list's commands, and among its parts.
#[derive(Debug, Default)]
struct Bin {
    commands: Vec<u32>,
    parts: Vec<u32>,
}

/// One tile's share of the frame.
struct Target<'a> {
    area: Rect,
    rows: Vec<&'a mut [Line]>,
    bin: &'a Bin,
}

impl Target<'_> {
    /// The first column of each strip that `area` touches.
    #[inline(always)]
    fn strips(area: Rect) -> impl Iterator<Item = i32> {
        (area.x as usize / LANES..(area.right() as usize).div_ceil(LANES)).map(|strip| (strip * LANES) as i32)
    }

    #[inline(always)]
    fn line(&mut self, x: i32, y: i32) -> &mut Line {
        &mut self.rows[(y - self.area.y) as usize][(x - self.area.x) as usize / LANES]
    }

    #[inline(always)]
    fn draw<S: Simd>(&mut self, simd: S, list: &DrawList, scratch: &mut strip::Scratch) {
        let background =
            lanes::splat(simd, Color(list.background.0 | Color::BLACK.0).times(gray(list.background)).0);
        self.rows.iter_mut().for_each(|row| row.iter_mut().for_each(|line| line.store(background)));
        let bin = self.bin;
        for command in bin.commands.iter().map(|&index| &list.commands[index as usize]) {
            let Some(area) = command.bounds().intersect(self.area) else { continue };
            match command {
                Command::Fill(_, color) => flat::fill(simd, *color, area, self),
                Command::Quad(quad) => flat::quad(simd, quad, &list.images[quad.image as usize], area, self),
                Command::World(view) => {
                    let [first, end] = [view.parts.start, view.parts.end]
                        .map(|bound| bin.parts.partition_point(|&index| (index as usize) < bound));
                    strip::draw_world(simd, list, view, &bin.parts[first..end], area, self, scratch);
                }
            }
        }
    }
}

/// A colour's alpha in all four channels.
fn gray(color: Color) -> Color {
    Color::from_rgba([color.alpha(); 4])
}

/// Turns draw lists into frames.
#[derive(Debug)]
pub struct Renderer {
    instructions: InstructionSet,
    /// The threads that help the caller's.
    helpers: Option<rayon::ThreadPool>,
    scratch: Vec<strip::Scratch>,
    bins: Vec<Bin>,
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
        Ok(Self { instructions, helpers, scratch, bins: Vec::new() })
    }

    /// Draws `list`, giving `frame` the list's size.
    pub fn render(&mut self, list: &DrawList, frame: &mut Frame) {
        let whole = list.frame();
        frame.resize(whole.w as u32, whole.h as u32);
        if frame.lines.is_empty() {
            return;
        }
        let lines_in_row = frame.lines_in_row();
        let (cols, rows) = (lines_in_row.div_ceil(TILE_STRIPS), (whole.h as usize).div_ceil(TILE_ROWS));
        let (width, height) = (TILE_STRIPS * LANES, (whole.h as usize).div_ceil(rows));
        self.sort_into_bins(list, cols * rows, |bounds| {
            let xs = bounds.x as usize / width..=(bounds.right() - 1) as usize / width;
            let ys = (bounds.y as u32 / height as u32) as usize
                ..=((bounds.bottom() - 1) as u32 / height as u32) as usize;
            ys.flat_map(move |row| xs.clone().map(move |col| row * cols + col))
        });

        let mut targets: Vec<_> = (self.bins.iter().enumerate())
            .map(|(index, bin)| {
                let area = Rect::new(
                    (index % cols * width) as i32,
                    (index / cols * height) as i32,
                    width as i32,
                    height as i32,
                );
                Target {
                    area: area.intersect(whole).unwrap_or_default(),
                    rows: Vec::with_capacity(height),
                    bin,
                }
            })
            .collect();
        for (band, targets) in frame.lines.chunks_mut(lines_in_row * height).zip(targets.chunks_mut(cols)) {
            for row in band.chunks_exact_mut(lines_in_row) {
                row.chunks_mut(TILE_STRIPS)
                    .zip(&mut *targets)
                    .for_each(|(lines, target)| target.rows.push(lines));
            }
        }

        let (level, tiles) = (self.instructions.level, targets.len());
        let (queue, done) = (Mutex::new(targets.into_iter()), AtomicUsize::new(0));
        let work = |scratch: &mut strip::Scratch| {
            while let Some(mut target) = queue.lock().ok().and_then(|mut queue| queue.next()) {
                dispatch!(level, simd => target.draw(simd, list, scratch));
                done.fetch_add(1, Ordering::Relaxed);
            }
        };
        let (own, others) = self.scratch.split_first_mut().expect("there is at least one thread");
        let Some(helpers) = &self.helpers else { return work(own) };
        helpers.in_place_scope(|scope| {
            for scratch in others.iter_mut().take(tiles - 1) {
                scope.spawn(|_| work(scratch));
            }
            work(own);
            // The last tiles end sooner than a sleeping thread would wake, so wait for them awake, briefly.
            for _ in (0..500).take_while(|_| done.load(Ordering::Relaxed) < tiles) {
                std::thread::yield_now();
            }
        });
    }

    fn sort_into_bins<I: Iterator<Item = usize>>(
        &mut self,
        list: &DrawList,
        count: usize,
        touched: impl Fn(Rect) -> I,
    ) {
        self.bins.resize_with(count, Bin::default);
        for bin in &mut self.bins {
            bin.commands.clear();
            bin.parts.clear();
        }
        for (command, index) in list.commands.iter().zip(0..) {
            touched(command.bounds()).for_each(|bin| self.bins[bin].commands.push(index));
        }
        for (part, index) in list.parts.iter().zip(0..) {
            touched(part.bounds).for_each(|bin| self.bins[bin].parts.push(index));
        }
    }
}

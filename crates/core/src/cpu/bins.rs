//! Cuts a frame into tiles, and sorts what is drawn by the tiles and strips that it touches.

use super::TILE_ROWS;
use super::frame::Frame;
use super::lanes::{LANES, Line};
use crate::Rect;
use crate::draw::DrawList;

/// Enough tiles for each thread that all end at about the same time.
const TILES_PER_THREAD: usize = 10;
/// The most strips in a tile, whose pixels should stay in the second-level cache.
const MOST_STRIPS: usize = 8;

/// One tile's share of the frame, and of the draw list.
pub(super) struct Target<'a> {
    pub area: Rect,
    pub rows: Vec<&'a mut [Line]>,
    /// The places in the list of the commands that touch it.
    pub commands: &'a [u32],
    pub parts: ByStrip<'a>,
    pub boards: ByStrip<'a>,
    pub stains: ByStrip<'a>,
}

/// For each strip in a row of tiles, the places of the items of one kind that touch it.
pub(super) struct ByStrip<'a>(&'a [Vec<u32>]);

impl<'a> ByStrip<'a> {
    /// Those in `among` that touch the strip at `x`.
    pub fn of(&self, x: i32, among: &std::ops::Range<usize>) -> &'a [u32] {
        let places = &self.0[x as usize / LANES];
        let [first, end] =
            [among.start, among.end].map(|bound| places.partition_point(|&place| (place as usize) < bound));
        &places[first..end]
    }
}

impl Target<'_> {
    /// The first column of each strip that `area` touches.
    #[inline(always)]
    pub fn strips(area: Rect) -> impl Iterator<Item = i32> {
        (area.x as usize / LANES..(area.right() as usize).div_ceil(LANES)).map(|strip| (strip * LANES) as i32)
    }

    /// Starts to fetch some rows of the strip at `x`, which will soon be written.
    #[inline(always)]
    pub fn ask_for(&self, x: i32, rows: std::ops::Range<i32>) {
        for y in rows {
            super::lanes::prefetch(
                &self.rows[(y - self.area.y) as usize][(x - self.area.x) as usize / LANES],
            );
        }
    }

    #[inline(always)]
    pub fn line(&mut self, x: i32, y: i32) -> &mut Line {
        &mut self.rows[(y - self.area.y) as usize][(x - self.area.x) as usize / LANES]
    }
}

#[derive(Debug, Default)]
pub(super) struct Bins {
    commands: Vec<Vec<u32>>,
    /// Parts, boards and stains.
    items: [Vec<Vec<u32>>; 3],
}

/// Sorts rectangles into `cols` x `rows` bins of the given size in pixels, whose width is a power of two.
fn sort(
    bins: &mut Vec<Vec<u32>>,
    [cols, rows]: [usize; 2],
    [width, height]: [usize; 2],
    bounds: impl Iterator<Item = Rect>,
) {
    bins.resize_with(cols * rows, Vec::new);
    bins.iter_mut().for_each(Vec::clear);
    for (bounds, index) in bounds.zip(0..) {
        let [left, right] = [bounds.x, bounds.right() - 1].map(|x| x as usize >> width.ilog2());
        let [top, bottom] = [bounds.y, bounds.bottom() - 1].map(|y| (y as u32 / height as u32) as usize);
        for row in top..bottom + 1 {
            bins[row * cols..][left..=right].iter_mut().for_each(|bin| bin.push(index));
        }
    }
}

impl Bins {
    /// The tiles of a frame that has the list's size and is not empty.
    pub fn cut<'a>(&'a mut self, list: &DrawList, frame: &'a mut Frame, threads: usize) -> Vec<Target<'a>> {
        let (whole, strips) = (list.frame(), frame.lines_in_row());
        let rows = (whole.h as usize).div_ceil(TILE_ROWS);
        let strips_in_tile =
            1 << (strips * rows / (threads * TILES_PER_THREAD)).clamp(1, MOST_STRIPS).ilog2();
        let (cols, width, height) =
            (strips.div_ceil(strips_in_tile), strips_in_tile * LANES, (whole.h as usize).div_ceil(rows));
        sort(
            &mut self.commands,
            [cols, rows],
            [width, height],
            list.commands.iter().map(|command| command.bounds()),
        );
        let ([parts, boards, stains], bins, size) = (&mut self.items, [strips, rows], [LANES, height]);
        sort(parts, bins, size, list.items.parts.iter().map(|part| part.bounds));
        sort(boards, bins, size, list.items.boards.iter().map(|board| board.quad.bounds));
        sort(stains, bins, size, list.items.stains.iter().map(|stain| stain.bounds));

        let mut targets: Vec<_> = (self.commands.iter().enumerate())
            .map(|(index, commands)| {
                let [parts, boards, stains] =
                    self.items.each_ref().map(|bins| ByStrip(&bins[index / cols * strips..][..strips]));
                let area = Rect::new(
                    (index % cols * width) as i32,
                    (index / cols * height) as i32,
                    width as i32,
                    height as i32,
                );
                Target {
                    area: area.intersect(whole).unwrap_or_default(),
                    rows: Vec::with_capacity(height),
                    commands,
                    parts,
                    boards,
                    stains,
                }
            })
            .collect();
        for (band, targets) in frame.lines.chunks_mut(strips * height).zip(targets.chunks_mut(cols)) {
            for row in band.chunks_exact_mut(strips) {
                row.chunks_mut(strips_in_tile)
                    .zip(&mut *targets)
                    .for_each(|(lines, target)| target.rows.push(lines));
            }
        }
        targets
    }
}

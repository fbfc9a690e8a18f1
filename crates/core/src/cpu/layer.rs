//! The depth and colour of the nearest voxel at each pixel of a strip.

use fearless_simd::prelude::*;

use super::TILE_ROWS;
use super::lanes::{Lanes, Line, Mask, blend, splat, tinted};
use crate::Color;
use crate::draw::items::Look;

/// Low bits of a key, which settle ties: a tile's storey and slice, or all ones for an object.
pub(super) const TIE_BITS: u32 = 10;
pub(super) const OBJECT_TIE: u32 = (1 << TIE_BITS) - 1;
/// Added to a step, so that keys are positive and 0 can mean that nothing shows.
pub(super) const STEP_BIAS: u32 = 1 << (31 - TIE_BITS);

/// The greater of two keys is the nearer.
#[inline(always)]
pub(super) fn key<S: Simd>(step: Lanes<S>, tie: Lanes<S>) -> Lanes<S> {
    ((step + STEP_BIAS) << TIE_BITS) | tie
}

/// Low bits of a voxel, which hold its slice. Its column is above them.
pub(super) const SLICE_BITS: u32 = 5;

/// Where the voxels of the tiles, or of one part of an object, have their colours.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    /// By column, the index of its slice 0 among the colours. A picture has none, and its voxels are its pixels.
    pub starts: &'a [u32],
    pub colors: &'a [u32],
    pub look: Look,
}

impl Source<'_> {
    #[inline(always)]
    fn color(&self, voxel: u32) -> u32 {
        let index = self
            .starts
            .get((voxel >> SLICE_BITS) as usize)
            .map_or(voxel, |start| start + voxel % (1 << SLICE_BITS));
        self.colors[index as usize]
    }
}

/// One line for each row of a tile. Between strips every line is 0: nothing shows, from the first source.
#[derive(Debug)]
pub(super) struct Layer {
    pub keys: Box<[Line; TILE_ROWS]>,
    /// Which voxel of its source each pixel shows, until [`Layer::fetch_colors`] makes it the colour.
    pub pixels: Box<[Line; TILE_ROWS]>,
    pub sources: Box<[Line; TILE_ROWS]>,
}

impl Default for Layer {
    fn default() -> Self {
        let lines = bytemuck::zeroed_box;
        Self { keys: lines(), pixels: lines(), sources: lines() }
    }
}

impl Layer {
    /// Shows `voxels` of a source in the chosen pixels of a row, where nothing is nearer. Returns those pixels.
    #[inline(always)]
    pub fn put<S: Simd>(
        &mut self,
        simd: S,
        row: usize,
        chosen: Mask<S>,
        keys: Lanes<S>,
        voxels: Lanes<S>,
        source: u32,
    ) -> Mask<S> {
        let nearer = chosen & keys.simd_ge(self.keys[row].load(simd));
        for (line, new) in [
            (&mut self.keys[row], keys),
            (&mut self.pixels[row], voxels),
            (&mut self.sources[row], splat(simd, source)),
        ] {
            line.store(nearer.select(new, line.load(simd)));
        }
        nearer
    }

    /// A row's keys and colours, which leaves it empty.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S, row: usize) -> (Lanes<S>, Lanes<S>) {
        (std::mem::take(&mut self.keys[row]).load(simd), std::mem::take(&mut self.pixels[row]).load(simd))
    }

    /// Fetches one colour for each pixel of the first `rows`, however many voxels were drawn over each other there.
    pub fn fetch_colors(&mut self, rows: usize, sources: &[Source<'_>]) {
        match sources {
            [only] => fetch_from_one(only, &mut self.pixels[..rows]),
            _ => fetch_from_many(sources, &self.sources[..rows], &mut self.pixels[..rows]),
        }
    }

    /// Tints and flashes the colours, and forgets their sources.
    #[inline(always)]
    pub fn apply_looks<S: Simd>(&mut self, simd: S, rows: usize, sources: &[Source<'_>]) {
        let changes =
            |source: &Source<'_>| source.look.tint != Color::WHITE || source.look.flash.alpha() != 0;
        if sources.iter().any(changes) {
            let is_first_plain = !changes(&sources[0]);
            for (line, ids) in self.pixels[..rows].iter_mut().zip(&self.sources[..rows]) {
                if !(is_first_plain && ids.load(simd).simd_eq(0).all_true()) {
                    let tints = Line(ids.0.map(|id| sources[id as usize].look.tint.0));
                    let flashes = Line(ids.0.map(|id| sources[id as usize].look.flash.0));
                    let colors = tinted(line.load(simd), tints.load(simd));
                    line.store(
                        (blend(colors, flashes.load(simd)) & !Color::BLACK.0) | (colors & Color::BLACK.0),
                    );
                }
            }
        }
        if sources.len() > 1 {
            self.sources[..rows].fill(Line::ZERO);
        }
    }
}

#[inline(never)]
fn fetch_from_one(source: &Source<'_>, pixels: &mut [Line]) {
    for line in pixels {
        line.0.iter_mut().for_each(|pixel| *pixel = source.color(*pixel));
    }
}

#[inline(never)]
fn fetch_from_many(sources: &[Source<'_>], ids: &[Line], pixels: &mut [Line]) {
    for (line, ids) in pixels.iter_mut().zip(ids) {
        // Most rows of most strips show one source.
        if ids.0.iter().fold(0, |differs, id| differs | (id ^ ids.0[0])) == 0 {
            let source = sources[ids.0[0] as usize];
            line.0.iter_mut().for_each(|pixel| *pixel = source.color(*pixel));
            continue;
        }
        line.0.iter_mut().zip(&ids.0).for_each(|(pixel, &id)| *pixel = sources[id as usize].color(*pixel));
    }
}

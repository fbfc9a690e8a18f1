//! The depth and colour of the nearest voxel at each pixel of a strip.

use fearless_simd::prelude::*;

use super::TILE_ROWS;
use super::lanes::{Lanes, Line, blend, tinted};
use crate::Color;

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
    /// By column, the index of its slice 0 among the colours.
    pub starts: &'a [u32],
    pub colors: &'a [u32],
    pub tint: Color,
    pub flash: Color,
}

impl Source<'_> {
    #[inline(always)]
    fn color(&self, voxel: u32) -> u32 {
        let start = self.starts[(voxel >> SLICE_BITS) as usize];
        self.colors[(start + voxel % (1 << SLICE_BITS)) as usize]
    }
}

/// One line for each row of a tile. Between strips every line is 0: nothing shows, from the first source.
#[derive(Debug)]
pub(super) struct Layer {
    pub keys: Vec<Line>,
    /// Which voxel of its source each pixel shows, until [`Layer::fetch_colors`] makes it the colour.
    pub pixels: Vec<Line>,
    pub sources: Vec<Line>,
}

impl Default for Layer {
    fn default() -> Self {
        let lines = || vec![Line::ZERO; TILE_ROWS];
        Self { keys: lines(), pixels: lines(), sources: lines() }
    }
}

impl Layer {
    /// Fetches one colour for each pixel of the first `rows`, however many voxels were drawn over each other there.
    #[inline(always)]
    pub fn fetch_colors<S: Simd>(&mut self, simd: S, rows: usize, sources: &[Source<'_>]) {
        let (pixels, ids) = (&mut self.pixels[..rows], &mut self.sources[..rows]);
        match sources {
            [only] => fetch_from_one(only, pixels),
            _ => fetch_from_many(sources, ids, pixels),
        }
        if sources.iter().any(|source| source.tint != Color::WHITE || source.flash.alpha() != 0) {
            for (line, ids) in pixels.iter_mut().zip(&*ids) {
                let tints = Line(ids.0.map(|id| sources[id as usize].tint.0));
                let flashes = Line(ids.0.map(|id| sources[id as usize].flash.0));
                let colors = tinted(line.load(simd), tints.load(simd));
                line.store((blend(colors, flashes.load(simd)) & !Color::BLACK.0) | (colors & Color::BLACK.0));
            }
        }
        if sources.len() > 1 {
            ids.fill(Line::ZERO);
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
        line.0.iter_mut().zip(&ids.0).for_each(|(pixel, &id)| *pixel = sources[id as usize].color(*pixel));
    }
}

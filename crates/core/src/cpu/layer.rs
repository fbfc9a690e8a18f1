//! The depth and colour of the nearest voxel at each pixel of a strip.

use fearless_simd::prelude::*;

use super::TILE_ROWS;
use super::lanes::{Lanes, Line};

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

/// One line for each row of a tile. A colour is rubbish where the key is 0.
#[derive(Debug)]
pub(super) struct Layer {
    pub keys: Vec<Line>,
    pub colors: Vec<Line>,
}

impl Default for Layer {
    fn default() -> Self {
        Self { keys: vec![Line::ZERO; TILE_ROWS], colors: vec![Line::ZERO; TILE_ROWS] }
    }
}

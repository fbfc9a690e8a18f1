//! Draws what the sun sees, with the same sweep that draws what the camera sees.

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*};

use super::lanes::{LANES, Lanes, Line, floats, splat, whole};
use super::layer::{SLICE_BITS, TIE_BITS};
use super::objects;
pub(crate) use super::strip::Scratch;
use super::strip::Strip;
use super::tiles::Tiles;
use crate::budget::Charge;
use crate::draw::Ground;
use crate::draw::items::Items;
use crate::{Budget, Result, World};

/// A chunk's width and height in rays. It is tall for the same reason as a tile of the frame.
pub(crate) const CHUNK: [i32; 2] = [64, 128];
const RAYS: usize = (CHUNK[0] * CHUNK[1]) as usize;

/// For each ray, the height of the top of the first voxel that it meets, strip by strip. Reading the map is bound by
/// memory, so a height is one byte, in a unit that suits the world's.
#[derive(Debug)]
pub(crate) struct ShadowChunk {
    pub(super) heights: [u8; RAYS],
    _charge: Charge,
}

impl ShadowChunk {
    /// Voxels for each unit of a height.
    pub fn unit(world: &World) -> f32 {
        /// Room above the top storey for the objects that stand on it.
        const HEADROOM: u32 = 30;
        (world.size()[2] * world.storey() + HEADROOM).div_ceil(u8::MAX.into()) as f32
    }

    /// A copy of `under`, or a chunk in which nothing is met.
    pub fn new(budget: &Budget, under: Option<&Self>) -> Result<Arc<Self>> {
        let charge = budget.charge(size_of::<Self>())?;
        Ok(Arc::new(Self { heights: under.map_or([0; RAYS], |under| under.heights), _charge: charge }))
    }

    /// Where the rays at these places of the map are in their chunks.
    #[inline(always)]
    pub(super) fn place<S: Simd>(x: Lanes<S>, y: Lanes<S>) -> Lanes<S> {
        let (lane, strip) = (x & (LANES as u32 - 1), x & (CHUNK[0] as u32 - LANES as u32));
        (strip << CHUNK[1].ilog2()) | ((y & (CHUNK[1] as u32 - 1)) << LANES.ilog2()) | lane
    }

    /// Raises one row of a strip to `heights`, in units, where they are greater.
    #[inline(always)]
    fn raise<S: Simd>(&mut self, strip: usize, row: usize, heights: fearless_simd::f32x16<S>) {
        let heights = whole(heights.max(0.0).min(f32::from(u8::MAX))).to_array();
        let kept = &mut self.heights[(strip * CHUNK[1] as usize + row) * LANES..][..LANES];
        kept.iter_mut().zip(heights).for_each(|(kept, height)| *kept = (*kept).max(height as u8));
    }
}

/// Draws the tiles of a chunk whose first ray is the ground's sample 0, 0. `storey` is a storey's height in units.
pub(crate) fn draw_tiles(
    level: Level,
    ground: &Ground,
    table: &[u32],
    storey: f64,
    chunk: &mut ShadowChunk,
    scratch: &mut Scratch,
) {
    #[inline(always)]
    fn draw<S: Simd>(
        simd: S,
        ground: &Ground,
        table: &[u32],
        thickness: f32,
        chunk: &mut ShadowChunk,
        scratch: &mut Scratch,
    ) {
        let Scratch { layers: [layer, ..], sweep, run, .. } = scratch;
        for index in 0..CHUNK[0] as usize / LANES {
            let strip = Strip { x: (index * LANES) as i32, rows: 0..CHUNK[1], n: 1 };
            Tiles { ground, blocks: &ground.blocks[0], table, strip: &strip }.sweep(simd, sweep, run, layer);
            for (row, keys) in layer.keys[..CHUNK[1] as usize].iter_mut().enumerate() {
                let keys = std::mem::replace(keys, Line::ZERO).load(simd);
                let slices = ((keys & ((1 << TIE_BITS) - 1)) >> SLICE_BITS) * ground.storey
                    + (keys & ((1 << SLICE_BITS) - 1))
                    + 1;
                chunk.raise(index, row, floats(keys.simd_ne(0).select(slices, splat(simd, 0))) * thickness);
            }
        }
    }
    dispatch!(level, simd => draw(simd, ground, table, (storey / f64::from(ground.storey)) as f32, chunk, scratch));
}

/// Draws some of the parts in `items` over a chunk whose first ray is at `corner`.
pub(crate) fn draw_parts(
    level: Level,
    items: &Items,
    parts: &[u32],
    (corner, unit): ([i32; 2], f32),
    chunk: &mut ShadowChunk,
    scratch: &mut Scratch,
) {
    #[inline(always)]
    fn draw<S: Simd>(
        simd: S,
        items: &Items,
        parts: &[u32],
        ([left, top], unit): ([i32; 2], f32),
        chunk: &mut ShadowChunk,
        scratch: &mut Scratch,
    ) {
        for part in parts.iter().map(|&index| &items.parts[index as usize]) {
            let [first, end] = [part.bounds.x, part.bounds.right() + LANES as i32 - 1]
                .map(|x| (x - left).clamp(0, CHUNK[0]) as usize / LANES);
            for index in first..end {
                let (strip, [base, thickness]) = (
                    Strip { x: left + (index * LANES) as i32, rows: top..top + CHUNK[1], n: 1 },
                    part.heights.map(|height| height / unit),
                );
                objects::sweep(
                    simd,
                    (part, &items.stacks[part.stack]),
                    &strip,
                    &mut scratch.sweep,
                    #[inline(always)]
                    |row, hits, _| {
                        let heights = floats(hits.slice + 1) * thickness + base;
                        chunk.raise(index, row, hits.any.select(heights, floats(splat(simd, 0))));
                    },
                );
            }
        }
    }
    dispatch!(level, simd => draw(simd, items, parts, (corner, unit), chunk, scratch));
}

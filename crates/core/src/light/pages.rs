//! Pages: values for the 8 x 8 cells of one storey of a chunk. A draw list shares them, so one that changes
//! while it is still shown is replaced.

use std::sync::Arc;

use crate::Budget;
use crate::budget::Charge;
use crate::cpu::lanes::{LANES, Line};
use crate::whole::each;

/// Cells along each side of a chunk.
pub(crate) const PAGE: i64 = 8;
/// Values for each cell of a lightmap, whatever a storey's height.
pub(crate) const SLICES: usize = 32;
/// A smooth lightmap has four for each slice, for the corners: north-west, north-east, south-west, south-east.
pub(crate) const CORNERS: usize = 4;

/// The lines of a page with one value for each cell, of a lightmap's, and of a smooth lightmap's.
pub(crate) const SMALL: usize = (PAGE * PAGE) as usize / LANES;
pub(crate) const FLAT: usize = SMALL * SLICES;
pub(crate) const SMOOTH: usize = FLAT * CORNERS;

/// Its size is part of its type, so that reading a value for each pixel takes few loads.
#[derive(Debug)]
pub(crate) struct Page<const LINES: usize> {
    pub lines: [Line; LINES],
    _charge: Charge,
}

/// A chunk's page for each storey. A missing one is all zeros.
pub(crate) type Layer<const LINES: usize> = Vec<Option<Arc<Page<LINES>>>>;

impl<const LINES: usize> Page<LINES> {
    #[inline(never)]
    pub fn zeros(budget: &Budget) -> Arc<Self> {
        let mut charge = Charge::none(budget);
        charge.grow_anyway(size_of::<Self>());
        Arc::new(Self { lines: [Line::ZERO; LINES], _charge: charge })
    }

    /// A page that nothing else holds: the one in `slot` if it can be, and otherwise zeros.
    pub fn reuse<'a>(slot: &'a mut Option<Arc<Self>>, budget: &Budget) -> &'a mut Self {
        if slot.as_ref().is_none_or(|page| Arc::strong_count(page) > 1) {
            *slot = Some(Self::zeros(budget));
        }
        slot.as_mut().and_then(Arc::get_mut).expect("nothing else holds it")
    }

    #[inline(always)]
    pub fn words(&self) -> &[u32] {
        bytemuck::cast_slice(&self.lines)
    }

    pub fn words_mut(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(&mut self.lines)
    }
}

/// The chunk that a cell is in, and the cell's place there.
#[inline]
pub(super) fn locate(col: i64, row: i64) -> ([i64; 2], usize) {
    (
        [col.div_euclid(PAGE), row.div_euclid(PAGE)],
        (row.rem_euclid(PAGE) * PAGE + col.rem_euclid(PAGE)) as usize,
    )
}

/// A chunk's cells, each with its place.
pub(super) fn cells_of(chunk: [i64; 2]) -> impl Iterator<Item = (usize, i64, i64)> {
    (0..PAGE * PAGE)
        .map(move |place| (place as usize, chunk[0] * PAGE + place % PAGE, chunk[1] * PAGE + place / PAGE))
}

/// The keys of a map of chunks that lie from `min` to `max`, by whichever way of looking is shorter.
pub(super) fn keys_in<T>(
    map: &rustc_hash::FxHashMap<[i64; 2], T>,
    min: [i64; 2],
    max: [i64; 2],
) -> Vec<[i64; 2]> {
    let area = (0..2).map(|axis| max[axis] as f64 - min[axis] as f64 + 1.0).product::<f64>();
    if area <= map.len() as f64 {
        return each([min, max]).filter(|key| map.contains_key(key)).collect();
    }
    let mut keys: Vec<_> = map
        .keys()
        .copied()
        .filter(|key| (0..2).all(|axis| (min[axis]..=max[axis]).contains(&key[axis])))
        .collect();
    keys.sort_unstable_by_key(|&[col, row]| [row, col]);
    keys
}

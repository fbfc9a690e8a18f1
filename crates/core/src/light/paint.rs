//! Fills the pages of one chunk's lightmaps.

use std::sync::Arc;

use fearless_simd::prelude::*;

use super::cast::Cast;
use super::pages::{CORNERS, Layer, PAGE, Page, SLICES, cells_of, locate};
use super::{Cone, Light};
use crate::Budget;
use crate::cpu::lanes::{LANES, Line, Mask, brighter, floats, mean, ramp, splat, tinted, whole};
use crate::world::{Blockers, Cells};

/// Lines for each cell of a lightmap.
const LINES: usize = SLICES / LANES;
/// A cone fades out over this much of its half-width.
const SOFT_EDGE: f64 = 0.3;

impl Cone {
    /// How much of the light goes a given way, from 0 to 1.
    pub(super) fn share(self, east: f64, south: f64) -> f64 {
        let (sin, cos) = libm::sincos(self.angle);
        let off = libm::atan2(south * cos - east * sin, east * cos + south * sin).abs();
        if self.width >= std::f64::consts::TAU {
            1.0
        } else {
            ((1.0 - 2.0 * off / self.width.max(1e-9)) / SOFT_EDGE).clamp(0.0, 1.0)
        }
    }
}

/// Makes `layer` the brighter of `under` and the lamps. A page that no lamp touches is shared with `under`.
#[inline(always)]
pub(super) fn lamps<'a, S: Simd>(
    simd: S,
    chunk: [i64; 2],
    lamps: impl Iterator<Item = (&'a Light, &'a Cast)>,
    under: &[Option<Arc<Page>>],
    layer: &mut Layer,
    (budget, [cell, storey]): (&Budget, [u32; 2]),
) {
    // Pages are taken out while they are painted, which spares a check of who else holds them for each cell.
    let mut painted: Vec<Option<Page>> = layer.iter().map(|_| None).collect();
    for (light, cast) in lamps {
        let [cols, rows] = [0, 1].map(|axis| {
            cast.first[axis].max(chunk[axis] * PAGE)
                ..(cast.first[axis] + cast.side).min((chunk[axis] + 1) * PAGE)
        });
        let (color, fade) = (splat(simd, light.color.with_alpha(0).0), 1.0 / light.radius.max(1e-6) as f32);
        let heights = floats(ramp(simd, 1)) + (0.5 - light.position[2] as f32);
        for row in rows {
            for col in cols.clone() {
                let masks = cast.masks(col, row);
                let [east, south] = [(col, 0), (row, 1)]
                    .map(|(along, axis)| (along as f64 + 0.5) * f64::from(cell) - light.position[axis]);
                let flat = east * east + south * south;
                if flat >= light.radius * light.radius || masks.iter().all(|&mask| mask == 0) {
                    continue;
                }
                let is_own = [col, row] == cast.first.map(|first| first + cast.side / 2);
                let strength =
                    255.0 * light.cone.filter(|_| !is_own).map_or(1.0, |cone| cone.share(east, south)) as f32;
                for (&mask, level) in masks.iter().zip(cast.storeys.clone()) {
                    if mask == 0 {
                        continue;
                    }
                    let (slot, under) =
                        (&mut layer[level as usize], under.get(level as usize).and_then(Option::as_deref));
                    let page = painted[level as usize].get_or_insert_with(|| start_page(slot, under, budget));
                    for (half, line) in
                        page.lines[locate(col, row).1 * LINES..][..LINES].iter_mut().enumerate()
                    {
                        let up = heights + (level * storey + (half * LANES) as u32) as f32;
                        let weight =
                            whole((((up * up + flat as f32).sqrt() * -fade + 1.0) * strength + 0.5).max(0.0));
                        let lit = brighter(line.load(simd), tinted(color, weight * 0x0001_0101));
                        let reached =
                            Mask::<S>::from_bitmask(simd, u64::from(mask >> (half * LANES) & 0xFFFF));
                        line.store(reached.select(lit, line.load(simd)));
                    }
                }
            }
        }
    }
    for (level, (slot, page)) in layer.iter_mut().zip(painted).enumerate() {
        *slot = page.map(Arc::new).or_else(|| under.get(level).cloned().flatten());
    }
}

/// A copy of `under`, in the memory of the page in `slot` if nothing else holds that.
#[inline(never)]
fn start_page(slot: &mut Option<Arc<Page>>, under: Option<&Page>, budget: &Budget) -> Page {
    let mut page = slot.take().and_then(Arc::into_inner).unwrap_or_else(|| Page::new(budget, SLICES));
    match under {
        Some(under) => page.lines.copy_from_slice(&under.lines),
        None => page.lines.fill(Line::ZERO),
    }
    page
}

/// Cells along each side of a chunk with a ring of its neighbours'.
const RING: usize = PAGE as usize + 2;

/// Gives each corner of each cell the mean light of the cells around it that no wall parts it from. `around` has the
/// pages of the chunk and its eight neighbours, row by row.
#[inline(always)]
pub(super) fn smooth<S: Simd>(
    simd: S,
    (chunk, level): ([i64; 2], usize),
    around: [Option<&Page>; 9],
    slot: &mut Option<Arc<Page>>,
    cells: &Cells,
    budget: &Budget,
) {
    let mut ring: [(Option<&[Line]>, Blockers); RING * RING] = [(None, Blockers::default()); _];
    for (index, (light, _)) in ring.iter_mut().enumerate() {
        let ([across, down], place) = locate((index % RING) as i64 - 1, (index / RING) as i64 - 1);
        *light =
            around[((down + 1) * 3 + across + 1) as usize].map(|page| &page.lines[place * LINES..][..LINES]);
    }
    if ring.iter().all(|(light, _)| light.is_none()) {
        *slot = None;
        return;
    }
    for (index, (_, blockers)) in ring.iter_mut().enumerate() {
        let at = [
            chunk[0] * PAGE + (index % RING) as i64 - 1,
            chunk[1] * PAGE + (index / RING) as i64 - 1,
            level as i64,
        ];
        *blockers = *cells.blockers(cells.id_at(at));
    }
    let page = Page::reuse(slot, budget, CORNERS * SLICES);
    // Each point where four cells meet is a corner of all four.
    for point in 0..(RING - 1) * (RING - 1) {
        let (x, y) = (point % (RING - 1), point / (RING - 1));
        let four = [0, 1, RING, RING + 1].map(|step| ring[y * RING + x + step]);
        let open = |from: usize, to: usize| {
            !(four[from.max(to)].1.edges[usize::from(from ^ to == 2)] | four[from].1.floor | four[to].1.floor)
        };
        let mut last: Option<([u32; 4], [Line; LINES])> = None;
        for own in 0..CORNERS {
            let (col, row) = ((x + own % 2).wrapping_sub(1), (y + own / 2).wrapping_sub(1));
            if col >= PAGE as usize || row >= PAGE as usize {
                continue;
            }
            let (beside, beyond, opposite) = (own ^ 1, own ^ 2, own ^ 3);
            let mut joined = [u32::MAX; 4];
            joined[opposite] =
                open(own, beside) & open(beside, opposite) | open(own, beyond) & open(beyond, opposite);
            joined[beside] = open(own, beside) | joined[opposite] & open(beside, opposite);
            joined[beyond] = open(own, beyond) | joined[opposite] & open(beyond, opposite);
            if last.is_none_or(|(before, _)| before != joined) {
                let mut lines = [Line::ZERO; LINES];
                for (half, line) in lines.iter_mut().enumerate() {
                    let mut others = [(Mask::<S>::splat(simd, false), splat(simd, 0)); 3];
                    for (other, index) in others.iter_mut().zip([beside, beyond, opposite]) {
                        let counts = Mask::<S>::from_bitmask(
                            simd,
                            u64::from(joined[index] >> (half * LANES) & 0xFFFF),
                        );
                        *other = (counts, four[index].0.map_or(&Line::ZERO, |lines| &lines[half]).load(simd));
                    }
                    line.store(mean(
                        simd,
                        four[own].0.map_or(&Line::ZERO, |lines| &lines[half]).load(simd),
                        others,
                    ));
                }
                last = Some((joined, lines));
            }
            let place = ((row * PAGE as usize + col) * CORNERS + opposite) * LINES;
            page.lines[place..][..LINES].copy_from_slice(&last.expect("set above").1);
        }
    }
}

/// A cell's insets in one word: its own two, and then for a point that they send west or north, that neighbour's
/// inset along the other axis.
pub(super) fn insets(cells: &Cells, [col, row, level]: [i64; 3]) -> u32 {
    let of = |col, row| cells.blockers(cells.id_at([col, row, level])).insets;
    match of(col, row) {
        [0, 0] => 0,
        [west, north] => u32::from_le_bytes([west, north, of(col - 1, row)[1], of(col, row - 1)[0]]),
    }
}

pub(crate) fn inset_page(chunk: [i64; 2], level: usize, cells: &Cells, budget: &Budget) -> Option<Arc<Page>> {
    let mut page = None;
    for (place, col, row) in cells_of(chunk) {
        let word = insets(cells, [col, row, level as i64]);
        if word != 0 {
            page.get_or_insert_with(|| Page::new(budget, 1)).words_mut()[place] = word;
        }
    }
    page.map(Arc::new)
}

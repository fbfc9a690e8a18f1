//! Fills the pages of one chunk's lightmaps.

use std::sync::Arc;

use fearless_simd::prelude::*;

use super::cast::Cast;
use super::pages::{CORNERS, FLAT, Layer, PAGE, Page, SLICES, SMALL, SMOOTH, cells_of, locate};
use super::{Cone, Light};
use crate::Budget;
use crate::cpu::lanes::{
    LANES, Line, Mask, brighter, floats, mean, ramp, splat, store_by_pixel, tinted, whole,
};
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
    under: &[Option<Arc<Page<FLAT>>>],
    layer: &mut Layer<FLAT>,
    (budget, [cell, storey]): (&Budget, [u32; 2]),
) {
    // Each slot gives way to its page when that is first painted, which spares asking who else holds it for each cell.
    let mut slots: Vec<_> = layer.iter_mut().map(|slot| (Some(slot), None)).collect();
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
                    let (slot, page) = &mut slots[level as usize];
                    if let Some(slot) = slot.take() {
                        *page = Some(start_page(
                            slot,
                            under.get(level as usize).and_then(Option::as_deref),
                            budget,
                        ));
                    }
                    let Some(page) = page else { continue };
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
    for (level, slot) in slots.into_iter().enumerate().filter_map(|(level, (slot, _))| Some((level, slot?))) {
        *slot = under.get(level).cloned().flatten();
    }
}

/// Makes `slot` a copy of `under`.
#[inline(never)]
fn start_page<'a>(
    slot: &'a mut Option<Arc<Page<FLAT>>>,
    under: Option<&Page<FLAT>>,
    budget: &Budget,
) -> &'a mut Page<FLAT> {
    let page = Page::reuse(slot, budget);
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
    around: [Option<&Page<FLAT>>; 9],
    slot: &mut Option<Arc<Page<SMOOTH>>>,
    cells: &Cells,
    budget: &Budget,
) {
    const DARK: [Line; LINES] = [Line::ZERO; LINES];
    if around.iter().all(Option::is_none) {
        *slot = None;
        return;
    }
    let mut ring = [(&DARK, Blockers::default()); RING * RING];
    for (index, (light, _)) in ring.iter_mut().enumerate() {
        let ([across, down], place) = locate((index % RING) as i64 - 1, (index / RING) as i64 - 1);
        *light = around[((down + 1) * 3 + across + 1) as usize]
            .map_or(&DARK, |page| &page.lines.as_chunks().0[place]);
    }
    for (index, (_, blockers)) in ring.iter_mut().enumerate() {
        let at = [
            chunk[0] * PAGE + (index % RING) as i64 - 1,
            chunk[1] * PAGE + (index / RING) as i64 - 1,
            level as i64,
        ];
        *blockers = *cells.blockers(cells.id_at(at));
    }
    // Each point where four cells meet is a corner of all four. A row of points finishes the row of cells above it.
    let (page, mut points) = (Page::reuse(slot, budget), [[[[Line::ZERO; LINES]; CORNERS]; RING - 1]; 2]);
    for y in 0..RING - 1 {
        for (x, point) in points[y % 2].iter_mut().enumerate() {
            let first = y * RING + x;
            meet(simd, [&ring[first], &ring[first + 1], &ring[first + RING], &ring[first + RING + 1]], point);
        }
        let Some(row) = y.checked_sub(1) else { continue };
        let (north, south) = (&points[row % 2], &points[y % 2]);
        for (x, cell) in page.lines.as_chunks_mut::<{ CORNERS * LINES }>().0[row * PAGE as usize..]
            [..PAGE as usize]
            .iter_mut()
            .enumerate()
        {
            for half in 0..LINES {
                let corners = [
                    north[x][3][half].load(simd),
                    north[x + 1][2][half].load(simd),
                    south[x][1][half].load(simd),
                    south[x + 1][0][half].load(simd),
                ];
                store_by_pixel(corners, &mut cell[half * CORNERS..]);
            }
        }
    }
}

/// The light at one point for each of the four cells around it: north-west, north-east, south-west and south-east.
#[inline(always)]
fn meet<S: Simd>(simd: S, four: [&(&[Line; LINES], Blockers); 4], point: &mut [[Line; LINES]; CORNERS]) {
    let [a, b, c, d] = [&four[0].1, &four[1].1, &four[2].1, &four[3].1];
    // The slices in which the north two cells are open to each other, and the south two; then the west and the east two.
    let across = [!(b.edges[0] | a.floor | b.floor), !(d.edges[0] | c.floor | d.floor)];
    let down = [!(c.edges[1] | a.floor | c.floor), !(d.edges[1] | b.floor | d.floor)];
    for half in 0..LINES {
        let lights = [
            four[0].0[half].load(simd),
            four[1].0[half].load(simd),
            four[2].0[half].load(simd),
            four[3].0[half].load(simd),
        ];
        let all = across[0] & across[1] & (down[0] | down[1]) | down[0] & down[1] & (across[0] | across[1]);
        if (all >> (half * LANES)) as u16 == u16::MAX {
            let every = Mask::<S>::splat(simd, true);
            let shared = mean(simd, lights[0], [(every, lights[1]), (every, lights[2]), (every, lights[3])]);
            point.iter_mut().for_each(|lines| lines[half].store(shared));
            continue;
        }
        for (own, lines) in point.iter_mut().enumerate() {
            let (near_across, near_down, far_across, far_down) =
                (across[own / 2], down[own % 2], across[1 - own / 2], down[1 - own % 2]);
            let opposite = near_across & far_down | near_down & far_across;
            let joined = [near_across | opposite & far_down, near_down | opposite & far_across, opposite];
            let mut others = [(Mask::<S>::splat(simd, false), lights[0]); 3];
            for (index, other) in others.iter_mut().enumerate() {
                *other = (
                    Mask::<S>::from_bitmask(simd, u64::from((joined[index] >> (half * LANES)) as u16)),
                    lights[own ^ (index + 1)],
                );
            }
            lines[half].store(mean(simd, lights[own], others));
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

pub(crate) fn inset_page(
    chunk: [i64; 2],
    level: usize,
    cells: &Cells,
    budget: &Budget,
) -> Option<Arc<Page<SMALL>>> {
    let mut page = None;
    for (place, col, row) in cells_of(chunk) {
        let word = insets(cells, [col, row, level as i64]);
        if word != 0 {
            Page::reuse(&mut page, budget).words_mut()[place] = word;
        }
    }
    page
}

//! Lights the pixels of a strip, a batch of rows at a time. A pixel's key says where it is in the world.

use std::sync::Arc;

use fearless_simd::prelude::*;

use super::lanes::{
    LANES, Lanes, Line, brighter, by_corner, divide, floats, look_up, mix, prefetch, ramp, splat, tinted,
    whole,
};
use super::layer::{Layer, STEP_BIAS, Source, TIE_BITS};
use super::shadows::{CHUNK, ShadowChunk};
use super::strip::Strip;
use super::{Target, stains};
use crate::Color;
use crate::draw::items::Items;
use crate::draw::shading::{Pages, Shading, Window};
use crate::draw::sunlight::{OFFSET_UNIT, Sunlight, TURNED_AWAY};
use crate::draw::view::{GROUND_BITS, STEP_BITS};
use crate::light::{CORNERS, PAGE, SLICES, SMALL};
use crate::stack::{FACE_BITS, face};

const BATCH: usize = 16;
/// In a source's word, above its row of the table of faces.
const GLOWS: u32 = 1 << 31;
/// The farthest that a lane's offset on the ground may reach, in voxels.
const LANE_REACH: i64 = 1900;

type Batch = [Line; BATCH];
/// The x, y and z of a voxel for each pixel, in the view's window.
pub(super) type Places = [Batch; 3];

/// A thread's scratch space for light.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// The voxel that each pixel shows, and the one of air that its ray was in a step before.
    hit: Places,
    air: Places,
    /// Each pixel's source's word, and its light.
    words: Batch,
    light: Batch,
    /// What a look-up takes and gives.
    pages: Batch,
    offsets: Batch,
    values: [Batch; CORNERS],
    within: [Batch; 2],
    /// Each pixel's entry in the sun's table of faces, and where its shadow is kept.
    entries: Batch,
    chunks: Batch,
    shadows: Batch,
    source_words: Vec<u32>,
}

/// Asks for what the first and the last pixel of each row will read. The misses of a whole batch then overlap with each
/// other and with the work that is done before the reading.
#[inline(always)]
fn ask_for<'a, T: 'a>(places: &[Line], offsets: &[Line], item: impl Fn(u32, u32) -> &'a T) {
    for (places, offsets) in places.iter().zip(offsets) {
        prefetch(item(places.0[0], offsets.0[0]));
        prefetch(item(places.0[LANES - 1], offsets.0[LANES - 1]));
    }
}

#[inline(always)]
fn in_page<const N: usize, const LINES: usize>(pages: &Pages<LINES>, place: u32, offset: u32) -> &[u32; N] {
    &pages[place as usize].words().as_chunks::<N>().0[offset as usize % (LINES * LANES / N)]
}

#[inline(always)]
fn in_chunk(chunks: &[Arc<ShadowChunk>], place: u32, offset: u32) -> &u8 {
    let heights = &chunks[place as usize].heights;
    &heights[offset as usize % heights.len()]
}

/// For each pixel, the `N` values at its offset in its page. A row's go to `N` lines, pixel by pixel.
#[inline(never)]
fn read_pages<const N: usize, const LINES: usize>(
    pages: &Pages<LINES>,
    places: &[Line],
    offsets: &[Line],
    values: &mut [Line],
) {
    let rows = bytemuck::cast_slice_mut::<_, u32>(values).as_chunks_mut::<N>().0.as_chunks_mut::<LANES>().0;
    for ((places, offsets), values) in places.iter().zip(offsets).zip(rows) {
        (0..LANES).for_each(|lane| values[lane] = *in_page(pages, places.0[lane], offsets.0[lane]));
    }
}

/// Replaces each offset with the height at that place of its pixel's chunk.
#[inline(never)]
fn read_shadows(chunks: &[Arc<ShadowChunk>], places: &[Line], offsets: &mut [Line]) {
    for (places, offsets) in places.iter().zip(offsets) {
        for (offset, place) in offsets.0.iter_mut().zip(places.0) {
            *offset = (*in_chunk(chunks, place, *offset)).into();
        }
    }
}

impl Window {
    /// For voxels of the window: the page that each is in, its cell's place there, and its place in the cell.
    #[inline(always)]
    fn split<S: Simd>(&self, x: Lanes<S>, y: Lanes<S>, z: Lanes<S>) -> (Lanes<S>, Lanes<S>, [Lanes<S>; 3]) {
        let ((col, x), (row, y), (storey, z)) =
            (divide(x, self.cell), divide(y, self.cell), divide(z, self.storey));
        let (bits, mask) = (PAGE.ilog2(), PAGE as u32 - 1);
        (
            (storey * self.size[1] + (row >> bits)) * self.size[0] + (col >> bits),
            ((row & mask) << bits) | (col & mask),
            [x, y, z],
        )
    }
}

impl Scratch {
    /// Fills in `hit` and `air`, if they are wanted, for rows from `top` on.
    #[inline(always)]
    fn locate<S: Simd>(
        &mut self,
        simd: S,
        window: &Window,
        strip: &Strip,
        top: i32,
        keys: &[Line],
        [wants_hit, wants_air]: [bool; 2],
    ) {
        let Window { lattice, ladder, size, cell, storey, .. } = *window;
        let middle = ladder.step(size[2] * storey / 2);
        let most_steps = ((LANE_REACH << GROUND_BITS) / lattice.toward.abs().max_element().max(1)) as i32;
        let per_step = (1 << STEP_BITS) as f32 / ladder.rise as f32;
        let first_step =
            (((i64::from(middle) + 1) << STEP_BITS) - 1 - ladder.bottom) as f32 / (1 << STEP_BITS) as f32;
        let across = [ramp(simd, lattice.across.x), ramp(simd, lattice.across.y)];
        for (row, keys) in keys.iter().enumerate().take(BATCH) {
            let steps = ((keys.load(simd) >> TIE_BITS) - STEP_BIAS.wrapping_add_signed(middle)).cast_signed();
            let (steps, at) = (
                steps.max(-most_steps).min(most_steps).cast_unsigned(),
                lattice.at(strip.x, (top + row as i32) * strip.n + middle),
            );
            for axis in 0..2 {
                let (toward, last) =
                    (lattice.toward[axis] as u32, (size[axis] * PAGE as u32 * cell - 1) as i32);
                let offset = across[axis] + steps * toward + (at[axis] as u32 & ((1 << GROUND_BITS) - 1));
                for (places, offset, is_wanted) in
                    [(&mut self.hit, offset, wants_hit), (&mut self.air, offset + toward, wants_air)]
                {
                    if is_wanted {
                        let voxel = (offset.cast_signed() >> GROUND_BITS) + (at[axis] >> GROUND_BITS) as i32;
                        places[axis][row].store(voxel.max(0).min(last).cast_unsigned());
                    }
                }
            }
            let z = (floats(steps) + first_step) * per_step;
            self.hit[2][row].store(whole(z.max(0.0)));
            self.air[2][row].store(whole((z + per_step).max(0.0)).min(size[2] * storey - 1));
        }
    }

    /// Moves air that is on the near side of an inset wall into the neighbouring cell.
    #[inline(always)]
    fn step_past_insets<S: Simd>(&mut self, simd: S, shading: &Shading, rows: usize) {
        let [xs, ys, zs] = &mut self.air;
        for row in 0..rows {
            let (page, place, [x, y, _]) =
                shading.window.split(xs[row].load(simd), ys[row].load(simd), zs[row].load(simd));
            self.pages[row].store(page);
            self.offsets[row].store(place);
            self.within[0][row].store(x);
            self.within[1][row].store(y);
        }
        read_pages::<1, _>(
            &shading.insets,
            &self.pages[..rows],
            &self.offsets,
            self.values.as_flattened_mut(),
        );
        for row in 0..rows {
            let (word, x, y) = (
                self.values[0][row].load(simd),
                self.within[0][row].load(simd),
                self.within[1][row].load(simd),
            );
            let (is_west, is_north) = (x.simd_lt(word & 0xFF), y.simd_lt((word >> 8) & 0xFF));
            let go_west = is_west | (is_north & x.simd_lt(word >> 24));
            let go_north = (is_west & y.simd_lt((word >> 16) & 0xFF)) | (!is_west & is_north);
            for (line, go, within) in [(&mut xs[row], go_west, x), (&mut ys[row], go_north, y)] {
                let at = line.load(simd);
                line.store(go.select(at.saturating_sub(within + 1), at));
            }
        }
    }

    #[inline(always)]
    fn find_lamps<S: Simd>(&mut self, simd: S, shading: &Shading, rows: usize) {
        let [xs, ys, zs] = &self.air;
        for row in 0..rows {
            let (page, place, [x, y, z]) =
                shading.window.split(xs[row].load(simd), ys[row].load(simd), zs[row].load(simd));
            self.pages[row].store(page);
            self.offsets[row].store((place << SLICES.ilog2()) | z);
            self.within[0][row].store(x);
            self.within[1][row].store(y);
        }
        let (pages, offsets) = (&self.pages[..rows], &self.offsets);
        if shading.lamps.is_empty() {
            ask_for(pages, offsets, |page, offset| {
                in_page::<CORNERS, _>(&shading.smooth_lamps, page, offset)
            });
        } else {
            ask_for(pages, offsets, |page, offset| in_page::<1, _>(&shading.lamps, page, offset));
        }
    }

    #[inline(always)]
    fn add_lamps<S: Simd>(&mut self, simd: S, shading: &Shading, rows: usize) {
        let (is_smooth, values) = (shading.lamps.is_empty(), self.values.as_flattened_mut());
        if is_smooth {
            read_pages::<CORNERS, _>(&shading.smooth_lamps, &self.pages[..rows], &self.offsets, values);
        } else {
            read_pages::<1, _>(&shading.lamps, &self.pages[..rows], &self.offsets, values);
        }
        let scale = 255.0 / shading.window.cell as f32;
        for row in 0..rows {
            let mut lamps = self.values[0][row].load(simd);
            if is_smooth {
                let east = whole((floats(self.within[0][row].load(simd)) + 0.5) * scale + 0.5);
                let south = whole((floats(self.within[1][row].load(simd)) + 0.5) * scale + 0.5);
                let [a, b, c, d] = by_corner(simd, &self.values.as_flattened()[row * CORNERS..]);
                lamps = mix(mix(a, b, east), mix(c, d, east), south);
            }
            let light = brighter(self.light[row].load(simd), lamps);
            self.light[row].store(light);
        }
    }

    /// `pixels` have their faces in place of alpha, unless they are glass.
    #[inline(always)]
    fn find_shadows<S: Simd>(&mut self, simd: S, sun: &Sunlight, pixels: &[Line], is_glass: bool) {
        let (rows, entries) = (pixels.len().min(BATCH), &mut self.entries);
        for row in 0..rows {
            let faces =
                if is_glass { splat(simd, face::TOP) } else { (pixels[row].load(simd) >> 24) & face::ALL };
            entries[row].store((self.words[row].load(simd) & !GLOWS) | faces);
        }
        look_up(&sun.faces, &mut entries[..rows]);
        if !sun.chunks.is_empty() {
            for (row, entry) in entries.iter().enumerate().take(rows) {
                let [x, y, z] = [
                    floats(self.hit[0][row].load(simd)),
                    floats(self.hit[1][row].load(simd)),
                    floats(self.hit[2][row].load(simd)),
                ];
                let (entry, mut along) = (entry.load(simd), [splat(simd, 0); 2]);
                for (axis, (along, [a, b, c, d])) in along.iter_mut().zip(sun.axes).enumerate() {
                    let offset =
                        floats(((entry << (16 - 8 * axis as u32)).cast_signed() >> 24).cast_unsigned())
                            * OFFSET_UNIT;
                    let last = (sun.size[axis] * CHUNK[axis] as u32 - 1) as f32;
                    *along = whole((x * a + y * b + z * c + d + offset).max(0.0).min(last));
                }
                self.chunks[row]
                    .store((along[1] >> CHUNK[1].ilog2()) * sun.size[0] + (along[0] >> CHUNK[0].ilog2()));
                self.shadows[row].store(ShadowChunk::place(along[0], along[1]));
            }
            ask_for(&self.chunks[..rows], &self.shadows, |chunk, offset| {
                in_chunk(&sun.chunks, chunk, offset)
            });
        }
    }

    #[inline(always)]
    fn add_sun<S: Simd>(&mut self, simd: S, sun: &Sunlight, rows: usize) {
        if sun.chunks.is_empty() {
            self.shadows = Batch::default();
        } else {
            read_shadows(&sun.chunks, &self.chunks[..rows], &mut self.shadows);
        }
        for row in 0..rows {
            let entry = self.entries[row].load(simd);
            let up = entry.cast_signed() >> 24;
            let height = floats(self.hit[2][row].load(simd)) + 0.5 + floats(up.cast_unsigned()) * OFFSET_UNIT;
            let is_lit = up.simd_ne(i32::from(TURNED_AWAY))
                & (floats(self.shadows[row].load(simd)) * sun.unit).simd_le(height);
            let light = self.light[row].load(simd);
            let light = is_lit.select(brighter(light, splat(simd, sun.color.0)), light);
            self.light[row].store(tinted(light, ((entry & 0xFF) * 0x0001_0101) | Color::BLACK.0));
        }
    }

    /// A wall's top is in the fog of its own storey, not of the air above it.
    #[inline(always)]
    fn add_fog<S: Simd>(
        &mut self,
        simd: S,
        window: &Window,
        (pages, colors): &(Pages<SMALL>, [Color; 3]),
        rows: usize,
    ) {
        for row in 0..rows {
            let z = self.hit[2][row].load(simd).min((window.size[2] - 1) * window.storey - 1);
            let (page, place, _) = window.split(self.air[0][row].load(simd), self.air[1][row].load(simd), z);
            self.pages[row].store(page);
            self.offsets[row].store(place);
        }
        if pages.is_empty() {
            self.values[0] = Batch::default();
        } else {
            read_pages::<1, _>(pages, &self.pages[..rows], &self.offsets, self.values.as_flattened_mut());
        }
        for row in 0..rows {
            let state = self.values[0][row].load(simd);
            let seen = state.simd_eq(1).select(splat(simd, colors[1].0), splat(simd, colors[2].0));
            let light =
                tinted(self.light[row].load(simd), state.simd_eq(0).select(splat(simd, colors[0].0), seen));
            self.light[row].store(light);
        }
    }

    /// Stains and lights a layer whose colours have been fetched. `stains` are places among the items.
    #[inline(always)]
    pub fn shade<S: Simd>(
        &mut self,
        simd: S,
        shading: &Shading,
        strip: &Strip,
        (layer, is_glass): (&mut Layer, bool),
        sources: &[Source<'_>],
        (items, target, stains): (&Items, &Target<'_>, &[u32]),
    ) {
        self.source_words.clear();
        self.source_words.extend(sources.iter().map(|source| {
            u32::from(source.look.turn) << FACE_BITS | if source.look.glow { GLOWS } else { 0 }
        }));
        let are_alike = self.source_words.iter().all(|&word| word == self.source_words[0]);
        let has_lamps = !shading.lamps.is_empty() || !shading.smooth_lamps.is_empty();
        let may_glow = !shading.glow.is_empty() || sources.iter().any(|source| source.look.glow);
        if are_alike {
            self.words = [Line([self.source_words[0]; LANES]); BATCH];
        }
        let wanted = [shading.sun.is_some() || !stains.is_empty(), has_lamps || shading.fog.is_some()];
        for first in (0..strip.rows.len()).step_by(BATCH) {
            let (rows, top) = ((strip.rows.len() - first).min(BATCH), strip.rows.start + first as i32);
            let (keys, pixels) = (&layer.keys[first..][..rows], &mut layer.pixels[first..][..rows]);
            target.ask_for(strip.x, top..top + rows as i32);
            let mut any = splat(simd, 0);
            for keys in keys {
                any |= keys.load(simd);
            }
            if any.simd_eq(0).all_true() {
                continue;
            }
            self.locate(simd, &shading.window, strip, top, keys, wanted);
            for stain in stains.iter().map(|&index| &items.stains[index as usize]) {
                stains::draw(
                    simd,
                    (stain, &items.images[stain.image]),
                    top,
                    keys,
                    &self.hit,
                    pixels,
                    is_glass,
                );
            }
            if !are_alike {
                self.words[..rows].copy_from_slice(&layer.sources[first..][..rows]);
                look_up(&self.source_words, &mut self.words[..rows]);
            }

            self.light = [Line([shading.ambient.0; LANES]); BATCH];
            if !shading.insets.is_empty() {
                self.step_past_insets(simd, shading, rows);
            }
            if has_lamps {
                self.find_lamps(simd, shading, rows);
            }
            if let Some(sun) = &shading.sun {
                self.find_shadows(simd, sun, pixels, is_glass);
            }
            if has_lamps {
                self.add_lamps(simd, shading, rows);
            }
            if let Some(sun) = &shading.sun {
                self.add_sun(simd, sun, rows);
            }
            if may_glow {
                for ((light, pixels), words) in self.light.iter_mut().zip(&*pixels).zip(&self.words) {
                    let (colors, mut glows) =
                        (pixels.load(simd) & !Color::BLACK.0, words.load(simd).simd_ge(GLOWS));
                    for color in &shading.glow {
                        glows |= colors.simd_eq(color.with_alpha(0).0);
                    }
                    let lit = glows.select(splat(simd, Color::WHITE.0), light.load(simd));
                    light.store(lit);
                }
            }
            if let Some(fog) = &shading.fog {
                self.add_fog(simd, &shading.window, fog, rows);
            }
            for (pixels, light) in pixels.iter_mut().zip(&self.light) {
                pixels.store(tinted(pixels.load(simd), light.load(simd)));
            }
        }
    }
}

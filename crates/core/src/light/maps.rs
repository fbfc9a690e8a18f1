//! The baked and dynamic lightmaps. A change only marks the chunks that it touches, and they are lit again when
//! something looks at them.

use fearless_simd::dispatch;
use rustc_hash::FxHashMap;
use slotmap::SlotMap;

use super::cast::{self, Cast, Eye};
use super::pages::{CORNERS, FLAT, Layer, PAGE, SLICES, SMALL, SMOOTH, keys_in, locate};
use super::rays::Rays;
use super::{Light, LightId, paint};
use crate::budget::Charge;
use crate::whole::{each, voxel_of};
use crate::world::Cells;
use crate::{Budget, Color, Result, Workers};

/// Chunks that are lit between two looks at the memory limit.
const BATCH: usize = 256;

#[derive(Debug)]
struct Lamp {
    light: Light,
    eye: Option<Eye>,
    cast: Cast,
    is_cast: bool,
    serial: u64,
    _charge: Charge,
}

/// What is out of date in a chunk. Each of these spoils the ones after it.
mod stale {
    pub const BAKED: u8 = 1;
    pub const LIT: u8 = 2;
    pub const SMOOTH: u8 = 4;
    pub const INSETS: u8 = 8;
}

#[derive(Debug, Default)]
pub(crate) struct Layers {
    baked: Layer<FLAT>,
    /// Baked and dynamic light together.
    pub lit: Layer<FLAT>,
    pub smooth: Layer<SMOOTH>,
    pub insets: Layer<SMALL>,
}

/// 8 x 8 cells in every storey. There is one wherever a lamp reaches, and a cell further.
#[derive(Debug, Default)]
struct Chunk {
    lamps: Vec<LightId>,
    layers: Layers,
    stale: u8,
}

#[derive(Debug)]
pub(crate) struct Lightmaps {
    lamps: SlotMap<LightId, Lamp>,
    added: u64,
    chunks: FxHashMap<[i64; 2], Chunk>,
    /// The version of the cells that the marks are up to date with.
    version: u64,
    rays: Rays,
    scratch: Vec<cast::Scratch>,
    budget: Budget,
}

/// The first and the last chunk of an eye's reach.
fn footprint(eye: Option<Eye>) -> Option<[[i64; 2]; 2]> {
    eye.map(|eye| {
        [-1, 1].map(|side| eye.cell.map(|along| (along + side * (eye.cells() + 1)).div_euclid(PAGE)))
    })
}

fn chunks_of(footprint: Option<[[i64; 2]; 2]>) -> impl Iterator<Item = [i64; 2]> {
    footprint.into_iter().flat_map(each)
}

fn neighbours([col, row]: [i64; 2]) -> [[i64; 2]; 9] {
    std::array::from_fn(|index| [col + index as i64 % 3 - 1, row + index as i64 / 3 - 1])
}

fn spoilt_by(light: &Light) -> u8 {
    stale::LIT | stale::SMOOTH | if light.baked { stale::BAKED } else { 0 }
}

impl Lightmaps {
    pub fn new(budget: &Budget) -> Self {
        let (lamps, chunks, rays) = Default::default();
        Self { lamps, added: 0, chunks, version: 0, rays, scratch: Vec::new(), budget: budget.clone() }
    }

    pub fn add(&mut self, light: Light, voxels: [u32; 2]) -> Result<LightId> {
        let side = 2 * (light.radius / f64::from(voxels[0])) as usize + 3;
        let charge = self.budget.charge(2 * size_of::<Lamp>() + side * side * 4 * size_of::<u32>())?;
        self.added += 1;
        let id = self.lamps.insert(Lamp {
            light,
            eye: None,
            cast: Cast::default(),
            is_cast: false,
            serial: self.added,
            _charge: charge,
        });
        self.change(id, Some(light), voxels);
        Ok(id)
    }

    pub fn light(&self, id: LightId) -> Option<Light> {
        self.lamps.get(id).map(|lamp| lamp.light)
    }

    pub fn in_order(&self) -> Vec<LightId> {
        let mut ids: Vec<_> = self.lamps.keys().collect();
        ids.sort_by_key(|&id| self.lamps[id].serial);
        ids
    }

    /// Changes a lamp that is there, or with `None` removes it.
    pub fn change(&mut self, id: LightId, light: Option<Light>, voxels: [u32; 2]) {
        let (lamp, eye) =
            (&mut self.lamps[id], light.and_then(|light| Eye::new(light.position, light.radius, voxels)));
        if (light, eye) == (Some(lamp.light), lamp.eye) {
            return;
        }
        let (before, after) = (footprint(lamp.eye), footprint(eye));
        let spoilt = spoilt_by(&lamp.light) | light.as_ref().map_or(0, spoilt_by);
        for key in chunks_of(after) {
            let chunk =
                self.chunks.entry(key).or_insert_with(|| Chunk { stale: u8::MAX, ..Chunk::default() });
            chunk.stale |= spoilt;
            if before != after {
                chunk.lamps.push(id);
            }
        }
        for key in chunks_of(before.filter(|_| before != after)) {
            let chunk = self.chunks.get_mut(&key).expect("the lamp is listed there");
            chunk.stale |= spoilt;
            chunk.lamps.swap_remove(chunk.lamps.iter().position(|&other| other == id).expect("it is listed"));
            if chunk.lamps.is_empty() {
                self.chunks.remove(&key);
            }
        }
        match light {
            Some(light) => {
                (lamp.is_cast, lamp.light, lamp.eye) = (lamp.is_cast && lamp.eye == eye, light, eye)
            }
            None => _ = self.lamps.remove(id),
        }
    }

    /// Marks what the changes to the map since the last look have spoilt.
    fn follow(&mut self, cells: &Cells) {
        let Some(changes) = cells.changes_since(std::mem::replace(&mut self.version, cells.version())) else {
            self.lamps.values_mut().for_each(|lamp| lamp.is_cast = false);
            return self.chunks.values_mut().for_each(|chunk| chunk.stale = u8::MAX);
        };
        for [col, row, _] in changes.filter(|change| change.shadows).map(|change| change.at.map(i64::from)) {
            for key in neighbours([col, row]) {
                if let Some(chunk) = self.chunks.get_mut(&locate(key[0], key[1]).0) {
                    chunk.stale |= stale::INSETS | stale::SMOOTH;
                }
            }
            for id in
                self.chunks.get(&locate(col, row).0).map(|chunk| chunk.lamps.clone()).unwrap_or_default()
            {
                let lamp = &mut self.lamps[id];
                let is_near =
                    |eye: Eye| (eye.cell[0] - col).abs().max((eye.cell[1] - row).abs()) <= eye.cells() + 1;
                if lamp.eye.is_some_and(is_near) && std::mem::take(&mut lamp.is_cast) {
                    for key in chunks_of(footprint(lamp.eye)) {
                        self.chunks.get_mut(&key).expect("the lamp is listed there").stale |=
                            spoilt_by(&lamp.light);
                    }
                }
            }
        }
    }

    /// The chunks from `min` to `max` that lamps reach.
    pub fn chunks_in(&self, min: [i64; 2], max: [i64; 2]) -> Vec<[i64; 2]> {
        keys_in(&self.chunks, min, max)
    }

    pub fn layers(&self, key: [i64; 2]) -> Option<&Layers> {
        self.chunks.get(&key).map(|chunk| &chunk.layers)
    }

    /// Those of `keys` in which something of `kinds` is stale.
    fn stale_among(&self, keys: impl IntoIterator<Item = [i64; 2]>, kinds: u8) -> Vec<[i64; 2]> {
        keys.into_iter()
            .filter(|key| self.chunks.get(key).is_some_and(|chunk| chunk.stale & kinds != 0))
            .collect()
    }

    /// Brings the given chunks up to date.
    pub fn refresh(
        &mut self,
        cells: &Cells,
        keys: &[[i64; 2]],
        smooth: bool,
        workers: &Workers,
    ) -> Result<()> {
        self.follow(cells);
        let rough = if smooth { self.stale_among(keys.iter().copied(), stale::SMOOTH) } else { Vec::new() };
        let mut dark = self.stale_among(
            keys.iter().copied().chain(rough.iter().copied().flat_map(neighbours)),
            stale::LIT | stale::INSETS,
        );
        dark.sort_unstable_by_key(|&[col, row]| [row, col]);
        dark.dedup();
        for keys in dark.chunks(BATCH) {
            self.budget.check(0)?;
            self.cast(cells, keys, workers);
            self.paint(cells, keys, workers);
        }
        for keys in rough.chunks(BATCH) {
            self.budget.check(0)?;
            self.smooth(cells, keys, workers);
        }
        Ok(())
    }

    fn cast(&mut self, cells: &Cells, keys: &[[i64; 2]], workers: &Workers) {
        let mut jobs = Vec::new();
        for &id in keys.iter().flat_map(|key| &self.chunks[key].lamps) {
            let lamp = &mut self.lamps[id];
            if let Some(eye) = lamp.eye.filter(|_| !std::mem::replace(&mut lamp.is_cast, true)) {
                self.rays.extend_to(eye.reach.ceil() as i32);
                jobs.push((id, eye, std::mem::take(&mut lamp.cast)));
            }
        }
        let rays = &self.rays;
        workers.each(jobs.iter_mut(), &mut self.scratch, |(_, eye, cast), scratch| {
            cast.recast(eye, cells, rays, scratch)
        });
        jobs.into_iter().for_each(|(id, _, cast)| self.lamps[id].cast = cast);
    }

    fn paint(&mut self, cells: &Cells, keys: &[[i64; 2]], workers: &Workers) {
        let mut jobs: Vec<_> = keys.iter().filter_map(|key| self.chunks.remove_entry(key)).collect();
        let (lamps, budget, storeys) = (&self.lamps, &self.budget, cells.storeys() as usize + 1);
        workers.each(jobs.iter_mut(), &mut Vec::new(), |(key, Chunk { lamps: ids, layers, stale }), (): &mut ()| {
            let lamps = |baked: bool| ids.iter().map(|&id| &lamps[id]).filter(move |lamp| lamp.light.baked == baked).map(|lamp| (&lamp.light, &lamp.cast));
            let (Layers { baked, lit, insets, .. }, shape) = (layers, (budget, cells.voxels));
            [&mut *baked, &mut *lit].into_iter().for_each(|layer| layer.resize(storeys, None));
            if *stale & stale::BAKED != 0 {
                // The pages that it shares would otherwise not be reused.
                lit.fill(None);
                dispatch!(workers.level, simd => paint::lamps(simd, *key, lamps(true), &[], baked, shape));
            }
            if *stale & stale::LIT != 0 {
                dispatch!(workers.level, simd => paint::lamps(simd, *key, lamps(false), baked, lit, shape));
            }
            if *stale & stale::INSETS != 0 {
                *insets = (0..storeys).map(|level| paint::inset_page(*key, level, cells, budget)).collect();
            }
            *stale &= stale::SMOOTH;
        });
        self.chunks.extend(jobs);
    }

    fn smooth(&mut self, cells: &Cells, keys: &[[i64; 2]], workers: &Workers) {
        let mut take =
            |key: &[i64; 2]| Some((*key, std::mem::take(&mut self.chunks.get_mut(key)?.layers.smooth)));
        let mut jobs: Vec<_> = keys.iter().filter_map(&mut take).collect();
        let (chunks, budget) = (&self.chunks, &self.budget);
        workers.each(jobs.iter_mut(), &mut Vec::new(), |(key, layer), (): &mut ()| {
            let around = neighbours(*key).map(|key| chunks.get(&key));
            layer.resize(cells.storeys() as usize + 1, None);
            for (level, slot) in layer.iter_mut().enumerate() {
                let pages = around.map(|chunk| chunk?.layers.lit[level].as_deref());
                dispatch!(workers.level, simd => paint::smooth(simd, (*key, level), pages, slot, cells, budget));
            }
        });
        for (key, layer) in jobs {
            let chunk = self.chunks.get_mut(&key).expect("it was there above");
            (chunk.layers.smooth, chunk.stale) = (layer, 0);
        }
    }

    /// The lamps' light in one voxel. The renderer's `shade` does the same for sixteen at a time.
    pub fn lamplight(&mut self, cells: &Cells, point: [f64; 3], smooth: bool) -> Result<Color> {
        let ([cell, storey], [x, y, z]) = (cells.voxels.map(i64::from), point.map(voxel_of));
        let z = z.clamp(0, i64::from(cells.storeys() + 1) * storey - 1);
        let [west, north, north_of_west, west_of_north] =
            paint::insets(cells, [x.div_euclid(cell), y.div_euclid(cell), z / storey])
                .to_le_bytes()
                .map(i64::from);
        let (within_x, within_y) = (x.rem_euclid(cell), y.rem_euclid(cell));
        let (go_west, go_north) = match (within_x < west, within_y < north) {
            (true, _) => (true, within_y < north_of_west),
            (false, go_north) => (go_north && within_x < west_of_north, go_north),
        };
        let (x, y) =
            (if go_west { x - within_x - 1 } else { x }, if go_north { y - within_y - 1 } else { y });

        let (key, place) = locate(x.div_euclid(cell), y.div_euclid(cell));
        self.refresh(cells, &[key], smooth, &Workers::default())?;
        let level = (z / storey) as usize;
        let words = self.layers(key).and_then(|layers| {
            if smooth {
                Some(layers.smooth[level].as_ref()?.words())
            } else {
                Some(layers.lit[level].as_ref()?.words())
            }
        });
        let Some(words) = words else { return Ok(Color::CLEAR) };
        let (value, place) = (|index: usize| Color(words[index]), place * SLICES + (z % storey) as usize);
        if !smooth {
            return Ok(value(place));
        }
        let ([a, b, c, d], scale) =
            (std::array::from_fn(|corner| value(place * CORNERS + corner)), 255.0 / cell as f32);
        let [east, south] = [x, y].map(|along| ((along.rem_euclid(cell) as f32 + 0.5) * scale + 0.5) as u8);
        Ok(a.mix(b, east).mix(c.mix(d, east), south))
    }

    /// The masks of an eye that is not a lamp.
    pub(super) fn look(&mut self, cells: &Cells, eye: &Eye) -> Cast {
        let mut cast = Cast::default();
        self.rays.extend_to(eye.reach.ceil() as i32);
        self.scratch.resize_with(self.scratch.len().max(1), Default::default);
        cast.recast(eye, cells, &self.rays, &mut self.scratch[0]);
        cast
    }
}

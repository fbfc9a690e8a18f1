//! What a view needs of the sun: how it shades each face, and a map of its shadows.
//!
//! The map is what the sun sees: for each of its rays, the height of the first thing in the way. The map's own part is
//! kept in chunks until the sun or the cells under them change. Objects are drawn over copies, each frame.

use std::sync::Arc;

use glam::{DMat2, DVec2, DVec3};
use rustc_hash::FxHashMap;

use super::parts::Lowering;
use super::shading::Window;
use super::view::corners;
use super::{DrawList, Ground, View};
use crate::budget::Charge;
use crate::cpu::shadows::{self, CHUNK, ShadowChunk};
use crate::stack::{FACE_BITS, Reduction, face};
use crate::whole::{each, floor};
use crate::world::Pose;
use crate::{Color, Rect, Result, Sun, World};

/// The directions that an object's turn is rounded to. Mirrored objects have as many again.
const TURNS: u8 = 64;
/// The row of the table of faces for pictures that face the camera.
pub(crate) const UPRIGHT: u8 = 2 * TURNS;
/// In the table of faces, offsets are in this fraction of a sample or a voxel, and this height marks a face that is
/// turned away from the sun.
pub(crate) const OFFSET_UNIT: f32 = 1.0 / 8.0;
pub(crate) const TURNED_AWAY: i8 = i8::MIN;
/// How far out from a voxel's centre the map is asked, in voxels as they are drawn: clear of the voxel itself, wherever
/// the nearest ray lies.
const STAND_OFF: f64 = 1.3;
/// Shadow chunks that are kept beyond twice what the last view needed.
const SPARE_CHUNKS: usize = 512;

/// The row of the table of faces for a stack whose axes lie along the columns of `matrix`.
pub(super) fn turn_of(matrix: DMat2) -> u8 {
    let mirrored = matrix.determinant() < 0.0;
    let angle = libm::atan2f(matrix.x_axis.y as f32, matrix.x_axis.x as f32);
    let turn =
        floor(f64::from(angle) / std::f64::consts::TAU * f64::from(TURNS) + 0.5).rem_euclid(TURNS.into());
    turn as u8 + u8::from(mirrored) * TURNS
}

#[derive(Debug)]
pub(crate) struct Sunlight {
    pub color: Color,
    /// By turn and open faces, four bytes: the shade, and the offsets along the map's axes and up at which to ask it.
    pub faces: Vec<u32>,
    /// The map's x and y are each `a * x + b * y + c * z + d` of a voxel in the view's window.
    pub axes: [[f32; 4]; 2],
    /// Chunks across and down, and each one row by row. There are none if nothing casts shadows.
    pub size: [u32; 2],
    pub chunks: Vec<Arc<ShadowChunk>>,
    /// Voxels for each unit of their heights.
    pub unit: f32,
    _charge: Charge,
}

type ChunkKey = (Option<Reduction>, [i32; 2]);

/// The map's own shadows.
#[derive(Debug, Default)]
pub(crate) struct Shadows {
    /// The sun's direction and elevation, and the version of the cells, that the chunks are for.
    made_for: ([f64; 2], u64),
    /// Each with the number of the last view that used it.
    chunks: FxHashMap<ChunkKey, (Option<Arc<ShadowChunk>>, u64)>,
    /// What the sun sees at each reduction that has chunks.
    views: Vec<View>,
    clock: u64,
}

/// The first and the last chunk of the map that some points fall in.
fn chunks_around(sun_view: &View, points: [[f64; 3]; 8]) -> [[i32; 2]; 2] {
    const MARGIN: f64 = 12.0;
    let points = points.map(|point| sun_view.to_screen(point));
    [(f64::min as fn(f64, f64) -> f64, -MARGIN), (f64::max, MARGIN)].map(|(pick, margin)| {
        [0, 1].map(|axis| {
            floor(
                (points.iter().map(|point| point[axis]).fold(points[0][axis], pick) + margin)
                    / f64::from(CHUNK[axis]),
            ) as i32
        })
    })
}

fn own(chunk: &mut Arc<ShadowChunk>) -> &mut ShadowChunk {
    Arc::get_mut(chunk).expect("it has just been made")
}

impl Shadows {
    /// Forgets the chunks that a change of the sun or of the map has spoilt.
    fn follow(&mut self, world: &World, sun: &Sun, sun_view: &View) {
        let now = ([sun.direction, sun.elevation], world.cells.version());
        let (angles, version) = std::mem::replace(&mut self.made_for, now);
        match world.cells.changes_since(version).filter(|_| angles == now.0) {
            None => (self.chunks, self.views) = Default::default(),
            Some(changes) => {
                let size = DVec3::from(world.cell_size().map(|side| side as f64));
                for corner in changes.map(|change| DVec3::from(change.at.map(f64::from)) * size) {
                    for view in &self.views {
                        let spoilt =
                            each(chunks_around(view, corners(corner.into(), (corner + size).into())));
                        spoilt.for_each(|key| _ = self.chunks.remove(&(view.reduction, key)));
                    }
                }
            }
        }
        if self.views.iter().all(|view| view.reduction != sun_view.reduction) {
            self.views.push(*sun_view);
        }
        self.clock += 1;
    }
}

/// One row of the table of faces.
fn face_row(turn: u8, sun: &Sun, view: &View, sun_view: &View) -> [u32; 1 << FACE_BITS] {
    let direction = |angle: f64| Pose::turn(angle, DVec2::ZERO).matrix2.x_axis;
    let (east, viewer) = (
        direction(f64::from(turn % TURNS) * std::f64::consts::TAU / f64::from(TURNS)),
        direction(view.camera.yaw).perp(),
    );
    let south = if turn >= TURNS { -east.perp() } else { east.perp() };
    let sides = [(face::WEST, -east), (face::NORTH, -south), (face::EAST, east), (face::SOUTH, south)];
    let stand_off = STAND_OFF / sun_view.camera.zoom;
    std::array::from_fn(|faces| {
        // Only the faces that the viewer could see count, so a wall one voxel thick has two different sides.
        let seen = sides.into_iter().filter(|&(bit, way)| faces as u32 & bit != 0 && way.dot(viewer) > 1e-6);
        let flat: DVec2 = seen.map(|(_, way)| way).sum();
        let normal = flat.extend(f64::from(faces as u32 & face::TOP)).normalize_or(DVec3::Z);
        let normal = if turn == UPRIGHT { DVec3::Z } else { normal };
        let facing = normal.truncate().normalize_or_zero().dot(direction(sun.direction));
        let shade = 1.0 - sun.shading * normal.truncate().length_squared() * (0.6 - 0.4 * facing);
        let offset = sun_view.samples_in(normal.truncate() * stand_off)
            - DVec2::Y * (normal.z * stand_off * sun_view.steps_per_voxel);
        let byte = |offset: f64| (offset / f64::from(OFFSET_UNIT)).round() as i8;
        let up = if normal.dot(sun.toward().into()) > 0.02 {
            byte(normal.z * stand_off + 1.0 / sun_view.camera.zoom)
        } else {
            TURNED_AWAY
        };
        u32::from_le_bytes([
            (shade * 255.0).round() as u8,
            byte(offset.x) as u8,
            byte(offset.y) as u8,
            up as u8,
        ])
    })
}

impl DrawList {
    pub(super) fn sunlight(
        &mut self,
        world: &World,
        view: &View,
        clip: Rect,
        (sun, window): (&Sun, &Window),
        parts: std::ops::Range<usize>,
    ) -> Result<Sunlight> {
        let (sun_view, mut charge) = (view.of_sun(sun, [0, 0]), Charge::none(self.items.charge.budget()));
        let (mut faces, mut made) =
            (charge.zeros((usize::from(UPRIGHT) + 1) << FACE_BITS)?, [false; UPRIGHT as usize + 1]);
        let turns = self.items.parts[parts].iter().map(|part| part.look.turn);
        for turn in [0, UPRIGHT]
            .into_iter()
            .chain(turns)
            .filter(|&turn| !std::mem::replace(&mut made[usize::from(turn)], true))
        {
            faces[usize::from(turn) << FACE_BITS..][..1 << FACE_BITS]
                .copy_from_slice(&face_row(turn, sun, view, &sun_view));
        }

        let top = f64::from((world.cells.storeys_used() + 1) * world.storey());
        let all @ [first, last] = chunks_around(&sun_view, view.corners(clip, top));
        let (corner, size) = (
            [0, 1].map(|axis| first[axis] * CHUNK[axis]),
            [0, 1].map(|axis| (last[axis] - first[axis] + 1) as u32),
        );
        let (map_view, mut chunks) = (view.of_sun(sun, corner), Vec::new());
        if sun.shadows {
            charge.reserve(&mut chunks, size[0] as usize * size[1] as usize)?;
            let may_show = |key: [i32; 2]| {
                let [min, max] = [0, 1]
                    .map(|end| [0, 1].map(|axis| f64::from((key[axis] + end) * CHUNK[axis] + 24 * end - 12)));
                let on_ray = |[x, y, z]: [f64; 3]| DVec2::from(sun_view.to_world([x, y], z)).extend(z).into();
                view.pixels_around(corners([min[0], min[1], 0.0], [max[0], max[1], top]).map(on_ray), clip)
                    .is_some()
            };
            let keys: Vec<_> = each(all).map(|key| Some(key).filter(|&key| may_show(key))).collect();
            self.map_shadows(world, view, sun, &keys, &mut chunks)?;
            self.object_shadows(world, &map_view, size, &keys, &mut chunks)?;
        }

        let blank = ShadowChunk::new(world.budget(), None)?;
        let chunks = chunks.into_iter().map(|chunk| chunk.unwrap_or_else(|| blank.clone())).collect();
        let [east, south] = [DVec2::X, DVec2::Y].map(|axis| map_view.samples_in(axis));
        let start = map_view.to_screen((window.corner() + 0.5).extend(0.5).into());
        let axes = [[east.x, south.x, 0.0, start[0]], [east.y, south.y, -map_view.steps_per_voxel, start[1]]];
        Ok(Sunlight {
            color: sun.color,
            faces,
            axes: axes.map(|axis| axis.map(|factor| factor as f32)),
            size,
            chunks,
            unit: ShadowChunk::unit(world),
            _charge: charge,
        })
    }

    /// Appends the map's own chunk for each key, drawing those that are not kept.
    fn map_shadows(
        &mut self,
        world: &World,
        view: &View,
        sun: &Sun,
        keys: &[Option<[i32; 2]>],
        chunks: &mut Vec<Option<Arc<ShadowChunk>>>,
    ) -> Result<()> {
        let (mut cache, mut jobs) = (world.shadows.borrow_mut(), Vec::new());
        cache.follow(world, sun, &view.of_sun(sun, [0, 0]));
        let Shadows { chunks: kept, clock, .. } = &mut *cache;
        for &key in keys.iter().flatten().filter(|&&key| !kept.contains_key(&(view.reduction, key))) {
            let sun_view = view.of_sun(sun, [0, 1].map(|axis| key[axis] * CHUNK[axis]));
            let ground =
                Ground::new(world, &sun_view, Rect::new(0, 0, CHUNK[0], CHUNK[1]), &mut self.columns)?;
            let blank = ground
                .filter(|ground| !ground.blocks[0].is_empty())
                .map(|ground| Ok((ground, ShadowChunk::new(world.budget(), None)?)));
            jobs.push((key, blank.transpose()?));
        }
        let (table, level, storey) = (
            &self.columns.table[..],
            self.workers.level,
            f64::from(world.storey()) / f64::from(ShadowChunk::unit(world)),
        );
        self.workers.each(jobs.iter_mut(), &mut self.scratch, |(_, job), scratch| {
            job.iter_mut().for_each(|(ground, chunk)| {
                shadows::draw_tiles(level, ground, table, storey, own(chunk), scratch)
            });
        });
        kept.extend(
            jobs.into_iter().map(|(key, job)| ((view.reduction, key), (job.map(|(_, chunk)| chunk), 0))),
        );
        chunks.extend(keys.iter().map(|key| {
            let (chunk, used) = kept.get_mut(&(view.reduction, (*key)?))?;
            *used = *clock;
            chunk.clone()
        }));
        if kept.len() > 2 * keys.len() + SPARE_CHUNKS {
            // A few views may share a frame.
            kept.retain(|_, (_, used)| *used + 8 > *clock);
        }
        Ok(())
    }

    /// Replaces the chunks that objects cast shadows in with copies that have them.
    fn object_shadows(
        &mut self,
        world: &World,
        map_view: &View,
        size: [u32; 2],
        keys: &[Option<[i32; 2]>],
        chunks: &mut [Option<Arc<ShadowChunk>>],
    ) -> Result<()> {
        let clip = Rect::new(0, 0, size[0] as i32 * CHUNK[0], size[1] as i32 * CHUNK[1]);
        self.spare.clear();
        Lowering { world, view: map_view, clip, items: &mut self.spare }.objects()?;
        let mut touched = FxHashMap::<[i32; 2], Vec<u32>>::default();
        for (part, index) in self.spare.parts.iter().zip(0..) {
            let Rect { x, y, w, h } = part.bounds;
            each([[x / CHUNK[0], y / CHUNK[1]], [(x + w - 1) / CHUNK[0], (y + h - 1) / CHUNK[1]]])
                .for_each(|key| touched.entry(key).or_default().push(index));
        }
        let place = |[col, row]: [i32; 2]| row as usize * size[0] as usize + col as usize;
        let mut jobs: Vec<_> = touched
            .into_iter()
            .filter(|&(key, _)| keys[place(key)].is_some())
            .map(|(key, parts)| (key, parts, None))
            .collect();
        let unit = ShadowChunk::unit(world);
        let (items, level, budget, under) = (&self.spare, self.workers.level, world.budget(), &*chunks);
        self.workers.each(jobs.iter_mut(), &mut self.scratch, |(key, parts, made), scratch| {
            let mut chunk = ShadowChunk::new(budget, under[place(*key)].as_deref());
            if let Ok(chunk) = &mut chunk {
                shadows::draw_parts(
                    level,
                    items,
                    parts,
                    ([0, 1].map(|axis| key[axis] * CHUNK[axis]), unit),
                    own(chunk),
                    scratch,
                );
            }
            *made = Some(chunk);
        });
        self.spare.clear();
        jobs.into_iter()
            .try_for_each(|(key, _, made)| made.transpose().map(|chunk| chunks[place(key)] = chunk))
    }
}

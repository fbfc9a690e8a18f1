//! Finds what one pixel of a view shows. It reads the same lowered tiles, parts and boards as a renderer.

use glam::I64Vec2;

use super::columns::HEADER;
use super::items::{Board, Depth, Part};
use super::parts::Lowering;
use super::view::{GROUND_BITS, Ladder, Lattice};
use super::{DrawList, Ground, View};
use crate::stack::PLANES;
use crate::{Camera, Face, Hit, Rect, Result, Target, World};

/// One pixel's ray.
struct Ray {
    x: i32,
    /// Its ground sample at step 0.
    sample: i32,
}

impl Ray {
    /// The nearest step at which the ray is in a solid voxel of some slices, that voxel, and the one before it.
    fn meet(
        &self,
        lattice: &Lattice,
        ladder: Ladder,
        slices: std::ops::Range<u32>,
        is_solid: impl Fn([i64; 3]) -> bool,
    ) -> Option<(i32, [[i64; 3]; 2])> {
        let column = |step: i32| lattice.at(self.x, self.sample + step) >> GROUND_BITS;
        slices.rev().find_map(|z| {
            let voxel = |step: i32| {
                let at: I64Vec2 = column(step);
                [at.x, at.y, i64::from(z) + i64::from(step >= ladder.step(z + 1))]
            };
            let step = (ladder.step(z)..ladder.step(z + 1)).rev().find(|&step| is_solid(voxel(step)))?;
            Some((step, [voxel(step), voxel(step + 1)]))
        })
    }
}

/// The face by which a ray came from `before` into `voxel`: the first of those that it may have crossed to be open.
fn face_between([voxel, before]: [[i64; 3]; 2], is_solid: impl Fn([i64; 3]) -> bool) -> (usize, f64) {
    let crossed = [2, 1, 0].into_iter().filter(|&axis| voxel[axis] != before[axis]);
    let is_open = |&axis: &usize| {
        !is_solid(std::array::from_fn(|other| if other == axis { before[other] } else { voxel[other] }))
    };
    let axis = crossed.clone().find(is_open).or(crossed.clone().next()).unwrap_or(2);
    (axis, (voxel[axis] - before[axis]) as f64)
}

impl DrawList {
    /// The step and the face at which a ray meets the map.
    fn meet_tiles(&self, ray: &Ray, ground: &Ground) -> Option<(i32, Face)> {
        let (size, table) = ([ground.cell, ground.cell, ground.storey].map(i64::from), &self.columns.table);
        let is_solid = |voxel: [i64; 3]| {
            let [col, row, storey] = std::array::from_fn(|axis| voxel[axis].div_euclid(size[axis]));
            let [x, y, z] = std::array::from_fn(|axis| voxel[axis].rem_euclid(size[axis]));
            let [cols, rows, storeys] = ground.size.map(i64::from);
            let has_it = |blocks: &[u32]| {
                table[blocks[((storey * rows + row) * cols + col) as usize] as usize
                    + HEADER
                    + (y * size[0] + x) as usize]
                    >> z
                    & 1
                    == 1
            };
            (0..cols).contains(&col)
                && (0..rows).contains(&row)
                && storey < storeys
                && PLANES.into_iter().filter_map(|plane| ground.plane(plane)).any(has_it)
        };
        let (step, voxels) =
            ray.meet(&ground.lattice, ground.ladder, 0..ground.size[2] * ground.storey, is_solid)?;
        let (axis, way) = face_between(voxels, is_solid);
        Some((step, Face::met(axis, way)))
    }

    /// The face is in the stack's own directions.
    fn meet_part(&self, ray: &Ray, part: &Part) -> Option<(i32, Face)> {
        let (stack, base) = (&self.spare.stacks[part.stack], i64::from(part.band) * 32);
        let is_in_stack = |[x, y, z]: [i64; 3]| stack.get([x, y, base + z]).is_some();
        let (step, voxels) = ray.meet(&part.lattice, part.ladder, 0..32, |voxel| {
            part.slices >> voxel[2] & 1 == 1 && is_in_stack(voxel)
        })?;
        let (axis, way) = face_between(voxels, is_in_stack);
        Some((step, Face::met(axis, way)))
    }

    fn meet_board(&self, ray: &Ray, Board { quad, sample, .. }: &Board) -> Option<(i32, Face)> {
        let texel = quad.texels.origin >> quad.bits;
        let color = self.spare.images[quad.image].get(texel.x, texel.y).ok()?;
        (color.alpha() != 0).then_some((sample - ray.sample, Face::South))
    }

    /// What is drawn at a pixel of the frame when `world` is drawn with this camera and viewport. Particles and what
    /// the cutaway fades are passed over.
    pub fn pick(
        &mut self,
        world: &World,
        camera: &Camera,
        viewport: Rect,
        [x, y]: [i32; 2],
    ) -> Result<Option<Hit>> {
        let view = View::new(camera, viewport)?.picking();
        let Some(clip) = viewport.intersect(Rect::new(x, y, 1, 1)) else { return Ok(None) };
        let ray = Ray { x, sample: y * view.n };
        let ground = Ground::new(world, &view, clip, &mut self.columns)?;
        self.spare.clear();
        Lowering { world, view: &view, clip, items: &mut self.spare }.objects()?;

        let tiles = ground.and_then(|ground| self.meet_tiles(&ray, &ground)).map(|met| (met, None));
        let parts = self.spare.parts.iter().filter(|part| part.depth != Depth::Silhouette);
        let parts = parts.filter_map(|part| Some((self.meet_part(&ray, part)?, Some(part.object))));
        let boards = self.spare.boards.iter().filter(|board| !board.is_silhouette);
        let boards = boards.filter_map(|board| Some((self.meet_board(&ray, board)?, board.object)));
        // Of equal steps, the last counts.
        let nearest = tiles.into_iter().chain(parts).chain(boards).max_by_key(|((step, _), _)| *step);
        self.spare.clear();

        Ok(nearest.map(|((step, face), object)| {
            let (column, ladder) =
                (view.ground().at(x, ray.sample + step) >> GROUND_BITS, view.ladder(0.0, 1.0));
            let mut voxel = [column.x, column.y, ladder.slice_of(step)];
            // A reduced voxel stands for several, not all of which are solid.
            if object.is_none() && view.reduction.is_some() {
                let around =
                    (-4..=4).flat_map(|z| (-4..=4).flat_map(move |y| (-4..=4).map(move |x| [x, y, z])));
                let solid = around.map(|by: [i64; 3]| {
                    (
                        by.map(|along| along * along).iter().sum::<i64>(),
                        [0, 1, 2].map(|axis| voxel[axis] + by[axis]),
                    )
                });
                voxel = solid.filter(|&(_, at)| world.voxel(at).is_some()).min().map_or(voxel, |(_, at)| at);
            }
            let target = object
                .map_or_else(|| Target::Map(world.voxel(voxel).and_then(|(_, grid)| grid)), Target::Object);
            Hit {
                target,
                point: voxel.map(|along| along as f64 + 0.5),
                cell: world.split(voxel).0,
                face,
                distance: 0.0,
            }
        }))
    }
}

//! Rays through the map's voxels and objects' bodies.

use glam::DVec3;

use super::Box3;
use crate::whole::{floor, voxel_of};
use crate::world::{Body as Masks, EMPTY};
use crate::{CellAt, Grid, Named, ObjectId, Result, World, ensure};

/// A side of a voxel or of a body.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Face {
    West,
    East,
    North,
    South,
    Bottom,
    Top,
}

impl Named for Face {
    const NAMES: &'static [(&'static str, Self)] = &[
        ("west", Self::West),
        ("east", Self::East),
        ("north", Self::North),
        ("south", Self::South),
        ("bottom", Self::Bottom),
        ("top", Self::Top),
    ];
}

impl Face {
    /// The face that is met by going along an axis in a direction.
    pub(crate) fn met(axis: usize, direction: f64) -> Self {
        Self::NAMES[2 * axis + usize::from(direction < 0.0)].1
    }
}

/// What a ray or a pointer met.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Target {
    /// A voxel of the map, with the grid of its tile. A stamped voxel has none.
    Map(Option<Grid>),
    /// An object.
    Object(ObjectId),
}

/// Where a ray or a pointer met something.
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(missing_docs)]
pub struct Hit {
    pub target: Target,
    /// For a ray, the point on the surface. For a pointer, the point that its pixel shows.
    pub point: [f64; 3],
    /// The cell of the voxel or the point that was met.
    pub cell: CellAt,
    pub face: Face,
    /// How far the ray went. A pointer's is 0.
    pub distance: f64,
}

/// From how far along a ray to how far it is inside a box, and the axis by which it comes in.
fn clip(from: DVec3, way: DVec3, bounds: &Box3) -> Option<(f64, f64, usize)> {
    let (mut enter, mut leave, mut through) = (f64::NEG_INFINITY, f64::INFINITY, 2);
    for axis in 0..3 {
        let [a, b] = [bounds.min, bounds.max].map(|corner| (corner[axis] - from[axis]) / way[axis]);
        if way[axis] == 0.0 {
            (bounds.min[axis]..bounds.max[axis]).contains(&from[axis]).then_some(())?;
        } else {
            (enter, through) = if a.min(b) > enter { (a.min(b), axis) } else { (enter, through) };
            leave = leave.min(a.max(b));
        }
    }
    (enter < leave && leave > 0.0).then_some((enter, leave, through))
}

impl World {
    /// The first voxel that a ray meets within `length`, of those that `masks` has: how far it is, the voxel, and the
    /// axis by which the ray came in. `way` has length 1.
    fn march(
        &self,
        from: DVec3,
        way: DVec3,
        length: f64,
        masks: impl Fn(&Masks) -> &[u32],
    ) -> Option<(f64, [i64; 3], usize)> {
        let (size, [cols, rows, _]) = (self.cell_size(), self.size());
        let end: [i64; 3] = std::array::from_fn(|axis| {
            i64::from([cols + 1, rows + 1, self.cells.storeys_used()][axis]) * size[axis]
        });
        let (enter, leave, mut through) =
            clip(from, way, &Box3 { min: [0.0; 3], max: end.map(|end| end as f64) })?;
        let (mut distance, sign) =
            (enter.max(0.0), way.to_array().map(|along| if along < 0.0 { -1 } else { 1 }));
        // From a point on a voxel's face, the ray is in the voxel that it goes into.
        let mut voxel: [i64; 3] = std::array::from_fn(|axis| {
            floor(from[axis] + way[axis] * (distance + 1e-9)).clamp(0, (end[axis] - 1).max(0))
        });
        let (mut cell, mut within) = self.split(voxel);
        let mut id = self.cells.id_at(cell);
        while distance < leave.min(length) {
            if id != EMPTY
                && masks(self.cells.body(id))[(within[1] * self.cell() + within[0]) as usize] >> within[2] & 1
                    == 1
            {
                return Some((distance, voxel, through));
            }
            let exit =
                |axis: usize| ((voxel[axis] + i64::from(sign[axis] > 0)) as f64 - from[axis]) / way[axis];
            (distance, through) = (0..3)
                .filter(|&axis| way[axis] != 0.0)
                .map(|axis| (exit(axis), axis))
                .min_by(|a, b| a.0.total_cmp(&b.0))?;
            voxel[through] += sign[through];
            within[through] = within[through].wrapping_add_signed(sign[through] as i32);
            if i64::from(within[through]) >= size[through] {
                (0..end[through]).contains(&voxel[through]).then_some(())?;
                (cell, within) = self.split(voxel);
                id = self.cells.id_at(cell);
            }
        }
        None
    }

    /// Whether no voxel of the map stops sight along a ray of the given length.
    pub(crate) fn is_clear(&self, from: [f64; 3], way: [f64; 3], length: f64) -> bool {
        self.march(from.into(), way.into(), length, |masks| &masks.opaque).is_none()
    }

    /// Whether no opaque voxel of the map lies between two points.
    pub fn line_of_sight(&self, from: [f64; 3], to: [f64; 3]) -> bool {
        let (way, length) = (DVec3::from(to) - DVec3::from(from)).normalize_and_length();
        self.is_clear(from, way.into(), length - 1e-9)
    }

    /// The first thing that would stop a mover along a ray: a voxel of the map, or the body of an object in one of
    /// `layers`. A body that the ray starts in is passed over, so that a shot does not hit the one who fires it.
    pub fn raycast(&self, from: [f64; 3], way: [f64; 3], length: f64, layers: u32) -> Result<Option<Hit>> {
        /// Bodies are looked for along this much of the ray at a time, and then along twice as much.
        const STRETCH: f64 = 64.0;
        let (from, way) = (DVec3::from(from), DVec3::from(way).try_normalize());
        let Some(way) = way else {
            return Err(crate::invalid!("the ray has no direction; give a dx, dy or dz that is not 0"));
        };
        ensure!(length >= 0.0, "the ray's length is {length}; give 0 or more");
        let hit = |target, distance: f64, voxel: [i64; 3], axis: usize| Hit {
            target,
            point: (from + way * distance).into(),
            cell: self.split(voxel).0,
            face: Face::met(axis, way[axis]),
            distance,
        };
        let mut nearest = self
            .march(from, way, length, |masks| &masks.solid)
            .map(|(distance, voxel, axis)| hit(Target::Map(self.grid_at(voxel)), distance, voxel, axis));

        let (mut start, mut serial) = (0.0, 0);
        while layers != 0 && start < nearest.map_or(length.min(1e12), |hit| hit.distance) {
            let ends = [start, start * 2.0 + STRETCH].map(|distance| from + way * distance.min(length));
            self.objects_touching(
                &Box3 { min: ends[0].min(ends[1]).into(), max: ends[0].max(ends[1]).into() },
                |id, bounds| {
                    if let (Some((distance, _, axis)), Ok(object)) =
                        (clip(from, way, bounds), self.object(id))
                        && object.body().layers & layers != 0
                        && (0.0..=length).contains(&distance)
                        && nearest.is_none_or(|hit| (distance, object.serial) < (hit.distance, serial))
                    {
                        let voxel = (from + way * (distance + 1e-6)).to_array().map(voxel_of);
                        (nearest, serial) =
                            (Some(hit(Target::Object(id), distance, voxel, axis)), object.serial);
                    }
                },
            );
            start = start * 2.0 + STRETCH;
        }
        Ok(nearest)
    }

    /// The grid whose tile has a voxel, or failing that is declared solid in its cell.
    fn grid_at(&self, voxel: [i64; 3]) -> Option<Grid> {
        let combo = self.cells.combo(self.cells.id_at(self.split(voxel).0));
        let declared = || {
            combo
                .sites(self.cells.voxels)
                .rev()
                .find(|site| site.tile().rules().solid == Some(true))
                .map(|site| site.grid)
        };
        self.voxel(voxel).map_or_else(declared, |(_, grid)| grid)
    }
}

//! Moves a body through the map and among other bodies: a voxel at a time and an axis at a time, so that it slides
//! along what it meets and passes through nothing.

use super::{Box3, TOUCH};
use crate::whole::{ceil, floor};
use crate::{ObjectId, Result, World, ensure, limits};

/// The longest move along an axis, in voxels.
const LONGEST: f64 = 8192.0;

/// How a move ended.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Moved {
    /// Where the object is now.
    pub position: [f64; 3],
    /// Whether something is right under it.
    pub grounded: bool,
    /// Whether something stopped it from going east, west, north, south or up as far as it would have.
    pub blocked: bool,
}

struct Mover<'a> {
    world: &'a World,
    hits_tiles: bool,
    /// The bodies along the way that can stop it.
    others: Vec<(ObjectId, Box3)>,
}

impl Mover<'_> {
    /// How far `from` can go along an axis, up to `by`, and the object that stops it if one does.
    fn sweep(&self, from: &Box3, axis: usize, by: f64) -> (f64, Option<ObjectId>) {
        let (mut room, mut stopper, front) =
            (by.abs(), None, if by > 0.0 { from.max[axis] } else { from.min[axis] });
        if self.hits_tiles {
            // Only the voxels that it would newly enter count, so a body that starts in a wall can get out.
            let mut voxels = [0, 1, 2].map(|axis| from.voxels(axis));
            let (entered, sign) = if by > 0.0 {
                (voxels[axis].end..ceil(front + by - TOUCH), 1)
            } else {
                (floor(front + by + TOUCH)..voxels[axis].start, -1)
            };
            let first = if by > 0.0 { entered.start } else { entered.end - 1 };
            for layer in (0..entered.end - entered.start).map(|count| first + sign * count) {
                voxels[axis] = layer..layer + 1;
                if self.world.highest_solid(voxels.clone()).is_some() {
                    room = (((layer + i64::from(by < 0.0)) as f64 - front) * sign as f64).max(0.0);
                    break;
                }
            }
        }
        for (id, other) in &self.others {
            let gap = if by > 0.0 { other.min[axis] - front } else { front - other.max[axis] };
            let mut level = *other;
            (level.min[axis], level.max[axis]) = (f64::MIN, f64::MAX);
            if (-TOUCH..room).contains(&gap) && level.overlaps(from) {
                (room, stopper) = (gap.max(0.0), Some(*id));
            }
        }
        (room.copysign(by), stopper)
    }

    fn slid(&self, from: &Box3, axis: usize, by: f64) -> Box3 {
        from.shifted(axis, self.sweep(from, axis, by).0)
    }

    fn is_grounded(&self, at: &Box3) -> bool {
        const PROBE: f64 = 1e-3;
        self.sweep(at, 2, -PROBE).0 > -PROBE / 2.0
    }

    /// Lifts a body that is sunk in the ground by no more than a step, as one placed at the foot of a floor tile is.
    fn unsunk(&self, at: Box3, step: f64) -> Box3 {
        let solid_top = |at: &Box3| {
            self.world.highest_solid([0, 1, 2].map(|axis| at.voxels(axis))).filter(|_| self.hits_tiles)
        };
        let lifted = solid_top(&at)
            .map(|top| top as f64 - at.min[2])
            .filter(|&lift| lift <= step)
            .map(|lift| at.shifted(2, lift));
        lifted.filter(|lifted| solid_top(lifted).is_none()).unwrap_or(at)
    }
}

impl World {
    /// Moves an object as far as it can go. On the ground it walks up and down ledges of a step's height.
    pub fn move_object(&mut self, id: ObjectId, by: [f64; 3]) -> Result<Moved> {
        for (what, along) in ["dx", "dy", "dz"].into_iter().zip(by) {
            limits::within(what, along, -LONGEST..=LONGEST)?;
        }
        let object = self.object(id)?;
        ensure!(
            object.parent().is_none(),
            "a rider goes where its parent does; move the parent, or take the rider off first"
        );
        let (body, start) = (*object.body(), self.box_of(object));
        let slices = by.iter().fold(1.0, |longest: f64, along| longest.max(along.abs())).ceil();

        let mut mover = Mover {
            world: self,
            hits_tiles: body.hits_tiles && start.min.iter().all(|along| along.abs() < 1e9),
            others: Vec::new(),
        };
        if body.stopped_by != 0 {
            let climb = body.step * (2.0 * slices + 1.0) + 1.0;
            let end = |corner: [f64; 3], sign: f64| {
                [0, 1, 2].map(|axis| {
                    corner[axis] + sign * ((sign * by[axis]).max(0.0) + if axis == 2 { climb } else { 0.0 })
                })
            };
            self.objects_touching(
                &Box3 { min: end(start.min, -1.0), max: end(start.max, 1.0) },
                |other, bounds| {
                    let mut carriers =
                        std::iter::successors(Some(other), |&rider| self.object(rider).ok()?.parent());
                    if self.object(other).is_ok_and(|other| other.body().layers & body.stopped_by != 0)
                        && carriers.all(|carrier| carrier != id)
                    {
                        mover.others.push((other, *bounds));
                    }
                },
            );
            // The index's order depends on its history, and which of two equal stoppers is named should not.
            mover
                .others
                .sort_unstable_by_key(|&(other, _)| self.object(other).map_or(0, |other| other.serial));
        }

        let mut at = mover.unsunk(start, body.step);
        let mut moved = Moved { position: object.position, grounded: mover.is_grounded(&at), blocked: false };
        let mut bumped = None;
        let part = by.map(|along| along / slices);
        for _ in 0..slices as u32 {
            let (before, walks) = (at, moved.grounded && by[2] <= 0.0);
            for axis in (0..3).filter(|&axis| part[axis] != 0.0) {
                let (mut went, mut stopper) = mover.sweep(&at, axis, part[axis]);
                let mut next = at.shifted(axis, went);
                if axis < 2 && walks && went != part[axis] {
                    let raised = mover.slid(&at, 2, body.step);
                    let over = mover.sweep(&raised, axis, part[axis]);
                    if over.0.abs() > went.abs() + TOUCH {
                        (went, stopper) = over;
                        next = mover.slid(&raised.shifted(axis, went), 2, at.min[2] - raised.min[2]);
                    }
                }
                at = next;
                moved.blocked |= went != part[axis] && (axis < 2 || by[2] > 0.0);
                bumped = if axis < 2 { stopper.or(bumped) } else { bumped.or(stopper) };
            }
            moved.grounded = mover.is_grounded(&at);
            if walks && !moved.grounded {
                let lower = mover.slid(&at, 2, -body.step);
                if mover.is_grounded(&lower) {
                    (at, moved.grounded) = (lower, true);
                }
            }
            if at == before {
                break;
            }
        }
        // Sums of many parts drift, so an axis that was free ends exactly where it was sent, and a contact on a voxel.
        moved.position = std::array::from_fn(|axis| {
            let reached = moved.position[axis] + (at.min[axis] - start.min[axis]);
            let tidy = [moved.position[axis] + by[axis], (reached * 256.0).round() / 256.0];
            tidy.into_iter().find(|tidy| (tidy - reached).abs() < TOUCH / 100.0).unwrap_or(reached)
        });
        let object = self.object_mut(id)?;
        (object.position, object.bumped) = (moved.position, bumped);
        Ok(moved)
    }
}

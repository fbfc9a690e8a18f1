//! Finds objects by place. Moving an object only notes it, and the index catches up when it is next asked.

use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;

use super::Box3;
use crate::whole::{each, floor};
use crate::{ObjectId, World};

/// The width of a bucket, in voxels: a little more than most bodies'.
const BUCKET: f64 = 32.0;

/// The first and the last bucket that a box touches.
type Buckets = [[i32; 2]; 2];

fn buckets(bounds: &Box3) -> Buckets {
    [bounds.min, bounds.max]
        .map(|corner| [0, 1].map(|axis| floor((corner[axis] / BUCKET).clamp(-1e9, 1e9)) as i32))
}

#[derive(Debug, Default)]
pub(crate) struct Index {
    buckets: FxHashMap<[i32; 2], Vec<ObjectId>>,
    boxes: SecondaryMap<ObjectId, Box3>,
    /// Objects that may have moved, each once.
    pub moved: Vec<ObjectId>,
}

impl Index {
    /// Puts an object where its box is, or with `None` takes it out.
    pub fn place(&mut self, id: ObjectId, bounds: Option<Box3>) {
        let bounds =
            bounds.filter(|bounds| bounds.min.iter().chain(&bounds.max).all(|along| along.is_finite()));
        let old = match bounds {
            Some(bounds) => self.boxes.insert(id, bounds),
            None => self.boxes.remove(id),
        };
        let (old, new) = (old.as_ref().map(buckets), bounds.as_ref().map(buckets));
        if old == new {
            return;
        }
        for key in old.into_iter().flat_map(each) {
            let ids = self.buckets.get_mut(&key).expect("it was put there");
            ids.swap_remove(ids.iter().rposition(|&other| other == id).expect("it was put there"));
            if ids.is_empty() {
                self.buckets.remove(&key);
            }
        }
        new.into_iter().flat_map(each).for_each(|key| self.buckets.entry(key).or_default().push(id));
    }
}

impl World {
    /// Calls `visit` once for each object whose box overlaps or touches `bounds`.
    pub(crate) fn objects_touching(&self, bounds: &Box3, mut visit: impl FnMut(ObjectId, &Box3)) {
        let mut index = self.index.borrow_mut();
        while let Some(id) = index.moved.pop() {
            if let Ok(object) = self.object(id) {
                object.is_noted.set(false);
                index.place(id, Some(self.box_of(object)));
                index.moved.extend(object.riders());
            }
        }
        let touches = |other: &Box3| {
            (0..3).all(|axis| bounds.min[axis] <= other.max[axis] && other.min[axis] <= bounds.max[axis])
        };
        let searched @ [min, max] = buckets(bounds);
        if (0..2).map(|axis| f64::from(max[axis]) - f64::from(min[axis]) + 1.0).product::<f64>()
            > index.boxes.len() as f64
        {
            return index
                .boxes
                .iter()
                .filter(|(_, other)| touches(other))
                .for_each(|(id, other)| visit(id, other));
        }
        for key in each(searched) {
            for (&id, other) in
                index.buckets.get(&key).into_iter().flatten().map(|id| (id, &index.boxes[*id]))
            {
                // A box in several buckets is taken in the first that is searched.
                if touches(other) && key == [0, 1].map(|axis| buckets(other)[0][axis].max(min[axis])) {
                    visit(id, other);
                }
            }
        }
    }

    fn objects_where(
        &self,
        bounds: &Box3,
        layers: Option<u32>,
        counts: impl Fn(&Box3) -> bool,
    ) -> Vec<ObjectId> {
        let mut found = Vec::new();
        self.objects_touching(bounds, |id, other| {
            let object = self
                .object(id)
                .ok()
                .filter(|object| layers.is_none_or(|layers| object.body().layers & layers != 0));
            found.extend(object.filter(|_| counts(other)).map(|object| (object.serial, id)));
        });
        found.sort_unstable();
        found.into_iter().map(|(_, id)| id).collect()
    }

    /// The objects, of any of the given layers, whose bodies overlap a box. They come in the order of adding.
    pub fn objects_in_box(&self, corner: [f64; 3], size: [f64; 3], layers: Option<u32>) -> Vec<ObjectId> {
        let ends = |pick: fn(f64, f64) -> f64| {
            std::array::from_fn(|axis| pick(corner[axis], corner[axis] + size[axis]))
        };
        let bounds = Box3 { min: ends(f64::min), max: ends(f64::max) };
        self.objects_where(&bounds, layers, |other| other.overlaps(&bounds))
    }

    /// The same for those whose bodies come within `radius` of a point.
    pub fn objects_in_radius(&self, centre: [f64; 3], radius: f64, layers: Option<u32>) -> Vec<ObjectId> {
        let bounds = Box3 {
            min: centre.map(|along| along - radius.abs()),
            max: centre.map(|along| along + radius.abs()),
        };
        let gap = |other: &Box3, axis: usize| {
            (other.min[axis] - centre[axis]).max(centre[axis] - other.max[axis]).max(0.0)
        };
        self.objects_where(&bounds, layers, |other| {
            (0..3).map(|axis| gap(other, axis).powi(2)).sum::<f64>().sqrt() <= radius
        })
    }
}

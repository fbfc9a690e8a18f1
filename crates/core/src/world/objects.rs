//! A world's objects: adding and removing them, and riding on one another.

use glam::{DAffine2, DMat2, DVec2};

use super::{Model, Object, World};
use crate::{Color, Result, ensure, invalid, limits};

slotmap::new_key_type! {
    /// Names an object of one world, and no other object after it is removed.
    pub struct ObjectId;
}

impl ObjectId {
    /// A small number that no other object of its world has, until this one is removed.
    pub fn index(self) -> u32 {
        slotmap::Key::data(&self).as_ffi() as u32
    }
}

/// Maps voxels measured from the centre of an object's base into the world.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pose {
    pub ground: DAffine2,
    pub z: f64,
    pub z_scale: f64,
    pub angle: f64,
    pub visible: bool,
    pub silhouette: Color,
}

impl Pose {
    /// A turn about `pivot`. The sines come from `libm`, so that they are the same on every platform.
    #[inline]
    pub fn turn(angle: f64, pivot: DVec2) -> DAffine2 {
        let (sin, cos) = libm::sincos(angle);
        let matrix = DMat2::from_cols_array(&[cos, sin, -sin, cos]);
        DAffine2::from_mat2_translation(matrix, pivot - matrix * pivot)
    }

    /// An object's pose on its parent.
    #[inline]
    fn of(object: &Object) -> Self {
        let ([x, y, z], scale) = (object.position, object.scale.truncate());
        let turn = Self::turn(object.angle, object.centre_and_pivot(object.model.size()).1 * scale);
        let matrix = DMat2::from_cols(turn.matrix2.x_axis * scale.x, turn.matrix2.y_axis * scale.y);
        let ground = DAffine2::from_mat2_translation(matrix, turn.translation + DVec2::new(x, y));
        Self {
            ground,
            z,
            z_scale: object.scale.z,
            angle: object.angle,
            visible: object.visible,
            silhouette: object.silhouette,
        }
    }

    fn carrying(self, rider: Self) -> Self {
        Self {
            ground: self.ground * rider.ground,
            z: self.z + self.z_scale * rider.z,
            z_scale: self.z_scale * rider.z_scale,
            angle: self.angle + rider.angle,
            visible: self.visible && rider.visible,
            silhouette: if rider.silhouette.alpha() == 0 { self.silhouette } else { rider.silhouette },
        }
    }
}

#[cold]
fn removed() -> crate::Error {
    invalid!("the object was removed from its world; add a new one with world:add_object")
}

impl World {
    /// Adds an object with the centre of its base at `position`.
    pub fn add_object(&mut self, model: impl Into<Model>, position: [f64; 3]) -> Result<ObjectId> {
        self.objects_added += 1;
        let id = self.objects.insert(Object::new(
            self.charge.budget(),
            model.into(),
            position,
            self.objects_added,
        )?);
        self.object_mut(id).map(|_| id)
    }

    /// An object that has not been removed.
    #[inline]
    pub fn object(&self, id: ObjectId) -> Result<&Object> {
        self.objects.get(id).ok_or_else(removed)
    }

    /// An object, to change.
    #[inline]
    pub fn object_mut(&mut self, id: ObjectId) -> Result<&mut Object> {
        let object = self.objects.get_mut(id).ok_or_else(removed)?;
        if !object.is_noted.replace(true) {
            self.index.get_mut().moved.push(id);
        }
        Ok(object)
    }

    /// Every object, in no stated order.
    pub fn objects(&self) -> impl Iterator<Item = (ObjectId, &Object)> {
        self.objects.iter()
    }

    /// Every object, in the order in which they were added.
    pub fn objects_in_order(&self) -> Vec<ObjectId> {
        let mut ids: Vec<_> = self.objects.keys().collect();
        ids.sort_by_key(|&id| self.objects[id].serial);
        ids
    }

    /// Removes an object. Its riders get off where they are.
    pub fn remove_object(&mut self, id: ObjectId) -> Result<()> {
        for rider in std::mem::take(&mut self.object_mut(id)?.riders) {
            self.set_parent(rider, None)?;
        }
        self.set_parent(id, None)?;
        self.objects.remove(id);
        let index = self.index.get_mut();
        index.place(id, None);
        if index.moved.len() > 2 * self.objects.len() + 64 {
            index.moved.retain(|&id| self.objects.contains_key(id));
        }
        Ok(())
    }

    /// Makes an object ride on `parent`, from which its position, angle and scale then count. With `None` it
    /// gets off, and stays as it is in the world.
    pub fn set_parent(&mut self, id: ObjectId, parent: Option<ObjectId>) -> Result<()> {
        let old = self.object_mut(id)?.parent;
        if let Some(parent) = parent {
            self.object(parent)?;
            let mut chain = std::iter::successors(Some(parent), |&above| self.objects[above].parent);
            ensure!(
                chain.all(|above| above != id),
                "an object cannot ride on itself or on one of its riders; take the rider off first"
            );
            self.objects[parent].riders.push(id);
        } else if old.is_some() {
            self.settle(id);
        }
        self.objects[id].parent = parent;
        if let Some(riders) = old.map(|old| &mut self.objects[old].riders)
            && let Some(place) = riders.iter().rposition(|&rider| rider == id)
        {
            riders.swap_remove(place);
        }
        Ok(())
    }

    /// Gives a rider, as its own, the pose that it has in the world.
    fn settle(&mut self, id: ObjectId) {
        let pose = self.pose(&self.objects[id]);
        let object = &mut self.objects[id];
        let DMat2 { x_axis, y_axis } = pose.ground.matrix2;
        object.angle = libm::atan2(x_axis.y, x_axis.x);
        let flat = DVec2::new(x_axis.length(), y_axis.length().copysign(pose.ground.matrix2.determinant()));
        object.scale =
            flat.extend(pose.z_scale).map(|scale| scale.clamp(*limits::SCALE.start(), *limits::SCALE.end()));
        object.position = [0.0; 3];
        let position = pose.ground.translation - Pose::of(object).ground.translation;
        object.position = [position.x, position.y, pose.z];
    }

    #[inline]
    pub(crate) fn pose(&self, object: &Object) -> Pose {
        let (mut pose, mut parent) = (Pose::of(object), object.parent);
        while let Some(carrier) = parent.map(|id| &self.objects[id]) {
            (pose, parent) = (Pose::of(carrier).carrying(pose), carrier.parent);
        }
        pose
    }

    /// The centre of an object's base in the world, and its angle there, with its pivot and parents applied.
    pub fn placement(&self, id: ObjectId) -> Result<([f64; 3], f64)> {
        let pose = self.pose(self.object(id)?);
        Ok((pose.ground.translation.extend(pose.z).into(), pose.angle))
    }
}

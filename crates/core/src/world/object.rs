//! An object: a stack with a place, a turn and a look of its own.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::ObjectId;
use crate::budget::Charge;
use crate::{Budget, Color, Image, Rect, Result, SharedStack, Stack, limits};

/// How one slice of an object differs from the rest.
#[derive(Debug, Clone)]
pub struct SliceStyle {
    /// Multiplies the slice's colours.
    pub color: Color,
    /// Turns it about the object's pivot.
    pub angle: f64,
    /// Shifts it along the object's own axes, in voxels.
    pub offset: [f64; 2],
    /// One slice that is shown in place of the stack's.
    pub(crate) source: Option<Arc<Stack>>,
}

impl SliceStyle {
    pub(crate) const PLAIN: Self = Self { color: Color::WHITE, angle: 0.0, offset: [0.0; 2], source: None };

    /// Whether the two can be drawn as one run of the stack's slices.
    pub(crate) fn joins(&self, other: &Self) -> bool {
        let look = |style: &Self| (style.color, style.angle, style.offset);
        self.source.is_none() && other.source.is_none() && look(self) == look(other)
    }
}

/// A stack placed freely in a world.
#[derive(Debug)]
pub struct Object {
    /// What it shows.
    pub stack: SharedStack,
    /// The centre of its base: in the world, or from the centre of its parent's base.
    pub position: [f64; 3],
    /// Radians, clockwise seen from above.
    pub angle: f64,
    /// The point of the stack, in voxels from its corner, that it turns about. By default, the centre.
    pub pivot: Option<[f64; 2]>,
    /// Multiplies its colours.
    pub tint: Color,
    /// Mixed into its colours, as far as this colour's alpha.
    pub flash: Color,
    /// A hidden object hides its riders too.
    pub visible: bool,
    pub(super) scale: DVec3,
    pub(super) parent: Option<ObjectId>,
    pub(super) riders: Vec<ObjectId>,
    /// Later objects win ties.
    pub(crate) serial: u64,
    /// Styles from the bottom slice up. Slices past the end are plain.
    pub(crate) slices: Vec<SliceStyle>,
    charge: Charge,
}

impl Object {
    pub(super) fn new(budget: &Budget, stack: SharedStack, position: [f64; 3], serial: u64) -> Result<Self> {
        Ok(Self {
            stack,
            position,
            angle: 0.0,
            pivot: None,
            tint: Color::WHITE,
            flash: Color::CLEAR,
            visible: true,
            scale: DVec3::ONE,
            parent: None,
            riders: Vec::new(),
            serial,
            slices: Vec::new(),
            // The table of objects doubles as it grows.
            charge: budget.charge(2 * size_of::<Self>())?,
        })
    }

    /// Its scale along its own x, y and z.
    pub fn scale(&self) -> [f64; 3] {
        self.scale.into()
    }

    /// Scales it about the centre of its base. A negative x or y mirrors it.
    pub fn set_scale(&mut self, [x, y, z]: [f64; 3]) -> Result<()> {
        self.scale = DVec3::new(
            limits::within("the x scale", x, limits::SCALE)?,
            limits::within("the y scale", y, limits::SCALE)?,
            limits::within("the z scale", z, 0.0..=*limits::SCALE.end())?,
        );
        Ok(())
    }

    /// The object that it rides on.
    pub fn parent(&self) -> Option<ObjectId> {
        self.parent
    }

    /// The centre of the stack's base, and the pivot's distance from it.
    pub(crate) fn centre_and_pivot(&self, stack: &Stack) -> (DVec2, DVec2) {
        let centre = DVec2::new(stack.size()[0].into(), stack.size()[1].into()) / 2.0;
        (centre, self.pivot.map_or(DVec2::ZERO, |pivot| DVec2::from(pivot) - centre))
    }

    /// The style of slice `z`, to change.
    pub fn slice_mut(&mut self, z: i64) -> Result<&mut SliceStyle> {
        let height = self.stack.borrow().size()[2];
        let z = limits::within("the slice", z, 0..=i64::from(height) - 1)? as usize;
        if let Some(more) = (z + 1).checked_sub(self.slices.len()) {
            self.charge.reserve(&mut self.slices, more)?;
            self.slices.resize(z + 1, SliceStyle::PLAIN);
        }
        Ok(&mut self.slices[z])
    }

    /// Makes slice `z` show a copy of part of an image, stretched over the stack's footprint, or with `None`
    /// the stack's own slice again.
    pub fn set_slice_source(&mut self, z: i64, source: Option<(&Image, Rect)>) -> Result<()> {
        let [w, d, _] = self.stack.borrow().size();
        let slice = source.map(|(image, src)| {
            let mut slice = Stack::new(self.charge.budget(), [w.into(), d.into(), 1])?;
            slice.paint_slices(image, src, Rect::new(0, 0, w as i32, d as i32), 0..1)?;
            Ok(Arc::new(slice))
        });
        let slice = slice.transpose()?;
        self.slice_mut(z)?.source = slice;
        Ok(())
    }

    /// Makes every slice plain again.
    pub fn reset_slices(&mut self) {
        self.slices.clear();
    }
}

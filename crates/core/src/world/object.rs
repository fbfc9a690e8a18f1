//! An object: a stack with a place, a turn and a look of its own.

use std::cell::Cell;
use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::ObjectId;
use crate::budget::Charge;
use crate::tile::frames_passed;
use crate::{Body, Budget, Color, Image, Rect, Result, SharedImage, SharedStack, Stack, invalid, limits};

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

/// What an object shows.
#[derive(Debug, Clone)]
pub enum Model {
    /// Voxels.
    Stack(SharedStack),
    /// A picture that stands upright and always faces the camera, one pixel to a voxel.
    Sprite(SharedImage),
}

impl From<SharedStack> for Model {
    fn from(stack: SharedStack) -> Self {
        Self::Stack(stack)
    }
}

impl Model {
    /// Width, depth and height. A sprite is as deep as it is wide.
    #[inline]
    pub fn size(&self) -> [u32; 3] {
        match self {
            Self::Stack(stack) => stack.borrow().size(),
            Self::Sprite(image) => {
                let (width, height) = image.borrow().size();
                [width, width, height]
            }
        }
    }
}

/// Models that an object shows in turn.
#[derive(Debug, Clone)]
pub struct Animation {
    /// At least one.
    pub frames: Vec<Model>,
    /// Seconds that each lasts.
    pub frame_time: f64,
    /// Otherwise it stays on the last.
    pub looping: bool,
    /// The game time at which the first began.
    pub started: f64,
}

impl Animation {
    /// The frame that shows at a moment, counted from 0, and whether the animation still runs.
    pub fn frame_at(&self, time: f64) -> (usize, bool) {
        let (passed, count) = (frames_passed(time - self.started, self.frame_time), self.frames.len());
        (if self.looping { passed % count } else { passed.min(count - 1) }, self.looping || passed < count)
    }
}

/// A stack or a sprite placed freely in a world.
#[derive(Debug)]
pub struct Object {
    /// What it shows, or the first frame of its animation.
    pub(crate) model: Model,
    animation: Option<Box<Animation>>,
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
    /// Drawn where something hides it or its riders, unless it has no alpha.
    pub silhouette: Color,
    /// Whether it is drawn as it is, whatever the light.
    pub glow: bool,
    body: Body,
    pub(crate) bumped: Option<ObjectId>,
    /// Whether the spatial index knows that it may have moved.
    pub(crate) is_noted: Cell<bool>,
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
    pub(super) fn new(budget: &Budget, model: Model, position: [f64; 3], serial: u64) -> Result<Self> {
        Ok(Self {
            model,
            animation: None,
            silhouette: Color::CLEAR,
            glow: false,
            body: Body::default(),
            bumped: None,
            is_noted: Cell::new(false),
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

    /// What it shows at a moment of game time.
    #[inline]
    pub fn model_at(&self, time: f64) -> &Model {
        self.animation.as_ref().map_or(&self.model, |animation| &animation.frames[animation.frame_at(time).0])
    }

    /// Makes it show one thing, and ends any animation.
    pub fn set_model(&mut self, model: Model) {
        (self.model, self.animation) = (model, None);
    }

    /// Its animation, if it has one.
    pub fn animation(&self) -> Option<&Animation> {
        self.animation.as_deref()
    }

    /// Starts an animation.
    pub fn play(&mut self, animation: Animation) -> Result<()> {
        limits::within("frame_time", animation.frame_time, limits::FRAME_TIME)?;
        self.model = animation
            .frames
            .first()
            .cloned()
            .ok_or_else(|| invalid!("frames is empty; list at least one"))?;
        self.animation = Some(Box::new(animation));
        Ok(())
    }

    /// What it collides with.
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// Changes what it collides with.
    pub fn set_body(&mut self, body: Body) -> Result<()> {
        body.check().map(|()| self.body = body)
    }

    /// The object that stopped its last move. It may have been removed since.
    pub fn bumped(&self) -> Option<ObjectId> {
        self.bumped
    }

    pub(crate) fn riders(&self) -> &[ObjectId] {
        &self.riders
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
    pub(crate) fn centre_and_pivot(&self, [width, depth, _]: [u32; 3]) -> (DVec2, DVec2) {
        let centre = DVec2::new(width.into(), depth.into()) / 2.0;
        (centre, self.pivot.map_or(DVec2::ZERO, |pivot| DVec2::from(pivot) - centre))
    }

    /// The style of slice `z`, to change.
    pub fn slice_mut(&mut self, z: i64) -> Result<&mut SliceStyle> {
        self.any_slice_mut(limits::within("the slice", z, 0..=i64::from(self.model.size()[2]) - 1)?)
    }

    /// The same for a slice that only a taller model, shown before or later, has.
    pub(crate) fn any_slice_mut(&mut self, z: i64) -> Result<&mut SliceStyle> {
        let z = limits::within("the slice", z, 0..=*limits::STACK_SIDE.end() - 1)? as usize;
        if let Some(more) = (z + 1).checked_sub(self.slices.len()) {
            self.charge.reserve(&mut self.slices, more)?;
            self.slices.resize(z + 1, SliceStyle::PLAIN);
        }
        Ok(&mut self.slices[z])
    }

    /// Makes slice `z` show a copy of part of an image, stretched over the stack's footprint, or with `None`
    /// the stack's own slice again.
    pub fn set_slice_source(&mut self, z: i64, source: Option<(&Image, Rect)>) -> Result<()> {
        let [w, d, _] = self.model.size();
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

//! The methods of objects.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use mlua::{Table, Value};
use slice_core::{Object, ObjectId, Rect, SliceStyle, World};

use super::image::ImageHandle;
use super::prelude::*;
use super::stack::StackHandle;
use super::world::WorldHandle;
use crate::bind::args::pixels;

#[derive(Clone)]
pub struct ObjectHandle {
    /// Weak, so that freeing a world frees it.
    world: Weak<RefCell<World>>,
    id: ObjectId,
}

impl Handle for ObjectHandle {
    const CLASS: &'static str = "Object";
}

impl ObjectHandle {
    #[inline(always)]
    fn in_world<T>(&self, work: impl FnOnce(&mut World, ObjectId) -> Result<T>) -> Result<T> {
        let world =
            self.world.upgrade().ok_or_else(|| invalid!("the object's world was freed; free it later"))?;
        work(&mut world.borrow_mut(), self.id)
    }

    #[inline(always)]
    fn with<T>(&self, work: impl FnOnce(&mut Object) -> T) -> Result<T> {
        self.in_world(|world, id| world.object_mut(id).map(work))
    }

    fn style(&self, z: Coord, change: impl FnOnce(&mut SliceStyle)) -> Result<()> {
        self.with(|object| object.slice_mut(z.0).map(change))?
    }
}

/// Makes the handle of a new object, which its world then keeps.
pub fn adopt(call: &Call, world: &Held<WorldHandle>, id: ObjectId) -> Result<Typed<ObjectHandle>> {
    let kept = world.attached()?;
    let object = call.hold(ObjectHandle { world: Rc::downgrade(&world.thing.0), id })?.attach(&kept)?;
    kept.raw_set(id.index(), &object.userdata).or_fail()?;
    Ok(object.typed())
}

/// A list of the handles that a world keeps for some of its objects.
pub fn list(
    call: &Call,
    kept: &Table,
    ids: impl IntoIterator<Item = ObjectId>,
) -> Result<Typed<List<ObjectHandle>>> {
    let list = call.lua.create_table().or_fail()?;
    ids.into_iter().try_for_each(|id| list.raw_push(kept.raw_get::<Value>(id.index())?)).or_fail()?;
    Typed::table(Ok(list))
}

api!(
    /// A stack that is placed freely in a world, and drawn among its tiles voxel by voxel. A rider's position,
    /// angle and scale count from its parent's.
    pub const OBJECT: Module = Owner::methods::<ObjectHandle>();

    /// Where the centre of its base is.
    #[returns(x, y, z)]
    fn position(_: &Engine, object: ObjectHandle) -> Result<[f64; 3]> {
        object.with(|object| object.position)
    }

    /// Puts the centre of its base at a point, whatever is there. Without `z` it keeps its height.
    fn set_position(_: &Engine, object: ObjectHandle, x: f64, y: f64, z: Option<f64>) -> Result<()> {
        object.with(|object| object.position = [x, y, z.unwrap_or(object.position[2])])
    }

    /// Its angle.
    fn angle(_: &Engine, object: ObjectHandle) -> Result<f64> {
        object.with(|object| object.angle)
    }

    /// Turns it to an angle in radians, clockwise seen from above. At 0 it faces east, as its stack does.
    fn set_angle(_: &Engine, object: ObjectHandle, angle: f64) -> Result<()> {
        object.with(|object| object.angle = angle)
    }

    /// Makes it turn about a point of its stack, in voxels from the north-west corner, as a door does about its hinge.
    /// With nil it turns about its centre again.
    fn set_pivot(_: &Engine, object: ObjectHandle, x: Option<f64>, y: Option<f64>) -> Result<()> {
        ensure!(x.is_some() == y.is_some(), "a pivot has two numbers; give both x and y, or neither");
        object.with(|object| object.pivot = x.zip(y).map(Into::into))
    }

    /// Its scale along its own axes.
    #[returns(sx, sy, sz)]
    fn scale(_: &Engine, object: ObjectHandle) -> Result<[f64; 3]> {
        object.with(|object| object.scale())
    }

    /// Scales it about the centre of its base, up to 16 times. `sy` and `sz` are the size of `sx` by default. A
    /// negative `sx` or `sy` mirrors it, and below 1/64 it is not drawn.
    fn set_scale(_: &Engine, object: ObjectHandle, sx: f64, sy: Option<f64>, sz: Option<f64>) -> Result<()> {
        object.with(|object| object.set_scale([sx, sy.unwrap_or(sx.abs()), sz.unwrap_or(sx.abs())]))?
    }

    /// Multiplies its colours. Alpha below 255 makes it translucent, and nil takes the tint off.
    fn set_tint(_: &Engine, object: ObjectHandle, color: Option<Color>) -> Result<()> {
        object.with(|object| object.tint = color.unwrap_or(Color::WHITE))
    }

    /// Paints a colour over it, as strongly as `amount` from 0 to 1 says: fully by default. Nil takes the flash off.
    fn set_flash(_: &Engine, object: ObjectHandle, color: Option<Color>, amount: Option<f64>) -> Result<()> {
        let strength = Color::from_rgba([255, 255, 255, (amount.unwrap_or(1.0) * 255.0 + 0.5) as u8]);
        object.with(|object| object.flash = color.unwrap_or(Color::CLEAR).times(strength))
    }

    /// Whether it is shown, as far as it has a say.
    fn visible(_: &Engine, object: ObjectHandle) -> Result<bool> {
        object.with(|object| object.visible)
    }

    /// Shows or hides it, and its riders with it.
    fn set_visible(_: &Engine, object: ObjectHandle, visible: bool) -> Result<()> {
        object.with(|object| object.visible = visible)
    }

    /// Makes it show another stack.
    fn set_stack(_: &Engine, object: ObjectHandle, stack: StackHandle) -> Result<()> {
        object.with(|object| object.stack = stack.0)
    }

    /// The object that it rides on, if any.
    fn parent(_: &Call, object: Held<ObjectHandle>) -> Result<Option<Typed<ObjectHandle>>> {
        let Some(parent) = object.thing.with(|object| object.parent())? else { return Ok(None) };
        Ok(Some(Typed::new(object.attached()?.raw_get(parent.index()).or_fail()?)))
    }

    /// Makes it ride on another object of its world. Its position then counts from the centre of that one's base,
    /// along that one's axes. With nil it gets off, and stays where it is.
    fn set_parent(_: &Engine, object: ObjectHandle, parent: Option<ObjectHandle>) -> Result<()> {
        ensure!(
            parent.as_ref().is_none_or(|parent| parent.world.ptr_eq(&object.world)),
            "the parent is in another world; add both objects to one"
        );
        object.in_world(|world, id| world.set_parent(id, parent.map(|parent| parent.id)))
    }

    /// The centre of its base and its angle in the world, with its pivot and its parents applied.
    #[returns(x, y, z, angle)]
    fn world_position(_: &Engine, object: ObjectHandle) -> Result<([f64; 3], f64)> {
        object.in_world(|world, id| world.placement(id))
    }

    /// Multiplies the colours of slice `z`, counted from 0 at the bottom. Nil takes the colour off.
    fn set_slice_color(_: &Engine, object: ObjectHandle, z: Coord, color: Option<Color>) -> Result<()> {
        object.style(z, |style| style.color = color.unwrap_or(Color::WHITE))
    }

    /// Turns one slice further, about the object's pivot.
    fn set_slice_angle(_: &Engine, object: ObjectHandle, z: Coord, angle: f64) -> Result<()> {
        object.style(z, |style| style.angle = angle)
    }

    /// Shifts one slice along the object's own axes.
    fn set_slice_offset(_: &Engine, object: ObjectHandle, z: Coord, dx: f64, dy: f64) -> Result<()> {
        object.style(z, |style| style.offset = [dx, dy])
    }

    /// Makes one slice show a rectangle of an image as it is now, stretched over the stack's footprint. The rectangle
    /// is the whole image by default. With no image, the stack's own slice shows again.
    fn set_slice_source(
        _: &Engine,
        object: ObjectHandle,
        z: Coord,
        image: Option<ImageHandle>,
        x: Option<i64>,
        y: Option<i64>,
        w: Option<i64>,
        h: Option<i64>,
    ) -> Result<()> {
        let image = image.map(|image| image.0.borrow().clone());
        let source = image.as_deref().map(|image| {
            let ([x, y], whole) = ([x, y].map(|start| start.map_or(0, pixels)), image.rect());
            (image, Rect::new(x, y, w.map_or(whole.w - x, pixels), h.map_or(whole.h - y, pixels)))
        });
        object.with(|object| object.set_slice_source(z.0, source))?
    }

    /// Takes every slice's own source, colour, angle and offset off.
    fn reset_slices(_: &Engine, object: ObjectHandle) -> Result<()> {
        object.with(Object::reset_slices)
    }

    /// Takes it out of its world. Its riders get off where they are, and using it afterwards is an error.
    fn remove(_: &Call, object: Held<ObjectHandle>) -> Result<()> {
        object.thing.in_world(World::remove_object)?;
        object.attached()?.raw_set(object.thing.id.index(), Value::Nil).or_fail()
    }
);

//! The methods of objects.

use mlua::Table;
use slice_core::{Animation, Model, Object, ObjectId, Rect, SliceStyle, World};

use super::image::ImageHandle;
use super::kept::{Id, Member};
use super::prelude::*;
use super::stack::StackHandle;
use crate::bind::args::pixels;
use crate::bind::{Arg, Plain};

pub type ObjectHandle = Member<ObjectId>;

/// A stack or an image, for an object to show.
pub struct Shown(pub Model);

impl Arg for Shown {
    const PLAIN: bool = true;

    fn kind() -> String {
        format!("{}|{}", StackHandle::kind(), ImageHandle::kind())
    }

    fn wanted() -> String {
        "a stack or an image".into()
    }

    fn from_plain(engine: &Engine, value: Plain) -> Result<Self> {
        let class = if let Plain::Handle(address) = value { engine.handles.class_of(address) } else { None };
        match class {
            Some(StackHandle::CLASS) => {
                StackHandle::from_plain(engine, value).map(|stack| Self(Model::Stack(stack.0)))
            }
            Some(ImageHandle::CLASS) => {
                ImageHandle::from_plain(engine, value).map(|image| Self(Model::Sprite(image.0)))
            }
            _ => Err(crate::bind::args::refuse(engine, value, &Self::wanted())),
        }
    }
}

impl ObjectHandle {
    #[inline(always)]
    pub fn with<T>(&self, work: impl FnOnce(&mut Object) -> T) -> Result<T> {
        self.in_world(|world, id| world.object_mut(id).map(work))
    }

    /// Unlike `with`, this does not make the spatial index look at the object again.
    fn read<T>(&self, look: impl FnOnce(&Object) -> T) -> Result<T> {
        self.in_world(|world, id| world.object(id).map(look))
    }

    fn style(&self, z: Coord, change: impl FnOnce(&mut SliceStyle)) -> Result<()> {
        self.with(|object| object.slice_mut(z.0).map(change))?
    }
}

api!(
    /// A stack or a sprite that is placed freely in a world, and drawn among its tiles voxel by voxel. A rider's position,
    /// angle and scale count from its parent's.
    pub const OBJECT: Module = Owner::methods::<ObjectHandle>();

    /// Where the centre of its base is.
    #[returns(x, y, z)]
    fn position(_: &Engine, object: ObjectHandle) -> Result<[f64; 3]> {
        object.read(|object| object.position)
    }

    /// Puts the centre of its base at a point, whatever is there. Without `z` it keeps its height.
    fn set_position(_: &Engine, object: ObjectHandle, x: f64, y: f64, z: Option<f64>) -> Result<()> {
        object.with(|object| object.position = [x, y, z.unwrap_or(object.position[2])])
    }

    /// Its angle.
    fn angle(_: &Engine, object: ObjectHandle) -> Result<f64> {
        object.read(|object| object.angle)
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
        object.read(|object| object.scale())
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

    /// What `set_visible` last set. A cutaway or fog may still hide it.
    fn visible(_: &Engine, object: ObjectHandle) -> Result<bool> {
        object.read(|object| object.visible)
    }

    /// Shows or hides it, and its riders with it.
    fn set_visible(_: &Engine, object: ObjectHandle, visible: bool) -> Result<()> {
        object.with(|object| object.visible = visible)
    }

    /// Makes it show another stack or image, and ends any animation.
    fn set_stack(_: &Engine, object: ObjectHandle, stack: Shown) -> Result<()> {
        object.with(|object| object.set_model(stack.0))
    }

    /// Shows some stacks or images in turn, from the first, each for `frame_time` seconds. Unless `loop` is false it
    /// then starts again.
    fn play(
        engine: &Engine,
        object: ObjectHandle,
        frames: List<Shown>,
        frame_time: f64,
        r#loop: Option<bool>,
    ) -> Result<()> {
        let frames = frames.0.into_iter().map(|frame| frame.0).collect();
        object.with(|object| {
            object.play(Animation {
                frames,
                frame_time,
                looping: r#loop.unwrap_or(true),
                started: engine.clock.get().1,
            })
        })?
    }

    /// Which frame of its animation shows, from 1, and whether the animation still runs. Nil if it has none.
    #[returns(frame, playing)]
    fn frame(engine: &Engine, object: ObjectHandle) -> Result<Option<(u64, bool)>> {
        let frame = object
            .read(|object| object.animation().map(|animation| animation.frame_at(engine.clock.get().1)))?;
        Ok(frame.map(|(index, playing)| (index as u64 + 1, playing)))
    }

    /// Draws its shape, and its riders', in a colour wherever something hides it. Nil turns that off.
    fn set_silhouette(_: &Engine, object: ObjectHandle, color: Option<Color>) -> Result<()> {
        object.with(|object| object.silhouette = color.unwrap_or(Color::CLEAR))
    }

    /// Makes it glow: it is drawn as it is whatever the light, and casts no shadow.
    fn set_glow(_: &Engine, object: ObjectHandle, glow: bool) -> Result<()> {
        object.with(|object| object.glow = glow)
    }

    /// A table for the game's own values, which is saved with the map.
    fn props(call: &Call, object: Held<ObjectHandle>) -> Result<Table> {
        object.thing.read(|_| ())?;
        object.kept()?.note(call, object.thing.id.thing(), "props")
    }

    /// The object that it rides on, if any.
    fn parent(_: &Call, object: Held<ObjectHandle>) -> Result<Option<Typed<ObjectHandle>>> {
        let Some(parent) = object.thing.read(|object| object.parent())? else { return Ok(None) };
        object.kept()?.handle(parent).map(Some)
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
        object.remove(World::remove_object)
    }
);

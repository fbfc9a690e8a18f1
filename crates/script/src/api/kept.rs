//! The table that a world's handle keeps. It holds the one handle of each tile, object, light and decal in the world,
//! and their notes: the game's own entries, which are saved with the map. Their handles have the same table attached.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use mlua::{LightUserData, Table, Value};
use slice_core::formats::map::Owner as Thing;
use slice_core::{DecalId, LightId, ObjectId, Tile, World};

use super::prelude::*;
use super::world::WorldHandle;

/// The id of something that is in a world.
pub trait Id: Copy + 'static {
    const CLASS: &'static str;

    fn thing(self) -> Thing;
}

macro_rules! ids {
    ($($id:ty, $class:literal, $thing:ident;)+) => {$(
        impl Id for $id {
            const CLASS: &'static str = $class;

            fn thing(self) -> Thing {
                Thing::$thing(self)
            }
        }
    )+};
}

ids!(ObjectId, "Object", Object; LightId, "Light", Light; DecalId, "Decal", Decal;);

/// The handle of something that is in a world.
#[derive(Clone)]
pub struct Member<I> {
    /// Weak, so that freeing a world frees it.
    pub world: Weak<RefCell<World>>,
    pub id: I,
}

impl<I: Id> Handle for Member<I> {
    const CLASS: &'static str = I::CLASS;
}

impl<I: Id> Member<I> {
    #[inline(always)]
    pub fn in_world<T>(&self, work: impl FnOnce(&mut World, I) -> Result<T>) -> Result<T> {
        let world =
            self.world.upgrade().ok_or_else(|| invalid!("its world was freed; free the world later"))?;
        work(&mut world.borrow_mut(), self.id)
    }
}

/// A thing's handle is under this number, and its notes under the negative.
fn key(thing: Thing) -> f64 {
    let (index, kind) = match thing {
        Thing::World => (0, 1),
        Thing::Object(id) => (id.index(), 1),
        Thing::Light(id) => (id.index(), 2),
        Thing::Decal(id) => (id.index(), 3),
    };
    f64::from(index) * 3.0 + f64::from(kind)
}

fn tile_key(tile: &Arc<Tile>) -> LightUserData {
    LightUserData(Arc::as_ptr(tile).cast_mut().cast())
}

pub struct Kept(Table);

impl<T> Held<T> {
    pub fn kept(&self) -> Result<Kept> {
        self.attached().map(Kept)
    }
}

impl Call<'_> {
    /// Makes the handle of a new world.
    pub fn hold_world(&self, world: World) -> Result<Held<WorldHandle>> {
        let (world, kept) =
            (self.hold(WorldHandle(Rc::new(RefCell::new(world))))?, self.lua.create_table().or_fail()?);
        kept.raw_set(key(Thing::World), &world.userdata).or_fail()?;
        world.attach(&kept)
    }

    /// Makes the handle of something new in a world, which the world then keeps.
    pub fn adopt<I: Id>(&self, world: &Held<WorldHandle>, id: I) -> Result<Typed<Member<I>>> {
        let Kept(kept) = world.kept()?;
        let member = self.hold(Member { world: Rc::downgrade(&world.thing.0), id })?.attach(&kept)?;
        kept.raw_set(key(id.thing()), &member.userdata).or_fail()?;
        Ok(member.typed())
    }

    /// Adds something to a world and makes its handle, or does neither.
    pub fn add<I: Id>(
        &self,
        world: &Held<WorldHandle>,
        add: impl FnOnce(&mut World) -> Result<I>,
        remove: fn(&mut World, I) -> Result<()>,
    ) -> Result<Typed<Member<I>>> {
        let id = add(&mut world.thing.0.borrow_mut())?;
        self.adopt(world, id).inspect_err(|_| _ = remove(&mut world.thing.0.borrow_mut(), id))
    }
}

impl<I: Id> Held<Member<I>> {
    /// Takes it out of its world, which lets go of its handle and notes.
    pub fn remove(&self, remove: fn(&mut World, I) -> Result<()>) -> Result<()> {
        self.thing.in_world(remove)?;
        let (Kept(kept), key) = (self.kept()?, key(self.thing.id.thing()));
        [key, -key].into_iter().try_for_each(|key| kept.raw_set(key, Value::Nil)).or_fail()
    }
}

impl Kept {
    pub fn handle<I: Id>(&self, id: I) -> Result<Typed<Member<I>>> {
        self.0.raw_get(key(id.thing())).or_fail().map(Typed::new)
    }

    pub fn handles<I: Id>(
        &self,
        call: &Call,
        ids: impl IntoIterator<Item = I>,
    ) -> Result<Typed<List<Member<I>>>> {
        let list = call.lua.create_table().or_fail()?;
        ids.into_iter().try_for_each(|id| list.raw_push(self.handle(id)?.0).or_fail())?;
        Typed::table(Ok(list))
    }

    pub fn tile(&self, tile: &Arc<Tile>) -> Result<Value> {
        self.0.raw_get(tile_key(tile)).or_fail()
    }

    /// Keeps a tile's handle, or with nil lets it go.
    pub fn set_tile(&self, tile: &Arc<Tile>, handle: impl mlua::IntoLua) -> Result<()> {
        self.0.raw_set(tile_key(tile), handle).or_fail()
    }

    pub fn notes(&self, thing: Thing) -> Result<Option<Table>> {
        self.0.raw_get(-key(thing)).or_fail()
    }

    pub fn set_notes(&self, thing: Thing, notes: &Table) -> Result<()> {
        self.0.raw_set(-key(thing), notes).or_fail()
    }

    /// One table among a thing's notes, which is made if it is not there.
    pub fn note(&self, call: &Call, thing: Thing, name: &str) -> Result<Table> {
        let notes = self.notes(thing)?.map_or_else(|| call.lua.create_table().or_fail(), Ok)?;
        self.set_notes(thing, &notes)?;
        let note = call
            .read::<Option<Table>>(name, &notes.raw_get(name).or_fail()?)?
            .map_or_else(|| call.lua.create_table(), Ok)
            .or_fail()?;
        notes.raw_set(name, &note).or_fail().map(|()| note)
    }

    pub fn clear(&self) -> Result<()> {
        self.0.clear().or_fail()
    }
}

//! Handles: the userdata that stand for native things. The things themselves are kept by the address of their
//! userdata, so both calling paths find them, and one that is freed is simply gone.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::rc::Rc;

use mlua::{AnyUserData, Lua, MetaMethod, Table, UserDataFields, Value};
use rustc_hash::FxHashMap;
use slice_core::{Result, invalid};

use super::args::{refuse, with_article};
use super::{Arg, Call, OrFail, Plain, Typed};
use crate::engine::Engine;

/// A native thing that scripts hold. Cloning one shares it.
pub trait Handle: Clone + 'static {
    /// Its class in the docs, such as `World`.
    const CLASS: &'static str;
}

#[derive(Default)]
struct Entry {
    /// 0 in a place that is free.
    address: usize,
    class: &'static str,
    /// Nothing once freed.
    thing: Option<Box<dyn Any>>,
}

#[derive(Default)]
struct Store {
    entries: Vec<Entry>,
    places: FxHashMap<usize, usize>,
    free_places: Vec<usize>,
    last_found: usize,
}

impl Store {
    /// Games mostly walk their things in the order they made them, so the last place and the next are tried first.
    /// That spares a cache miss in the map.
    #[inline(always)]
    fn find(&mut self, address: usize) -> Option<&mut Entry> {
        let is_here = |&place: &usize| self.entries.get(place).is_some_and(|entry| entry.address == address);
        let near = [self.last_found, self.last_found + 1].into_iter().find(is_here).filter(|_| address != 0);
        self.last_found = near.or_else(|| self.places.get(&address).copied())?;
        Some(&mut self.entries[self.last_found])
    }

    fn insert(&mut self, entry: Entry) {
        let place = self.free_places.pop().unwrap_or(self.entries.len());
        self.entries.resize_with(self.entries.len().max(place + 1), Entry::default);
        self.places.insert(entry.address, place);
        self.entries[place] = entry;
    }

    fn remove(&mut self, address: usize) {
        if let Some(place) = self.places.remove(&address) {
            self.entries[place] = Entry::default();
            self.free_places.push(place);
        }
    }
}

/// Every live handle of a game.
#[derive(Default)]
pub struct Handles(RefCell<Store>);

impl Handles {
    pub fn class_of(&self, address: usize) -> Option<&'static str> {
        self.0.borrow_mut().find(address).map(|entry| entry.class)
    }
}

/// What a userdata holds: the duty to drop its thing when it is collected.
struct Token<T> {
    handles: Rc<Handles>,
    address: Cell<usize>,
    class: PhantomData<T>,
}

impl<T> Drop for Token<T> {
    fn drop(&mut self) {
        self.handles.0.borrow_mut().remove(self.address.get());
    }
}

/// Gives a kind of handle its methods. mlua locks the metatable.
pub fn register<T: Handle>(lua: &Lua, methods: Table) -> mlua::Result<()> {
    lua.register_userdata_type::<Token<T>>(|registry| {
        registry.add_meta_field(MetaMethod::Index, methods);
        registry.add_meta_field(MetaMethod::Type, T::CLASS);
    })
}

impl Call<'_> {
    /// Makes the one handle of a new thing.
    pub fn hold<T: Handle>(&self, thing: T) -> Result<Held<T>> {
        let token = Token::<T> { handles: self.handles.clone(), address: Cell::new(0), class: PhantomData };
        let userdata = self.lua.create_any_userdata(token).or_fail()?;
        let address = userdata.to_pointer() as usize;
        userdata.borrow::<Token<T>>().or_fail()?.address.set(address);
        self.handles.0.borrow_mut().insert(Entry {
            address,
            class: T::CLASS,
            thing: Some(Box::new(thing.clone())),
        });
        Ok(Held { thing, userdata })
    }

    /// [`Call::hold`], ready to return.
    pub fn give<T: Handle>(&self, thing: T) -> Result<Typed<T>> {
        self.hold(thing).map(Held::typed)
    }

    /// Drops a thing now. Its handle is an error from then on.
    pub fn free<T>(&self, held: Held<T>) -> Result<()> {
        if let Some(entry) = self.handles.0.borrow_mut().find(held.userdata.to_pointer() as usize) {
            entry.thing = None;
        }
        held.userdata.set_user_value(Value::Nil).or_fail()
    }
}

impl<T: Handle> Arg for T {
    const PLAIN: bool = true;

    fn kind() -> String {
        format!("se.{}", T::CLASS)
    }

    fn wanted() -> String {
        with_article(T::CLASS)
    }

    #[inline(always)]
    fn from_plain(engine: &Engine, value: Plain) -> Result<Self> {
        if let Plain::Handle(address) = value
            && let Some(entry) = engine.handles.0.borrow_mut().find(address)
        {
            if let Some(thing) = entry.thing.as_ref().and_then(|thing| thing.downcast_ref::<T>()) {
                return Ok(thing.clone());
            }
            if entry.class == T::CLASS {
                return Err(invalid!("was freed; make or load a new one, or call free later"));
            }
        }
        Err(refuse(engine, value, &Self::wanted()))
    }
}

/// A thing together with its userdata, for bindings that keep Lua values alive with it.
pub struct Held<T> {
    pub thing: T,
    pub userdata: AnyUserData,
}

impl<T> Held<T> {
    pub fn typed(self) -> Typed<T> {
        Typed::new(Value::UserData(self.userdata))
    }

    /// The table that was attached to the userdata.
    pub fn attached(&self) -> Result<Table> {
        self.userdata.user_value().or_fail()
    }

    /// Attaches a table, which lives as long as the userdata and no longer.
    pub fn attach(self, table: &Table) -> Result<Self> {
        self.userdata.set_user_value(table).or_fail()?;
        Ok(self)
    }
}

impl<T: Handle> Arg for Held<T> {
    fn kind() -> String {
        T::kind()
    }

    fn wanted() -> String {
        T::wanted()
    }

    fn from_value(call: &Call, value: &Value) -> Result<Self> {
        let thing = T::from_value(call, value)?;
        Ok(Self { thing, userdata: value.as_userdata().expect("only a userdata has a thing").clone() })
    }
}

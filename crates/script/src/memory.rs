//! Shares one memory limit between Lua's heap and native objects, and lets native garbage pace Lua's collector,
//! which sees only the few bytes of each handle.

use std::cell::Cell;

use mlua::Lua;
use slice_core::{Budget, Error, Result};

pub const EXHAUSTED: &str =
    "not enough memory: the game has reached its limit; keep less, or raise memory_limit in conf.lua";
/// Native memory may grow by this much between collections, however little the game holds.
const LEAST_GROWTH: usize = 32 << 20;

pub struct Memory {
    budget: Budget,
    /// The native bytes in use at which the next collection is due.
    due: Cell<usize>,
}

impl Memory {
    pub fn new(budget: &Budget) -> Self {
        Self { budget: budget.clone(), due: Cell::new(0) }
    }

    /// Runs native work. If memory is short, collects garbage and runs it once more.
    pub fn run<T>(&self, lua: &Lua, work: impl Fn() -> Result<T>) -> Result<T> {
        self.budget.set_outside(lua.used_memory());
        let mut result = work();
        if matches!(result, Err(Error::Memory(_))) {
            self.collect(lua);
            result = work();
        }
        self.settle(lua);
        result
    }

    /// Gives Lua what native objects leave of the limit.
    pub fn settle(&self, lua: &Lua) {
        if self.budget.used() > self.due.get() {
            self.collect(lua);
        }
        self.budget.set_outside(lua.used_memory());
        // A limit of 0 would mean none. This fails only for a state that mlua did not make.
        _ = lua.set_memory_limit(self.budget.limit().saturating_sub(self.budget.used()).max(1));
    }

    /// Runs a little work that must succeed even at the limit, such as making an error's message.
    pub fn regardless<T>(&self, lua: &Lua, work: impl FnOnce() -> T) -> T {
        const SPARE_BYTES: usize = 64 << 10;
        let limit = lua.set_memory_limit(0).unwrap_or(0);
        let result = work();
        _ = lua.set_memory_limit(limit.max(lua.used_memory().min(limit + SPARE_BYTES) + SPARE_BYTES));
        result
    }

    fn collect(&self, lua: &Lua) {
        // The only finalizers are the handles' own, so this cannot fail. The second cycle frees what they held.
        _ = lua.gc_collect().and_then(|()| lua.gc_collect());
        self.budget.set_outside(lua.used_memory());
        let held = self.budget.used() + lua.used_memory();
        let room = self.budget.limit().saturating_sub(held);
        self.due.set(self.budget.used() + held.max(LEAST_GROWTH).min(room / 2));
    }
}

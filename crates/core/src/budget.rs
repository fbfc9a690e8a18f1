//! Counts the memory of native objects against a game's limit.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::{Error, Result};

/// A memory limit, shared by everything that is made with it.
#[derive(Debug, Clone)]
pub struct Budget(Arc<Counts>);

#[derive(Debug, Default)]
struct Counts {
    limit: AtomicUsize,
    native: AtomicUsize,
    outside: AtomicUsize,
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(Self::DEFAULT_LIMIT)
    }
}

impl Budget {
    /// The limit of a game that sets none.
    pub const DEFAULT_LIMIT: usize = 1 << 30;

    /// A budget of `limit` bytes.
    pub fn new(limit: usize) -> Self {
        Self(Arc::new(Counts { limit: limit.into(), ..Counts::default() }))
    }

    /// The limit in bytes.
    pub fn limit(&self) -> usize {
        self.0.limit.load(Relaxed)
    }

    /// Changes the limit. What is held already stays.
    pub fn set_limit(&self, limit: usize) {
        self.0.limit.store(limit, Relaxed);
    }

    /// Bytes held by native objects.
    pub fn used(&self) -> usize {
        self.0.native.load(Relaxed)
    }

    /// Says how much of the limit is taken by memory that is counted elsewhere: the script's heap.
    pub fn set_outside(&self, bytes: usize) {
        self.0.outside.store(bytes, Relaxed);
    }

    /// Fails unless `bytes` more would fit.
    pub fn check(&self, bytes: u64) -> Result<()> {
        let used = self.used() + self.0.outside.load(Relaxed);
        if (used as u64).saturating_add(bytes) <= self.limit() as u64 {
            return Ok(());
        }
        Err(Error::Memory(format!(
            "not enough memory: {} MiB more are needed, and {} of the limit of {} MiB are in use; \
             keep less, or raise memory_limit in conf.lua",
            bytes.div_ceil(1 << 20),
            used >> 20,
            self.limit() >> 20,
        )))
    }

    pub(crate) fn charge(&self, bytes: usize) -> Result<Charge> {
        let mut charge = Charge::none(self);
        charge.grow(bytes)?;
        Ok(charge)
    }
}

/// Bytes taken from a budget, and given back on drop.
#[derive(Debug)]
pub(crate) struct Charge {
    budget: Budget,
    bytes: usize,
}

impl Charge {
    pub fn none(budget: &Budget) -> Self {
        Self { budget: budget.clone(), bytes: 0 }
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    pub fn grow(&mut self, bytes: usize) -> Result<()> {
        self.budget.check(bytes as u64)?;
        self.grow_anyway(bytes);
        Ok(())
    }

    /// Pays for something that cannot be refused, such as a cache that a query fills. The next request that can be
    /// refused then finds the budget spent.
    pub fn grow_anyway(&mut self, bytes: usize) {
        self.budget.0.native.fetch_add(bytes, Relaxed);
        self.bytes += bytes;
    }

    pub fn shrink(&mut self, bytes: usize) {
        self.budget.0.native.fetch_sub(bytes, Relaxed);
        self.bytes -= bytes;
    }

    /// A second charge of the same size, for a copy.
    pub fn again(&self) -> Result<Self> {
        self.budget.charge(self.bytes)
    }

    /// Pays for and makes `len` zeros.
    pub fn zeros(&mut self, len: usize) -> Result<Vec<u32>> {
        self.grow(len * size_of::<u32>())?;
        Ok(vec![0; len])
    }

    /// Pays for and makes room for `more` items, growing by half so that many small calls are cheap.
    #[inline]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<()> {
        if items.capacity() - items.len() < more {
            let capacity = (items.len() + more).max(items.capacity() / 2 * 3);
            self.grow((capacity - items.capacity()).saturating_mul(size_of::<T>()))?;
            items.reserve_exact(capacity - items.len());
        }
        Ok(())
    }

    /// Pays for and appends one item.
    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<()> {
        self.reserve(items, 1)?;
        items.push(item);
        Ok(())
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.shrink(self.bytes);
    }
}

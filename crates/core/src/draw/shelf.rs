//! The images or stacks that a draw list shows, each held once however often it is drawn.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::Result;
use crate::budget::Charge;

#[derive(Debug)]
pub(crate) struct Shelf<T> {
    items: Vec<Arc<T>>,
    /// By an item's address, its place.
    places: FxHashMap<usize, u32>,
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self { items: Vec::new(), places: FxHashMap::default() }
    }
}

impl<T> Shelf<T> {
    /// The item's place, where it stays as it is now until the shelf is cleared.
    #[inline]
    pub fn place(&mut self, item: &Arc<T>, charge: &mut Charge) -> Result<u32> {
        let address = Arc::as_ptr(item) as usize;
        if let Some(&place) = self.places.get(&address) {
            return Ok(place);
        }
        let place = self.items.len() as u32;
        charge.push(&mut self.items, item.clone())?;
        self.places.insert(address, place);
        Ok(place)
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.places.clear();
    }
}

impl<T> std::ops::Index<u32> for Shelf<T> {
    type Output = T;

    fn index(&self, place: u32) -> &T {
        &self.items[place as usize]
    }
}

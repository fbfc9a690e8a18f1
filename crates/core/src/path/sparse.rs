//! A value for each cell, in pages that take memory when they are first written.

use super::graph::Node;
use crate::budget::Charge;
use crate::{Budget, Result};

#[derive(Debug)]
pub struct Sparse<T> {
    pages: Vec<Option<Box<[T; Node::PAGE]>>>,
    charge: Charge,
}

/// Fails unless there is memory for a few more pages.
pub fn check_room(budget: &Budget) -> Result<()> {
    budget.check(64 << 10)
}

#[inline(always)]
fn locate(node: Node) -> (usize, usize) {
    (node.0 as usize / Node::PAGE, node.0 as usize % Node::PAGE)
}

impl<T: Copy + Default> Sparse<T> {
    pub fn new(budget: &Budget) -> Self {
        Self { pages: Vec::new(), charge: Charge::none(budget) }
    }

    #[inline(always)]
    pub fn get(&self, node: Node) -> T {
        let (page, cell) = locate(node);
        self.pages.get(page).and_then(Option::as_ref).map_or_else(T::default, |page| page[cell])
    }

    /// A new page is never refused, so whoever writes many must call [`check_room`] as it goes.
    #[inline(always)]
    pub fn entry(&mut self, node: Node) -> &mut T {
        let (page, cell) = locate(node);
        if !matches!(self.pages.get(page), Some(Some(_))) {
            self.add_page(page);
        }
        &mut self.pages[page].as_mut().expect("added above")[cell]
    }

    /// Gives a cell the default value again.
    pub fn forget(&mut self, node: Node) {
        let (page, cell) = locate(node);
        if let Some(Some(page)) = self.pages.get_mut(page) {
            page[cell] = T::default();
        }
    }

    pub fn clear(&mut self) {
        self.pages = Vec::new();
        self.charge = Charge::none(self.charge.budget());
    }

    #[cold]
    fn add_page(&mut self, page: usize) {
        let slots = (page + 1).saturating_sub(self.pages.len());
        self.charge.grow_anyway(slots * size_of::<usize>() + size_of::<[T; Node::PAGE]>());
        self.pages.resize_with(self.pages.len() + slots, || None);
        self.pages[page] = Some(Box::new([T::default(); _]));
    }
}

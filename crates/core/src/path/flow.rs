//! Flow fields: from every cell, the next step toward the cheapest of some goals.

use super::graph::{Cost, Node, UNIT};
use super::sparse::Sparse;
use crate::{Budget, CellAt};

/// A flow field. It shows the map as it was when the field was made.
#[derive(Debug)]
pub struct Flow {
    size: [u32; 3],
    /// The next cell, and the cost of the whole way.
    ways: Sparse<Option<(Node, Cost)>>,
}

impl Flow {
    pub(super) fn new(budget: &Budget, size: [u32; 3]) -> Self {
        Self { size, ways: Sparse::new(budget) }
    }

    pub(super) fn set(&mut self, node: Node, next: Node, cost: Cost) {
        *self.ways.entry(node) = Some((next, cost));
    }

    #[inline]
    fn way(&self, at: CellAt) -> Option<(Node, Cost)> {
        self.ways.get(Node::new(at, self.size)?)
    }

    /// The cell to step to, if a way is known. For a goal it is the goal itself.
    #[inline]
    pub fn next(&self, at: CellAt) -> Option<CellAt> {
        self.way(at).map(|(next, _)| next.cell())
    }

    /// The heading of that step on the ground, of length 1, and the storeys that it climbs. At a goal all are 0.
    #[inline]
    pub fn direction(&self, at: CellAt) -> Option<[f64; 3]> {
        let next = self.next(at)?;
        let [x, y, storeys] = [0, 1, 2].map(|axis| (next[axis] - at[axis]) as f64);
        let scale = if x * y == 0.0 { 1.0 } else { std::f64::consts::FRAC_1_SQRT_2 };
        Some([x * scale, y * scale, storeys])
    }

    /// The cost of the way from a cell to its goal.
    #[inline]
    pub fn cost(&self, at: CellAt) -> Option<f64> {
        self.way(at).map(|(_, cost)| cost as f64 / UNIT)
    }
}

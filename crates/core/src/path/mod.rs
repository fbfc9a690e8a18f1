//! Paths, reach and flow fields, on flat grids and in worlds.
//!
//! A grid and a world are each a [`graph::Graph`]. One search serves both, and `query` puts the questions to it.

mod flow;
mod graph;
mod grid;
mod jumps;
mod landmarks;
mod query;
mod queue;
mod regions;
mod search;
mod smooth;
mod sparse;
mod terrain;
mod walker;
mod walkways;
mod world;

pub use flow::Flow;
pub use grid::PathGrid;
pub use walker::Walker;
pub(crate) use world::Paths;

use crate::CellAt;

/// How to search. On a grid, a cell's storey is 0.
#[derive(Debug, Clone, PartialEq)]
pub struct Options {
    /// Whether steps may be diagonal. They never cut a corner.
    pub diagonal: bool,
    /// Whether a path keeps only the cells between which a walker can go straight.
    pub smooth: bool,
    /// Whether a path that cannot get to its goal ends as near it as it can.
    pub nearest: bool,
    /// Cells that count as blocked, unless the walker starts there.
    pub avoid: Vec<CellAt>,
    /// The most cells to examine.
    pub budget: Option<i64>,
    /// The most that a way may cost.
    pub max_cost: Option<f64>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            diagonal: true,
            smooth: false,
            nearest: false,
            avoid: Vec::new(),
            budget: None,
            max_cost: None,
        }
    }
}

/// A cheapest way.
#[derive(Debug, Clone, PartialEq)]
pub struct Path {
    /// From the start to the goal.
    pub cells: Vec<CellAt>,
    /// The sum of its steps, before any smoothing.
    pub cost: f64,
}

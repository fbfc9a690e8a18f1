//! Searches in a world, and keeping what they have learnt of it up to date.

use super::graph::Node;
use super::query::{Lore, Query};
use super::search::Search;
use super::sparse::check_room;
use super::walkways::{Survey, Walkways};
use super::{Flow, Options, Path, Walker};
use crate::{CellAt, Error, Result, World};

/// How many kinds of walker a world remembers.
const WALKERS: usize = 8;

/// What is known for one kind of walker, as of a version of the cells.
#[derive(Debug)]
struct Known {
    version: u64,
    walkways: Walkways,
    lore: Lore,
}

impl Known {
    fn new(world: &World, walker: Walker) -> Self {
        let (budget, cells, size) = (world.budget(), world.cells(), world.size());
        let walkways = Walkways::new(budget, cells, size, walker);
        Self { version: cells.version(), walkways, lore: Lore::new(budget) }
    }

    fn catch_up(&mut self, world: &World) {
        let (cells, mut changed) = (world.cells(), Vec::new());
        let Some(changes) = cells.changes_since(self.version) else {
            *self = Self::new(world, self.walkways.terrain.walker);
            return;
        };
        changes.for_each(|change| self.walkways.forget(cells, change.at.map(i64::from), &mut changed));
        self.lore.update(&mut Survey { walkways: &mut self.walkways, cells }, &changed);
        self.version = cells.version();
    }
}

/// A world's data for paths. It is empty until the first search.
#[derive(Debug, Default)]
pub(crate) struct Paths {
    search: Option<Box<Search>>,
    /// The most recently used is last.
    known: Vec<Known>,
}

impl World {
    fn ask<T>(&self, walker: &Walker, ask: impl FnOnce(Query<'_, Survey<'_>>) -> Result<T>) -> Result<T> {
        walker.check(self.cells().voxels)?;
        let (paths, size) = (&mut *self.paths.borrow_mut(), self.size());
        match paths.known.iter().position(|known| known.walkways.terrain.walker == *walker) {
            Some(place) => paths.known[place..].rotate_left(1),
            None => {
                paths.known.drain(..paths.known.len().saturating_sub(WALKERS - 1));
                paths.known.push(Known::new(self, *walker));
            }
        }
        let known = paths.known.last_mut().expect("found or added above");
        known.catch_up(self);
        let search = paths.search.get_or_insert_with(|| Box::new(Search::new(self.budget())));
        let graph = &mut Survey { walkways: &mut known.walkways, cells: self.cells() };
        let answer = ask(Query { size, graph, lore: &mut known.lore, search });
        if matches!(answer, Err(Error::Memory(_))) {
            *paths = Paths::default();
        }
        answer
    }

    /// A cheapest path, if there is one.
    pub fn find_path(
        &self,
        from: CellAt,
        to: CellAt,
        walker: &Walker,
        options: &Options,
    ) -> Result<Option<Path>> {
        self.ask(walker, |query| query.find(from, to, options))
    }

    /// Each cell that can be reached within the options' limits, with its cost, the cheapest first.
    pub fn reach(&self, from: CellAt, walker: &Walker, options: &Options) -> Result<Vec<(CellAt, f64)>> {
        self.ask(walker, |query| query.reach(from, options))
    }

    /// The ways from every cell to the cheapest of some goals.
    pub fn flow(&self, goals: &[CellAt], walker: &Walker, options: &Options) -> Result<Flow> {
        self.ask(walker, |query| query.flow(goals, options))
    }

    /// The z of a walker's feet at the centre of a cell, if it can stand there.
    pub fn standing_height(&self, at: CellAt, walker: &Walker) -> Result<Option<i64>> {
        self.ask(walker, |query| {
            check_room(self.budget())?;
            let stand = Node::new(at, query.size).and_then(|node| query.graph.stand(node));
            Ok(stand.map(|stand| at[2] * i64::from(self.storey()) + i64::from(stand.z)))
        })
    }
}

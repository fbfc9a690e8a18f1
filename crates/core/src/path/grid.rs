//! Flat grids of open and blocked cells, each with a cost.

use std::collections::BTreeMap;

use super::graph::{Cost, DIAGONAL, Graph, Node, PLAIN, SIDES, STRAIGHT, Way, Weight, weight};
use super::jumps::Boards;
use super::query::{Lore, Query, inside};
use super::search::Search;
use super::sparse::{Sparse, check_room};
use super::{Flow, Options, Path};
use crate::budget::Charge;
use crate::{Budget, CellAt, Result, limits};

#[derive(Debug)]
struct Ground {
    boards: Boards,
    /// Each weight exclusive-or [`PLAIN`], so that plain ground takes no memory.
    weights: Sparse<Weight>,
    /// How many cells have each weight other than that.
    counts: BTreeMap<Weight, u32>,
}

impl Ground {
    #[inline(always)]
    fn weight(&self, node: Node) -> Weight {
        self.weights.get(node) ^ PLAIN
    }
}

impl Graph for Ground {
    fn is_open(&mut self, node: Node) -> bool {
        let [x, y, _] = node.at();
        self.boards.is_open([x, y])
    }

    fn least_weight(&self) -> Weight {
        self.counts.first_key_value().map_or(PLAIN, |(&least, _)| least.min(PLAIN))
    }

    #[inline(always)]
    fn steps(&mut self, from: Node, way: Way, mut visit: impl FnMut(Node, Cost)) {
        let [x, y, _] = from.at();
        let mut step = |[dx, dy]: [i32; 2], length: Cost| {
            let to = Node::pack([x + dx, y + dy, 0]);
            visit(to, length * Cost::from(self.weight(if way.backward { from } else { to })));
        };
        for side @ [dx, dy] in SIDES {
            if self.boards.is_open([x + dx, y + dy]) {
                step(side, STRAIGHT);
            }
        }
        for corner in [[1, 1], [-1, 1], [-1, -1], [1, -1]] {
            if way.diagonal && self.boards.allows([x, y], corner) {
                step(corner, DIAGONAL);
            }
        }
    }

    fn boards(&self) -> Option<&Boards> {
        self.counts.is_empty().then_some(&self.boards)
    }
}

/// A flat map to search. The storey of each of its cells is 0.
#[derive(Debug)]
pub struct PathGrid {
    size: [u32; 3],
    ground: Ground,
    lore: Lore,
    search: Search,
    charge: Charge,
}

impl PathGrid {
    /// A grid whose cells are all open and cost 1.
    pub fn new(budget: &Budget, width: i64, height: i64) -> Result<Self> {
        let width = limits::within("the width", width, limits::WORLD_CELLS)? as u32;
        let height = limits::within("the height", height, limits::WORLD_CELLS)? as u32;
        let (size, mut charge) = ([width, height, 1], budget.charge(size_of::<Self>())?);
        let boards = Boards::new(&mut charge, [width as usize, height as usize])?;
        let ground = Ground { boards, weights: Sparse::new(budget), counts: BTreeMap::new() };
        Ok(Self { size, ground, lore: Lore::new(budget), search: Search::new(budget), charge })
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.size[0], self.size[1]]
    }

    /// Whether a cell is blocked, as all are outside the grid.
    pub fn is_blocked(&self, x: i64, y: i64) -> bool {
        Node::new([x, y, 0], self.size).is_none() || !self.ground.boards.is_open([x as i32, y as i32])
    }

    /// Blocks or opens a cell.
    pub fn set_blocked(&mut self, x: i64, y: i64, blocked: bool) -> Result<()> {
        let (node, was_blocked) = (inside("cell", [x, y, 0], self.size)?, self.is_blocked(x, y));
        self.ground.boards.set_open([x as i32, y as i32], !blocked);
        if was_blocked && !blocked {
            // A diagonal that the cell was in the way of has an end west or east of it.
            let changed = [x - 1, x, x + 1].map(|x| Node::new([x, y, 0], self.size).unwrap_or(node));
            self.lore.update(&mut self.ground, &changed);
        }
        Ok(())
    }

    /// What a step into a cell is multiplied by. There is nothing outside the grid.
    pub fn cost(&self, x: i64, y: i64) -> Option<f64> {
        Some(f64::from(self.ground.weight(Node::new([x, y, 0], self.size)?)) / f64::from(PLAIN))
    }

    /// Changes that, to the nearest thousandth.
    pub fn set_cost(&mut self, x: i64, y: i64, cost: f64) -> Result<()> {
        let node = inside("cell", [x, y, 0], self.size)?;
        let (old, new) = (self.ground.weight(node), weight(limits::within("cost", cost, limits::COST)?));
        if old == new {
            return Ok(());
        }
        check_room(self.charge.budget())?;
        *self.ground.weights.entry(node) = new ^ PLAIN;
        let counts = &mut self.ground.counts;
        match counts.get_mut(&old) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = counts.remove(&old),
        }
        if new != PLAIN {
            *counts.entry(new).or_default() += 1;
        }
        if new < old {
            self.lore.update(&mut self.ground, &[node]);
        }
        Ok(())
    }

    fn query(&mut self) -> Query<'_, Ground> {
        Query { size: self.size, graph: &mut self.ground, lore: &mut self.lore, search: &mut self.search }
    }

    /// A cheapest path, if there is one.
    pub fn find(&mut self, from: CellAt, to: CellAt, options: &Options) -> Result<Option<Path>> {
        self.query().find(from, to, options)
    }

    /// Each cell that can be reached within the options' limits, with its cost, the cheapest first.
    pub fn reach(&mut self, from: CellAt, options: &Options) -> Result<Vec<(CellAt, f64)>> {
        self.query().reach(from, options)
    }

    /// The ways from every cell to the cheapest of some goals.
    pub fn flow(&mut self, goals: &[CellAt], options: &Options) -> Result<Flow> {
        self.query().flow(goals, options)
    }
}

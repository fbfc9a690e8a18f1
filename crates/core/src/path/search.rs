//! The one search: A*, which without a goal is Dijkstra's. It settles cells one at a time, each at its least cost.

use std::hint::select_unpredictable;

use super::graph::{Cost, DIAGONAL, Graph, Node, STRAIGHT, Way};
use super::queue::Queue;
use super::sparse::{Sparse, check_room};
use crate::budget::Charge;
use crate::{Budget, Result};

/// More than there are from any cell.
pub const MOST_MOVES: usize = 128;

/// Where a search can go from a cell. No two moves end on the same cell.
pub trait Moves {
    /// `parent` is the cell that `from` was reached from, or itself for a start.
    fn each(&mut self, from: Node, parent: Node, visit: impl FnMut(Node, Cost));
}

/// Single steps.
pub struct Steps<'a, G>(pub &'a mut G, pub Way);

impl<G: Graph> Moves for Steps<'_, G> {
    #[inline(always)]
    fn each(&mut self, from: Node, _: Node, visit: impl FnMut(Node, Cost)) {
        self.0.steps(from, self.1, visit);
    }
}

/// The least that the rest of a way can cost. The default is always 0.
#[derive(Debug, Clone, Copy, Default)]
pub struct Estimate {
    goal: Node,
    /// For each cell of the longer and of the shorter distance.
    rates: [Cost; 2],
}

impl Estimate {
    pub fn new(graph: &impl Graph, goal: Node, diagonal: bool) -> Self {
        let lengths = [STRAIGHT, if diagonal { DIAGONAL - STRAIGHT } else { STRAIGHT }];
        Self { goal, rates: lengths.map(|length| length * Cost::from(graph.least_weight())) }
    }

    #[inline(always)]
    fn from(&self, node: Node) -> Cost {
        let [x, y, _] = node.offset_to(self.goal).map(|along| Cost::from(along.unsigned_abs()));
        x.max(y) * self.rates[0] + x.min(y) * self.rates[1]
    }
}

/// The best way known to a cell.
#[derive(Debug, Clone, Copy, Default)]
pub struct Visit {
    pub cost: Cost,
    pub parent: Node,
    /// The search's stamp, or one more once the cell is settled. Anything less is left from an earlier search.
    stamp: u32,
}

/// Why a run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    Arrived,
    Exhausted,
    /// It settled as many cells as it was asked to, and can go on.
    Paused,
}

/// The memory of a search, which the next one uses again without clearing it.
#[derive(Debug)]
pub struct Search {
    visits: Sparse<Visit>,
    stamp: u32,
    queue: Queue,
    /// The moves from one cell that improve on what is known.
    better: [(Node, Cost); MOST_MOVES],
    estimate: Estimate,
    max_cost: Cost,
    queue_bytes: usize,
    charge: Charge,
}

impl Search {
    pub fn new(budget: &Budget) -> Self {
        Self {
            visits: Sparse::new(budget),
            stamp: 0,
            queue: Queue::new(),
            better: [(Node(0), 0); _],
            estimate: Estimate::default(),
            max_cost: 0,
            queue_bytes: 0,
            charge: Charge::none(budget),
        }
    }

    pub fn budget(&self) -> &Budget {
        self.charge.budget()
    }

    pub fn begin(&mut self, starts: &[Node], estimate: Estimate, max_cost: Cost) {
        if self.stamp > u32::MAX - 4 {
            self.visits.clear();
            self.stamp = 0;
        }
        (self.stamp, self.estimate, self.max_cost) = (self.stamp + 2, estimate, max_cost);
        self.queue.clear();
        for &start in starts {
            *self.visits.entry(start) = Visit { cost: 0, parent: start, stamp: self.stamp };
            self.queue.push(estimate.from(start), start);
        }
    }

    /// Settles up to `count` more cells, and shows each to `is_goal`.
    pub fn run(
        &mut self,
        moves: &mut impl Moves,
        mut count: u64,
        mut is_goal: impl FnMut(Node, Visit) -> bool,
    ) -> Result<End> {
        /// Cells settled between looks at the memory limit.
        const BATCH: u64 = 1024;
        loop {
            let end = self.settle(moves, count.min(BATCH), &mut is_goal);
            self.pay()?;
            count = count.saturating_sub(BATCH);
            if end != End::Paused || count == 0 {
                return Ok(end);
            }
        }
    }

    fn settle(
        &mut self,
        moves: &mut impl Moves,
        mut count: u64,
        is_goal: &mut impl FnMut(Node, Visit) -> bool,
    ) -> End {
        let (stamp, estimate, max_cost) = (self.stamp, self.estimate, self.max_cost);
        let Self { visits, queue, better, .. } = self;
        while count > 0 {
            let Some(node) = queue.pop(|node| visits.get(node).stamp == stamp) else { return End::Exhausted };
            let visit = visits.entry(node);
            if visit.stamp != stamp {
                continue;
            }
            visit.stamp += 1;
            let here = *visit;
            if is_goal(node, here) {
                return End::Arrived;
            }
            count -= 1;
            // Whether a move is an improvement is close to a coin's toss, so they are gathered without a branch.
            let mut found = 0;
            moves.each(
                node,
                here.parent,
                #[inline(always)]
                |next, step| {
                    let (cost, visit) = (here.cost + step, visits.get(next));
                    better[found % MOST_MOVES] = (next, cost);
                    found += usize::from(
                        cost < select_unpredictable(visit.stamp < stamp, max_cost + 1, visit.cost),
                    );
                },
            );
            for &(next, cost) in &better[..found] {
                *visits.entry(next) = Visit { cost, parent: node, stamp };
                queue.push(cost + estimate.from(next), next);
            }
        }
        End::Paused
    }

    /// Counts what the queue has grown by. Past the limit, gives everything back and fails.
    fn pay(&mut self) -> Result<()> {
        let bytes = self.queue.bytes();
        self.charge.grow_anyway(bytes - std::mem::replace(&mut self.queue_bytes, bytes));
        check_room(self.budget()).inspect_err(|_| {
            self.visits.clear();
            self.charge.shrink(std::mem::take(&mut self.queue_bytes));
            self.queue = Queue::new();
        })
    }

    /// The cost of a settled cell, and every cell on the way to it.
    pub fn way_to(&self, end: Node) -> (Cost, Vec<Node>) {
        let (mut nodes, mut node) = (vec![end], end);
        loop {
            let parent = self.visits.get(node).parent;
            if parent == node {
                nodes.reverse();
                return (self.visits.get(end).cost, nodes);
            }
            // A jump goes diagonally and then straight, so the way back is straight first.
            while node != parent {
                let [x, y, storeys] = node.offset_to(parent);
                let step =
                    |along: i32, across: i32| if along.abs() < across.abs() { 0 } else { along.signum() };
                node = node.moved([step(x, y), step(y, x), storeys]);
                nodes.push(node);
            }
        }
    }
}

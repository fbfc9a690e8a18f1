//! The one search: A*, which without a goal is Dijkstra's. It settles cells one at a time, each at its least cost.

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

    /// A bound on the cost from a cell to the goal, which no move lowers by more than it costs.
    fn least_left(&self, _from: Node) -> Cost {
        0
    }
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

/// The cheapest way to a cell.
#[derive(Debug, Clone, Copy)]
pub struct Visit {
    pub cost: Cost,
    pub parent: Node,
}

/// The cost of the best way known to a cell, as twice what it leaves of a search's limit. It is 0 where none is known,
/// so one comparison tells whether a way is both allowed and better. It is odd once the cell is settled.
type Slack = i64;

/// Why a run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    Arrived,
    Exhausted,
    /// It settled as many cells as it was asked to, and can go on.
    Paused,
}

/// The memory of a search, which the next one uses again.
#[derive(Debug)]
pub struct Search {
    slacks: Sparse<Slack>,
    parents: Sparse<Node>,
    /// The cells whose slack the next search must clear.
    touched: Vec<Node>,
    queue: Queue,
    /// The moves from one cell that improve on what is known.
    better: [(Node, Slack); MOST_MOVES],
    estimate: Estimate,
    /// The slack of a start.
    full: Slack,
    settled: u64,
    list_bytes: usize,
    charge: Charge,
}

impl Search {
    pub fn new(budget: &Budget) -> Self {
        Self {
            slacks: Sparse::new(budget),
            parents: Sparse::new(budget),
            touched: Vec::new(),
            queue: Queue::new(),
            better: [(Node(0), 0); _],
            estimate: Estimate::default(),
            full: 0,
            settled: 0,
            list_bytes: 0,
            charge: Charge::none(budget),
        }
    }

    pub fn budget(&self) -> &Budget {
        self.charge.budget()
    }

    /// How many cells it has settled.
    pub fn settled(&self) -> u64 {
        self.settled
    }

    pub fn begin(&mut self, starts: &[Node], estimate: Estimate, max_cost: Cost) {
        self.touched.drain(..).for_each(|node| self.slacks.forget(node));
        self.queue.clear();
        self.settled = 0;
        (self.estimate, self.full) = (estimate, 2 * (max_cost.min(1 << 61) + 1) as Slack);
        for &start in starts {
            (*self.slacks.entry(start), *self.parents.entry(start)) = (self.full, start);
            self.touched.push(start);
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
        let (estimate, full) = (self.estimate, self.full);
        let cost = |slack: Slack| (full - slack) as Cost / 2;
        let Self { slacks, parents, touched, queue, better, settled, .. } = self;
        while count > 0 {
            let Some(node) = queue.pop(|node| slacks.get(node) & 1 == 0) else { return End::Exhausted };
            let slack = slacks.entry(node);
            let (here, parent) = (*slack, parents.get(node));
            if here & 1 == 1 {
                continue;
            }
            *slack += 1;
            if is_goal(node, Visit { cost: cost(here), parent }) {
                return End::Arrived;
            }
            (count, *settled) = (count - 1, *settled + 1);
            // Whether a move is an improvement is close to a coin's toss, so they are gathered without a branch.
            let mut found = 0;
            moves.each(
                node,
                parent,
                #[inline(always)]
                |next, step| {
                    let slack = here - 2 * step as Slack;
                    better[found % MOST_MOVES] = (next, slack);
                    found += usize::from(slack > slacks.get(next));
                },
            );
            for &(next, slack) in &better[..found] {
                (*slacks.entry(next), *parents.entry(next)) = (slack, node);
                touched.push(next);
                queue.push(cost(slack) + estimate.from(next).max(moves.least_left(next)), next);
            }
        }
        End::Paused
    }

    /// Counts what the lists have grown by. Past the limit, gives everything back and fails.
    fn pay(&mut self) -> Result<()> {
        let bytes = self.queue.bytes() + self.touched.capacity() * size_of::<Node>();
        self.charge.grow_anyway(bytes - std::mem::replace(&mut self.list_bytes, bytes));
        check_room(self.budget()).inspect_err(|_| *self = Self::new(&self.budget().clone()))
    }

    /// The cost of a settled cell, and every cell on the way to it.
    pub fn way_to(&self, end: Node) -> (Cost, Vec<Node>) {
        let (mut nodes, mut node) = (vec![end], end);
        loop {
            let parent = self.parents.get(node);
            if parent == node {
                nodes.reverse();
                return ((self.full + 1 - self.slacks.get(end)) as Cost / 2, nodes);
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

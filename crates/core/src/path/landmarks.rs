//! A sharper estimate for maps on which many long searches go step by step.
//!
//! The costs to and from a few far-apart cells bound the cost between any two others, walls and stairs included. They
//! are measured a little after each search, for as long as that search took, so that no call pays for them all.

use super::graph::{Cost, Graph, Node, Way};
use super::search::{End, Estimate, Moves, Search};
use super::sparse::Sparse;
use crate::Budget;

const COUNT: usize = 4;
/// A potential counts in this much cost: about a two-hundredth of a step.
const GRAIN: Cost = 1 << 16;
/// A search that settles fewer cells is quick enough as it is.
const LONG_SEARCH: u64 = 512;
/// Cells that long searches settle before the measuring starts. It doubles whenever an edit wastes the work.
const FIRST_WAIT: u64 = 1 << 16;
/// A region of more cells is not measured, for the memory that it would take.
const MOST_CELLS: u64 = 1 << 20;

/// For each landmark, the cost from it, negated, and the cost to it. No step lowers one by more than it costs.
type Potentials = [i32; 2 * COUNT];

/// The least that a way between two cells can cost.
#[inline(always)]
fn bound(from: Potentials, to: Potentials) -> Cost {
    from.into_iter().zip(to).fold(0, |most, (from, to)| most.max(from - to)) as Cost * GRAIN
}

/// Steps with their costs rounded down to whole grains.
struct Coarse<'a, G>(&'a mut G, Way);

impl<G: Graph> Moves for Coarse<'_, G> {
    #[inline(always)]
    fn each(&mut self, from: Node, _: Node, mut visit: impl FnMut(Node, Cost)) {
        self.0.steps(from, self.1, |to, cost| visit(to, cost / GRAIN * GRAIN));
    }
}

/// Moves toward a goal, with what landmarks tell of the way to it.
pub struct Guided<'a, M> {
    moves: M,
    table: Option<(&'a Sparse<Potentials>, Potentials)>,
}

impl<'a, M> Guided<'a, M> {
    pub fn new(moves: M, landmarks: Option<&'a Landmarks>, goal: Node) -> Self {
        let ready = landmarks.filter(|landmarks| matches!(landmarks.stage, Stage::Ready));
        Self { moves, table: ready.map(|landmarks| (&landmarks.table, landmarks.table.get(goal))) }
    }
}

impl<M: Moves> Moves for Guided<'_, M> {
    #[inline(always)]
    fn each(&mut self, from: Node, parent: Node, visit: impl FnMut(Node, Cost)) {
        self.moves.each(from, parent, visit);
    }

    #[inline(always)]
    fn least_left(&self, from: Node) -> Cost {
        self.table.map_or(0, |(table, goal)| bound(table.get(from), goal))
    }
}

/// A search of the whole region for each potential, after one that only finds the first landmark.
#[derive(Debug)]
struct Measuring {
    search: Search,
    /// The potential that is being measured.
    lane: Option<usize>,
    landmark: Node,
    /// The cell that is furthest from every landmark so far, after that distance.
    furthest: (i32, Node),
}

impl Measuring {
    fn begin(&mut self) {
        self.search.begin(&[self.landmark], Estimate::default(), Cost::MAX);
    }
}

#[derive(Debug)]
enum Stage {
    /// For so many more cells to be settled.
    Waiting(u64),
    Measuring(Box<Measuring>),
    Ready,
}

#[derive(Debug)]
pub struct Landmarks {
    stage: Stage,
    wait: u64,
    table: Sparse<Potentials>,
}

impl Landmarks {
    pub fn new(budget: &Budget) -> Self {
        Self { stage: Stage::Waiting(FIRST_WAIT), wait: FIRST_WAIT, table: Sparse::new(budget) }
    }

    fn start_again(&mut self, wait: u64) {
        self.table.clear();
        (self.stage, self.wait) = (Stage::Waiting(wait), wait);
    }

    /// Does a share of the measuring, after a search from `start`.
    pub fn learn(&mut self, graph: &mut impl Graph, start: Node, after: &Search) {
        let share = after.settled();
        match &mut self.stage {
            Stage::Waiting(_) if share < LONG_SEARCH => {}
            Stage::Waiting(left) if *left > share => *left -= share,
            Stage::Waiting(_) => {
                let search = Search::new(after.budget());
                let mut measuring =
                    Box::new(Measuring { search, lane: None, landmark: start, furthest: (0, start) });
                measuring.begin();
                self.stage = Stage::Measuring(measuring);
            }
            Stage::Measuring(measuring) => match measure(measuring, &mut self.table, graph, share) {
                Some(End::Arrived) => self.stage = Stage::Ready,
                Some(_) => {}
                None => self.start_again(u64::MAX),
            },
            Stage::Ready => {}
        }
    }

    /// Drops the landmarks unless they still hold. Each new or cheaper step must have an end among the `changed` cells.
    pub fn check(&mut self, graph: &mut impl Graph, changed: &[Node]) {
        let mut holds = match self.stage {
            Stage::Waiting(_) => return,
            Stage::Measuring(_) => changed.is_empty(),
            Stage::Ready => true,
        };
        for &node in changed {
            if holds && graph.is_open(node) {
                let here = self.table.get(node);
                graph.steps(node, Way::ANY, |to, cost| holds &= bound(here, self.table.get(to)) <= cost);
                let back = Way { backward: true, ..Way::ANY };
                graph.steps(node, back, |from, cost| holds &= bound(self.table.get(from), here) <= cost);
            }
        }
        if !holds {
            self.start_again(self.wait.saturating_mul(2));
        }
    }
}

/// Settles up to `count` cells. Arrives when every potential is known, and gives nothing if they never will be.
fn measure(
    measuring: &mut Measuring,
    table: &mut Sparse<Potentials>,
    graph: &mut impl Graph,
    count: u64,
) -> Option<End> {
    let (lane, furthest) = (measuring.lane, &mut measuring.furthest);
    let backward = lane.is_some_and(|lane| lane % 2 == 1);
    let end = measuring.search.run(&mut Coarse(graph, Way { backward, ..Way::ANY }), count, |node, visit| {
        let mut distance = (visit.cost / GRAIN).min(i32::MAX as Cost / 2) as i32;
        if let Some(lane) = lane {
            let potentials = table.entry(node);
            potentials[lane] = if backward { distance } else { -distance };
            distance = potentials[..=lane].iter().fold(distance, |least, other| least.min(other.abs()));
        }
        *furthest = (distance, node).max(*furthest);
        false
    });
    if end.ok().filter(|_| measuring.search.settled() <= MOST_CELLS)? == End::Paused {
        return Some(End::Paused);
    }
    let next = lane.map_or(0, |lane| lane + 1);
    if next % 2 == 0 {
        measuring.landmark = measuring.furthest.1;
    }
    (measuring.lane, measuring.furthest) = (Some(next), (0, measuring.landmark));
    measuring.begin();
    Some(if next == 2 * COUNT { End::Arrived } else { End::Paused })
}

//! A sharper estimate for maps on which many long searches go step by step.
//!
//! The costs from a few far-apart cells bound the cost between any two others, walls and stairs included. They
//! are measured a little after each search, for as long as that search took, so that no call pays for them all.

use super::graph::{Cost, Graph, Node, Way};
use super::search::{End, Estimate, Moves, Search};
use super::sparse::Sparse;
use crate::Budget;

const COUNT: usize = 8;
/// A distance counts in this much cost: about a two-hundredth of a step.
const GRAIN: Cost = 1 << 16;
/// A search that settles fewer cells is quick enough as it is.
const LONG_SEARCH: u64 = 512;
/// Cells that long searches settle before the measuring starts. It doubles whenever an edit wastes the work.
const FIRST_WAIT: u64 = 1 << 16;
/// A region of more cells is not measured, for the memory that it would take.
const MOST_CELLS: u64 = 1 << 20;

/// The cost from each landmark to a cell. No step raises one by more than it costs. These are whole numbers, held as
/// floats because every processor can take the greatest of those a vector at a time.
type Distances = [f32; COUNT];

/// The least that a way between two cells can cost.
#[inline(always)]
fn bound(from: Distances, to: Distances) -> Cost {
    let greater = |one: f32, other: f32| if one > other { one } else { other };
    let [a, b, c, d] = [0, 1, 2, 3].map(|lane| greater(to[lane] - from[lane], to[lane + 4] - from[lane + 4]));
    (greater(greater(a, c), greater(b, d)) as i32).max(0) as Cost * GRAIN
}

/// Steps with their costs rounded down to whole grains.
struct Coarse<'a, G>(&'a mut G);

impl<G: Graph> Moves for Coarse<'_, G> {
    #[inline(always)]
    fn each(&mut self, from: Node, _: Node, mut visit: impl FnMut(Node, Cost)) {
        self.0.steps(from, Way::ANY, |to, cost| visit(to, cost / GRAIN * GRAIN));
    }
}

/// Moves toward a goal, with what landmarks tell of the way to it.
pub struct Guided<'a, M> {
    moves: M,
    table: Option<(&'a Sparse<Distances>, Distances)>,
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

/// A search of the whole region for each landmark, after one that only finds the first.
#[derive(Debug)]
struct Measuring {
    search: Search,
    /// The landmark that is being measured from.
    lane: Option<usize>,
    /// The cell that is furthest from every landmark so far, after that distance.
    furthest: (f32, Node),
}

impl Measuring {
    /// Makes the furthest cell the next landmark.
    fn begin(&mut self) {
        self.furthest.0 = 0.0;
        self.search.begin(&[self.furthest.1], Estimate::default(), Cost::MAX);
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
    table: Sparse<Distances>,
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
                let mut measuring = Box::new(Measuring { search, lane: None, furthest: (0.0, start) });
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

/// Settles up to `count` cells. Arrives when every distance is known, and gives nothing if they never will be.
fn measure(
    measuring: &mut Measuring,
    table: &mut Sparse<Distances>,
    graph: &mut impl Graph,
    count: u64,
) -> Option<End> {
    let (lane, furthest) = (measuring.lane, &mut measuring.furthest);
    let end = measuring.search.run(&mut Coarse(graph), count, |node, visit| {
        let mut distance = (visit.cost / GRAIN).min(1 << f32::MANTISSA_DIGITS) as f32;
        if let Some(lane) = lane {
            let distances = table.entry(node);
            distances[lane] = distance;
            distance = distances[..lane].iter().copied().fold(distance, f32::min);
        }
        if distance > furthest.0 {
            *furthest = (distance, node);
        }
        false
    });
    if end.ok().filter(|_| measuring.search.settled() <= MOST_CELLS)? == End::Paused {
        return Some(End::Paused);
    }
    let next = lane.map_or(0, |lane| lane + 1);
    measuring.lane = Some(next);
    measuring.begin();
    Some(if next == COUNT { End::Arrived } else { End::Paused })
}

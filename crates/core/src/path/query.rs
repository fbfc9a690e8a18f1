//! The three questions that any map answers: a path, the cells in reach, and a flow field.

use std::sync::LazyLock;

use super::graph::{Avoiding, Cost, Graph, Node, UNIT, Way};
use super::jumps::Jumps;
use super::landmarks::{Guided, Landmarks};
use super::regions::Regions;
use super::search::{End, Estimate, Moves, Search, Steps, Visit};
use super::smooth::smooth;
use super::{Flow, Options, Path};
use crate::{Budget, CellAt, Result, ensure, invalid};

/// After this many cells a search first asks whether its goal is shut in, by a flood of as many.
const FIRST_DOUBT: u64 = 64;
/// It asks again each time that it has grown fourfold, by a flood this many times smaller than itself.
const DOUBT_SHARE: u64 = 32;

/// The offsets of the cells around a goal, the nearest first.
static NEARBY: LazyLock<Vec<[i32; 3]>> = LazyLock::new(|| {
    const RADIUS: i32 = 8;
    let span = || -RADIUS..=RADIUS;
    let cube = span().flat_map(|x| span().flat_map(move |y| span().map(move |storeys| [x, y, storeys])));
    let mut offsets: Vec<_> = cube.filter(|&offset| distance(offset) <= RADIUS * RADIUS).collect();
    offsets.sort_by_key(|&offset| distance(offset));
    offsets
});

/// The square of a distance, in which a storey counts as a cell.
fn distance(offset: [i32; 3]) -> i32 {
    offset.iter().map(|along| along * along).sum()
}

/// What searches have learnt of a graph.
#[derive(Debug)]
pub struct Lore {
    regions: Regions,
    landmarks: Landmarks,
}

impl Lore {
    pub fn new(budget: &Budget) -> Self {
        Self { regions: Regions::new(budget), landmarks: Landmarks::new(budget) }
    }

    /// Keeps it true after an edit. Each step that is new or costs less must have an end among the `changed` cells.
    pub fn update(&mut self, graph: &mut impl Graph, changed: &[Node]) {
        self.regions.mend(graph, changed);
        self.landmarks.check(graph, changed);
    }
}

/// A map, with what it keeps between searches.
pub struct Query<'a, G> {
    pub size: [u32; 3],
    pub graph: &'a mut G,
    pub lore: &'a mut Lore,
    pub search: &'a mut Search,
}

/// The node of a cell that must be on the map.
pub fn inside(what: &str, at @ [x, y, storey]: CellAt, size: [u32; 3]) -> Result<Node> {
    Node::new(at, size).ok_or_else(|| match size.map(|side| side - 1) {
        [cols, rows, 0] if storey == 0 => {
            invalid!("{what} {x}, {y} is outside the map; give a cell from 0, 0 to {cols}, {rows}")
        }
        [cols, rows, storeys] => invalid!(
            "{what} {x}, {y}, {storey} is outside the map; give a cell from 0, 0, 0 to {cols}, {rows}, {storeys}"
        ),
    })
}

impl Options {
    /// The most cells to settle, and the most that a way may cost.
    fn limits(&self) -> Result<(u64, Cost)> {
        let (budget, max_cost) = (self.budget.unwrap_or(i64::MAX), self.max_cost.unwrap_or(f64::MAX));
        ensure!(budget >= 1, "budget is {budget}; give 1 or more cells, or leave it out for no limit");
        ensure!(max_cost >= 0.0, "max_cost is {max_cost}; give 0 or more");
        // A diagonal is counted a hair long, and a limit of exactly its length must still let it through.
        Ok((budget as u64, (max_cost * UNIT * (1.0 + 1e-8)) as Cost))
    }

    fn avoiding<'a, G>(&self, graph: &'a mut G, size: [u32; 3], start: Option<Node>) -> Avoiding<'a, G> {
        let cells = self.avoid.iter().filter_map(|&at| Node::new(at, size));
        Avoiding { graph, cells: cells.filter(|&node| Some(node) != start).collect() }
    }

    fn way(&self, backward: bool) -> Way {
        Way { diagonal: self.diagonal, backward }
    }
}

impl<G: Graph> Query<'_, G> {
    pub fn find(mut self, from: CellAt, to: CellAt, options: &Options) -> Result<Option<Path>> {
        let (start, goal) = (inside("the start", from, self.size)?, inside("the goal", to, self.size)?);
        options.limits()?;
        if !self.graph.is_open(start) {
            return Ok(None);
        }
        let end = if self.arrives(start, goal, options)? {
            goal
        } else if options.nearest {
            self.nearest(start, goal, options)?
        } else {
            return Ok(None);
        };
        let (cost, mut nodes) = self.search.way_to(end);
        if options.smooth {
            nodes = smooth(&mut options.avoiding(self.graph, self.size, Some(start)), &nodes);
        }
        self.search.budget().check((nodes.len() * size_of::<CellAt>()) as u64)?;
        Ok(Some(Path { cells: nodes.into_iter().map(Node::cell).collect(), cost: cost as f64 / UNIT }))
    }

    /// Searches for the goal itself, and learns from a failure which cells are apart.
    fn arrives(&mut self, start: Node, goal: Node, options: &Options) -> Result<bool> {
        let (budget, max_cost) = options.limits()?;
        let mut graph = options.avoiding(self.graph, self.size, Some(start));
        if !graph.is_open(goal) || self.lore.regions.are_apart(start, goal) {
            return Ok(false);
        }
        self.search.begin(&[start], Estimate::new(&graph, goal, options.diagonal), max_cost);
        // A budget counts cells alike on every map and at any time, so it rules out jumps and landmarks.
        let is_free = options.budget.is_none();
        let may_jump = is_free && options.diagonal && graph.boards().is_some();
        let (mut settled, mut has_flooded, way) = (0, false, options.way(false));
        while settled < budget {
            let count = (3 * settled).max(FIRST_DOUBT).min(budget - settled);
            let landmarks = is_free.then_some(&self.lore.landmarks);
            let end = if let Some(boards) = graph.boards().filter(|_| may_jump) {
                run_to(self.search, Jumps { boards, goal: goal.at() }, count, goal)
            } else if graph.cells.is_empty() {
                run_to(self.search, Guided::new(Steps(graph.graph, way), landmarks, goal), count, goal)
            } else {
                run_to(self.search, Guided::new(Steps(&mut graph, way), landmarks, goal), count, goal)
            }?;
            settled += count;
            match end {
                End::Arrived => {
                    if is_free && !may_jump {
                        self.lore.landmarks.learn(graph.graph, start, self.search);
                    }
                    return Ok(true);
                }
                End::Exhausted => {
                    if graph.cells.is_empty() && options.max_cost.is_none() && !has_flooded {
                        self.separate([start, goal])?;
                    }
                    break;
                }
                End::Paused if !has_flooded => {
                    let most = FIRST_DOUBT + settled / DOUBT_SHARE;
                    has_flooded = self.lore.regions.split_off(graph.graph, goal, most)?;
                    if self.lore.regions.are_apart(start, goal) {
                        break;
                    }
                }
                End::Paused => {}
            }
        }
        Ok(false)
    }

    /// Searches for the cell nearest to a goal that cannot be reached. Of equally near ones, it takes the cheapest.
    fn nearest(&mut self, start: Node, goal: Node, options: &Options) -> Result<Node> {
        let (budget, max_cost) = options.limits()?;
        let mut graph = options.avoiding(self.graph, self.size, Some(start));
        // If the nearest cells that may be in reach all turn out to be, the rest of the map need not be searched.
        let mut hopes: Vec<Node> = Vec::new();
        for &offset in NEARBY.iter() {
            let at = [0, 1, 2].map(|axis| goal.cell()[axis] + i64::from(offset[axis]));
            if hopes.first().is_some_and(|hope| distance(hope.offset_to(goal)) < distance(offset)) {
                break;
            }
            let Some(node) = Node::new(at, self.size).filter(|&node| graph.is_open(node)) else { continue };
            if !self.lore.regions.are_apart(start, node) {
                self.lore.regions.split_off(graph.graph, node, FIRST_DOUBT)?;
                hopes.extend((!self.lore.regions.are_apart(start, node)).then_some(node));
            }
        }
        let (mut best, mut hopes_left) = ((i32::MAX, 0, start), hopes.len());
        self.search.begin(&[start], Estimate::new(&graph, goal, options.diagonal), max_cost);
        self.search.run(&mut Steps(&mut graph, options.way(false)), budget, |node, visit| {
            best = best.min((distance(node.offset_to(goal)), visit.cost, node));
            let is_hope = hopes.contains(&node);
            hopes_left -= usize::from(is_hope);
            is_hope && hopes_left == 0
        })?;
        Ok(best.2)
    }

    /// Splits off the smaller of the regions of two cells that no way joins.
    fn separate(&mut self, ends: [Node; 2]) -> Result<()> {
        let (mut most, mut end) = (FIRST_DOUBT, 0);
        while !self.lore.regions.split_off(self.graph, ends[end], most)? {
            (most, end) = (most * 2, 1 - end);
        }
        Ok(())
    }

    /// Settles cells outward from some, the cheapest first.
    fn spread(
        self,
        mut starts: Vec<Node>,
        backward: bool,
        options: &Options,
        mut visit: impl FnMut(Node, Visit),
    ) -> Result<()> {
        let (budget, max_cost) = options.limits()?;
        let mut graph =
            options.avoiding(self.graph, self.size, starts.first().copied().filter(|_| !backward));
        starts.retain(|&start| graph.is_open(start));
        self.search.begin(&starts, Estimate::default(), max_cost);
        let settle = |node, way| {
            visit(node, way);
            false
        };
        self.search.run(&mut Steps(&mut graph, options.way(backward)), budget, settle).map(drop)
    }

    pub fn reach(self, from: CellAt, options: &Options) -> Result<Vec<(CellAt, f64)>> {
        let (start, mut cells) = (inside("the start", from, self.size)?, Vec::new());
        let mut charge = self.search.budget().charge(0)?;
        self.spread(vec![start], false, options, |node, visit| {
            charge.grow_anyway(size_of::<(CellAt, f64)>());
            cells.push((node.cell(), visit.cost as f64 / UNIT));
        })?;
        Ok(cells)
    }

    pub fn flow(self, goals: &[CellAt], options: &Options) -> Result<Flow> {
        let goals = goals.iter().map(|&goal| inside("the goal", goal, self.size)).collect::<Result<_>>()?;
        let mut flow = Flow::new(self.search.budget(), self.size);
        self.spread(goals, true, options, |node, visit| flow.set(node, visit.parent, visit.cost))?;
        Ok(flow)
    }
}

fn run_to(search: &mut Search, mut moves: impl Moves, count: u64, goal: Node) -> Result<End> {
    search.run(&mut moves, count, |node, _| node == goal)
}

//! A world as a graph for one walker. A cell's steps are worked out when a search first gets there, and kept until
//! an edit nearby.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use super::Walker;
use super::graph::{Cost, DIAGONAL, Graph, Node, SIDES, STRAIGHT, Way, Weight, weight};
use super::sparse::Sparse;
use super::terrain::{HEADINGS, Stand, Terrain, tile_cost};
use crate::budget::Charge;
use crate::world::{Cells, Combo};
use crate::{Budget, CellAt, Grid, limits};

/// What has been worked out about a cell. The outer `None` of each field means that it has not been yet.
#[derive(Debug, Clone, Copy, Default)]
struct Spot {
    stand: Option<Option<Stand>>,
    /// For each of [`HEADINGS`], a bit for whether the walk leads a storey down, on the level, and a storey up.
    climbs: [Option<u8>; 4],
    is_level: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Step {
    /// What it adds to a [`Node`].
    offset: u32,
    /// Forward, and backward.
    weights: [Weight; 2],
}

/// Where a cell's steps are in the list of all.
#[derive(Debug, Clone, Copy)]
struct Exits {
    /// From 1, which makes an `Option` of this no larger.
    first: NonZeroU32,
    count: u8,
    /// How many come before the diagonal ones.
    straight: u8,
}

#[derive(Debug)]
pub struct Walkways {
    pub terrain: Terrain,
    size: [u32; 3],
    spots: Sparse<Spot>,
    exits: Sparse<Option<Exits>>,
    /// Cells with the same steps share them, and `known_steps` has where each run starts.
    steps: Vec<Step>,
    known_steps: FxHashMap<Vec<Step>, NonZeroU32>,
    /// For each grid, no tile that the world has had there costs less.
    least_costs: [f64; 5],
    charge: Charge,
}

fn clamped_weight(cost: f64) -> Weight {
    weight(cost.clamp(*limits::COST.start(), *limits::COST.end()))
}

impl Walkways {
    pub fn new(budget: &Budget, cells: &Cells, size: [u32; 3], walker: Walker) -> Self {
        let mut walkways = Self {
            terrain: Terrain::new(budget, walker),
            size,
            spots: Sparse::new(budget),
            exits: Sparse::new(budget),
            steps: Vec::new(),
            known_steps: FxHashMap::default(),
            least_costs: [1.0; 5],
            charge: Charge::none(budget),
        };
        cells.combos().for_each(|combo| walkways.note_costs(combo));
        walkways
    }

    fn note_costs(&mut self, combo: &Combo) {
        for (least, placed) in self.least_costs.iter_mut().zip(&combo.tiles) {
            *least = least.min(placed.as_ref().map_or(1.0, |placed| placed.tile.rules().cost));
        }
    }

    /// Forgets all that followed from a cell's tiles, and lists the cells whose steps may differ now.
    pub fn forget(&mut self, cells: &Cells, at @ [x, y, storey]: CellAt, changed: &mut Vec<Node>) {
        self.terrain.forget(cells.id_at(at));
        self.note_costs(cells.combo(cells.id_at(at)));
        // A walk looks one storey down and two up, and may end a storey from where it began.
        for storey in storey - 3..=storey + 2 {
            let around = (y - 1..=y + 1).flat_map(|y| (x - 1..=x + 1).map(move |x| [x, y, storey]));
            for node in around.filter_map(|at| Node::new(at, self.size)) {
                self.spots.forget(node);
                self.exits.forget(node);
                changed.push(node);
            }
        }
    }
}

/// Walkways, with the cells that they are worked out from.
pub struct Survey<'a> {
    pub walkways: &'a mut Walkways,
    pub cells: &'a Cells,
}

impl Survey<'_> {
    pub fn stand(&mut self, node: Node) -> Option<Stand> {
        let Walkways { terrain, spots, size, .. } = &mut *self.walkways;
        Node::new(node.cell(), *size)?;
        *spots.entry(node).stand.get_or_insert_with(|| terrain.stand(self.cells, node.cell()))
    }

    /// Whether a walk along one of [`HEADINGS`] ends where the walker stands, so many storeys up.
    fn walks(&mut self, from: Node, heading: usize, climb: i32) -> bool {
        let climbs = self.walkways.spots.get(from).climbs[heading].or_else(|| {
            let climbs = self.find_climbs(from, heading)?;
            Some(*self.walkways.spots.entry(from).climbs[heading].insert(climbs))
        });
        climbs.unwrap_or(0) >> (climb + 1) & 1 == 1
    }

    /// A walk may have a second end, on top of a ladder that stands on the first.
    fn find_climbs(&mut self, from: Node, heading: usize) -> Option<u8> {
        let (stand, [x, y]) = (self.stand(from)?, HEADINGS[heading].map(|along| along as i32));
        let mut walk = |top: Option<u32>| {
            if let Some(top) = top {
                self.stand(from.moved([x, y, top as i32])).filter(|end| end.on_ladder)?;
            }
            let tops = [stand.on_ladder.then_some(0), top];
            let (climb, z) = self.walkways.terrain.walk(self.cells, from.cell(), stand.z, heading, tops)?;
            let end = self.stand(from.moved([x, y, climb]))?;
            (end == Stand { z, on_ladder: top.is_some() }).then_some(1 << (climb + 1))
        };
        Some([None, Some(0), Some(1)].into_iter().fold(0, |climbs, top| climbs | walk(top).unwrap_or(0)))
    }

    /// What the floor and the prop of a cell multiply a step into it by. On top of a block, the block is the floor.
    fn cell_cost(&mut self, node: Node) -> f64 {
        let at @ [x, y, storey] = node.cell();
        let is_on_block = self.stand(node) == Some(Stand { z: 0, on_ladder: false });
        let floor = tile_cost(self.cells, [x, y, storey - i64::from(is_on_block)], Grid::Floor);
        floor.unwrap_or(1.0) * tile_cost(self.cells, at, Grid::Prop).unwrap_or(1.0)
    }

    /// The cost of the wall between two neighbours, in the higher of their storeys, and whether it is a door.
    fn wall(&self, one: Node, other: Node) -> (f64, bool) {
        let (one, other) = (one.cell(), other.cell());
        let grid = if one[0] == other[0] { Grid::WeWall } else { Grid::NsWall };
        let combo = self.cells.combo(self.cells.id_at([0, 1, 2].map(|axis| one[axis].max(other[axis]))));
        let rules = combo.tiles[grid as usize].as_ref().map(|placed| placed.tile.rules());
        rules.map_or((1.0, false), |rules| (rules.cost, rules.door))
    }

    /// Whether a cell's floor or prop is a door.
    fn has_door(&self, node: Node) -> bool {
        let tiles = &self.cells.combo(self.cells.id_at(node.cell())).tiles;
        tiles[..=Grid::Prop as usize].iter().flatten().any(|placed| placed.tile.rules().door)
    }

    /// Whether the four cells from a north-west one are joined all round, with no door or toll for a diagonal to skip.
    fn is_square(&mut self, corner: Node) -> bool {
        [([0, 0], 0), ([0, 0], 1), ([0, 1], 0), ([1, 0], 1)].into_iter().all(|([x, y], heading)| {
            let (from, [dx, dy]) = (corner.moved([x, y, 0]), SIDES[heading]);
            self.walks(from, heading, 0) && self.wall(from, from.moved([dx, dy, 0])) == (1.0, false)
        })
    }

    /// The end, the length and the wall's cost of each step from a cell, the diagonal ones last.
    fn survey(&mut self, from: Node) -> Vec<(Node, Cost, f64)> {
        let mut steps = Vec::with_capacity(10);
        for (heading, [x, y]) in SIDES.into_iter().enumerate().take(2) {
            for climb in -1..=1 {
                let (ahead, behind) = (from.moved([x, y, climb]), from.moved([-x, -y, -climb]));
                for (start, to) in [(from, ahead), (behind, behind)] {
                    if self.walks(start, heading, climb) {
                        steps.push((to, STRAIGHT, self.wall(from, to).0));
                    }
                }
            }
        }
        let [below, above] = [-1, 1].map(|climb| from.moved([0, 0, climb]));
        for (to, foot) in [(below, below), (above, from)] {
            if self.walkways.terrain.has_ladder(self.cells, foot.cell()) && self.stand(to).is_some() {
                steps.push((to, STRAIGHT, 1.0));
            }
        }
        for [x, y] in [[1, 1], [-1, 1], [-1, -1], [1, -1]] {
            let to = from.moved([x, y, 0]);
            let (northern, heading) = (if y > 0 { from } else { to }, if x == y { 2 } else { 3 });
            if self.is_square(from.moved([x.min(0), y.min(0), 0])) && self.walks(northern, heading, 0) {
                steps.push((to, DIAGONAL, 1.0));
            }
        }
        steps
    }

    #[cold]
    fn find_exits(&mut self, from: Node) -> Exits {
        let found = self.survey(from);
        let straight = found.iter().filter(|step| step.1 == STRAIGHT).count() as u8;
        let step = |&(to, _, wall): &(Node, Cost, f64)| Step {
            offset: to.0.wrapping_sub(from.0),
            weights: [to, from].map(|end| clamped_weight(self.cell_cost(end) * wall)),
        };
        let steps = found.iter().map(step).collect();
        let Walkways { exits, steps: all, known_steps, charge, .. } = &mut *self.walkways;
        let first = *known_steps.entry(steps).or_insert_with_key(|steps| {
            charge.grow_anyway(2 * size_of_val(&steps[..]) + 2 * size_of::<Vec<Step>>());
            all.extend(steps);
            NonZeroU32::MIN.saturating_add((all.len() - steps.len()) as u32)
        });
        *exits.entry(from).insert(Exits { first, count: found.len() as u8, straight })
    }
}

impl Graph for Survey<'_> {
    fn is_open(&mut self, node: Node) -> bool {
        self.stand(node).is_some()
    }

    fn least_weight(&self) -> Weight {
        let [floor, prop, we_wall, ns_wall, _] = self.walkways.least_costs;
        clamped_weight(floor * prop * we_wall.min(ns_wall))
    }

    #[inline(always)]
    fn steps(&mut self, from: Node, way: Way, mut visit: impl FnMut(Node, Cost)) {
        let Exits { first, count, straight } =
            self.walkways.exits.get(from).unwrap_or_else(|| self.find_exits(from));
        let steps = &self.walkways.steps[first.get() as usize - 1..]
            [..if way.diagonal { count } else { straight }.into()];
        for (step, index) in steps.iter().zip(0..) {
            let length = if index < straight { STRAIGHT } else { DIAGONAL };
            visit(
                Node(from.0.wrapping_add(step.offset)),
                length * Cost::from(step.weights[usize::from(way.backward)]),
            );
        }
    }

    fn needs_care(&mut self, from: Node, to: Node) -> bool {
        let [x, y, storeys] = from.offset_to(to);
        let mut is_special =
            |node: Node| self.has_door(node) || self.stand(node).is_some_and(|stand| stand.on_ladder);
        storeys != 0 || is_special(from) || is_special(to) || x * y == 0 && self.wall(from, to).1
    }

    fn is_level(&mut self, corner: Node) -> bool {
        let has_door =
            [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]].iter().any(|&by| self.has_door(corner.moved(by)));
        let Some(stand) = self.stand(corner).filter(|_| !has_door) else { return false };
        let Walkways { terrain, spots, .. } = &mut *self.walkways;
        *spots
            .entry(corner)
            .is_level
            .get_or_insert_with(|| terrain.is_level(self.cells, corner.cell(), stand.z))
    }
}

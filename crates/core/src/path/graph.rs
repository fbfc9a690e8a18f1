//! What a search needs to know of a map, and the whole numbers that it counts in.

use rustc_hash::FxHashSet;

use super::jumps::Boards;
use crate::{CellAt, limits};

/// A sum of steps. Whole numbers make equal ways tie exactly, on every platform.
pub type Cost = u64;
/// What a step's length is multiplied by, in thousandths.
pub type Weight = u32;

pub const PLAIN: Weight = 1000;
/// The lengths of the two steps. Their ratio is the square root of 2 to nine digits.
pub const STRAIGHT: Cost = 13_860;
pub const DIAGONAL: Cost = 19_601;
/// The cost that scripts see as 1.
pub const UNIT: f64 = (STRAIGHT * PLAIN as Cost) as f64;

const _: () = assert!(*limits::WORLD_CELLS.end() <= 1 << 12 && *limits::STOREYS.end() <= 1 << 4);

/// East, south, west and north.
pub const SIDES: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

pub fn weight(cost: f64) -> Weight {
    (cost * f64::from(PLAIN)).round() as Weight
}

/// A cell, packed so that its page and its place in the page take no work to find. From the lowest bit: 5 bits each of
/// its column and its row, 4 of its storey, and the other 7 of the column and the row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Node(pub u32);

impl Node {
    /// Cells in a page, which is a square of one storey.
    pub const PAGE: usize = 32 * 32;
    /// Where a step past the limits of the largest map ends.
    const NOWHERE: Self = Self(1 << 28);

    pub fn new(at: CellAt, size: [u32; 3]) -> Option<Self> {
        let is_inside = (0..3).all(|axis| (at[axis] as u64) < u64::from(size[axis]));
        is_inside.then(|| Self::pack(at.map(|along| along as i32)))
    }

    /// For a cell that is known to be on the map.
    #[inline(always)]
    pub fn pack([x, y, storey]: [i32; 3]) -> Self {
        Self((x & 31 | (y & 31) << 5 | storey << 10 | x >> 5 << 14 | y >> 5 << 21) as u32)
    }

    #[inline(always)]
    pub fn at(self) -> [i32; 3] {
        let bits = self.0 as i32;
        [bits & 31 | (bits >> 14 & 127) << 5, bits >> 5 & 31 | bits >> 21 << 5, bits >> 10 & 15]
    }

    pub fn cell(self) -> CellAt {
        self.at().map(i64::from)
    }

    #[inline(always)]
    pub fn moved(self, [dx, dy, climb]: [i32; 3]) -> Self {
        let [x, y, storey] = self.at();
        let to @ [x, y, storey] = [x + dx, y + dy, storey + climb];
        if (x | y) >> 12 | storey >> 4 == 0 && self != Self::NOWHERE { Self::pack(to) } else { Self::NOWHERE }
    }

    #[inline(always)]
    pub fn offset_to(self, other: Self) -> [i32; 3] {
        let (from, to) = (self.at(), other.at());
        [to[0] - from[0], to[1] - from[1], to[2] - from[2]]
    }
}

/// Which steps to list.
#[derive(Debug, Clone, Copy)]
pub struct Way {
    pub diagonal: bool,
    /// Each step has the cost of taking it the other way.
    pub backward: bool,
}

impl Way {
    pub const STRAIGHT: Self = Self { diagonal: false, backward: false };
    pub const ANY: Self = Self { diagonal: true, backward: false };
}

/// Cells and the steps between them. Every step can be taken back, and a diagonal has both ways round it open.
pub trait Graph {
    /// Whether a walker can stand there.
    fn is_open(&mut self, node: Node) -> bool;

    /// No step has a lower weight.
    fn least_weight(&self) -> Weight;

    /// Gives the end and the cost of each step from an open cell.
    fn steps(&mut self, from: Node, way: Way, visit: impl FnMut(Node, Cost));

    /// Whether a walker can go anywhere between the centres of four linked cells, given the north-west one.
    fn is_level(&mut self, _corner: Node) -> bool {
        true
    }

    /// Whether a step takes more than walking, such as a door to open, so that smoothing must keep both its ends.
    fn needs_care(&mut self, _from: Node, _to: Node) -> bool {
        false
    }

    /// Its open cells as bits, if it is flat and every weight is [`PLAIN`].
    fn boards(&self) -> Option<&Boards> {
        None
    }
}

/// A graph without some of its cells.
pub struct Avoiding<'a, G> {
    pub graph: &'a mut G,
    pub cells: FxHashSet<Node>,
}

impl<G: Graph> Graph for Avoiding<'_, G> {
    fn is_open(&mut self, node: Node) -> bool {
        !self.cells.contains(&node) && self.graph.is_open(node)
    }

    fn least_weight(&self) -> Weight {
        self.graph.least_weight()
    }

    #[inline(always)]
    fn steps(&mut self, from: Node, way: Way, mut visit: impl FnMut(Node, Cost)) {
        if self.cells.is_empty() {
            return self.graph.steps(from, way, visit);
        }
        self.graph.steps(from, way, |to, cost| {
            let [x, y, _] = from.offset_to(to);
            let is_avoided = |offset| self.cells.contains(&from.moved(offset));
            let cuts_corner = x != 0 && y != 0 && (is_avoided([x, 0, 0]) || is_avoided([0, y, 0]));
            if !cuts_corner && !self.cells.contains(&to) {
                visit(to, cost);
            }
        });
    }

    fn is_level(&mut self, corner: Node) -> bool {
        self.graph.is_level(corner)
    }

    fn needs_care(&mut self, from: Node, to: Node) -> bool {
        self.graph.needs_care(from, to)
    }

    fn boards(&self) -> Option<&Boards> {
        self.graph.boards().filter(|_| self.cells.is_empty())
    }
}

//! Jump point search, for grids on which every cell costs the same.
//!
//! Of the many equal ways across open ground it follows only the one that goes diagonally first, and it queues only
//! cells at which a way may have to turn round a corner. Lines of cells are scanned a word at a time.

use super::graph::{Cost, DIAGONAL, Node, PLAIN, SIDES, STRAIGHT};
use super::search::{MOST_MOVES, Moves};
use crate::Result;
use crate::budget::Charge;

/// Cells that one read tells about, after the one that it starts at.
const WINDOW: usize = 56;
/// A diagonal is queued after this many cells, so that a short search does not scan the whole of an open map.
const LONGEST_DIAGONAL: i32 = 12;
const _: () = assert!(8 * (LONGEST_DIAGONAL as usize + 1) < MOST_MOVES);

/// A bit for each open cell, in lines that run toward one side. A border of blocked cells surrounds them.
#[derive(Debug)]
struct Board {
    bytes: Vec<u8>,
    /// Bits from one line to the next.
    stride: usize,
    /// The bit of cell 0, 0, and what a column and a row add to it.
    origin: i32,
    rates: [i32; 2],
}

impl Board {
    fn new(charge: &mut Charge, size: [usize; 2], side: usize) -> Result<Self> {
        let axis = side % 2;
        let (len, lines) = (size[axis], size[1 - axis]);
        let mut line = vec![0xFF; len / 8];
        line.push((1 << (len % 8)) - 1);
        let (stride, total) = (line.len() * 8, (lines + 2) * line.len() + 16);
        charge.grow(total)?;
        let mut bytes = vec![0; total];
        // One byte comes before the first border line, for the cell north-west of the map.
        bytes[1..].chunks_exact_mut(line.len()).skip(1).take(lines).for_each(|to| to.copy_from_slice(&line));
        let mut rates = [stride as i32; 2];
        rates[axis] = SIDES[side][axis];
        Ok(Self { bytes, stride, origin: (8 + stride + if side < 2 { 0 } else { len - 1 }) as i32, rates })
    }

    #[inline(always)]
    fn bit(&self, [x, y]: [i32; 2]) -> usize {
        (self.origin + x * self.rates[0] + y * self.rates[1]) as usize
    }

    #[inline(always)]
    fn window(&self, bit: usize) -> u64 {
        u64::from_le_bytes(self.bytes[bit / 8..bit / 8 + 8].try_into().expect("eight bytes")) >> (bit % 8)
    }

    /// How far ahead the first cell is that is blocked or has just passed a corner, and whether it is open.
    #[inline(always)]
    fn scan(&self, from: [i32; 2]) -> (i32, bool) {
        let first = self.bit(from);
        let mut bit = first;
        loop {
            let [left, line, right] = [bit - self.stride, bit, bit + self.stride].map(|bit| self.window(bit));
            let stops = (!line | left & !(left << 1) | right & !(right << 1)) & ((2 << WINDOW) - 2);
            if stops != 0 {
                let ahead = stops.trailing_zeros();
                return ((bit - first) as i32 + ahead as i32, line >> ahead & 1 == 1);
            }
            bit += WINDOW;
        }
    }
}

/// A grid's open cells, laid out toward each of [`SIDES`].
#[derive(Debug)]
pub struct Boards([Board; 4]);

impl Boards {
    /// With every cell open.
    pub fn new(charge: &mut Charge, size: [usize; 2]) -> Result<Self> {
        let [east, south, west, north] = [0, 1, 2, 3].map(|side| Board::new(charge, size, side));
        Ok(Self([east?, south?, west?, north?]))
    }

    /// For a cell of the grid, or one next to it.
    #[inline(always)]
    pub fn is_open(&self, at: [i32; 2]) -> bool {
        let bit = self.0[0].bit(at);
        self.0[0].bytes[bit / 8] >> (bit % 8) & 1 == 1
    }

    /// Whether a diagonal step ends on an open cell and cuts no corner.
    #[inline(always)]
    pub fn allows(&self, [x, y]: [i32; 2], [dx, dy]: [i32; 2]) -> bool {
        self.is_open([x + dx, y]) & self.is_open([x, y + dy]) & self.is_open([x + dx, y + dy])
    }

    pub fn set_open(&mut self, at: [i32; 2], open: bool) {
        for board in &mut self.0 {
            let bit = board.bit(at);
            board.bytes[bit / 8] = board.bytes[bit / 8] & !(1 << (bit % 8)) | u8::from(open) << (bit % 8);
        }
    }
}

/// Jumps toward a goal.
pub struct Jumps<'a> {
    pub boards: &'a Boards,
    pub goal: [i32; 3],
}

impl Jumps<'_> {
    /// Jumps toward a side, from a cell that took `cost` to get to.
    #[inline(always)]
    fn straight(&self, [x, y]: [i32; 2], side: usize, cost: Cost, visit: &mut impl FnMut(Node, Cost)) {
        let ([dx, dy], to_x, to_y) = (SIDES[side], self.goal[0] - x, self.goal[1] - y);
        let (mut ahead, mut is_open) = self.boards.0[side].scan([x, y]);
        let goal_ahead = to_x * dx + to_y * dy;
        if to_x * dy == to_y * dx && (1..ahead).contains(&goal_ahead) {
            (ahead, is_open) = (goal_ahead, true);
        }
        if is_open {
            let end = Node::pack([x + dx * ahead, y + dy * ahead, 0]);
            visit(end, cost + ahead as Cost * STRAIGHT * Cost::from(PLAIN));
        }
    }

    /// Goes along a diagonal, and jumps from each of its cells toward both of its sides.
    #[inline(always)]
    fn diagonal(&self, [mut x, mut y]: [i32; 2], [dx, dy]: [i32; 2], visit: &mut impl FnMut(Node, Cost)) {
        for steps in 1..=LONGEST_DIAGONAL {
            if !self.boards.allows([x, y], [dx, dy]) {
                return;
            }
            (x, y) = (x + dx, y + dy);
            let cost = steps as Cost * DIAGONAL * Cost::from(PLAIN);
            if [x, y, 0] == self.goal || steps == LONGEST_DIAGONAL {
                return visit(Node::pack([x, y, 0]), cost);
            }
            self.straight([x, y], (1 - dx) as usize, cost, visit);
            self.straight([x, y], (2 - dy) as usize, cost, visit);
        }
    }
}

impl Moves for Jumps<'_> {
    #[inline(always)]
    fn each(&mut self, from: Node, parent: Node, mut visit: impl FnMut(Node, Cost)) {
        let ([x, y, _], [dx, dy, _]) = (from.at(), parent.offset_to(from));
        let (along_x, along_y) = (if dx > 0 { 0 } else { 2 }, if dy > 0 { 1 } else { 3 });
        // A bit for each side to jump toward. The diagonal between any two of them is followed as well.
        let sides: u32 = if from == parent {
            0b1111
        } else if dx.abs() == dy.abs() {
            1 << along_x | 1 << along_y
        } else {
            let ahead = if dx.abs() > dy.abs() { along_x } else { along_y };
            let turn = |side: usize| {
                let ([side_x, side_y], [back_x, back_y]) = (SIDES[side], SIDES[ahead ^ 2]);
                u32::from(!self.boards.is_open([x + side_x + back_x, y + side_y + back_y])) << side
            };
            1 << ahead | turn(ahead ^ 1) | turn(ahead ^ 3)
        };
        for side in crate::stack::bits(sides) {
            self.straight([x, y], side as usize, 0, &mut visit);
        }
        for side in crate::stack::bits(sides & (sides >> 1 | sides << 3)) {
            let (first, second) = (SIDES[side as usize], SIDES[(side as usize + 1) % 4]);
            self.diagonal([x, y], [first[0] + second[0], first[1] + second[1]], &mut visit);
        }
    }
}

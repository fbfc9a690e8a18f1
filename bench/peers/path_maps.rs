//! The maps that the benchmark makes up, and their graphs for the `pathfinding` crate.

use std::sync::Arc;

use fastrand::Rng;
use slice_core::{Budget, CellAt, Color, Grid, Orientation, Placed, Rules, Stack, Tile, World};

/// The peer's two step lengths: whole numbers in the ratio of the square root of 2.
const LENGTHS: [u32; 2] = [2378, 3363];
const SIDES: [[i64; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
const CORNERS: [[i64; 2]; 4] = [[1, 1], [-1, 1], [-1, -1], [1, -1]];

/// Every cell's steps, worked out beforehand and kept in one array.
pub struct Peer {
    starts: Vec<u32>,
    steps: Vec<(u32, u32)>,
    /// Rows and storeys are a power of two apart, so that the estimate needs no division.
    shift: u32,
}

impl Peer {
    /// `steps` gives the end of each step from a cell, and what its length is multiplied by.
    fn new(size: CellAt, steps: impl Fn(CellAt) -> Vec<(CellAt, u32)>) -> Self {
        let side = (size[0].max(size[1]) as u32).next_power_of_two();
        let mut peer = Self { starts: vec![0], steps: Vec::new(), shift: side.ilog2() };
        for node in 0..side * side * size[2] as u32 {
            let from = [node % side, node / side % side, node / side / side].map(i64::from);
            for (to, weight) in steps(from) {
                let length = LENGTHS[usize::from(from[0] != to[0] && from[1] != to[1])];
                peer.steps.push((peer.node(to), length * weight));
            }
            peer.starts.push(peer.steps.len() as u32);
        }
        peer
    }

    pub fn of_grid(open: &[Vec<bool>]) -> Self {
        let is_open =
            |x: i64, y: i64| open.get(y as usize).and_then(|row| row.get(x as usize)) == Some(&true);
        Self::new([open[0].len() as i64, open.len() as i64, 1], |[x, y, _]| {
            let is_step = |&[dx, dy]: &[i64; 2]| {
                is_open(x, y) && is_open(x + dx, y) && is_open(x, y + dy) && is_open(x + dx, y + dy)
            };
            SIDES
                .into_iter()
                .chain(CORNERS)
                .filter(is_step)
                .map(|[dx, dy]| ([x + dx, y + dy, 0], 1))
                .collect()
        })
    }

    fn node(&self, [x, y, storey]: CellAt) -> u32 {
        (((storey << self.shift | y) << self.shift) | x) as u32
    }

    /// The cost that `pathfinding`'s A* finds, with the engine's own estimate.
    pub fn find(&self, from: CellAt, to: CellAt) -> Option<f64> {
        let (goal, mask) = (self.node(to), (1 << self.shift) - 1);
        let steps = |&node: &u32| {
            self.steps[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
                .iter()
                .copied()
        };
        let estimate = |&node: &u32| {
            let [x, y] =
                [(node & mask).abs_diff(to[0] as u32), (node >> self.shift & mask).abs_diff(to[1] as u32)];
            x.max(y) * LENGTHS[0] + x.min(y) * (LENGTHS[1] - LENGTHS[0])
        };
        let found = pathfinding::prelude::astar(&self.node(from), steps, estimate, |&node| node == goal);
        std::hint::black_box(found).map(|(_, cost)| f64::from(cost) / f64::from(LENGTHS[0]))
    }
}

/// A square grid with blocks of up to `largest` cells a side scattered over about a fifth of it.
pub fn scattered(side: usize, largest: usize) -> Vec<Vec<bool>> {
    let (mut rng, mut open) = (Rng::with_seed(1), vec![vec![true; side]; side]);
    for _ in 0..side * side * 4 / 5 / (largest + 1).pow(2) {
        let [x, y, w, h] =
            [rng.usize(..side), rng.usize(..side), rng.usize(1..=largest), rng.usize(1..=largest)];
        open.iter_mut().skip(y).take(h).for_each(|row| row[x..side.min(x + w)].fill(false));
    }
    open
}

/// Four storeys of rooms, with doorways, crates, mud and stairs.
pub struct Building {
    /// For each cell, its floor (`.` plain, `m` mud, `#` a crate, `>` stairs), its north wall and its west wall
    /// (`w` whole, `d` a doorway). A space is none.
    pub storeys: Vec<Vec<Vec<[u8; 3]>>>,
}

impl Building {
    const ROOM: usize = 8;

    pub fn new(side: usize) -> Self {
        let mut rng = Rng::with_seed(2);
        let mut cell = |x: usize, y: usize| {
            let [x, y] = [x, y].map(|along| along % Self::ROOM);
            let is_by_wall = [x, y].iter().any(|along| [0, Self::ROOM - 1].contains(along));
            let floor = match rng.u8(..100) {
                0..20 => b'm',
                20..28 if !is_by_wall => b'#',
                _ => b'.',
            };
            let [north, west] = [[y, x], [x, y]].map(|place| match place {
                [0, 3] if rng.u8(..100) < 85 => b'd',
                [0, _] => b'w',
                _ => b' ',
            });
            [floor, north, west]
        };
        let mut storey = |_| (0..side).map(|y| (0..side).map(|x| cell(x, y)).collect()).collect();
        let mut storeys: Vec<Vec<Vec<_>>> = (0..4).map(&mut storey).collect();
        for storey in 0..3 {
            for _ in 0..(side / Self::ROOM).pow(2) / 16 {
                let [x, y] =
                    [4, 2 + storey].map(|within| rng.usize(..side / Self::ROOM) * Self::ROOM + within);
                (storeys[storey][y][x - 1][0], storeys[storey][y][x][0]) = (b'.', b'>');
                (storeys[storey + 1][y][x][0], storeys[storey + 1][y][x + 1][0]) = (b' ', b'.');
            }
        }
        Self { storeys }
    }

    pub fn size(&self) -> CellAt {
        [self.storeys[0].len(), self.storeys[0].len(), self.storeys.len()].map(|side| side as i64)
    }

    fn cell(&self, [x, y, storey]: CellAt) -> [u8; 3] {
        let found = || self.storeys.get(storey as usize)?.get(y as usize)?.get(x as usize).copied();
        found().unwrap_or(*b"   ")
    }

    pub fn is_floor(&self, at: CellAt) -> bool {
        b".m".contains(&self.cell(at)[0])
    }

    /// The graph by the rules of the letters, which owes nothing to the engine's reading of the voxels.
    pub fn peer(&self) -> Peer {
        let wall =
            |one: CellAt, other: CellAt| self.cell(one.max(other))[if one[0] == other[0] { 1 } else { 2 }];
        Peer::new(self.size(), |from @ [x, y, storey]| {
            let is_stairs = |at| self.cell(at)[0] == b'>';
            let mut ends = Vec::new();
            if is_stairs(from) {
                ends.extend([[x - 1, y, storey], [x + 1, y, storey + 1]]);
            } else if self.is_floor(from) {
                let sides = SIDES.map(|[dx, dy]| [x + dx, y + dy, storey]);
                ends.extend(sides.into_iter().filter(|&to| self.is_floor(to) && wall(from, to) != b'w'));
                ends.extend(
                    [[x + 1, y, storey], [x - 1, y, storey - 1]].into_iter().filter(|&to| is_stairs(to)),
                );
                ends.extend(CORNERS.map(|[dx, dy]| [x + dx, y + dy, storey]).into_iter().filter(|&to| {
                    let is_open = |by| self.is_floor(by) && wall(from, by) == b' ' && wall(by, to) == b' ';
                    self.is_floor(to) && is_open([x, to[1], storey]) && is_open([to[0], y, storey])
                }));
            }
            ends.into_iter().map(|to| (to, if self.cell(to)[0] == b'm' { 3 } else { 1 })).collect()
        })
    }

    /// The same world as `bench/paths.lua` builds.
    pub fn world(&self, budget: &Budget) -> World {
        let slab = [0, 0, 0, 24, 24, 2];
        let steps: Vec<_> = (1..=8).map(|step| [step * 3 - 3, 0, 0, 3, 24, 2 + step * 30 / 8]).collect();
        let tiles = [
            (b'.', tile(&[slab], 1.0)),
            (b'm', tile(&[slab], 3.0)),
            (b'#', tile(&[slab, [4, 4, 2, 16, 16, 12]], 1.0)),
            (b'>', tile(&steps, 1.0)),
            (b'w', tile(&[[0, 0, 0, 24, 4, 32]], 1.0)),
            (b'd', tile(&[[0, 0, 0, 6, 4, 32], [18, 0, 0, 6, 4, 32], [6, 0, 26, 12, 4, 6]], 1.0)),
        ];
        let size @ [side, _, storeys] = self.size();
        let mut world = World::new(budget, size, 24, 32).unwrap();
        for at in (0..side * side * storeys).map(|n| [n % side, n / side % side, n / side / side]) {
            for (grid, letter) in [Grid::Floor, Grid::WeWall, Grid::NsWall].into_iter().zip(self.cell(at)) {
                let orientation = Orientation::new((grid == Grid::NsWall).into(), false);
                let tile = tiles.iter().find(|tile| tile.0 == letter).map(|tile| tile.1.clone());
                world.set(grid, at, tile.map(|tile| Placed { tile, orientation })).unwrap();
            }
        }
        world
    }
}

fn tile(boxes: &[[i64; 6]], cost: f64) -> Arc<Tile> {
    let mut stack = Stack::new(&Budget::default(), [24, 24, 32]).unwrap();
    boxes.iter().for_each(|&[x, y, z, w, d, h]| stack.fill([x, y, z], [w, d, h], Color::WHITE).unwrap());
    Arc::new(
        Tile::new("tile", Arc::new(stack)).unwrap().with_rules(Rules { cost, ..Rules::default() }).unwrap(),
    )
}

//! Searches in worlds, against a box that is walked through the voxels one at a time.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;
use slice_core::path::{Flow, Options, Path, Walker};
use slice_core::{Budget, CellAt, Grid, Placed, Rules, Tile, World};

use crate::paths_model::{Map, Steps, any_cell, check, length};
use crate::support::*;

const CELL: i64 = 12;
const STOREY: i64 = 16;
const SIZE: CellAt = [7, 6, 3];

/// Each one's corner and size.
type Boxes = [[i64; 6]];

/// A tile as large as a cell, so that its boxes stay where they are in any grid.
fn tile(boxes: &Boxes, rules: Rules) -> Option<Placed> {
    let mut stack = stack([CELL, CELL, STOREY]);
    boxes.iter().for_each(|&[x, y, z, w, d, h]| stack.fill([x, y, z], [w, d, h], RED).unwrap());
    let tile = Tile::new("tile", Arc::new(stack)).unwrap().with_rules(rules).unwrap();
    Some(Placed { tile: Arc::new(tile), orientation: Default::default() })
}

/// What may go in each grid, with how likely each choice is.
fn palette() -> Vec<(Grid, Vec<Option<Placed>>)> {
    let (plain, slab) = (Rules::default(), [0, 0, 0, 12, 12, 1]);
    let costing = |cost| Rules { cost, ..plain };
    let turned =
        |boxes: &Boxes| boxes.iter().map(|&[x, y, z, w, d, h]| [y, x, z, d, w, h]).collect::<Vec<_>>();
    let east: Vec<_> = (0..6).map(|step| [step * 2, 0, 0, 2, 12, 1 + (step + 1) * 15 / 6]).collect();
    let west: Vec<_> = east.iter().map(|&[x, y, z, w, d, h]| [10 - x, y, z, w, d, h]).collect();
    let floors = vec![
        (24, tile(&[slab], plain)),
        (8, None),
        (4, tile(&[slab, [5, 1, 1, 1, 1, 2], [1, 6, 1, 1, 1, 2], [9, 9, 1, 1, 1, 1]], plain)),
        (3, tile(&[slab], costing(4.0))),
        (1, tile(&[slab], costing(0.5))),
        (2, tile(&[[0, 0, 0, 12, 12, 4]], plain)),
        (2, tile(&[[0, 0, 0, 12, 12, 16]], costing(2.0))),
        (2, tile(&east, plain)),
        (2, tile(&west, plain)),
        (2, tile(&turned(&east), plain)),
        (2, tile(&turned(&west), costing(1.5))),
    ];
    let props = vec![
        (30, None),
        (1, tile(&[[3, 3, 1, 6, 6, 6]], plain)),
        (1, tile(&[[0, 5, 1, 1, 2, 9]], costing(2.0))),
        (1, tile(&[[0, 0, 1, 12, 12, 9]], Rules { solid: Some(false), ..costing(3.0) })),
        (2, tile(&[[4, 4, 1, 4, 1, 15]], Rules { ladder: true, ..plain })),
    ];
    let walls = |turn: &dyn Fn(&Boxes) -> Vec<[i64; 6]>| {
        vec![
            (30, None),
            (2, tile(&turn(&[[0, 0, 0, 12, 2, 16]]), plain)),
            (2, tile(&turn(&[[0, 0, 0, 3, 2, 16], [9, 0, 0, 3, 2, 16], [3, 0, 11, 6, 2, 5]]), plain)),
            (1, tile(&turn(&[[0, 0, 0, 12, 2, 16]]), Rules { door: true, ..costing(2.5) })),
        ]
    };
    let posts = vec![(12, None), (1, tile(&[[0, 0, 0, 2, 2, 16]], plain))];
    let choices = [floors, props, walls(&<[_]>::to_vec), walls(&turned), posts];
    let repeated =
        |choices: Vec<_>| choices.into_iter().flat_map(|(count, tile)| vec![tile; count]).collect();
    Grid::ALL.into_iter().zip(choices.map(repeated)).collect()
}

fn cells() -> impl Iterator<Item = CellAt> {
    (0..SIZE[2]).flat_map(|storey| (0..SIZE[1]).flat_map(move |y| (0..SIZE[0]).map(move |x| [x, y, storey])))
}

struct Model<'a> {
    world: &'a World,
    walker: Walker,
    /// For each column of the world, its solid voxels.
    columns: Vec<u64>,
    /// The walker's z in each cell, and whether it is on top of a ladder.
    stands: BTreeMap<CellAt, (i64, bool)>,
}

impl<'a> Model<'a> {
    fn new(world: &'a World, walker: Walker) -> Self {
        let columns = vec![0; (SIZE[0] * SIZE[1] * CELL * CELL) as usize];
        let mut model = Self { world, walker, columns, stands: BTreeMap::new() };
        for at in cells() {
            for tile in Grid::ALL.iter().filter_map(|&grid| Some(&world.get(grid, at)?.tile)) {
                let rules = tile.rules();
                if rules.solid.is_none() && !rules.ladder && !(rules.door && walker.doors) {
                    for ([x, y, z], _) in tile.stack().voxels() {
                        let column = (at[1] * CELL + y) * SIZE[0] * CELL + at[0] * CELL + x;
                        model.columns[column as usize] |= 1 << (at[2] * STOREY + z);
                    }
                }
            }
        }
        for at @ [x, y, storey] in cells() {
            let (under, base) =
                (model.under([x * CELL, y * CELL], [x * CELL, y * CELL], &[]), storey * STOREY);
            let on_voxel =
                (base.max(1)..base + STOREY).find(|&z| under >> (z - 1) & 1 == 1 && model.fits(under, z));
            let on_ladder =
                (model.has_ladder([x, y, storey - 1]) && model.fits(under, base)).then_some((base, true));
            model.stands.extend(on_voxel.map(|z| (z, false)).or(on_ladder).map(|stand| (at, stand)));
        }
        model
    }

    fn rules(&self, grid: Grid, at: CellAt) -> Rules {
        self.world.get(grid, at).map_or(Rules::default(), |placed| *placed.tile.rules())
    }

    fn has_ladder(&self, at: CellAt) -> bool {
        self.walker.ladders && self.rules(Grid::Prop, at).ladder
    }

    fn fits(&self, under: u64, z: i64) -> bool {
        (z..z + self.walker.height).all(|z| z >= 64 || under >> z & 1 == 0)
    }

    /// What the box covers between two places, given as offsets from the first cell's centre.
    fn under(&self, one: [i64; 2], other: [i64; 2], ladder_tops: &[CellAt]) -> u64 {
        let margin = (CELL - self.walker.width) / 2;
        let span =
            |axis: usize| one[axis].min(other[axis]) + margin..one[axis].max(other[axis]) + CELL - margin;
        let column = |x: i64, y: i64| {
            let top = ladder_tops.iter().find(|top| [x / CELL, y / CELL] == top[..2]);
            self.columns[(y * SIZE[0] * CELL + x) as usize] | top.map_or(0, |top| 1 << (top[2] * STOREY - 1))
        };
        span(1).flat_map(|y| span(0).map(move |x| (x, y))).fold(0, |all, (x, y)| all | column(x, y))
    }

    /// Whether the box gets from where it stands in one cell to where it stands in another.
    fn walks(&self, from: CellAt, to: CellAt) -> bool {
        let (Some(&(mut z, _)), Some(&(end, _))) = (self.stands.get(&from), self.stands.get(&to)) else {
            return false;
        };
        let tops: Vec<_> = [from, to].into_iter().filter(|at| self.stands[at].1).collect();
        let count = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()) * CELL;
        let place = |moved: i64| {
            [0, 1].map(|axis| from[axis] * CELL + (to[axis] - from[axis]) * CELL * moved / count)
        };
        let mut last = self.under(place(0), place(0), &tops);
        for sample in 1..=2 * count {
            let (under, step) =
                (self.under(place(sample / 2), place((sample + 1) / 2), &tops), self.walker.step);
            let is_good = |&next: &i64| {
                under >> (next - 1) & 1 == 1
                    && (next..=z.max(next)).all(|z| self.fits(under, z))
                    && (z..=next).all(|z| self.fits(last, z))
            };
            let Some(next) = ((z - step).max(1)..=z + step).find(is_good) else { return false };
            (z, last) = (next, under);
        }
        z == end
    }

    fn wall(&self, one: CellAt, other: CellAt) -> Rules {
        let grid = if one[0] == other[0] { Grid::WeWall } else { Grid::NsWall };
        self.rules(grid, [0, 1, 2].map(|axis| one[axis].max(other[axis])))
    }

    fn step(&self, from: CellAt, [dx, dy, climb]: CellAt) -> Option<(CellAt, f64)> {
        let to @ [x, y, storey] = [from[0] + dx, from[1] + dy, from[2] + climb];
        let is_on_block = *self.stands.get(&to)? == (storey * STOREY, false);
        let wall = if [dx, dy] == [0, 0] {
            (climb != 0 && self.has_ladder(from.min(to))).then_some(1.0)
        } else if dx == 0 || dy == 0 {
            self.walks(from, to).then(|| self.wall(from, to).cost)
        } else {
            let is_plain = |one, other| self.walks(one, other) && !self.wall(one, other).door;
            let beside = [[x, from[1], storey], [from[0], y, storey]];
            let is_square =
                climb == 0 && beside.iter().all(|&side| is_plain(from, side) && is_plain(side, to));
            (is_square && self.walks(from, to)).then_some(1.0)
        }?;
        let floor = self.rules(Grid::Floor, [x, y, storey - i64::from(is_on_block)]);
        Some((to, length([dx, dy]) * wall * floor.cost * self.rules(Grid::Prop, to).cost))
    }

    fn steps(&self) -> Steps {
        let from =
            |from| (0..27).filter_map(|n| self.step(from, [n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1])).collect();
        self.stands.keys().map(|&cell| (cell, from(cell))).collect()
    }
}

impl Map for Model<'_> {
    fn size(&self) -> CellAt {
        SIZE
    }

    fn find(&mut self, from: CellAt, to: CellAt, options: &Options) -> Option<Path> {
        self.world.find_path(from, to, &self.walker, options).unwrap()
    }

    fn reach(&mut self, from: CellAt, options: &Options) -> Vec<(CellAt, f64)> {
        self.world.reach(from, &self.walker, options).unwrap()
    }

    fn flow(&mut self, goals: &[CellAt], options: &Options) -> Flow {
        self.world.flow(goals, &self.walker, options).unwrap()
    }

    fn is_clear(&self, from: CellAt, to: CellAt) -> bool {
        from[2] == to[2] && self.walks(from, to)
    }
}

#[test]
fn searches_in_worlds_agree_with_dijkstra_through_edits() {
    let (palette, mut climbs) = (palette(), 0);
    for seed in 0..60 {
        let (mut rng, mut world) =
            (Rng::with_seed(seed), World::new(&Budget::default(), SIZE, CELL, STOREY).unwrap());
        let (width, height, step) = (rng.i64(1..=8), rng.i64(5..=16), rng.i64(0..=5));
        let walkers =
            [Walker::of(&world), Walker { width, height, step, doors: rng.bool(), ladders: rng.bool() }];
        for edits in [2000, 1, 3, 10, 40, if seed % 10 == 0 { 20_000 } else { 2 }] {
            for _ in 0..edits {
                let (grid, choices) = rng.choice(&palette).unwrap();
                world.set(*grid, any_cell(&mut rng, SIZE), rng.choice(choices).unwrap().clone()).unwrap();
            }
            let mut model = Model::new(&world, walkers[rng.usize(..2)]);
            for at in cells() {
                let z = world.standing_height(at, &model.walker).unwrap();
                assert_eq!(z, model.stands.get(&at).map(|stand| stand.0), "seed {seed}, {at:?}");
            }
            let steps = model.steps();
            let is_stair = |from: &CellAt, to: &CellAt| from[2] < to[2] && from[..2] != to[..2];
            climbs +=
                steps.iter().filter(|(from, steps)| steps.iter().any(|to| is_stair(from, &to.0))).count();
            check(&mut rng, &mut model, &steps);
        }
    }
    assert!(climbs > 100, "only {climbs} steps took stairs");
}

#[test]
fn memory_follows_what_is_searched_in_the_largest_world() {
    let budget = Budget::default();
    let mut world = World::new(&budget, [4096, 4096, 16], 24, 32).unwrap();
    let slab = placed(solid([24, 24, 2], RED));
    (4000..4096).for_each(|col| _ = world.set(Grid::Floor, [col, 4095, 15], slab.clone()).unwrap());
    let path = world.find_path([4000, 4095, 15], [4095, 4095, 15], &Walker::of(&world), &Options::default());
    assert_eq!(path.unwrap().unwrap().cost, 95.0);
    assert!(budget.used() < 16 << 20, "{} bytes", budget.used());
}

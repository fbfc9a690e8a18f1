//! Searches on grids.

use fastrand::Rng;
use slice_core::path::{Flow, Options, Path, PathGrid};
use slice_core::{Budget, CellAt, Error};

use crate::paths_model::{Map, Steps, any_cell, check, length};
use crate::{paths_scenarios, samples};

impl Map for PathGrid {
    fn size(&self) -> CellAt {
        [self.size()[0].into(), self.size()[1].into(), 1]
    }

    fn find(&mut self, from: CellAt, to: CellAt, options: &Options) -> Option<Path> {
        self.find(from, to, options).unwrap()
    }

    fn reach(&mut self, from: CellAt, options: &Options) -> Vec<(CellAt, f64)> {
        self.reach(from, options).unwrap()
    }

    fn flow(&mut self, goals: &[CellAt], options: &Options) -> Flow {
        self.flow(goals, options).unwrap()
    }

    /// For a box that is nearly as wide as a cell.
    fn is_clear(&self, from: CellAt, to: CellAt) -> bool {
        (0..=500).all(|part| {
            let at =
                |axis: usize| from[axis] as f64 + (to[axis] - from[axis]) as f64 * f64::from(part) / 500.0;
            let corners = [[0.01, 0.01], [0.99, 0.01], [0.01, 0.99], [0.99, 0.99]];
            corners.iter().all(|[x, y]| !self.is_blocked((at(0) + x) as i64, (at(1) + y) as i64))
        })
    }
}

fn steps(grid: &PathGrid) -> Steps {
    let [width, height, _] = Map::size(grid);
    let from = |x: i64, y: i64| {
        let around = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| [dx, dy])).filter(|&step| step != [0, 0]);
        around
            .filter(|&[dx, dy]| {
                [[dx, dy], [dx, 0], [0, dy]].iter().all(|to| !grid.is_blocked(x + to[0], y + to[1]))
            })
            .map(|[dx, dy]| ([x + dx, y + dy, 0], length([dx, dy]) * grid.cost(x + dx, y + dy).unwrap()))
            .collect()
    };
    let cells = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    cells.filter(|&(x, y)| !grid.is_blocked(x, y)).map(|(x, y)| ([x, y, 0], from(x, y))).collect()
}

#[test]
fn searches_on_grids_agree_with_dijkstra_through_edits() {
    for seed in 0..120 {
        let mut rng = Rng::with_seed(seed);
        let sides = [[rng.i64(1..30), rng.i64(1..30)], [rng.i64(50..140), 4], [3, rng.i64(50..140)]];
        let [width, height] = sides[seed as usize % 3];
        let mut grid = PathGrid::new(&Budget::default(), width, height).unwrap();
        let (blocked_share, has_costs) = (rng.f64().powi(2) * 0.6, rng.u8(..3) == 0);
        for edits in [width * height * 2, 1, 5, 30, 2] {
            for _ in 0..edits {
                let [x, y, _] = any_cell(&mut rng, [width, height, 1]);
                grid.set_blocked(x, y, rng.f64() < blocked_share).unwrap();
                if has_costs {
                    grid.set_cost(x, y, rng.choice([1.0, 1.0, 1.0, 0.1, 0.75, 3.0, 1000.0]).unwrap())
                        .unwrap();
                }
            }
            let steps = steps(&grid);
            check(&mut rng, &mut grid, &steps);
        }
    }
}

/// A budget turns off what a map learns from many searches, so a search with a large one is the plain answer.
#[test]
fn many_searches_and_edits_leave_costs_exact() {
    for seed in 0..6 {
        let (mut rng, size) = (Rng::with_seed(seed), [64, 64, 1]);
        let mut grid = PathGrid::new(&Budget::default(), size[0], size[1]).unwrap();
        for round in 0..1200 {
            for _ in 0..if round == 0 { 4000 } else { u32::from(round > 300 && round % 10 == 0) } {
                let [x, y, _] = any_cell(&mut rng, size);
                match rng.bool() {
                    true => grid.set_blocked(x, y, rng.u8(..3) == 0),
                    false => grid.set_cost(x, y, rng.choice([0.3, 1.0, 2.0, 9.0]).unwrap()),
                }
                .unwrap();
            }
            let [from, to] = [(); 2].map(|()| any_cell(&mut rng, size));
            let options = Options {
                diagonal: rng.u8(..4) > 0,
                avoid: vec![any_cell(&mut rng, size); rng.usize(..2)],
                ..Options::default()
            };
            let [learnt, plain] = [None, Some(i64::MAX)].map(|budget| {
                grid.find(from, to, &Options { budget, ..options.clone() }).unwrap().map(|path| path.cost)
            });
            assert_eq!(learnt, plain, "seed {seed}, round {round}");
        }
    }
}

#[test]
fn published_scenarios_have_their_lengths() {
    let Some(folder) = samples::folder("movingai") else { return };
    for map in paths_scenarios::Map::all_in(&folder) {
        let mut grid = map.grid(&Budget::default());
        for &(from, to, length) in map.scenarios.iter().step_by(11) {
            let cost = grid.find(from, to, &Options::default()).unwrap().unwrap().cost;
            assert!(paths_scenarios::is_length(cost, length), "{}: {cost}, not {length}", map.name);
        }
    }
}

#[test]
fn a_wall_across_a_grid_parts_it_until_it_has_a_gap() {
    let mut grid = PathGrid::new(&Budget::default(), 200, 200).unwrap();
    (0..200).for_each(|y| grid.set_blocked(120, y, true).unwrap());
    for is_shut in [true, true, false, true, false] {
        grid.set_blocked(120, 77, is_shut).unwrap();
        assert_eq!(grid.find([0, 0, 0], [199, 0, 0], &Options::default()).unwrap().is_none(), is_shut);
    }
}

#[test]
fn smoothing_crosses_open_ground_in_one_line_and_keeps_off_dear_cells() {
    let mut grid = PathGrid::new(&Budget::default(), 40, 40).unwrap();
    let smooth = Options { smooth: true, ..Options::default() };
    assert_eq!(grid.find([1, 1, 0], [31, 11, 0], &smooth).unwrap().unwrap().cells, [[1, 1, 0], [31, 11, 0]]);
    grid.set_cost(16, 6, 50.0).unwrap();
    assert!(grid.find([1, 1, 0], [31, 11, 0], &smooth).unwrap().unwrap().cells.len() > 2);
}

#[test]
fn memory_follows_what_is_searched_and_keeps_to_the_limit() {
    let budget = Budget::new(16 << 20);
    let mut grid = PathGrid::new(&budget, 4096, 4096).unwrap();
    grid.set_blocked(4095, 4095, true).unwrap();
    let nearest = Options { nearest: true, ..Options::default() };
    assert_eq!(grid.find([4000, 4095, 0], [4095, 4095, 0], &nearest).unwrap().unwrap().cost, 94.0);
    assert!(matches!(grid.flow(&[[0; 3]], &Options::default()), Err(Error::Memory(_))));
    assert_eq!(grid.find([0; 3], [9, 0, 0], &Options::default()).unwrap().unwrap().cost, 9.0);
    drop(grid);
    assert_eq!(budget.used(), 0);
}

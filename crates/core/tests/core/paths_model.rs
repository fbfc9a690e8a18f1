//! A plain Dijkstra over listed steps, and the checks of every kind of search against it.

use std::collections::BTreeMap;
use std::f64::consts::SQRT_2;

use fastrand::Rng;
use slice_core::CellAt;
use slice_core::path::{Flow, Options, Path};

/// For each cell in which a walker can stand, the end and the cost of each step.
pub type Steps = BTreeMap<CellAt, Vec<(CellAt, f64)>>;

pub trait Map {
    fn size(&self) -> CellAt;
    fn find(&mut self, from: CellAt, to: CellAt, options: &Options) -> Option<Path>;
    fn reach(&mut self, from: CellAt, options: &Options) -> Vec<(CellAt, f64)>;
    fn flow(&mut self, goals: &[CellAt], options: &Options) -> Flow;
    /// Whether a walker gets along a straight line between two cells of a storey.
    fn is_clear(&self, from: CellAt, to: CellAt) -> bool;
}

pub fn any_cell(rng: &mut Rng, size: CellAt) -> CellAt {
    size.map(|side| rng.i64(0..side))
}

pub fn length([x, y]: [i64; 2]) -> f64 {
    if x != 0 && y != 0 { SQRT_2 } else { 1.0 }
}

fn is_near(one: f64, other: f64) -> bool {
    (one - other).abs() <= 1e-7 * one.max(1.0)
}

fn allowed(steps: &Steps, options: &Options, start: Option<CellAt>) -> Steps {
    let is_free = |cell: CellAt| Some(cell) == start || !options.avoid.contains(&cell);
    let is_allowed = |from: CellAt, to: CellAt| {
        let beside = [[from[0], to[1], to[2]], [to[0], from[1], to[2]]];
        let is_straight = from[0] == to[0] || from[1] == to[1];
        is_free(to) && (is_straight || options.diagonal && beside.into_iter().all(is_free))
    };
    let kept = |from, steps: &[(CellAt, f64)]| {
        steps.iter().copied().filter(|step| is_allowed(from, step.0)).collect()
    };
    steps.iter().filter(|(from, _)| is_free(**from)).map(|(&from, steps)| (from, kept(from, steps))).collect()
}

fn step_cost(steps: &Steps, from: CellAt, to: CellAt) -> f64 {
    steps[&from].iter().find(|step| step.0 == to).unwrap_or_else(|| panic!("no step {from:?} to {to:?}")).1
}

fn dijkstra(steps: &Steps, starts: &[CellAt], backward: bool, options: &Options) -> BTreeMap<CellAt, f64> {
    let mut costs = BTreeMap::new();
    let mut open: Vec<_> =
        starts.iter().filter(|&start| steps.contains_key(start)).map(|&at| (at, 0.0_f64)).collect();
    while let Some(least) = (0..open.len()).min_by(|&a, &b| open[a].1.total_cmp(&open[b].1)) {
        let (cell, cost) = open.swap_remove(least);
        if !costs.contains_key(&cell) && cost <= options.max_cost.unwrap_or(f64::MAX) {
            costs.insert(cell, cost);
            for &(to, step) in steps[&cell].iter().filter(|step| !costs.contains_key(&step.0)) {
                open.push((to, cost + if backward { step_cost(steps, to, cell) } else { step }));
            }
        }
    }
    costs
}

fn check_path(map: &mut impl Map, steps: &Steps, from: CellAt, to: CellAt, options: &Options) {
    let (costs, found) = (dijkstra(steps, &[from], false, options), map.find(from, to, options));
    let case = format!("{from:?} to {to:?}, {options:?}, {found:?}");
    let distance = |cell: CellAt| (0..3).map(|axis| (cell[axis] - to[axis]).pow(2)).sum::<i64>();
    let nearest =
        costs.iter().map(|(&cell, &cost)| (distance(cell), cost)).min_by(|a, b| a.partial_cmp(b).unwrap());
    let best = nearest.filter(|nearest| options.nearest || nearest.0 == 0);
    let is_cut_short = options.budget.is_some_and(|budget| budget < costs.len() as i64);
    let Some(path) = found else {
        return assert!(best.is_none() || is_cut_short && !options.nearest, "{case}");
    };

    let (end, best) = (*path.cells.last().unwrap(), best.expect(&case));
    let walked: f64 = path.cells.windows(2).map(|pair| step_cost(steps, pair[0], pair[1])).sum();
    assert!(path.cells[0] == from && is_near(walked, path.cost) && is_near(costs[&end], path.cost), "{case}");
    assert!(
        is_cut_short && options.nearest || distance(end) == best.0 && is_near(path.cost, best.1),
        "{case}"
    );

    let smooth = map.find(from, to, &Options { smooth: true, ..options.clone() }).unwrap();
    assert_eq!((smooth.cells[0], smooth.cells.last(), smooth.cost), (from, Some(&end), path.cost), "{case}");
    for pair in smooth.cells.windows(2) {
        let is_step = steps[&pair[0]].iter().any(|step| step.0 == pair[1]);
        assert!(is_step || map.is_clear(pair[0], pair[1]), "{pair:?} of {case}");
    }
}

fn check_reach(map: &mut impl Map, steps: &Steps, from: CellAt, options: &Options) {
    let (costs, reached) = (dijkstra(steps, &[from], false, options), map.reach(from, options));
    assert_eq!(reached.len(), costs.len().min(options.budget.unwrap_or(i64::MAX) as usize));
    assert!(reached.is_sorted_by_key(|cell| cell.1));
    for (cell, cost) in reached {
        assert!(is_near(costs[&cell], cost), "{from:?} to {cell:?} costs {}, not {cost}", costs[&cell]);
    }
}

fn check_flow(map: &mut impl Map, all: &Steps, goals: &[CellAt], options: &Options) {
    let steps = allowed(all, options, None);
    let (costs, flow) = (dijkstra(&steps, goals, true, options), map.flow(goals, options));
    let known: Vec<_> =
        all.keys().filter_map(|&cell| Some((cell, flow.next(cell)?, flow.cost(cell)?))).collect();
    assert_eq!(known.len(), costs.len().min(options.budget.unwrap_or(i64::MAX) as usize));
    for (cell, next, cost) in known {
        let step = if goals.contains(&cell) { 0.0 } else { step_cost(&steps, cell, next) };
        assert!(is_near(cost, costs[&cell]) && is_near(cost, step + flow.cost(next).unwrap()));
    }
}

/// Puts a few random questions, with random options, to a map that should have these steps.
pub fn check(rng: &mut Rng, map: &mut impl Map, all: &Steps) {
    let (size, open): (_, Vec<_>) = (map.size(), all.keys().copied().collect());
    let cell =
        |rng: &mut Rng| rng.choice(&open).copied().filter(|_| rng.u8(..8) > 0).unwrap_or(any_cell(rng, size));
    for round in 0..6 {
        let (from, to) = (cell(rng), cell(rng));
        let options = Options {
            diagonal: rng.u8(..4) > 0,
            smooth: false,
            nearest: rng.u8(..3) == 0,
            avoid: (0..if rng.u8(..4) == 0 { 6 } else { 0 }).map(|_| cell(rng)).collect(),
            budget: (rng.u8(..6) == 0).then(|| rng.i64(1..200)),
            max_cost: (rng.u8(..5) == 0).then(|| rng.f64() * 20.0),
        };
        let steps = allowed(all, &options, Some(from));
        check_path(map, &steps, from, to, &options);
        match round {
            0 => check_reach(map, &steps, from, &options),
            1 => check_flow(map, all, &[to, cell(rng), to][..rng.usize(..4)], &options),
            _ => {}
        }
    }
}

//! Searches, natively and through the Lua API, beside the `pathfinding` crate's A*.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use fastrand::Rng;
use slice_core::path::{Options, PathGrid, Walker};
use slice_core::{Budget, CellAt, Grid};

use crate::measure::{Goal, in_turns, report, stats_of};
use crate::path_maps::{Building, Peer, scattered};
use crate::paths_scenarios::{Map, is_length};

const SCENARIOS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/samples/movingai");
/// How many searches are timed on each map.
const SEARCHES: usize = 100;

/// A start, a goal, and the cost of the best path.
type Scenario = (CellAt, CellAt, f64);

pub fn beside_pathfinding() {
    grids();
    worlds();
    unreachable_on_a_grid();
    unreachable_in_a_world();
}

/// The mean microseconds of some work.
fn micros<T>(count: usize, mut work: impl FnMut(usize) -> T) -> f64 {
    let started = Instant::now();
    (0..count).for_each(|index| drop(black_box(work(index))));
    started.elapsed().as_secs_f64() * 1e6 / count as f64
}

/// The mean microseconds of a search in `bench/paths.lua`, given its map as a field of a Lua table.
fn lua_micros(map: &str, scenarios: &[Scenario]) -> f64 {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let search =
        |([x, y, z], [to_x, to_y, to_z], _): &Scenario| format!("{{{x},{y},{z},{to_x},{to_y},{to_z}}},");
    let searches: String = scenarios.iter().map(search).collect();
    let total: f64 = scenarios.iter().map(|scenario| scenario.2).sum();
    let job = format!("return {{ {map}, searches = {{ {searches} }}, total = {total} }}");
    std::fs::write(folder.path().join("job.lua"), job).expect("the job is written");
    let script = folder.path().join("paths.lua");
    std::fs::write(&script, include_str!("../paths.lua")).expect("the script is written");
    stats_of(&script, "11", "")["update_ms"]["median"].as_f64().expect("updates ran") * 1e3
        / scenarios.len() as f64
}

/// Checks and times the same searches, reports them, and gives the peer's time over the time through Lua.
fn compare(
    name: &str,
    goal: f64,
    scenarios: &[Scenario],
    (peer, lua_map): (&Peer, &str),
    mut find: impl FnMut(CellAt, CellAt) -> Option<slice_core::path::Path>,
) -> f64 {
    for &(from, to, cost) in scenarios {
        assert!(find(from, to).is_some_and(|path| is_length(path.cost, cost)), "{name}: {from:?} to {to:?}");
    }
    let timed: Vec<_> = scenarios.iter().copied().step_by(scenarios.len().div_ceil(SEARCHES)).collect();
    // The first few passes are slower, while the map learns its landmarks. The median update in Lua is past them too.
    micros(4 * timed.len(), |index| find(timed[index % timed.len()].0, timed[index % timed.len()].1));
    let times = in_turns(&["native", "lua", "peer"], |&way| match way {
        "native" => micros(timed.len(), |index| find(timed[index].0, timed[index].1)),
        "lua" => lua_micros(lua_map, &timed),
        _ => micros(timed.len(), |index| peer.find(timed[index].0, timed[index].1)),
    });
    let measured = format!("{:.0} µs, {:.0} natively; pathfinding {:.0} µs", times[1], times[0], times[2]);
    report(name, &measured, times[2] / times[1], "x", Goal::AtLeast(goal));
    times[2] / times[1]
}

/// Pairs of random cells that a way joins, with the peer's costs.
fn random_scenarios(peer: &Peer, size: CellAt, count: usize) -> Vec<Scenario> {
    let mut rng = Rng::with_seed(3);
    let pairs = std::iter::repeat_with(|| [(); 2].map(|()| size.map(|side| rng.i64(0..side))));
    let is_open = |at: CellAt| peer.find(at, [(at[0] + 1) % size[0], at[1], at[2]]).is_some();
    let pairs = pairs.filter(|&[from, to]| from != to && is_open(from) && is_open(to));
    pairs.filter_map(|[from, to]| Some((from, to, peer.find(from, to)?))).take(count).collect()
}

fn made_up(side: usize, largest: usize, count: usize) -> Map {
    let open = scattered(side, largest);
    let scenarios = random_scenarios(&Peer::of_grid(&open), [side as i64, side as i64, 1], count);
    Map { name: format!("{side} x {side}, blocks of up to {largest}"), open, scenarios }
}

fn lua_rows(rows: impl Iterator<Item = Vec<u8>>) -> String {
    format!("{{ {} }}", rows.map(|row| format!("\"{}\",", String::from_utf8_lossy(&row))).collect::<String>())
}

fn compare_on_grid(map: &Map, budget: &Budget) -> (f64, PathGrid) {
    let rows = map.open.iter().map(|row| row.iter().map(|&open| if open { b'.' } else { b'#' }).collect());
    let (mut grid, lua_map) = (map.grid(budget), format!("rows = {}", lua_rows(rows)));
    let find = |from, to| grid.find(from, to, &Options::default()).unwrap();
    (compare(&map.name, 2.0, &map.scenarios, (&Peer::of_grid(&map.open), &lua_map), find), grid)
}

fn megabytes(bytes: usize) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}

fn grids() {
    let maps = if Path::new(SCENARIOS).is_dir() {
        Map::all_in(Path::new(SCENARIOS))
    } else {
        println!(
            "  The Moving AI maps are not here, so these are made up and no published length is checked."
        );
        [2, 12, 48].map(|largest| made_up(512, largest, SEARCHES)).into()
    };
    let logs: f64 = maps.iter().map(|map| compare_on_grid(map, &Budget::default()).0.ln()).sum();
    let measured =
        format!("all {} costs are right", maps.iter().map(|map| map.scenarios.len()).sum::<usize>());
    report("grids, geometric mean", &measured, (logs / maps.len() as f64).exp(), "x", Goal::AtLeast(10.0));

    for (side, count) in [(512, SEARCHES), (1620, SEARCHES / 4)] {
        let (budget, map) = (Budget::default(), made_up(side, 12, count));
        let (_, mut grid) = compare_on_grid(&map, &budget);
        let memory = megabytes(budget.used());
        let flow = micros(3, |index| grid.flow(&[map.scenarios[index].1], &Options::default())) / 1e3;
        println!("    the grid holds {memory}; a flow field over all of it takes {flow:.1} ms");
    }
}

fn worlds() {
    for (side, count) in [(128, SEARCHES), (408, SEARCHES / 4)] {
        let (budget, building) = (Budget::default(), Building::new(side));
        let (world, peer) = (building.world(&budget), building.peer());
        let (walker, options, unsearched) = (Walker::of(&world), Options::default(), budget.used());
        let scenarios = random_scenarios(&peer, building.size(), count);
        let flow = |index: usize| world.flow(&[scenarios[index].1], &walker, &options);
        let (first, later) = (micros(1, flow) / 1e3, micros(3, flow) / 1e3);

        let storey = |rows: &Vec<Vec<[u8; 3]>>| lua_rows(rows.iter().map(|row| row.concat())) + ",";
        let lua_map = format!("storeys = {{ {} }}", building.storeys.iter().map(storey).collect::<String>());
        let find = |from, to| world.find_path(from, to, &walker, &options).unwrap();
        compare(&format!("world of {side} x {side} x 4"), 3.0, &scenarios, (&peer, &lua_map), find);
        let budgeted = Options { budget: Some(i64::MAX), ..Options::default() };
        let times = in_turns(&[true, false], |&ours| {
            micros(count, |index| {
                let (from, to, _) = scenarios[index];
                if ours {
                    world.find_path(from, to, &walker, &budgeted).unwrap().map(|path| path.cost)
                } else {
                    peer.find(from, to)
                }
            })
        });
        let measured = format!("{:.0} µs natively; pathfinding {:.0} µs", times[0], times[1]);
        report("  the same without landmarks", &measured, times[1] / times[0], "x", Goal::AtLeast(3.0));
        println!(
            "    paths hold {}; a flow field over all of it takes {later:.1} ms, or {first:.0} ms as the first search",
            megabytes(budget.used() - unsearched)
        );
    }
}

/// `search` makes an edit if asked to, and then looks for the goal that is out of reach or for one ten steps away.
fn report_unreachable(what: &str, mut search: impl FnMut(bool, bool) -> bool) {
    let first = micros(1, |_| assert!(!search(false, false)));
    for (edits, how) in [(false, ""), (true, ", after an edit")] {
        let times = in_turns(&[false, true], |&is_near| {
            micros(2000, |_| assert_eq!(search(edits, is_near), is_near))
        });
        let measured = format!("{:.2} µs; a path of ten steps {:.2} µs", times[0], times[1]);
        report(&format!("no way {what}{how}"), &measured, times[0] / times[1], "x", Goal::AtMost(1.0));
    }
    println!("    the search that first finds the two halves apart takes {:.1} ms", first / 1e3);
}

fn unreachable_on_a_grid() {
    let mut grid =
        Map { name: String::new(), open: scattered(512, 12), scenarios: Vec::new() }.grid(&Budget::default());
    (0..512).for_each(|x| grid.set_blocked(x, 100, false).unwrap());
    (0..512).for_each(|y| grid.set_blocked(256, y, true).unwrap());
    report_unreachable("across a grid", |edits, is_near| {
        if edits {
            grid.set_blocked(400, 100, !grid.is_blocked(400, 100)).unwrap();
        }
        grid.find([5, 100, 0], [if is_near { 15 } else { 500 }, 100, 0], &Options::default())
            .unwrap()
            .is_some()
    });
}

fn unreachable_in_a_world() {
    let mut building = Building::new(128);
    building.storeys.iter_mut().flatten().for_each(|row| row[64][2] = b'w');
    let mut world = building.world(&Budget::default());
    let (walker, start, far) = (Walker::of(&world), [32, 32, 0], [96, 96, 3]);
    let ten_steps_away = |cell: &&(CellAt, f64)| {
        world.find_path(start, cell.0, &walker, &Options::default()).unwrap().unwrap().cells.len() > 10
    };
    let reached = world.reach(start, &walker, &Options { budget: Some(1000), ..Options::default() }).unwrap();
    let (near, mut taken) = (reached.iter().find(ten_steps_away).expect("the start is not shut in").0, None);
    assert!(building.is_floor(far));
    report_unreachable("across a world", |edits, is_near| {
        if edits {
            taken = world.set(Grid::WeWall, [100, 40, 1], taken.take()).unwrap();
        }
        world
            .find_path(start, if is_near { near } else { far }, &walker, &Options::default())
            .unwrap()
            .is_some()
    });
}

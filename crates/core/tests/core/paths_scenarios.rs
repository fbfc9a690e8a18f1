//! Reads maps and scenarios in the Moving AI Lab's format, for the tests and the benchmark.

use std::path::Path;

use slice_core::path::PathGrid;
use slice_core::{Budget, CellAt};

pub struct Map {
    pub name: String,
    /// Row by row.
    pub open: Vec<Vec<bool>>,
    /// A start, a goal, and the length of the best path.
    pub scenarios: Vec<(CellAt, CellAt, f64)>,
}

impl Map {
    fn read(path: &Path) -> Self {
        let map = std::fs::read_to_string(path).unwrap();
        let scenarios = std::fs::read_to_string(path.with_extension("map.scen")).unwrap();
        let scenario = |line: &str| {
            let numbers: Vec<f64> =
                line.split_whitespace().skip(4).map(|word| word.parse().unwrap()).collect();
            let &[x, y, to_x, to_y, length] = &numbers[..] else { return None };
            Some(([x as i64, y as i64, 0], [to_x as i64, to_y as i64, 0], length))
        };
        Self {
            name: path.file_stem().unwrap().to_string_lossy().into_owned(),
            open: map
                .lines()
                .skip(4)
                .map(|row| row.chars().map(|cell| ".GS".contains(cell)).collect())
                .collect(),
            scenarios: scenarios.lines().filter_map(scenario).collect(),
        }
    }

    /// Every map in a folder or below it.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let mut maps = Vec::new();
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                maps.extend(Self::all_in(&path));
            } else if path.extension().is_some_and(|end| end == "map") {
                maps.push(Self::read(&path));
            }
        }
        maps.sort_by(|one, other| one.name.cmp(&other.name));
        maps
    }

    pub fn grid(&self, budget: &Budget) -> PathGrid {
        let mut grid = PathGrid::new(budget, self.open[0].len() as i64, self.open.len() as i64).unwrap();
        for (row, y) in self.open.iter().zip(0..) {
            row.iter().zip(0..).for_each(|(open, x)| grid.set_blocked(x, y, !open).unwrap());
        }
        grid
    }
}

/// Whether a length is a published one, some of which have only six digits.
pub fn is_length(found: f64, published: f64) -> bool {
    (found - published).abs() <= 1e-5 * published.max(1.0)
}

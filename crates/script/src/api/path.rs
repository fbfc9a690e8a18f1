//! `se.path`, the methods of grids and flow fields, and those of worlds that search.

use std::cell::RefCell;
use std::rc::Rc;

use slice_core::path::{Flow, Options, PathGrid, Walker};
use slice_core::{CellAt, World};

use super::path_cells::{self, Cells, GivenCell};
use super::prelude::*;
use super::world::WorldHandle;

#[derive(Clone)]
pub struct GridHandle(Rc<RefCell<PathGrid>>);

impl Handle for GridHandle {
    const CLASS: &'static str = "Grid";
}

#[derive(Clone)]
pub struct FlowHandle(Rc<Flow>);

impl Handle for FlowHandle {
    const CLASS: &'static str = "Flow";
}

options!(
    /// How to search. One table can serve paths, reach and flow fields.
    pub struct PathOptions {
        /// False allows only the four straight steps. A diagonal step never cuts a corner.
        pub diagonal: Option<bool>,
        /// Whether a path keeps only the cells between which a walker can go straight. Its cost stays the same.
        pub smooth: Option<bool>,
        /// Whether a path that cannot get to its goal ends as near it as it can.
        pub nearest: Option<bool>,
        /// Cells that count as blocked, unless the walker starts there: each `{x, y}` or `{col, row, storey}`, in that
        /// order or by name.
        pub avoid: Option<List<GivenCell>>,
        /// The most cells to examine. No limit by default.
        pub budget: Option<i64>,
        /// The most that a way may cost. No limit by default.
        pub max_cost: Option<f64>,
        /// In a world, the walker's width and depth in voxels, up to a cell. A third of a cell by default.
        pub width: Option<i64>,
        /// In a world, the walker's height in voxels, up to a storey. Half a storey by default.
        pub height: Option<i64>,
        /// In a world, the most that the walker steps up or down, in voxels. 4 by default.
        pub step: Option<i64>,
        /// In a world, false keeps the walker from passing doors.
        pub doors: Option<bool>,
        /// In a world, false keeps the walker off ladders.
        pub ladders: Option<bool>,
    }
);

impl PathOptions {
    fn search(&self) -> Options {
        Options {
            diagonal: self.diagonal.unwrap_or(true),
            smooth: self.smooth.unwrap_or(false),
            nearest: self.nearest.unwrap_or(false),
            avoid: self.avoid.as_ref().map_or_else(Vec::new, cells),
            budget: self.budget,
            max_cost: self.max_cost,
        }
    }
}

fn cells(list: &List<GivenCell>) -> Vec<CellAt> {
    list.0.iter().map(|cell| cell.0).collect()
}

fn on_grid(options: Option<PathOptions>) -> Result<Options> {
    let Some(options) = options else { return Ok(Options::default()) };
    ensure!(
        options.width.or(options.height).or(options.step).is_none()
            && options.doors.or(options.ladders).is_none(),
        "options has a key that only a world knows; leave out width, height, step, doors and ladders"
    );
    Ok(options.search())
}

fn in_world(world: &World, options: Option<PathOptions>) -> (Walker, Options) {
    let usual = Walker::of(world);
    let Some(options) = options else { return (usual, Options::default()) };
    let walker = Walker {
        width: options.width.unwrap_or(usual.width),
        height: options.height.unwrap_or(usual.height),
        step: options.step.unwrap_or(usual.step),
        doors: options.doors.unwrap_or(usual.doors),
        ladders: options.ladders.unwrap_or(usual.ladders),
    };
    (walker, options.search())
}

fn cell_at(x: Coord, y: Coord, storey: Option<Coord>) -> CellAt {
    [x.0, y.0, storey.map_or(0, |storey| storey.0)]
}

api!(
    /// Paths. A walker is a box that goes from the centre of one cell to the centre of the next. See [paths](paths.md).
    pub const WORLD_PATHS: Module = Owner::methods::<WorldHandle>();

    /// A cheapest path, with every cell from the start to the goal, or nil if there is none.
    #[returns(path, cost)]
    fn find_path(
        call: &Call,
        world: WorldHandle,
        col: Coord,
        row: Coord,
        storey: Coord,
        to_col: Coord,
        to_row: Coord,
        to_storey: Coord,
        options: Option<PathOptions>,
    ) -> Result<Option<(Cells, f64)>> {
        let (walker, options) = in_world(&world.0.borrow(), options);
        let (from, to) = ([col.0, row.0, storey.0], [to_col.0, to_row.0, to_storey.0]);
        let path = world.0.borrow().find_path(from, to, &walker, &options)?;
        path_cells::path(call, path, 3)
    }

    /// Every cell that can be reached for at most `max_cost`, the cheapest first, and the cost of each.
    #[returns(cells, costs)]
    fn reach(
        call: &Call,
        world: WorldHandle,
        col: Coord,
        row: Coord,
        storey: Coord,
        max_cost: f64,
        options: Option<PathOptions>,
    ) -> Result<(Cells, Typed<List<f64>>)> {
        let (walker, options) = in_world(&world.0.borrow(), options);
        let options = Options { max_cost: Some(max_cost), ..options };
        let reached = world.0.borrow().reach([col.0, row.0, storey.0], &walker, &options)?;
        path_cells::with_costs(call, &reached, 3)
    }

    /// A flow field toward a list of goals, each `{col, row, storey}`.
    fn flow(
        call: &Call,
        world: WorldHandle,
        goals: List<GivenCell>,
        options: Option<PathOptions>,
    ) -> Result<Typed<FlowHandle>> {
        let (walker, options) = in_world(&world.0.borrow(), options);
        let flow = world.0.borrow().flow(&cells(&goals), &walker, &options)?;
        call.give(FlowHandle(Rc::new(flow)))
    }

    /// The z of a walker's feet at the centre of a cell, or nil if it cannot stand there.
    #[returns(z)]
    fn standing_height(
        _: &Engine,
        world: WorldHandle,
        col: Coord,
        row: Coord,
        storey: Coord,
        options: Option<PathOptions>,
    ) -> Result<Option<i64>> {
        let world = world.0.borrow();
        world.standing_height([col.0, row.0, storey.0], &in_world(&world, options).0)
    }
);

api!(
    /// Makes grids, on which flat games find [paths](paths.md).
    pub const PATHS: Module = Owner::Table("se.path");

    /// A grid of up to 4096 x 4096 cells, which are all open and cost 1.
    fn grid(call: &Call, w: i64, h: i64) -> Result<Typed<GridHandle>> {
        call.give(GridHandle(Rc::new(RefCell::new(PathGrid::new(&call.budget, w, h)?))))
    }
);

api!(
    /// A flat map to search. Its cells count from 0.
    pub const GRID: Module = Owner::methods::<GridHandle>();

    /// Its size in cells.
    #[returns(w, h)]
    fn size(_: &Engine, grid: GridHandle) -> Result<[u32; 2]> {
        Ok(grid.0.borrow().size())
    }

    /// Blocks or opens a cell.
    fn set_blocked(_: &Engine, grid: GridHandle, x: Coord, y: Coord, blocked: bool) -> Result<()> {
        grid.0.borrow_mut().set_blocked(x.0, y.0, blocked)
    }

    /// Whether a cell is blocked, as all are outside the grid.
    fn blocked(_: &Engine, grid: GridHandle, x: Coord, y: Coord) -> Result<bool> {
        Ok(grid.0.borrow().is_blocked(x.0, y.0))
    }

    /// Sets what a step into a cell is multiplied by: from 0.1 to 1000, kept to the nearest thousandth.
    fn set_cost(_: &Engine, grid: GridHandle, x: Coord, y: Coord, cost: f64) -> Result<()> {
        grid.0.borrow_mut().set_cost(x.0, y.0, cost)
    }

    /// A cell's cost, or nil outside the grid.
    fn cost(_: &Engine, grid: GridHandle, x: Coord, y: Coord) -> Result<Option<f64>> {
        Ok(grid.0.borrow().cost(x.0, y.0))
    }

    /// A cheapest path, with every cell from the start to the goal, or nil if there is none.
    #[returns(path, cost)]
    fn find(
        call: &Call,
        grid: GridHandle,
        x: Coord,
        y: Coord,
        to_x: Coord,
        to_y: Coord,
        options: Option<PathOptions>,
    ) -> Result<Option<(Cells, f64)>> {
        let path = grid.0.borrow_mut().find([x.0, y.0, 0], [to_x.0, to_y.0, 0], &on_grid(options)?)?;
        path_cells::path(call, path, 2)
    }

    /// Every cell that can be reached for at most `max_cost`, the cheapest first, and the cost of each.
    #[returns(cells, costs)]
    fn reach(
        call: &Call,
        grid: GridHandle,
        x: Coord,
        y: Coord,
        max_cost: f64,
        options: Option<PathOptions>,
    ) -> Result<(Cells, Typed<List<f64>>)> {
        let options = Options { max_cost: Some(max_cost), ..on_grid(options)? };
        let reached = grid.0.borrow_mut().reach([x.0, y.0, 0], &options)?;
        path_cells::with_costs(call, &reached, 2)
    }

    /// A flow field toward a list of goals, each `{x, y}`.
    fn flow(
        call: &Call,
        grid: GridHandle,
        goals: List<GivenCell>,
        options: Option<PathOptions>,
    ) -> Result<Typed<FlowHandle>> {
        let flow = grid.0.borrow_mut().flow(&cells(&goals), &on_grid(options)?)?;
        call.give(FlowHandle(Rc::new(flow)))
    }

    /// Gives its memory back now, without waiting for the collector. Using it afterwards is an error.
    fn free(call: &Call, grid: Held<GridHandle>) -> Result<()> {
        call.free(grid)
    }
);

api!(
    /// The way from every cell to the cheapest of some goals, on the map as it was when the field was made. A query
    /// gives nil for a cell with no way. On a grid, leave the storey out.
    pub const FLOW: Module = Owner::methods::<FlowHandle>();

    /// The cell to step to. For a goal it is the goal itself.
    #[returns(x, y, storey)]
    fn next(
        _: &Engine,
        flow: FlowHandle,
        x: Coord,
        y: Coord,
        storey: Option<Coord>,
    ) -> Result<Option<[i64; 3]>> {
        Ok(flow.0.next(cell_at(x, y, storey)))
    }

    /// The heading of that step, of length 1, and the storeys that it climbs. On a ladder the heading is 0, 0, and at
    /// a goal all three are 0.
    #[returns(dx, dy, climb)]
    fn direction(
        _: &Engine,
        flow: FlowHandle,
        x: Coord,
        y: Coord,
        storey: Option<Coord>,
    ) -> Result<Option<[f64; 3]>> {
        Ok(flow.0.direction(cell_at(x, y, storey)))
    }

    /// The cost of the way from a cell to its goal.
    fn cost(_: &Engine, flow: FlowHandle, x: Coord, y: Coord, storey: Option<Coord>) -> Result<Option<f64>> {
        Ok(flow.0.cost(cell_at(x, y, storey)))
    }

    /// Gives its memory back now, without waiting for the collector. Using it afterwards is an error.
    fn free(call: &Call, flow: Held<FlowHandle>) -> Result<()> {
        call.free(flow)
    }
);

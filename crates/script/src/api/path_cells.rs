//! The cells that searches take and give, as Lua tables.

use mlua::{Function, Table, Value};
use slice_core::CellAt;
use slice_core::path::Path;

use super::prelude::*;
use crate::bind::args::as_field;
use crate::bind::{Arg, Class, Slot};

/// A cell that a script names, by position or by name. Its storey is 0 unless it says otherwise.
pub struct GivenCell(pub CellAt);

impl Arg for GivenCell {
    fn kind() -> String {
        "table".into()
    }

    fn wanted() -> String {
        "a cell such as {3, 4} or {col = 3, row = 4, storey = 1}".into()
    }

    fn from_value(call: &Call, value: &Value) -> Result<Self> {
        let table = Table::from_value(call, value)
            .map_err(|_| invalid!("is not a table; give {}, inside the list", Self::wanted()))?;
        let field = |index: usize, names: &[&str]| {
            let mut value: Value = table.raw_get(index).or_fail()?;
            for name in names {
                if value.is_nil() {
                    value = table.get(*name).or_fail()?;
                }
            }
            Ok(value)
        };
        let x: Coord = call.read("x", &field(1, &["x", "col"])?).map_err(as_field)?;
        let y: Coord = call.read("y", &field(2, &["y", "row"])?).map_err(as_field)?;
        let storey: Option<Coord> = call.read("storey", &field(3, &["storey"])?).map_err(as_field)?;
        Ok(Self([x.0, y.0, storey.map_or(0, |storey| storey.0)]))
    }
}

/// A cell that a search gives.
pub struct Cell;

/// A list of them, in Lua.
pub type Cells = Typed<List<Cell>>;

impl Cell {
    pub const CLASS: Class = Class {
        name: "Cell",
        doc: "A cell that a search gives: `{x, y}` on a grid, and `{col, row, storey}` in a world. Its numbers can be \
              read by name too, though `pairs` does not list the names.",
        fields: &[
            Slot { name: "x", kind: i64::kind, doc: "Its first number." },
            Slot { name: "y", kind: i64::kind, doc: "Its second number." },
            Slot { name: "col", kind: i64::kind, doc: "The same as `x`." },
            Slot { name: "row", kind: i64::kind, doc: "The same as `y`." },
            Slot { name: "storey", kind: i64::kind, doc: "Its third number, in a world." },
        ],
    };
}

impl Arg for Cell {
    fn kind() -> String {
        "se.Cell".into()
    }

    fn wanted() -> String {
        GivenCell::wanted()
    }
}

/// A list of cells with `axes` numbers each. Compiled Lua makes the tables several times as fast as its C API does,
/// so the cells cross as one string.
pub fn list(call: &Call, cells: impl ExactSizeIterator<Item = CellAt>, axes: u8) -> Result<Cells> {
    const KEY: &str = "unpack_cells";
    /// A table of three numbers, and its place in the list.
    const CELL_BYTES: u64 = 112;
    call.budget.check(cells.len() as u64 * CELL_BYTES)?;
    let unpack = match call.lua.named_registry_value::<Option<Function>>(KEY).or_fail()? {
        Some(unpack) => unpack,
        None => {
            let chunk = call.lua.load(include_str!("path_cells.lua")).set_name(crate::sandbox::CHUNK_NAME);
            let unpack: Function = chunk.call(()).or_fail()?;
            call.lua.set_named_registry_value(KEY, &unpack).or_fail()?;
            unpack
        }
    };
    let packed: Vec<[u8; 5]> =
        cells.map(|[x, y, storey]| [x, x >> 8, y, y >> 8, storey].map(|byte| byte as u8)).collect();
    let bytes = call.lua.create_string(packed.as_flattened()).or_fail()?;
    Typed::table(unpack.call((call.lua.create_table_with_capacity(packed.len(), 0).or_fail()?, bytes, axes)))
}

pub fn path(call: &Call, path: Option<Path>, axes: u8) -> Result<Option<(Cells, f64)>> {
    path.map(|path| Ok((list(call, path.cells.into_iter(), axes)?, path.cost))).transpose()
}

pub fn with_costs(call: &Call, cells: &[(CellAt, f64)], axes: u8) -> Result<(Cells, Typed<List<f64>>)> {
    let places = list(call, cells.iter().map(|cell| cell.0), axes)?;
    Ok((places, Typed::table(call.lua.create_sequence_from(cells.iter().map(|cell| cell.1)))?))
}

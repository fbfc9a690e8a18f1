//! Worlds: cells by storeys, with a tile in each grid, and the objects that move among them.

mod cells;
mod combo;
mod object;
mod objects;
mod shape;
mod voxels;

use std::sync::Arc;

pub(crate) use cells::{Cells, EMPTY};
pub(crate) use combo::{Combo, ComboKey, Patch};
pub use object::{Object, SliceStyle};
pub use objects::ObjectId;
pub(crate) use objects::Pose;

use crate::budget::Charge;
use crate::{Budget, Grid, Named, Placed, Result, Tile, ensure, limits};

/// A cell's column, row and storey.
pub type CellAt = [i64; 3];

/// A map and its objects.
#[derive(Debug)]
pub struct World {
    size: [u32; 3],
    cells: Cells,
    objects: slotmap::SlotMap<ObjectId, Object>,
    objects_added: u64,
    pub(crate) paths: std::cell::RefCell<crate::path::Paths>,
    charge: Charge,
}

impl World {
    /// The width and depth of a cell in voxels, unless a game chooses another.
    pub const DEFAULT_CELL: i64 = 24;
    /// The height of a storey in voxels, unless a game chooses another.
    pub const DEFAULT_STOREY: i64 = 32;

    /// An empty world of so many columns, rows and storeys, with cells of `cell` x `cell` x `storey` voxels.
    pub fn new(budget: &Budget, [cols, rows, storeys]: CellAt, cell: i64, storey: i64) -> Result<Self> {
        let size = [
            limits::within("the number of columns", cols, limits::WORLD_CELLS)? as u32,
            limits::within("the number of rows", rows, limits::WORLD_CELLS)? as u32,
            limits::within("the number of storeys", storeys, limits::STOREYS)? as u32,
        ];
        let voxels = [
            limits::within("cell", cell, limits::CELL)? as u32,
            limits::within("storey", storey, limits::STOREY)? as u32,
        ];
        Ok(Self {
            size,
            // Walls and corners go one past the last column and row.
            cells: Cells::new(budget, [size[0] + 1, size[1] + 1, size[2]], voxels),
            objects: slotmap::SlotMap::with_key(),
            objects_added: 0,
            paths: Default::default(),
            charge: budget.charge(size_of::<Self>())?,
        })
    }

    /// Columns, rows and storeys.
    pub fn size(&self) -> [u32; 3] {
        self.size
    }

    /// The width and depth of a cell, in voxels.
    pub fn cell(&self) -> u32 {
        self.cells.voxels[0]
    }

    /// The height of a storey, in voxels.
    pub fn storey(&self) -> u32 {
        self.cells.voxels[1]
    }

    pub(crate) fn budget(&self) -> &Budget {
        self.charge.budget()
    }

    pub(crate) fn cells(&self) -> &Cells {
        &self.cells
    }

    fn last_cell(&self, grid: Grid) -> CellAt {
        let past = i64::from(grid.edges() != [false; 2]);
        let [cols, rows, storeys] = self.size.map(i64::from);
        [cols - 1 + past, rows - 1 + past, storeys - 1]
    }

    fn inside(&self, grid: Grid, at: CellAt) -> Option<[u32; 3]> {
        let last = self.last_cell(grid);
        (0..3).all(|axis| (0..=last[axis]).contains(&at[axis])).then(|| at.map(|n| n as u32))
    }

    /// The tile in one grid of a cell. There is none outside the world.
    pub fn get(&self, grid: Grid, at: CellAt) -> Option<&Placed> {
        self.cells.combo(self.cells.id(self.inside(grid, at)?)).tiles[grid as usize].as_ref()
    }

    /// Sets or clears one grid of a cell, and returns what was there.
    pub fn set(&mut self, grid: Grid, at: CellAt, placed: Option<Placed>) -> Result<Option<Placed>> {
        let Some(inside) = self.inside(grid, at) else {
            let ([col, row, storey], [cols, rows, storeys]) = (at, self.last_cell(grid));
            return Err(crate::invalid!(
                "cell {col}, {row}, {storey} is outside the world; the {} grid runs from 0, 0, 0 to {cols}, {rows}, {storeys}",
                grid.name().unwrap_or_default()
            ));
        };
        if let Some(Placed { tile, .. }) = &placed {
            let ([w, d, h], cell, storey) = (tile.stack().size(), self.cell(), self.storey());
            ensure!(
                w <= cell && d <= cell && h <= storey,
                "tile \"{}\" is {w} x {d} x {h}, larger than a cell of {cell} x {cell} x {storey}; \
                 trim its stack, give the world larger cells, or add it as an object",
                tile.name()
            );
        }
        let mut combo = self.cells.combo(self.cells.id(inside)).clone();
        let old = std::mem::replace(&mut combo.tiles[grid as usize], placed);
        if combo.patch.is_some()
            && combo.tiles[grid as usize].as_ref().map(Placed::key) != old.as_ref().map(Placed::key)
        {
            combo.make_whole(grid, self.cells.voxels)?;
        }
        self.cells.set(inside, combo).map(|()| old)
    }

    /// Whether any cell holds this tile.
    pub fn uses(&self, tile: &Arc<Tile>) -> bool {
        self.cells.uses(tile)
    }
}

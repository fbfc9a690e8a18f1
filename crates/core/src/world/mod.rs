//! Worlds: cells by storeys, with a tile in each grid, and the objects that move among them.

mod cells;
mod combo;
mod effects;
mod object;
mod objects;
mod shape;
mod top_view;
mod voxels;

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use glam::{DVec2, DVec3};

pub(crate) use cells::{Cells, EMPTY};
pub(crate) use combo::{Combo, ComboKey, Patch};
pub use effects::{Burst, Decal, DecalId};
pub use object::{Animation, Model, Object, SliceStyle};
pub use objects::ObjectId;
pub(crate) use objects::Pose;
pub(crate) use shape::{Blockers, Body};

use crate::budget::Charge;
use crate::draw::Shadows;
use crate::light::Lighting;
use crate::physics::Index;
use crate::{Budget, Grid, Named, Placed, Result, Tile, ensure, limits};

/// A cell's column, row and storey.
pub type CellAt = [i64; 3];

/// A map and its objects.
#[derive(Debug)]
pub struct World {
    size: [u32; 3],
    pub(crate) cells: Cells,
    pub(crate) lighting: Lighting,
    pub(crate) shadows: RefCell<Shadows>,
    pub(crate) effects: effects::Effects,
    pub(crate) index: RefCell<Index>,
    time: Cell<f64>,
    objects: slotmap::SlotMap<ObjectId, Object>,
    pub(crate) objects_added: u64,
    pub(crate) paths: RefCell<crate::path::Paths>,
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
            lighting: Lighting::new(budget),
            shadows: RefCell::default(),
            effects: effects::Effects::new(budget),
            index: RefCell::default(),
            time: Cell::new(0.0),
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

    /// The game time that animations and particles go by, in seconds.
    pub fn time(&self) -> f64 {
        self.time.get()
    }

    /// Tells the world the game time.
    pub fn set_time(&self, seconds: f64) {
        self.time.set(seconds);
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

    /// Every tile that some cell holds, in order of name.
    pub fn tiles(&self) -> Vec<Arc<Tile>> {
        let mut tiles: Vec<_> = self
            .cells
            .combos()
            .flat_map(|combo| combo.tiles.iter().flatten())
            .map(|placed| &placed.tile)
            .collect();
        tiles.sort_by_key(|tile| (tile.name(), Arc::as_ptr(tile)));
        tiles.dedup_by_key(|tile| Arc::as_ptr(tile));
        tiles.into_iter().cloned().collect()
    }

    /// The corner and the size, in voxels, of a box around its filled cells and its objects, if it has any.
    pub fn bounds(&self) -> Option<([f64; 3], [f64; 3])> {
        let (size, [cols, rows, storeys]) =
            (DVec3::from(self.cell_size().map(|side| side as f64)), self.size);
        let runs = (0..storeys).flat_map(|storey| {
            (0..=rows).flat_map(move |row| {
                self.cells.row(0..cols + 1, row, storey).map(move |run| (run, row, storey))
            })
        });
        let cells = runs.flat_map(|((first, ids), row, storey)| {
            (first..).zip(ids).filter(|&(_, &id)| id != EMPTY).map(move |(col, _)| [col, row, storey])
        });
        let cells =
            cells.map(|at| DVec3::from(at.map(f64::from)) * size).map(|corner| (corner, corner + size));
        let objects = self.objects().map(|(_, object)| {
            let (pose, size) = (self.pose(object), DVec3::from(object.model.size().map(f64::from)));
            let reach = DVec2::splat(
                ((pose.ground.matrix2.x_axis * size.x).abs() + (pose.ground.matrix2.y_axis * size.y).abs())
                    .max_element()
                    / 2.0,
            );
            (
                (pose.ground.translation - reach).extend(pose.z),
                (pose.ground.translation + reach).extend(pose.z + size.z * pose.z_scale),
            )
        });
        let (min, max) = cells.chain(objects).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        Some((min.into(), (max - min).into()))
    }

    /// Whether any cell holds this tile.
    pub fn uses(&self, tile: &Arc<Tile>) -> bool {
        self.cells.uses(tile)
    }
}

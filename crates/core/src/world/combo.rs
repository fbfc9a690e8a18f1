//! What one cell holds: a tile in each grid, and any voxels that have been changed one by one.

use std::sync::Arc;

use crate::stack::{BAND, Plane};
use crate::tile::{PlacedKey, Site};
use crate::{Color, Grid, Placed, Result, Stack};

/// A cell's voxels that differ from its tiles'. Both stacks are as large as the cell.
#[derive(Debug, Clone)]
pub(crate) struct Patch {
    /// Solid where the tiles' voxels are gone.
    pub removed: Arc<Stack>,
    /// Voxels that cover the tiles'.
    pub added: Arc<Stack>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Combo {
    /// By [`Grid`].
    pub tiles: [Option<Placed>; 5],
    pub patch: Option<Arc<Patch>>,
}

/// What tells combinations apart: their placed tiles, and their patch's address.
pub(crate) type ComboKey = ([Option<PlacedKey>; 5], usize);

impl Site<'_> {
    /// The slices of a cell's column in which the tile has a voxel: of one plane, or with `None` of either.
    #[inline]
    pub fn mask(&self, plane: Option<Plane>, x: u32, y: u32) -> u32 {
        let (stack, band) = (self.tile().stack(), &self.tile().stack().bands()[0]);
        let mask = |column| plane.map_or_else(|| band.solid(column), |plane| band.mask(plane, column));
        self.column(stack, x, y).map_or(0, mask) << self.corner[2]
    }
}

impl Combo {
    pub fn key(&self) -> ComboKey {
        let patch = self.patch.as_ref().map_or(0, |patch| Arc::as_ptr(patch) as usize);
        (self.tiles.each_ref().map(|placed| placed.as_ref().map(Placed::key)), patch)
    }

    /// Its tiles at their spots in a cell of the given width and height. Later ones cover earlier ones.
    pub fn sites(&self, voxels: [u32; 2]) -> impl DoubleEndedIterator<Item = Site<'_>> {
        let floor = self.tiles[Grid::Floor as usize].as_ref();
        Grid::ALL
            .into_iter()
            .zip(&self.tiles)
            .filter_map(move |(grid, placed)| Some(placed.as_ref()?.site(grid, floor, voxels)))
    }

    /// The slices of a column in which the tiles' voxels are gone or covered.
    #[inline]
    pub fn patched(&self, column: usize) -> u32 {
        self.patch
            .as_ref()
            .map_or(0, |patch| patch.removed.bands()[0].solid(column) | patch.added.bands()[0].solid(column))
    }

    /// The voxel that shows at a place in the cell at a moment of game time, and the grid of the tile that has it.
    pub fn voxel(
        &self,
        voxels: [u32; 2],
        at @ [x, y, z]: [u32; 3],
        time: f64,
    ) -> Option<(Color, Option<Grid>)> {
        if self.patched((y * voxels[0] + x) as usize) >> z & 1 == 1 {
            return Some((self.patch.as_ref()?.added.get(at.map(i64::from))?, None));
        }
        self.sites(voxels).rev().find_map(|site| {
            let (frame, slice) =
                (site.tile().frame_at(time).1, z.checked_sub(site.corner[2] as u32).filter(|&z| z < BAND)?);
            let (band, column) = (&frame.bands()[0], site.column(frame, x, y)?);
            (band.solid(column) >> slice & 1 == 1)
                .then(|| (Color(band.colors[(band.starts[column] + slice) as usize]), Some(site.grid)))
        })
    }

    /// Mends the holes that would be in one grid's tile, which has just been set.
    pub fn make_whole(&mut self, grid: Grid, voxels: [u32; 2]) -> Result<()> {
        let Some(mut patch) = self.patch.as_deref().cloned() else { return Ok(()) };
        let removed = patch.removed.clone();
        for (at @ [x, y, z], _) in removed.voxels() {
            let has_it = |site: &Site<'_>| site.mask(None, x as u32, y as u32) >> z & 1 == 1;
            if self
                .sites(voxels)
                .filter(has_it)
                .map(|site| site.grid)
                .max_by_key(|&other| other == grid)
                .is_none_or(|only| only == grid)
            {
                Stack::edit(&mut patch.removed)?.set(at, Color::CLEAR)?;
            }
        }
        self.set_patch(patch);
        Ok(())
    }

    /// Keeps a patch, unless it changes nothing.
    pub fn set_patch(&mut self, patch: Patch) {
        self.patch = (patch.removed.count() + patch.added.count() > 0).then(|| Arc::new(patch));
    }
}

//! Tiles, the five grids, and where a tile's voxels sit in a cell.

use std::sync::Arc;

use crate::{Budget, Image, Named, Rect, Result, Stack, ensure, limits};

/// One of a cell's five places for a tile. Where two share a voxel, the later one shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Grid {
    /// Ground, stairs and solid blocks, centred.
    Floor,
    /// Furniture and plants, centred on top of the floor.
    Prop,
    /// On the north edge, running west to east.
    WeWall,
    /// On the west edge, running north to south.
    NsWall,
    /// In the north-west corner.
    Corner,
}

impl Named for Grid {
    const NAMES: &'static [(&'static str, Self)] = &[
        ("floor", Self::Floor),
        ("prop", Self::Prop),
        ("we_wall", Self::WeWall),
        ("ns_wall", Self::NsWall),
        ("corner", Self::Corner),
    ];
}

impl Grid {
    /// Every grid, in the order in which they cover each other.
    pub const ALL: [Self; 5] = [Self::Floor, Self::Prop, Self::WeWall, Self::NsWall, Self::Corner];

    /// Whether its tiles stand against the cell's west edge, and against its north edge.
    pub(crate) fn edges(self) -> [bool; 2] {
        [matches!(self, Self::NsWall | Self::Corner), matches!(self, Self::WeWall | Self::Corner)]
    }
}

/// A west-east mirroring and then quarter turns, clockwise seen from above.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Orientation {
    turns: u8,
    mirrored: bool,
}

impl Orientation {
    /// Any number of turns, of either sign.
    pub fn new(turns: i64, mirrored: bool) -> Self {
        Self { turns: turns.rem_euclid(4) as u8, mirrored }
    }

    /// From 0 to 3.
    pub fn turns(self) -> u8 {
        self.turns
    }

    /// Whether west and east change places before the turns.
    pub fn mirrored(self) -> bool {
        self.mirrored
    }

    /// The orientation that undoes this one.
    pub(crate) fn inverse(self) -> Self {
        if self.mirrored { self } else { Self::new(-i64::from(self.turns), false) }
    }

    /// Where a voxel of a box of `size` ends up, from the corner of the turned box.
    pub(crate) fn apply(self, [x, y, z]: [i64; 3], size: [u32; 3]) -> [i64; 3] {
        let (last_x, last_y) = (i64::from(size[0]) - 1, i64::from(size[1]) - 1);
        let x = if self.mirrored { last_x - x } else { x };
        match self.turns {
            0 => [x, y, z],
            1 => [last_y - y, x, z],
            2 => [last_x - x, last_y - y, z],
            _ => [y, last_x - x, z],
        }
    }
}

/// Slices of a tile that all show the same part of a texture.
#[derive(Debug, Clone, Copy, Default)]
pub struct SliceRun {
    /// The lowest slice. By default, the one above the run before.
    pub z: Option<i64>,
    /// How many slices.
    pub count: i64,
    /// The part of the texture.
    pub src: Rect,
    /// Where it goes, from the cell's north-west corner. By default, at its own size.
    pub dst: Option<Rect>,
}

/// A named stack that never changes, for a world's grids.
#[derive(Debug)]
pub struct Tile {
    name: String,
    stack: Arc<Stack>,
    /// The corner and size of its solid voxels.
    bounds: ([i64; 3], [i64; 3]),
    /// The top of the highest slice that it mostly fills: where a prop stands on it.
    surface: u32,
    /// Its voxels were placed from the cell's corner, so it counts as filling the cell's footprint.
    pinned: bool,
}

impl Tile {
    /// A tile that shows `stack` as it is now.
    pub fn new(name: &str, stack: Arc<Stack>) -> Result<Self> {
        let ([w, d, h], cell, storey) =
            (stack.size().map(i64::from), *limits::CELL.end(), *limits::STOREY.end());
        ensure!(
            w <= cell && d <= cell && h <= storey,
            "a {w} x {d} x {h} stack is larger than the largest cell, {cell} x {cell} x {storey}; \
             trim it, or add it to the world as an object"
        );
        let mut filled = [0; 32];
        stack.voxels().for_each(|([_, _, z], _)| filled[z as usize] += 1);
        let surface = filled.iter().rposition(|&count| count * 2 >= w * d).map_or(0, |z| z as u32 + 1);
        let bounds = stack.bounds().unwrap_or(([0; 3], [1; 3]));
        Ok(Self { name: name.to_owned(), stack, bounds, surface, pinned: false })
    }

    /// A tile painted from parts of a texture. Later runs cover earlier ones.
    pub fn from_runs(budget: &Budget, name: &str, texture: &Image, runs: &[SliceRun]) -> Result<Self> {
        ensure!(!runs.is_empty(), "slices is empty; list at least one, such as {{src = {{0, 0, 24, 24}}}}");
        let (mut size, mut next, mut layers) = ([1; 3], 0, Vec::new());
        for (index, run) in runs.iter().enumerate() {
            let (z, dst) = (run.z.unwrap_or(next), run.dst.unwrap_or(Rect { x: 0, y: 0, ..run.src }));
            let (cell, storey) = (*limits::CELL.end(), *limits::STOREY.end());
            let check = || {
                texture.check_part(run.src).map_err(|error| error.within("src"))?;
                limits::within("z", z, 0..=storey - 1)?;
                limits::within("count", run.count, 1..=storey - z)?;
                ensure!(
                    Rect::new(0, 0, cell as i32, cell as i32).intersect(dst) == Some(dst),
                    "dst {dst} is not inside the largest cell, {cell} x {cell}; give x, y, width and height in voxels"
                );
                Ok(())
            };
            check().map_err(|error: crate::Error| error.within(format_args!("slices[{}]", index + 1)))?;
            next = z + run.count;
            size = [size[0].max(dst.right().into()), size[1].max(dst.bottom().into()), size[2].max(next)];
            layers.push((run.src, dst, z..next));
        }
        let mut stack = Stack::new(budget, size)?;
        layers.into_iter().try_for_each(|(src, dst, zs)| stack.paint_slices(texture, src, dst, zs))?;
        Ok(Self { pinned: runs.iter().any(|run| run.dst.is_some()), ..Self::new(name, Arc::new(stack))? })
    }

    /// The name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its voxels.
    pub fn stack(&self) -> &Arc<Stack> {
        &self.stack
    }
}

/// A tile as it is set in a grid.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Placed {
    pub tile: Arc<Tile>,
    pub orientation: Orientation,
}

/// What tells placed tiles apart: the tile's address, and the orientation.
pub(crate) type PlacedKey = (usize, Orientation);

impl Placed {
    pub(crate) fn key(&self) -> PlacedKey {
        (Arc::as_ptr(&self.tile) as usize, self.orientation)
    }

    /// How far a prop is raised to stand on `floor`, without leaving the storey.
    pub(crate) fn lift(&self, floor: Option<&Self>, storey: u32) -> u32 {
        floor.map_or(0, |floor| floor.tile.surface).min(storey - self.tile.stack.size()[2])
    }

    /// The tile's voxels in a stack as large as the cell.
    pub(crate) fn in_cell(&self, grid: Grid, lift: u32, cell: u32, storey: u32) -> Result<Stack> {
        let (tile, size) = (&self.tile, self.tile.stack.size());
        let footprint = if tile.pinned { [cell, cell, size[2]] } else { size };
        let turned_corner = |corner: [i64; 3], size: [i64; 3], within: [u32; 3], axis: usize| {
            let last = std::array::from_fn(|axis| corner[axis] + size[axis] - 1);
            let ends = [corner, last].map(|at| self.orientation.apply(at, within)[axis]);
            (ends[0].min(ends[1]), ends[0].abs_diff(ends[1]) as i64 + 1)
        };
        let offset = |axis: usize| {
            let (solid, solid_len) = turned_corner(tile.bounds.0, tile.bounds.1, size, axis);
            if grid.edges()[axis] {
                // However it is turned, a wall keeps the distance from its edge that it has unturned.
                tile.bounds.0[axis].min(i64::from(cell) - solid_len) - solid
            } else {
                let (_, len) = turned_corner([0; 3], footprint.map(i64::from), footprint, axis);
                (i64::from(cell) - len) / 2 + turned_corner([0; 3], size.map(i64::from), footprint, axis).0
            }
        };
        let mut stack = Stack::new(tile.stack.budget(), [cell, cell, storey].map(i64::from))?;
        stack.blit(&tile.stack, [offset(0), offset(1), lift.into()], self.orientation)?;
        Ok(stack)
    }
}

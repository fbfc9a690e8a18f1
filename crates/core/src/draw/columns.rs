//! The voxel columns of every kind of cell in view, merged and kept in one table for the renderers.
//!
//! A block in the table is one plane of one kind of cell: a header, a mask for each column, and then for
//! each column the index of its slice 0 among the colours. Colours are stored once for each placed tile, and
//! again only for the few columns in which two tiles show. An opaque colour has its open faces in place of its alpha.

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

use super::View;
use super::cutaway::{Cut, Cuts, GONE};
use crate::budget::Charge;
use crate::stack::{PLANES, Ratio, Surroundings, bits, face};
use crate::tile::{PlacedKey, Site};
use crate::world::{Combo, ComboKey, Patch};
use crate::{Budget, Color, Error, Grid, Orientation, Result, Stack, Tile, limits};

/// In a header: the slices in which any column has a voxel.
pub(crate) const ANY_SLICES: usize = 0;
/// In a header: the slices in which every column has a voxel.
pub(crate) const ALL_SLICES: usize = 1;
/// Words before a block's masks.
pub(crate) const HEADER: usize = 2;
/// The block with no voxels, which is large enough for any cell.
pub(crate) const NO_BLOCK: u32 = 0;
const NO_BLOCK_WORDS: usize = HEADER + 2 * limits::CELL.end().pow(2) as usize;
/// The table is not emptied below this size: 32 MiB.
const KEPT_WORDS: usize = 8 << 20;

/// A renderer keeps a place in the table and a slice in 32 bits.
const MOST_WORDS: usize = 125 << 20;

/// What a faded tile's colours are multiplied by.
const FADED: Color = Color::WHITE.with_alpha(70);

/// A kind of cell: its block for each plane.
pub(crate) type Kind = [u32; 2];

/// A cell's size in whole and in reduced voxels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct CellShape {
    pub flat: Ratio,
    pub tall: Ratio,
}

impl CellShape {
    fn blank(self, budget: &Budget) -> Result<Stack> {
        Stack::new(budget, [self.flat.whole, self.flat.whole, self.tall.whole].map(i64::from))
    }

    fn columns(self) -> usize {
        self.flat.reduced.pow(2) as usize
    }
}

/// Which frame of each of a cell's tiles is drawn, and how much of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    frames: [u32; 5],
    cuts: Cuts,
    /// The face that a neighbour is known to cover, if any.
    closed: u32,
}

impl Variant {
    pub fn new(combo: &Combo, mut cuts: Cuts, view: &View, time: f64) -> Self {
        let mut frames = [0; 5];
        for ((placed, frame), cut) in combo.tiles.iter().zip(&mut frames).zip(&mut cuts) {
            match placed.as_ref().map(|placed| &placed.tile) {
                Some(tile) if view.is_sun => {
                    *cut = if tile.rules().opaque == Some(false) { GONE } else { *cut }
                }
                Some(tile) => *frame = tile.frame_at(time).0 as u32,
                None => {}
            }
        }
        Self {
            frames,
            cuts: cuts.map(|cut| if view.is_picking && cut == Cut::Faded { GONE } else { cut }),
            closed: 0,
        }
    }

    pub fn closed_at(self, closed: u32) -> Self {
        Self { closed, ..self }
    }
}

/// Draws `stack` into one as large as a cell, as much of it as `cut` leaves.
fn draw_into(
    cell: &mut Stack,
    stack: &Stack,
    corner: [i64; 3],
    orientation: Orientation,
    cut: Cut,
) -> Result<()> {
    match cut {
        Cut::Whole => cell.blit(stack, corner, orientation),
        GONE => Ok(()),
        Cut::Lowered(slices) => {
            let [w, d, _] = stack.size().map(i64::from);
            cell.blit(&stack.crop([0; 3], [w, d, slices.into()])?, corner, orientation)
        }
        Cut::Faded => {
            let mut faded = Stack::new(cell.budget(), stack.size().map(i64::from))?;
            stack.voxels().try_for_each(|(at, color)| faded.set(at, color.times(FADED)))?;
            cell.blit(&faded, corner, orientation)
        }
    }
}

#[derive(Debug)]
pub(crate) struct Columns {
    pub table: Vec<u32>,
    /// One tile in its place: how far it is raised, its frame, its closed face, and its cut.
    pieces: FxHashMap<(PlacedKey, Grid, [u32; 3], Cut, CellShape), Kind>,
    kinds: FxHashMap<(ComboKey, Variant, CellShape), Kind>,
    /// Keeps the addresses in the keys from going to new tiles.
    tiles: Vec<Weak<Tile>>,
    patches: Vec<Weak<Patch>>,
    /// Scratch space: the kind of each of one world's combinations.
    pub seen: Vec<Option<Kind>>,
    /// The size at which the table is emptied, once a frame has shown how much it needs.
    full: Option<usize>,
    charge: Charge,
}

impl Columns {
    pub fn new(budget: &Budget) -> Self {
        Self {
            table: vec![0; NO_BLOCK_WORDS],
            pieces: FxHashMap::default(),
            kinds: FxHashMap::default(),
            tiles: Vec::new(),
            patches: Vec::new(),
            seen: Vec::new(),
            full: None,
            charge: Charge::none(budget),
        }
    }

    /// Between frames, forgets everything if the table has outgrown what a frame needs.
    pub fn trim(&mut self) {
        let kept = KEPT_WORDS.min(self.charge.budget().limit() / 32);
        if self.table.len() > *self.full.get_or_insert(kept.max(2 * self.table.len())) {
            *self = Self::new(self.charge.budget());
        }
    }

    pub fn budget(&self) -> &Budget {
        self.charge.budget()
    }

    pub fn kind(&mut self, combo: &Combo, shape: CellShape, variant: Variant) -> Result<Kind> {
        let key = (combo.key(), variant, shape);
        if let Some(&kind) = self.kinds.get(&key) {
            return Ok(kind);
        }
        let sites = combo.sites([shape.flat.whole, shape.tall.whole]);
        let sites =
            sites.map(|site| (site, variant.frames[site.grid as usize], variant.cuts[site.grid as usize]));
        let kind = if let Some(patch) = &combo.patch {
            // Holes change which faces are open, so a patched cell is put together voxel by voxel.
            let mut cell = shape.blank(self.budget())?;
            for (site, frame, cut) in sites {
                draw_into(&mut cell, site.tile().frame(frame), site.corner, site.placed.orientation, cut)?;
            }
            patch.removed.voxels().try_for_each(|(at, _)| cell.set(at, Color::CLEAR))?;
            draw_into(
                &mut cell,
                &patch.added,
                [0; 3],
                Orientation::default(),
                variant.cuts[Grid::ALL.len()],
            )?;
            self.patches.push(Arc::downgrade(patch));
            self.copy(cell, shape, Surroundings { air: 0, guess: face::ALL & !variant.closed })?
        } else {
            let pieces = sites
                .map(|(site, frame, cut)| self.piece(&site, [frame, variant.closed], cut, shape))
                .collect::<Result<Vec<_>>>()?;
            if let [only] = pieces[..] { only } else { self.merge(&pieces, shape.columns())? }
        };
        self.tiles.extend(combo.tiles.iter().flatten().map(|placed| Arc::downgrade(&placed.tile)));
        self.kinds.insert(key, kind);
        Ok(kind)
    }

    fn piece(
        &mut self,
        site: &Site<'_>,
        [frame, closed]: [u32; 2],
        cut: Cut,
        shape: CellShape,
    ) -> Result<Kind> {
        let key = (site.placed.key(), site.grid, [site.corner[2] as u32, frame, closed], cut, shape);
        if let Some(&kind) = self.pieces.get(&key) {
            return Ok(kind);
        }
        let mut cell = shape.blank(self.budget())?;
        draw_into(&mut cell, site.tile().frame(frame), site.corner, site.placed.orientation, cut)?;
        // A wall has air beyond its own edge, and probably more wall above it.
        let air = match site.grid.edges() {
            [false, false] => face::TOP,
            [west, north] => u32::from(west) * face::WEST + u32::from(north) * face::NORTH,
        };
        let kind = self.copy(cell, shape, Surroundings { air, guess: face::ALL & !face::TOP & !closed })?;
        self.tiles.push(Arc::downgrade(&site.placed.tile));
        self.pieces.insert(key, kind);
        Ok(kind)
    }

    /// Appends the colours from a column's lowest voxel to its highest, and gives the index of its slice 0.
    fn push_colors(&mut self, solid: u32, colors: &[u32]) -> Result<u32> {
        let (low, high) = (solid.trailing_zeros() as usize, solid.ilog2() as usize);
        self.charge.reserve(&mut self.table, high + 1 - low)?;
        let start = (self.table.len() - low) as u32;
        self.table.extend_from_slice(&colors[low..=high]);
        Ok(start)
    }

    fn push_blocks(&mut self, columns: &[([u32; 2], u32)]) -> Result<Kind> {
        let mut kind = [NO_BLOCK; 2];
        for plane in PLANES.map(|plane| plane as usize) {
            let masks = columns.iter().map(|(masks, _)| masks[plane]);
            let (any, all) = masks.clone().fold((0, u32::MAX), |(any, all), mask| (any | mask, all & mask));
            if any != 0 {
                if self.table.len() > MOST_WORDS {
                    return Err(Error::Memory(
                        "the different cells in one frame need over 500 MiB; show fewer".into(),
                    ));
                }
                self.charge.reserve(&mut self.table, HEADER + 2 * columns.len())?;
                kind[plane] = self.table.len() as u32;
                self.table.extend(
                    [any, all].into_iter().chain(masks).chain(columns.iter().map(|&(_, start)| start)),
                );
            }
        }
        Ok(kind)
    }

    fn copy(&mut self, mut cell: Stack, shape: CellShape, surroundings: Surroundings) -> Result<Kind> {
        if shape.flat.reduced != shape.flat.whole {
            cell = cell.reduce(shape.flat, shape.tall)?;
        }
        let (band, colors, mut columns) =
            (&cell.bands()[0], cell.dress(0, surroundings), vec![([0; 2], 0); shape.columns()]);
        for (index, column) in columns.iter_mut().enumerate().filter(|&(index, _)| band.solid(index) != 0) {
            let start = self.push_colors(band.solid(index), &colors[band.starts[index] as usize..])?;
            *column = (PLANES.map(|plane| band.mask(plane, index)), start);
        }
        self.push_blocks(&columns)
    }

    fn merge(&mut self, pieces: &[Kind], count: usize) -> Result<Kind> {
        let mut columns = vec![([0; 2], 0); count];
        for (index, (merged, start)) in columns.iter_mut().enumerate() {
            // For each piece that shows here: the slices in which it does, and where its colours start.
            let (mut shown, mut showing) = ([(0, 0); Grid::ALL.len()], 0);
            for piece in pieces.iter().rev() {
                let covered = merged[0] | merged[1];
                let masks = piece.map(|block| self.table[block as usize + HEADER + index] & !covered);
                if masks != [0; 2] {
                    let block = piece[usize::from(masks[0] == 0)] as usize;
                    shown[showing] = (masks[0] | masks[1], self.table[block + HEADER + count + index]);
                    showing += 1;
                    *merged = [merged[0] | masks[0], merged[1] | masks[1]];
                }
            }
            *start = shown[0].1;
            if showing > 1 {
                let mut colors = [0; 32];
                for &(slices, start) in &shown[..showing] {
                    bits(slices).for_each(|z| colors[z as usize] = self.table[(start + z) as usize]);
                }
                *start = self.push_colors(merged[0] | merged[1], &colors)?;
            }
        }
        self.push_blocks(&columns)
    }
}

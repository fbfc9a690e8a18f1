//! The voxel columns of every kind of cell in view, merged and kept in one table for the renderers.
//!
//! A block in the table is one plane of one kind of cell: a header, a mask for each column, and then for
//! each column the index of its slice 0 among the colours. Colours are stored once for each placed tile, and
//! again only for the few columns in which two tiles show.

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

use crate::budget::Charge;
use crate::stack::{PLANES, Ratio, bits};
use crate::tile::{PlacedKey, Site};
use crate::world::{Combo, ComboKey};
use crate::{Budget, Error, Grid, Result, Stack, Tile, limits};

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

/// A kind of cell: its block for each plane.
pub(crate) type Kind = [u32; 2];

/// A cell's size in whole and in reduced voxels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct CellShape {
    pub flat: Ratio,
    pub tall: Ratio,
}

impl CellShape {
    fn columns(self) -> usize {
        self.flat.reduced.pow(2) as usize
    }
}

#[derive(Debug)]
pub(crate) struct Columns {
    pub table: Vec<u32>,
    /// One tile in its place, with how far it is raised.
    pieces: FxHashMap<(PlacedKey, Grid, u32, CellShape), Kind>,
    kinds: FxHashMap<(ComboKey, CellShape), Kind>,
    /// Keeps the addresses in the keys from going to new tiles.
    tiles: Vec<Weak<Tile>>,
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

    pub fn kind(&mut self, combo: &Combo, shape: CellShape) -> Result<Kind> {
        let key = (combo.key(), shape);
        if let Some(&kind) = self.kinds.get(&key) {
            return Ok(kind);
        }
        let mut pieces = Vec::new();
        for site in combo.sites([shape.flat.whole, shape.tall.whole]) {
            pieces.push(self.piece(&site, shape)?);
        }
        let kind = if let [only] = pieces[..] { only } else { self.merge(&pieces, shape.columns())? };
        self.kinds.insert(key, kind);
        Ok(kind)
    }

    fn piece(&mut self, site: &Site<'_>, shape: CellShape) -> Result<Kind> {
        let placed = site.placed;
        let key = (placed.key(), site.grid, site.corner[2] as u32, shape);
        if let Some(&kind) = self.pieces.get(&key) {
            return Ok(kind);
        }
        let mut stack = Stack::new(
            self.charge.budget(),
            [shape.flat.whole, shape.flat.whole, shape.tall.whole].map(i64::from),
        )?;
        stack.blit(placed.tile.stack(), site.corner, placed.orientation)?;
        if shape.flat.reduced != shape.flat.whole {
            stack = stack.reduce(shape.flat, shape.tall)?;
        }
        let kind = self.copy(&stack, shape.columns())?;
        self.tiles.push(Arc::downgrade(&placed.tile));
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

    fn copy(&mut self, stack: &Stack, count: usize) -> Result<Kind> {
        let (band, mut columns) = (&stack.bands()[0], vec![([0; 2], 0); count]);
        for (index, column) in columns.iter_mut().enumerate().filter(|&(index, _)| band.solid(index) != 0) {
            let start = self.push_colors(band.solid(index), &band.colors[band.starts[index] as usize..])?;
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

//! Sparse storage of a world's cells. Each distinct combination of five tiles is kept once, and a cell
//! holds its number.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::combo::{Combo, ComboKey};
use super::shape::{Blockers, Body};
use crate::budget::Charge;
use crate::{Budget, Result, Tile};

/// The number of the combination with no tiles.
pub(crate) const EMPTY: u32 = 0;
/// Cells along each side of a chunk, the unit in which storeys take memory.
const CHUNK: u32 = 16;
/// A combination and its entries in the maps.
const COMBO_BYTES: usize = size_of::<Entry>() + 2 * size_of::<(ComboKey, u32)>();
/// How many changes are remembered. A reader that is further behind starts afresh.
const JOURNAL: usize = 4096;

/// A combination, and what follows from it.
#[derive(Debug, Default)]
struct Entry {
    combo: Combo,
    cells: u32,
    blockers: Blockers,
    body: OnceLock<Body>,
}

/// A cell that was changed.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Change {
    pub at: [u32; 3],
    /// Whether light passes it differently now.
    pub shadows: bool,
}

#[derive(Debug)]
struct Chunk {
    ids: [u32; (CHUNK * CHUNK) as usize],
    filled: u32,
}

#[derive(Debug)]
pub(crate) struct Cells {
    /// Columns, rows and storeys, with the last column and row that only walls and corners use.
    size: [u32; 3],
    /// A cell's width and height in voxels.
    pub voxels: [u32; 2],
    chunks: [u32; 2],
    /// Each storey's table of chunks, empty until it gets a tile.
    storeys: Vec<Vec<Option<Box<Chunk>>>>,
    combos: Vec<Entry>,
    ids: FxHashMap<ComboKey, u32>,
    free_ids: Vec<u32>,
    /// By a tile's address, how many places in `combos` hold it.
    tile_uses: FxHashMap<usize, u32>,
    /// How many changes there have been, and the latest of them.
    version: u64,
    journal: VecDeque<Change>,
    charge: Charge,
}

impl Cells {
    pub fn new(budget: &Budget, size @ [cols, rows, storeys]: [u32; 3], voxels: [u32; 2]) -> Self {
        Self {
            size,
            voxels,
            version: 0,
            journal: VecDeque::new(),
            chunks: [cols.div_ceil(CHUNK), rows.div_ceil(CHUNK)],
            storeys: (0..storeys).map(|_| Vec::new()).collect(),
            combos: vec![Entry::default()],
            ids: FxHashMap::from_iter([(Combo::default().key(), EMPTY)]),
            free_ids: Vec::new(),
            tile_uses: FxHashMap::default(),
            charge: Charge::none(budget),
        }
    }

    /// The index of a cell's chunk, and of the cell in it.
    fn locate(&self, col: u32, row: u32) -> (usize, usize) {
        ((row / CHUNK * self.chunks[0] + col / CHUNK) as usize, (row % CHUNK * CHUNK + col % CHUNK) as usize)
    }

    fn chunk(&self, storey: u32, index: usize) -> Option<&Chunk> {
        self.storeys[storey as usize].get(index)?.as_deref()
    }

    #[inline]
    pub fn id(&self, [col, row, storey]: [u32; 3]) -> u32 {
        let (chunk, cell) = self.locate(col, row);
        self.chunk(storey, chunk).map_or(EMPTY, |chunk| chunk.ids[cell])
    }

    /// The same for any cell. Outside the world, cells are empty.
    #[inline]
    pub fn id_at(&self, at: [i64; 3]) -> u32 {
        let inside = (0..3).all(|axis| (at[axis] as u64) < u64::from(self.size[axis]));
        if inside { self.id(at.map(|along| along as u32)) } else { EMPTY }
    }

    /// The stored runs of a row's cells, each with its first column. Cells left out are empty.
    pub fn row(&self, cols: Range<u32>, row: u32, storey: u32) -> impl Iterator<Item = (u32, &[u32])> {
        (cols.start / CHUNK..cols.end.div_ceil(CHUNK)).filter_map(move |chunk| {
            let (first, end) = (cols.start.max(chunk * CHUNK), cols.end.min((chunk + 1) * CHUNK));
            let (chunk, cell) = self.locate(first, row);
            Some((first, &self.chunk(storey, chunk)?.ids[cell..][..end.saturating_sub(first) as usize]))
        })
    }

    pub fn storeys(&self) -> u32 {
        self.size[2]
    }

    /// One past the highest storey that has ever held a tile.
    pub fn storeys_used(&self) -> u32 {
        self.storeys.iter().rposition(|chunks| !chunks.is_empty()).map_or(0, |top| top as u32 + 1)
    }

    pub fn combo(&self, id: u32) -> &Combo {
        &self.combos[id as usize].combo
    }

    #[inline]
    pub fn blockers(&self, id: u32) -> &Blockers {
        &self.combos[id as usize].blockers
    }

    /// A combination's voxels as masks, which are worked out when first asked for.
    #[inline]
    pub fn body(&self, id: u32) -> &Body {
        let entry = &self.combos[id as usize];
        entry.body.get_or_init(|| Body::new(&entry.combo, self.voxels, self.charge.budget()))
    }

    /// Every combination that some cell holds.
    pub fn combos(&self) -> impl Iterator<Item = &Combo> {
        self.combos.iter().filter(|entry| entry.cells > 0).map(|entry| &entry.combo)
    }

    /// How many changes there have been.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// The changes since a version, oldest first, unless there have been too many to remember. The number of a
    /// combination that no cell holds any more may go to another.
    pub fn changes_since(&self, version: u64) -> Option<impl Iterator<Item = Change>> {
        let first = (self.journal.len() as u64).checked_sub(self.version - version)?;
        Some(self.journal.range(first as usize..).copied())
    }

    /// One past the greatest number of a combination.
    pub fn combo_count(&self) -> usize {
        self.combos.len()
    }

    pub fn uses(&self, tile: &Arc<Tile>) -> bool {
        self.tile_uses.contains_key(&(Arc::as_ptr(tile) as usize))
    }

    pub fn set(&mut self, at @ [col, row, storey]: [u32; 3], combo: Combo) -> Result<()> {
        let old_id = self.id(at);
        if self.combo(old_id).key() == combo.key() {
            return Ok(());
        }
        let (index, cell) = self.locate(col, row);
        let table = &mut self.storeys[storey as usize];
        if table.is_empty() {
            let chunks = (self.chunks[0] * self.chunks[1]) as usize;
            self.charge.reserve(table, chunks)?;
            table.resize_with(chunks, || None);
        }
        if table[index].is_none() {
            self.charge.grow(size_of::<Chunk>())?;
            table[index] = Some(Box::new(Chunk { ids: [EMPTY; _], filled: 0 }));
        }
        let new_id = self.acquire(combo)?;
        if self.journal.len() == JOURNAL {
            self.journal.pop_front();
        }
        self.journal.push_back(Change { at, shadows: self.blockers(old_id) != self.blockers(new_id) });
        self.version += 1;
        self.release(old_id);

        let slot = &mut self.storeys[storey as usize][index];
        let chunk = slot.as_mut().expect("made above");
        chunk.ids[cell] = new_id;
        chunk.filled = chunk.filled + u32::from(new_id != EMPTY) - u32::from(old_id != EMPTY);
        if chunk.filled == 0 {
            *slot = None;
            self.charge.shrink(size_of::<Chunk>());
        }
        Ok(())
    }

    /// The number of a combination, counted once more.
    fn acquire(&mut self, combo: Combo) -> Result<u32> {
        let wanted = combo.key();
        let id = match self.ids.get(&wanted) {
            Some(&EMPTY) => return Ok(EMPTY),
            Some(&id) => id,
            None => {
                if self.free_ids.is_empty() {
                    self.charge.grow(COMBO_BYTES)?;
                    self.free_ids.push(self.combos.len() as u32);
                    self.combos.push(Default::default());
                }
                let id = self.free_ids.pop().expect("filled above");
                self.combos[id as usize] =
                    Entry { blockers: Blockers::new(&combo, self.voxels), combo, ..Entry::default() };
                self.ids.insert(wanted, id);
                for (tile, _) in wanted.0.into_iter().flatten() {
                    *self.tile_uses.entry(tile).or_default() += 1;
                }
                id
            }
        };
        self.combos[id as usize].cells += 1;
        Ok(id)
    }

    fn release(&mut self, id: u32) {
        if id == EMPTY {
            return;
        }
        let entry = &mut self.combos[id as usize];
        entry.cells -= 1;
        if entry.cells == 0 {
            let key = std::mem::take(entry).combo.key();
            self.ids.remove(&key);
            self.free_ids.push(id);
            for (tile, _) in key.0.into_iter().flatten() {
                let uses = self.tile_uses.get_mut(&tile).expect("counted when acquired");
                *uses -= 1;
                if *uses == 0 {
                    self.tile_uses.remove(&tile);
                }
            }
        }
    }
}

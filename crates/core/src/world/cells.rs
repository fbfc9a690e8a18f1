//! Sparse storage of a world's cells. Each distinct combination of five tiles is kept once, and a cell
//! holds its number.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::budget::Charge;
use crate::tile::PlacedKey;
use crate::{Budget, Grid, Placed, Result, Tile};

/// What a cell holds, by [`Grid`].
pub(crate) type Combo = [Option<Placed>; 5];
type ComboKey = [Option<PlacedKey>; 5];

/// The number of the combination with no tiles.
pub(crate) const EMPTY: u32 = 0;
/// Cells along each side of a chunk, the unit in which storeys take memory.
const CHUNK: u32 = 16;
/// A combination and its entries in the maps.
const COMBO_BYTES: usize = size_of::<(Combo, u32)>() + 2 * size_of::<(ComboKey, u32)>();

#[derive(Debug)]
struct Chunk {
    ids: [u32; (CHUNK * CHUNK) as usize],
    filled: u32,
}

#[derive(Debug)]
pub(crate) struct Cells {
    chunks: [u32; 2],
    /// Each storey's table of chunks, empty until it gets a tile.
    storeys: Vec<Vec<Option<Box<Chunk>>>>,
    /// Each combination, with the number of cells that hold it.
    combos: Vec<(Combo, u32)>,
    ids: FxHashMap<ComboKey, u32>,
    free_ids: Vec<u32>,
    /// By a tile's address, how many places in `combos` hold it.
    tile_uses: FxHashMap<usize, u32>,
    charge: Charge,
}

fn key(combo: &Combo) -> ComboKey {
    combo.each_ref().map(|placed| placed.as_ref().map(Placed::key))
}

impl Cells {
    pub fn new(budget: &Budget, [cols, rows, storeys]: [u32; 3]) -> Self {
        Self {
            chunks: [cols.div_ceil(CHUNK), rows.div_ceil(CHUNK)],
            storeys: (0..storeys).map(|_| Vec::new()).collect(),
            combos: vec![(Combo::default(), 0)],
            ids: FxHashMap::from_iter([([None; 5], EMPTY)]),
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

    pub fn id(&self, [col, row, storey]: [u32; 3]) -> u32 {
        let (chunk, cell) = self.locate(col, row);
        self.chunk(storey, chunk).map_or(EMPTY, |chunk| chunk.ids[cell])
    }

    /// The stored runs of a row's cells, each with its first column. Cells left out are empty.
    pub fn row(&self, cols: Range<u32>, row: u32, storey: u32) -> impl Iterator<Item = (u32, &[u32])> {
        (cols.start / CHUNK..cols.end.div_ceil(CHUNK)).filter_map(move |chunk| {
            let (first, end) = (cols.start.max(chunk * CHUNK), cols.end.min((chunk + 1) * CHUNK));
            let (chunk, cell) = self.locate(first, row);
            Some((first, &self.chunk(storey, chunk)?.ids[cell..][..end.saturating_sub(first) as usize]))
        })
    }

    /// One past the highest storey that has ever held a tile.
    pub fn storeys_used(&self) -> u32 {
        self.storeys.iter().rposition(|chunks| !chunks.is_empty()).map_or(0, |top| top as u32 + 1)
    }

    pub fn combo(&self, id: u32) -> &Combo {
        &self.combos[id as usize].0
    }

    /// One past the greatest number of a combination.
    pub fn combo_count(&self) -> usize {
        self.combos.len()
    }

    pub fn uses(&self, tile: &Arc<Tile>) -> bool {
        self.tile_uses.contains_key(&(Arc::as_ptr(tile) as usize))
    }

    pub fn set(
        &mut self,
        at @ [col, row, storey]: [u32; 3],
        grid: Grid,
        placed: Option<Placed>,
    ) -> Result<Option<Placed>> {
        let old_id = self.id(at);
        let old = self.combo(old_id)[grid as usize].clone();
        if old.as_ref().map(Placed::key) == placed.as_ref().map(Placed::key) {
            return Ok(old);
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
        let new_id = self.acquire(old_id, grid, placed)?;
        self.release(old_id);

        let slot = &mut self.storeys[storey as usize][index];
        let chunk = slot.as_mut().expect("made above");
        chunk.ids[cell] = new_id;
        chunk.filled = chunk.filled + u32::from(new_id != EMPTY) - u32::from(old_id != EMPTY);
        if chunk.filled == 0 {
            *slot = None;
            self.charge.shrink(size_of::<Chunk>());
        }
        Ok(old)
    }

    /// The number of the combination that is `from` with one grid changed, counted once more.
    fn acquire(&mut self, from: u32, grid: Grid, placed: Option<Placed>) -> Result<u32> {
        let mut wanted = key(self.combo(from));
        wanted[grid as usize] = placed.as_ref().map(Placed::key);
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
                let mut combo = self.combo(from).clone();
                combo[grid as usize] = placed;
                self.combos[id as usize].0 = combo;
                self.ids.insert(wanted, id);
                for (tile, _) in wanted.into_iter().flatten() {
                    *self.tile_uses.entry(tile).or_default() += 1;
                }
                id
            }
        };
        self.combos[id as usize].1 += 1;
        Ok(id)
    }

    fn release(&mut self, id: u32) {
        if id == EMPTY {
            return;
        }
        let (combo, cells) = &mut self.combos[id as usize];
        *cells -= 1;
        if *cells == 0 {
            let key = key(&std::mem::take(combo));
            self.ids.remove(&key);
            self.free_ids.push(id);
            for (tile, _) in key.into_iter().flatten() {
                let uses = self.tile_uses.get_mut(&tile).expect("counted when acquired");
                *uses -= 1;
                if *uses == 0 {
                    self.tile_uses.remove(&tile);
                }
            }
        }
    }
}

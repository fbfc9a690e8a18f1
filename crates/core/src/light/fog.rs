//! Field of view, and the fog of war that remembers it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Cone;
use super::cast::Eye;
use super::pages::{Layer, Page, SMALL, cells_of, keys_in, locate};
use crate::{Budget, CellAt, Color, Named, Result, World};

/// What the player knows of a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum FogState {
    Unseen,
    Remembered,
    Visible,
}

impl Named for FogState {
    const NAMES: &'static [(&'static str, Self)] =
        &[("unseen", Self::Unseen), ("remembered", Self::Remembered), ("visible", Self::Visible)];
}

/// How cells that are out of sight are drawn. The colours multiply theirs.
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(missing_docs)]
pub struct Fog {
    pub unseen: Color,
    pub remembered: Color,
    /// Whether objects in them are left out.
    pub hides_objects: bool,
}

impl Default for Fog {
    fn default() -> Self {
        Self { unseen: Color::BLACK, remembered: Color::rgb(0x50_5468), hides_objects: true }
    }
}

/// A [`FogState`] for each cell.
#[derive(Debug)]
pub(crate) struct FogMap {
    pub look: Option<Fog>,
    chunks: FxHashMap<[i64; 2], Layer<SMALL>>,
    visible: Vec<CellAt>,
    budget: Budget,
}

impl FogMap {
    pub fn new(budget: &Budget) -> Self {
        Self { look: None, chunks: FxHashMap::default(), visible: Vec::new(), budget: budget.clone() }
    }

    pub fn layers_in(&self, min: [i64; 2], max: [i64; 2]) -> impl Iterator<Item = ([i64; 2], &Layer<SMALL>)> {
        keys_in(&self.chunks, min, max).into_iter().map(|key| (key, &self.chunks[&key]))
    }

    fn get(&self, [col, row, storey]: CellAt) -> FogState {
        let (key, place) = locate(col, row);
        let page =
            self.chunks.get(&key).and_then(|layer| layer.get(usize::try_from(storey).ok()?)?.as_deref());
        FogState::NAMES[page.map_or(0, |page| page.words()[place] as usize)].1
    }

    fn set(&mut self, at @ [col, row, storey]: CellAt, state: FogState) {
        if self.get(at) == state {
            return;
        }
        let ((key, place), storey) = (locate(col, row), storey as usize);
        let layer = self.chunks.entry(key).or_default();
        layer.resize(layer.len().max(storey + 1), None);
        let shown = layer[storey].as_ref().filter(|page| Arc::strong_count(page) > 1).cloned();
        let page = Page::reuse(&mut layer[storey], &self.budget);
        shown.inspect(|shown| page.lines.copy_from_slice(&shown.lines));
        page.words_mut()[place] = state as u32;
        self.visible.extend((state == FogState::Visible).then_some(at));
    }

    /// Every cell that has been seen, in order.
    pub fn seen(&self) -> Vec<CellAt> {
        let pages = self.chunks.iter().flat_map(|(&key, layer)| {
            layer.iter().zip(0..).filter_map(move |(page, storey)| Some((key, storey, page.as_ref()?)))
        });
        let cells = pages.flat_map(|(key, storey, page)| {
            cells_of(key)
                .filter(|&(place, ..)| page.words()[place] != 0)
                .map(move |(_, col, row)| [col, row, storey])
        });
        let mut cells: Vec<_> = cells.collect();
        cells.sort_unstable_by_key(|&[col, row, storey]| [storey, row, col]);
        cells
    }
}

impl World {
    /// The cells that can be seen from a point, as light would reach them. Sight goes by the cells' centres.
    pub fn field_of_view(&self, point: [f64; 3], radius: f64, cone: Option<Cone>) -> Result<Vec<CellAt>> {
        self.check_reach(radius, cone)?;
        let Some(eye) = Eye::new(point, radius, self.cells.voxels) else { return Ok(Vec::new()) };
        let (cast, mut seen) = (self.lighting.maps.borrow_mut().look(&self.cells, &eye), Vec::new());
        let [cols, rows] = [0, 1].map(|axis| {
            cast.first[axis].max(0)..(cast.first[axis] + cast.side).min(self.size()[axis].into())
        });
        for (row, col) in rows.flat_map(|row| cols.clone().map(move |col| (row, col))) {
            let [east, south] = [(col, 0), (row, 1)]
                .map(|(along, axis)| (along as f64 + 0.5) * f64::from(self.cell()) - point[axis]);
            let is_in_view = east * east + south * south <= radius * radius
                && cone.is_none_or(|cone| cone.share(east, south) > 0.0);
            let levels = cast.masks(col, row).iter().zip(cast.storeys.start..self.size()[2]);
            for (&mask, level) in levels.filter(|_| is_in_view || [col, row] == eye.cell) {
                let at = [col, row, level.into()];
                // To see a ceiling is not to see the room above it.
                let is_above = at[2] > eye.z.div_euclid(self.storey().into());
                let hidden = if is_above { self.cells.blockers(self.cells.id_at(at)).floor } else { 0 };
                seen.extend((mask & !hidden != 0).then_some(at));
            }
        }
        Ok(seen)
    }

    /// How fog is drawn, if it is.
    pub fn fog(&self) -> Option<Fog> {
        self.lighting.fog.look
    }

    /// Draws fog over the cells that are not in sight, or with `None` draws none. What has been seen is kept.
    pub fn set_fog(&mut self, fog: Option<Fog>) {
        self.lighting.fog.look = fog;
    }

    /// What the player knows of a cell.
    pub fn fog_at(&self, at: CellAt) -> FogState {
        self.lighting.fog.get(at)
    }

    /// Says what the player knows of a cell. Outside the world it does nothing.
    pub fn set_fog_at(&mut self, at: CellAt, state: FogState) -> Result<()> {
        self.budget().check(0)?;
        if (0..3).all(|axis| (0..self.size()[axis].into()).contains(&at[axis])) {
            self.lighting.fog.set(at, state);
        }
        Ok(())
    }

    /// Makes the cells that were visible only remembered.
    pub fn conceal(&mut self) {
        let fog = &mut self.lighting.fog;
        for at in std::mem::take(&mut fog.visible) {
            if fog.get(at) == FogState::Visible {
                fog.set(at, FogState::Remembered);
            }
        }
    }
}

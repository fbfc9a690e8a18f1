//! Gathers what a view needs to light its pixels.

use std::sync::Arc;

use glam::{DVec2, DVec3, I64Vec2};

use super::sunlight::Sunlight;
use super::view::{GROUND_BITS, Ladder, Lattice};
use super::{DrawList, View};
use crate::budget::Charge;
use crate::light::{FLAT, Layer, PAGE, Page, SMALL, SMOOTH, inset_page};
use crate::whole::floor;
use crate::{Color, Rect, Result, World};

/// The whole chunks that a view can see, in every storey and the one of air above them.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Window {
    pub first: [i64; 2],
    /// Chunks across and down, and storeys.
    pub size: [u32; 3],
    pub cell: u32,
    pub storey: u32,
    /// The view's samples and steps, in voxels from the window's corner.
    pub lattice: Lattice,
    pub ladder: Ladder,
}

/// By storey, row and column, the page of each chunk of a window. It is empty if none has one.
pub(crate) type Pages<const LINES: usize> = Vec<Arc<Page<LINES>>>;

impl Window {
    pub fn new(world: &World, view: &View, clip: Rect) -> Self {
        let (storeys, width) = (world.size()[2] + 1, PAGE * i64::from(world.cell()));
        let corners = view.corners(clip, (storeys * world.storey()).into());
        let end = |pick: fn(f64, f64) -> f64, margin: i64| {
            [0, 1].map(|axis| {
                (floor(corners.iter().map(|corner| corner[axis]).reduce(pick).unwrap_or(0.0)) + margin)
                    .div_euclid(width)
            })
        };
        let (first, last, mut lattice) =
            (end(f64::min, -i64::from(world.cell())), end(f64::max, 8), view.ground());
        lattice.origin -= (I64Vec2::from(first) * width) << GROUND_BITS;
        let size = [(last[0] - first[0] + 1) as u32, (last[1] - first[1] + 1) as u32, storeys];
        Self {
            first,
            size,
            cell: world.cell(),
            storey: world.storey(),
            lattice,
            ladder: view.ladder(0.0, 1.0),
        }
    }

    /// Its corner on the ground.
    pub fn corner(&self) -> DVec2 {
        (I64Vec2::from(self.first) * PAGE * i64::from(self.cell)).as_dvec2()
    }

    fn last(&self) -> [i64; 2] {
        [0, 1].map(|axis| self.first[axis] + i64::from(self.size[axis]) - 1)
    }

    /// Whether a chunk and its ring of cells may show in `clip`. The window's own corners never do.
    fn shows(&self, key: [i64; 2], view: &View, clip: Rect) -> bool {
        let (cell, corner) = (f64::from(self.cell), I64Vec2::from(key).as_dvec2().extend(0.0));
        let size = DVec3::new(PAGE as f64 * cell, PAGE as f64 * cell, (self.size[2] * self.storey).into());
        view.pixels_around(
            super::view::corners((corner * size - cell).into(), (corner * size + size + cell).into()),
            clip,
        )
        .is_some()
    }

    fn put<const LINES: usize>(
        &self,
        pages: &mut Pages<LINES>,
        key: [i64; 2],
        layer: &Layer<LINES>,
        charge: &mut Charge,
    ) -> Result<()> {
        let [cols, rows, storeys] = self.size.map(|side| side as usize);
        for (storey, page) in
            layer.iter().enumerate().filter_map(|(storey, page)| Some((storey, page.as_ref()?)))
        {
            if pages.is_empty() {
                charge.reserve(pages, cols * rows * storeys)?;
                pages.resize(cols * rows * storeys, Page::zeros(charge.budget()));
            }
            pages[(storey * rows + (key[1] - self.first[1]) as usize) * cols
                + (key[0] - self.first[0]) as usize]
                .clone_from(page);
        }
        Ok(())
    }
}

/// The light of one view.
#[derive(Debug)]
pub(crate) struct Shading {
    pub window: Window,
    pub ambient: Color,
    pub glow: Vec<Color>,
    /// At most one of these two has pages.
    pub lamps: Pages<FLAT>,
    pub smooth_lamps: Pages<SMOOTH>,
    pub insets: Pages<SMALL>,
    pub sun: Option<Sunlight>,
    /// Each cell's state, and the colour that each state multiplies by.
    pub fog: Option<(Pages<SMALL>, [Color; 3])>,
    _charge: Charge,
}

impl DrawList {
    /// `parts` are the view's own.
    pub(super) fn shading(
        &mut self,
        world: &World,
        view: &View,
        clip: Rect,
        window: Window,
        parts: std::ops::Range<usize>,
    ) -> Result<Shading> {
        let (lighting, mut charge) = (&world.lighting, Charge::none(self.items.charge.budget()));
        let ((mut lamps, mut smooth_lamps, mut insets), mut maps) =
            (Default::default(), lighting.maps.borrow_mut());
        // Nothing is brighter than white.
        let mut keys = if lighting.ambient == Color::WHITE {
            Vec::new()
        } else {
            maps.chunks_in(window.first, window.last())
        };
        keys.retain(|&key| window.shows(key, view, clip));
        maps.refresh(&world.cells, &keys, lighting.smooth, &self.workers)?;
        for (&key, layers) in keys.iter().filter_map(|key| Some((key, maps.layers(*key)?))) {
            if lighting.smooth {
                window.put(&mut smooth_lamps, key, &layers.smooth, &mut charge)?;
            } else {
                window.put(&mut lamps, key, &layers.lit, &mut charge)?;
            }
            window.put(&mut insets, key, &layers.insets, &mut charge)?;
        }

        let mut fog = lighting.fog.look.map(|fog| {
            (Pages::new(), [fog.unseen, fog.remembered, Color::WHITE].map(|color| color.with_alpha(255)))
        });
        if let Some((pages, _)) = &mut fog {
            for (key, layer) in lighting
                .fog
                .layers_in(window.first, window.last())
                .filter(|&(key, _)| window.shows(key, view, clip))
            {
                window.put(pages, key, layer, &mut charge)?;
                if keys.binary_search_by_key(&[key[1], key[0]], |&[col, row]| [row, col]).is_err() {
                    let layer = (0..layer.len())
                        .map(|level| inset_page(key, level, &world.cells, world.budget()))
                        .collect();
                    window.put(&mut insets, key, &layer, &mut charge)?;
                }
            }
        }
        let sun =
            lighting.sun.map(|sun| self.sunlight(world, view, clip, (&sun, &window), parts)).transpose()?;
        let (ambient, glow) = (lighting.ambient, lighting.glow.clone());
        Ok(Shading { window, ambient, glow, lamps, smooth_lamps, insets, sun, fog, _charge: charge })
    }
}

//! Draws a view of a world, one strip of sixteen columns at a time.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::lanes::{Line, between, blend};
use super::layer::{Layer, Source};
use super::sweep::Sweep;
use super::tiles::{Tiles, Under};
use super::{Target, objects};
use crate::draw::{DrawList, WorldView};
use crate::stack::PLANES;
use crate::{Color, Rect};

/// The pixels that are being drawn.
pub(super) struct Strip {
    pub x: i32,
    pub rows: Range<i32>,
    /// Ground samples in a row of pixels.
    pub n: i32,
}

/// A thread's scratch space for worlds.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// The nearest opaque voxels, and the nearest translucent ones. Their keys are 0 between strips.
    layers: [Layer; 2],
    sweep: Sweep,
    run: Vec<Under>,
}

/// Draws the part of `view` that is in `area`.
#[inline(always)]
pub(super) fn draw_world<S: Simd>(
    simd: S,
    list: &DrawList,
    view: &WorldView,
    area: Rect,
    target: &mut Target<'_>,
    Scratch { layers, sweep, run }: &mut Scratch,
) {
    let table = &list.columns.table[..];
    let mut sources = Vec::new();
    for x in Target::strips(area) {
        let strip = Strip { x, rows: area.y..area.bottom(), n: view.n };
        let mut drawn = [false; 2];
        sources.clear();
        sources.extend(view.ground.as_ref().map(|_| Source {
            starts: table,
            colors: table,
            tint: Color::WHITE,
            flash: Color::CLEAR,
        }));
        for plane in PLANES {
            if let Some((ground, blocks)) =
                view.ground.as_ref().and_then(|ground| Some((ground, ground.plane(plane)?)))
            {
                let tiles = Tiles { ground, blocks, table, strip: &strip };
                simd.vectorize(
                    #[inline(always)]
                    || tiles.draw(simd, sweep, run, &mut layers[plane as usize]),
                );
                drawn[plane as usize] = true;
            }
        }
        let [opaque, glass] = &mut *layers;
        let mut last = None;
        for part in target.parts(x, &view.parts).iter().map(|&index| &list.parts[index as usize]) {
            let stack = &list.stacks[part.stack];
            let look = Some((part.stack, part.band, part.tint, part.flash));
            if std::mem::replace(&mut last, look) != look {
                let band = &stack.bands()[usize::from(part.band)];
                sources.push(Source {
                    starts: &band.starts,
                    colors: &band.colors,
                    tint: part.tint,
                    flash: part.flash,
                });
            }
            drawn[usize::from(part.is_glass())] = true;
            let (layer, glass) = if part.is_glass() {
                (&mut *glass, None)
            } else {
                (&mut *opaque, drawn[1].then_some(&mut *glass))
            };
            simd.vectorize(
                #[inline(always)]
                || objects::draw(simd, (part, stack, sources.len() as u32 - 1), &strip, sweep, layer, glass),
            );
        }
        if drawn == [false; 2] {
            continue;
        }

        for (layer, _) in [&mut *opaque, &mut *glass].into_iter().zip(drawn).filter(|&(_, drawn)| drawn) {
            layer.fetch_colors(simd, strip.rows.len(), &sources);
        }
        let inside = between(simd, x, area.x, area.right());
        for (row, y) in strip.rows.enumerate() {
            let line = target.line(x, y);
            let keys = std::mem::replace(&mut opaque.keys[row], Line::ZERO).load(simd);
            let mut pixels = (inside & keys.simd_ne(0))
                .select(std::mem::take(&mut opaque.pixels[row]).load(simd), line.load(simd));
            if drawn[1] {
                let glass_keys = std::mem::replace(&mut glass.keys[row], Line::ZERO).load(simd);
                let shows = inside & glass_keys.simd_ne(0) & glass_keys.simd_ge(keys);
                pixels =
                    shows.select(blend(pixels, std::mem::take(&mut glass.pixels[row]).load(simd)), pixels);
            }
            line.store(pixels);
        }
    }
}

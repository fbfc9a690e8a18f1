//! Draws a view of a world, one strip of sixteen columns at a time.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::lanes::{Lanes, between, blend};
use super::layer::{Layer, Source};
use super::sweep::Sweep;
use super::tiles::{Tiles, Under};
use super::{Target, boards, objects, shade};
use crate::draw::items::{Depth, Look};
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
pub(crate) struct Scratch {
    /// By [`Depth`].
    pub(super) layers: [Layer; 3],
    pub(super) sweep: Sweep,
    pub(super) run: Vec<Under>,
    shade: Box<shade::Scratch>,
}

/// The number of a source, which is the last one's if that is the same.
#[inline(always)]
fn number<'a>(sources: &mut Vec<Source<'a>>, source: Source<'a>) -> u32 {
    if sources.last().is_none_or(|last| !std::ptr::eq(last.colors, source.colors) || last.look != source.look)
    {
        sources.push(source);
    }
    sources.len() as u32 - 1
}

/// Finds the nearest voxel of each layer at each pixel. Returns which layers it may have drawn in.
#[inline(always)]
fn find_nearest<'a, S: Simd>(
    simd: S,
    (list, view): (&'a DrawList, &WorldView),
    (strip, target): (&Strip, &Target<'_>),
    sources: &mut Vec<Source<'a>>,
    Scratch { layers, sweep, run, .. }: &mut Scratch,
) -> [bool; 3] {
    let (table, items, mut drawn) = (&list.columns.table[..], &list.items, [false; 3]);
    for plane in PLANES {
        if let Some((ground, blocks)) =
            view.ground.as_ref().and_then(|ground| Some((ground, ground.plane(plane)?)))
        {
            let (tiles, layer) = (Tiles { ground, blocks, table, strip }, &mut layers[plane as usize]);
            drawn[plane as usize] = simd.vectorize(
                #[inline(always)]
                || {
                    let found = tiles.sweep(simd, sweep, run, layer);
                    if found {
                        tiles.find_voxels(simd, layer);
                    }
                    found
                },
            );
            if drawn[plane as usize] {
                number(sources, Source { starts: table, colors: table, look: Look::PLAIN });
            }
        }
    }
    for part in target.parts.of(strip.x, &view.parts).iter().map(|&index| &items.parts[index as usize]) {
        let (stack, band) = (&items.stacks[part.stack], usize::from(part.band));
        let colors =
            if part.depth == Depth::Opaque { stack.dressed(band) } else { &stack.bands()[band].colors };
        let source = number(sources, Source { starts: &stack.bands()[band].starts, colors, look: part.look });
        let (layer, later) =
            layers[part.depth as usize..].split_first_mut().expect("there is a layer for each depth");
        let glass = later.first_mut().filter(|_| part.depth == Depth::Opaque && drawn[Depth::Glass as usize]);
        drawn[part.depth as usize] = true;
        simd.vectorize(
            #[inline(always)]
            || objects::draw(simd, (part, stack, source), strip, sweep, layer, glass),
        );
    }
    for board in target.boards.of(strip.x, &view.boards).iter().map(|&index| &items.boards[index as usize]) {
        let image = &items.images[board.quad.image];
        let source = number(sources, Source { starts: &[], colors: image.pixels(), look: board.look });
        let more = boards::draw(simd, (board, image, source), strip, layers);
        drawn = [drawn[0] | more[0], drawn[1] | more[1], drawn[2] | more[2]];
    }
    drawn
}

/// Draws the part of `view` that is in `area`, over the frame or over a `background` that it lacks so far.
#[inline(always)]
pub(super) fn draw_world<S: Simd>(
    simd: S,
    list: &DrawList,
    view: &WorldView,
    (area, background): (Rect, Option<Lanes<S>>),
    target: &mut Target<'_>,
    scratch: &mut Scratch,
) {
    let mut sources = Vec::new();
    for x in Target::strips(area) {
        let strip = Strip { x, rows: area.y..area.bottom(), n: view.n };
        sources.clear();
        let drawn = find_nearest(simd, (list, view), (&strip, target), &mut sources, scratch);
        if drawn == [false; 3] && background.is_none() {
            continue;
        }
        for (depth, layer) in scratch.layers.iter_mut().enumerate().filter(|&(depth, _)| drawn[depth]) {
            layer.fetch_colors(strip.rows.len(), &sources);
            if let Some(shading) = view.shading.as_ref().filter(|_| depth != Depth::Silhouette as usize) {
                let stains = (&list.items, &*target, target.stains.of(x, &view.stains));
                simd.vectorize(
                    #[inline(always)]
                    || {
                        scratch.shade.shade(
                            simd,
                            shading,
                            &strip,
                            (layer, depth == Depth::Glass as usize),
                            &sources,
                            stains,
                        )
                    },
                );
            }
            layer.apply_looks(simd, strip.rows.len(), &sources);
        }

        let (inside, [opaque, others @ ..]) = (between(simd, x, area.x, area.right()), &mut scratch.layers);
        for (row, y) in strip.rows.enumerate() {
            let line = target.line(x, y);
            let (keys, colors) = opaque.take(simd, row);
            let under = if let Some(background) = background { background } else { line.load(simd) };
            let mut pixels = (inside & keys.simd_ne(0)).select(colors | Color::BLACK.0, under);
            for (layer, depth) in others.iter_mut().zip([Depth::Glass, Depth::Silhouette]) {
                if drawn[depth as usize] {
                    let (own, colors) = layer.take(simd, row);
                    let shows = if depth == Depth::Glass { own.simd_ge(keys) } else { own.simd_lt(keys) };
                    pixels = (inside & own.simd_ne(0) & shows).select(blend(pixels, colors), pixels);
                }
            }
            line.store(pixels);
        }
    }
}

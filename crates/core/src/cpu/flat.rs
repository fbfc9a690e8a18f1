//! Draws solid rectangles and textured quads.

use fearless_simd::prelude::*;

use super::Target;
use super::lanes::{LANES, Lanes, Line, Mask, between, blend, gather, ramp, splat, tinted};
use crate::draw::{Quad, span};
use crate::{Color, Image, Rect};

/// Blends `colors` over the chosen pixels of a line.
#[inline(always)]
fn paint<S: Simd>(simd: S, line: &mut Line, chosen: Mask<S>, colors: Lanes<S>) {
    let (under, alpha) = (line.load(simd), colors >> 24);
    let shown = chosen & alpha.simd_ne(0);
    // Pixel art is mostly clear or opaque, and then there is nothing to mix.
    let colors = if (shown & alpha.simd_ne(255)).any_true() { blend(under, colors) } else { colors };
    line.store(shown.select(colors, under));
}

#[inline(always)]
pub(super) fn fill<S: Simd>(simd: S, color: Color, area: Rect, target: &mut Target<'_>) {
    for y in area.y..area.bottom() {
        for x in Target::strips(area) {
            paint(simd, target.line(x, y), between(simd, x, area.x, area.right()), splat(simd, color.0));
        }
    }
}

/// For the line of pixels at `x`, `y`: which are on the quad's source, and their texels' places in the image.
#[inline(always)]
pub(super) fn texels<S: Simd>(simd: S, quad: &Quad, image: &Image, x: i32, y: i32) -> (Mask<S>, Lanes<S>) {
    let &Quad { source, bounds, texels, bits, .. } = quad;
    let at = texels.at(x - bounds.x, y - bounds.y);
    let (column, row) = (
        (ramp(simd, texels.across.x) + at.x as u32) >> bits,
        (ramp(simd, texels.across.y) + at.y as u32) >> bits,
    );
    (
        column.simd_lt(source.w as u32) & row.simd_lt(source.h as u32),
        (row + source.y as u32) * image.size().0 + column + source.x as u32,
    )
}

#[inline(always)]
pub(super) fn quad<S: Simd>(simd: S, quad: &Quad, image: &Image, area: Rect, target: &mut Target<'_>) {
    let &Quad { source, bounds, tint, texels, bits, .. } = quad;
    let (pixels, pitch) = (image.pixels(), image.size().0);
    let corner = source.y as u32 * pitch + source.x as u32;
    // Neighbouring pixels then show neighbouring texels, which one load fetches.
    let unscaled = texels.across.to_array() == [1 << bits, 0];
    for y in area.y..area.bottom() {
        let start = texels.at(-bounds.x, y - bounds.y);
        let mut xs = area.x..area.right();
        if bits != 0 {
            for (axis, size) in [source.w, source.h].into_iter().enumerate() {
                let inside = 0.0..(i64::from(size) << bits) as f64;
                xs = span(start[axis] as f64, texels.across[axis] as f64, inside, xs);
            }
        }
        if xs.is_empty() {
            continue;
        }
        for x in Target::strips(Rect { x: xs.start, w: xs.end - xs.start, ..area }) {
            let at = start + texels.across * i64::from(x);
            let (inside, index) = self::texels(simd, quad, image, x, y);
            let first = i64::from(corner) + (at.y >> bits) * i64::from(pitch) + (at.x >> bits);
            let run =
                usize::try_from(first).ok().and_then(|first| pixels.get(first..)?.first_chunk::<LANES>());
            let mut colors = match run {
                Some(run) if unscaled => Lanes::load_array_ref(simd, run),
                _ => gather(simd, pixels, index),
            };
            if tint != Color::WHITE {
                colors = tinted(colors, splat(simd, tint.0));
            }
            paint(simd, target.line(x, y), inside & between(simd, x, xs.start, xs.end), colors);
        }
    }
}

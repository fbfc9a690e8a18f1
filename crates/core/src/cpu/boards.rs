//! Draws an upright picture in one strip.

use fearless_simd::prelude::*;

use super::flat::texels;
use super::lanes::{between, gather, splat};
use super::layer::{Layer, OBJECT_TIE, key};
use super::strip::Strip;
use crate::Image;
use crate::draw::items::Board;

/// Draws into the layers, as the given source. Returns which of them it may have drawn in.
#[inline(always)]
pub(super) fn draw<S: Simd>(
    simd: S,
    (board, image, source): (&Board, &Image, u32),
    strip: &Strip,
    layers: &mut [Layer; 3],
) -> [bool; 3] {
    let (bounds, mut drawn) = (board.quad.bounds, [false; 3]);
    let within = between(simd, strip.x, bounds.x, bounds.right());
    for y in strip.rows.start.max(bounds.y)..strip.rows.end.min(bounds.bottom()) {
        let (inside, index) = texels(simd, &board.quad, image, strip.x, y);
        let index = (inside & within).select(index, splat(simd, 0));
        let alpha = if let [only] = image.pixels() {
            splat(simd, *only)
        } else {
            gather(simd, image.pixels(), index)
        } >> 24;
        let shown = inside & within & alpha.simd_ne(0);
        let opaque = shown & (alpha & u32::from(board.look.tint.alpha())).simd_eq(255);
        let found = key(splat(simd, (board.sample - y * strip.n) as u32), splat(simd, OBJECT_TIE));
        let none = shown & !shown;
        let chosen = if board.is_silhouette { [none, none, shown] } else { [opaque, shown & !opaque, none] };
        for ((layer, chosen), drawn) in layers.iter_mut().zip(chosen).zip(&mut drawn) {
            if chosen.any_true() {
                layer.put(simd, (y - strip.rows.start) as usize, chosen, found, index, source);
                *drawn = true;
            }
        }
    }
    drawn
}

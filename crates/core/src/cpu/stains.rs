//! Blends decals and cell tints over the tops of the map's voxels.

use fearless_simd::prelude::*;

use super::lanes::{Line, blend, floats, gather, splat, tinted, whole};
use super::layer::OBJECT_TIE;
use super::shade::Places;
use crate::draw::items::Stain;
use crate::stack::face;
use crate::{Color, Image};

/// Stains a batch of rows, of which the first is row `top` of the frame.
#[inline(always)]
pub(super) fn draw<S: Simd>(
    simd: S,
    (stain, image): (&Stain, &Image),
    top: i32,
    keys: &[Line],
    places: &Places,
    pixels: &mut [Line],
    is_glass: bool,
) {
    let ((width, height), [low, high]) = (image.size(), stain.slices);
    for row in (stain.bounds.y - top).max(0) as usize
        ..(stain.bounds.bottom() - top).clamp(0, keys.len() as i32) as usize
    {
        let (x, y, under) =
            (floats(places[0][row].load(simd)), floats(places[1][row].load(simd)), pixels[row].load(simd));
        let [[a, b, c], [d, e, f]] = stain.texel;
        let (u, v) = (x * a + y * b + c, x * d + y * e + f);
        // A voxel with no open face shows only where a cutaway has opened its top.
        let faces = if is_glass { splat(simd, face::TOP) } else { under >> 24 };
        let is_top = (faces & face::TOP).simd_ne(0) | faces.simd_eq(0);
        let on_map = (keys[row].load(simd) & OBJECT_TIE).simd_ne(OBJECT_TIE) & is_top;
        let inside = u.simd_ge(0.0) & u.simd_lt(width as f32) & v.simd_ge(0.0) & v.simd_lt(height as f32);
        let marked =
            on_map & inside & (places[2][row].load(simd) - low as u32).simd_lt((high - low).max(0) as u32);
        if marked.any_true() {
            let zero = floats(splat(simd, 0));
            let colors = gather(
                simd,
                image.pixels(),
                whole(marked.select(v, zero)) * width + whole(marked.select(u, zero)),
            );
            let stained = blend(under, tinted(colors, splat(simd, stain.tint.0)));
            pixels[row].store(marked.select((stained & !Color::BLACK.0) | (under & Color::BLACK.0), under));
        }
    }
}

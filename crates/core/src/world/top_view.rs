//! A picture of a world from straight above, for minimaps.

use super::{EMPTY, World};
use crate::stack::bits;
use crate::{Color, FogState, Image, Rect, Result, limits};

impl World {
    /// The map's own colours over some cells, from the top of `storey` down, with `scale` pixels along a cell. Fog
    /// covers it as it does a view.
    pub fn top_view(&self, cells: Rect, storey: i64, scale: i64) -> Result<Image> {
        let scale = limits::within("scale", scale, 1..=self.cell().into())? as usize;
        let mut image =
            Image::new(self.budget(), i64::from(cells.w) * scale as i64, i64::from(cells.h) * scale as i64)?;
        let (width, top) = (image.size().0 as usize, storey.min(i64::from(self.size()[2]) - 1));
        // Each combination is looked down on once.
        let mut seen: Vec<Option<Vec<Color>>> = vec![None; self.cells.combo_count()];
        for (row, col) in (0..cells.h).flat_map(|row| (0..cells.w).map(move |col| (row, col))) {
            let corner = row as usize * scale * width + col as usize * scale;
            for level in 0..=top {
                let at = [i64::from(cells.x) + i64::from(col), i64::from(cells.y) + i64::from(row), level];
                let id = self.cells.id_at(at);
                let fog = self.fog().map_or(Color::WHITE, |fog| match self.fog_at(at) {
                    FogState::Unseen => fog.unseen,
                    FogState::Remembered => fog.remembered,
                    FogState::Visible => Color::WHITE,
                });
                if id != EMPTY {
                    let colors = seen[id as usize].get_or_insert_with(|| self.look_down(id, scale));
                    for (index, &color) in colors.iter().enumerate() {
                        let pixel = &mut image.pixels_mut()[corner + index / scale * width + index % scale];
                        *pixel = over(Color(*pixel), color.times(fog.with_alpha(255))).0;
                    }
                }
            }
        }
        Ok(image)
    }

    /// For each pixel of a cell, the colour of the tallest column under it, so that thin walls show at any scale.
    fn look_down(&self, id: u32, scale: usize) -> Vec<Color> {
        let (combo, voxels @ [cell, _]) = (self.cells.combo(id), self.cells.voxels);
        let sites: Vec<_> = combo.sites(voxels).collect();
        let mut tallest = vec![(0, 0, 0, 0); scale * scale];
        for (y, x) in (0..cell).flat_map(|y| (0..cell).map(move |x| (y, x))) {
            let column = (y * cell + x) as usize;
            let added = combo.patch.as_ref().map_or(0, |patch| patch.added.bands()[0].solid(column));
            let solid = sites.iter().fold(0, |solid, site| solid | site.mask(None, x, y))
                & !combo.patched(column)
                | added;
            let best =
                &mut tallest[y as usize * scale / cell as usize * scale + x as usize * scale / cell as usize];
            *best = (*best).max((u32::BITS - solid.leading_zeros(), x, y, solid));
        }
        let seen = |(_, x, y, solid)| {
            bits(solid)
                .filter_map(|z| combo.voxel(voxels, [x, y, z], 0.0))
                .fold(Color::CLEAR, |under, (color, _)| over(under, color))
        };
        tallest.into_iter().map(seen).collect()
    }
}

fn over(under: Color, color: Color) -> Color {
    if under.alpha() == 0 { color } else { under.mix(color.with_alpha(255), color.alpha()) }
}

//! Which faces of a voxel are open to the air. The sun shades a voxel by them, and they take the place of its alpha,
//! which an opaque voxel does not need.

use super::{BAND, Plane, Stack, bit_range, bits};
use crate::Result;
use crate::budget::Charge;

pub(crate) const FACE_BITS: u32 = 5;

/// The bit of each face.
pub(crate) mod face {
    pub const TOP: u32 = 1;
    pub const WEST: u32 = 2;
    pub const NORTH: u32 = 4;
    pub const EAST: u32 = 8;
    pub const SOUTH: u32 = 16;
    pub const ALL: u32 = 31;
}

/// What is known of the space beyond each side of a stack.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Surroundings {
    /// The sides that have air beyond them.
    pub air: u32,
    /// The sides that may have. A tile probably goes on in the next cell, and calling these faces open would draw a line
    /// at every join, so they count only for a voxel that has no other. The top then goes before the rest.
    pub guess: u32,
}

impl Stack {
    /// A band's colours, with each opaque voxel's open faces in place of its alpha.
    pub(crate) fn dress(&self, index: usize, Surroundings { air, guess }: Surroundings) -> Vec<u32> {
        let (band, [w, d, h]) = (&self.bands[index], self.size);
        let last_slice = i64::from(h) - 1 - index as i64 * i64::from(BAND);
        let (mut colors, top) = (band.colors.clone(), bit_range(last_slice, last_slice + 1));
        for y in band.min[1]..band.max[1] {
            for x in band.min[0]..band.max[0] {
                let column = self.column(x, y);
                let own = band.mask(Plane::Opaque, column);
                let above = self.bands.get(index + 1).map_or(0, |above| above.mask(Plane::Opaque, column));
                let (mut open, mut maybe) = ([!(own >> 1 | above << 31) & !top, 0, 0, 0, 0], 0);
                open[0] |= if air & face::TOP != 0 { top } else { 0 };
                let sides = [(x.wrapping_sub(1), y), (x, y.wrapping_sub(1)), (x + 1, y), (x, y + 1)];
                for (side, (x, y)) in (1..).zip(sides) {
                    match (x < w && y < d, air >> side & 1 == 1) {
                        (true, _) => open[side] = !band.mask(Plane::Opaque, self.column(x, y)),
                        (false, true) => open[side] = u32::MAX,
                        (false, false) => maybe |= 1 << side & guess,
                    }
                }
                for z in bits(own) {
                    let faces =
                        (0..).zip(open).fold(0, |faces, (side, open)| faces | (open >> z & 1) << side);
                    let maybe = if top >> z & guess & face::TOP != 0 { face::TOP } else { maybe };
                    let color = &mut colors[(band.starts[column] + z) as usize];
                    *color = *color & 0x00FF_FFFF | if faces == 0 { maybe } else { faces } << 24;
                }
            }
        }
        colors
    }

    /// Dresses every band of an object's stack, unless that has been done since it last changed.
    pub(crate) fn dress_once(&self) -> Result<()> {
        if self.dressed.get().is_none() {
            let mut charge = Charge::none(self.budget());
            charge.grow(self.bands.iter().map(|band| size_of_val(&band.colors[..])).sum())?;
            _ = self.dressed.set((
                (0..self.bands.len())
                    .map(|band| self.dress(band, Surroundings { air: face::ALL, guess: 0 }))
                    .collect(),
                charge,
            ));
        }
        Ok(())
    }

    /// A band's colours, with faces if they have been worked out.
    pub(crate) fn dressed(&self, band: usize) -> &[u32] {
        self.dressed.get().map_or(&self.bands[band].colors, |(bands, _)| &bands[band])
    }
}

//! Changing many voxels at once.

use std::ops::Range;

use super::{BAND, Stack, bit_range, bits};
use crate::{Color, Image, Orientation, Rect, Result};

impl Stack {
    /// The part of `start..start + len` that lies inside the stack along an axis.
    fn clip(&self, axis: usize, start: i64, len: i64) -> Range<i64> {
        start.max(0)..start.saturating_add(len).min(self.size[axis].into())
    }

    /// Fills the part of a box that is inside the stack. A colour with no alpha empties it.
    pub fn fill(&mut self, corner: [i64; 3], size: [i64; 3], color: Color) -> Result<()> {
        let [xs, ys, zs] = std::array::from_fn(|axis| self.clip(axis, corner[axis], size[axis]));
        if xs.is_empty() || ys.is_empty() || zs.is_empty() {
            return Ok(());
        }
        if color.alpha() != 0 {
            let volume = (xs.end - xs.start) * (ys.end - ys.start) * (zs.end - zs.start);
            let held: usize = self.bands.iter().map(|band| band.colors.capacity()).sum();
            self.budget().check((volume as u64).saturating_sub(held as u64) * size_of::<u32>() as u64)?;
        }
        for band in 0..self.bands.len() {
            let base = band as i64 * i64::from(BAND);
            let slices = bit_range(zs.start - base, zs.end - base);
            if slices != 0 {
                for y in ys.clone() {
                    for x in xs.clone() {
                        self.paint(x as u32, y as u32, band, slices, color)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Copies the solid voxels of `source`, turned, with its corner at `corner`. What falls outside is left out.
    pub fn blit(&mut self, source: &Self, corner: [i64; 3], orientation: Orientation) -> Result<()> {
        let turned = orientation.turned(source.size);
        let [xs, ys] = [0, 1].map(|axis| self.clip(axis, corner[axis], turned[axis].into()));
        let height = i64::from(self.size[2]);
        for (band, base) in source.bands.iter().zip((corner[2].max(-(1 << 40))..).step_by(BAND as usize)) {
            let wanted = bit_range(-base, height - base) & (band.slices[0] | band.slices[1]);
            for y in ys.clone().take_while(|_| wanted != 0) {
                for x in xs.clone() {
                    let [from_x, from_y, _] =
                        orientation.inverse().apply([x - corner[0], y - corner[1], 0], turned);
                    let column = source.column(from_x as u32, from_y as u32);
                    for slice in bits(band.solid(column) & wanted) {
                        let (z, color) = (
                            (base + i64::from(slice)) as u32,
                            band.colors[(band.starts[column] + slice) as usize],
                        );
                        self.paint(x as u32, y as u32, (z / BAND) as usize, 1 << (z % BAND), Color(color))?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Paints the slices `zs` with the `src` part of an image, stretched over `dst`. Clear pixels change nothing.
    pub fn paint_slices(&mut self, image: &Image, src: Rect, dst: Rect, zs: Range<i64>) -> Result<()> {
        image.check_part(src)?;
        let nearest = |at: i64, to: i32, to_len: i32, from: i32, from_len: i32| {
            i64::from(from) + (2 * (at - i64::from(to)) + 1) * i64::from(from_len) / (2 * i64::from(to_len))
        };
        let zs = self.clip(2, zs.start, zs.end.saturating_sub(zs.start));
        for band in zs.start / i64::from(BAND)..(zs.end + i64::from(BAND) - 1) / i64::from(BAND) {
            let slices = bit_range(zs.start - band * i64::from(BAND), zs.end - band * i64::from(BAND));
            if slices == 0 {
                continue;
            }
            for y in self.clip(1, dst.y.into(), dst.h.into()) {
                let row = nearest(y, dst.y, dst.h, src.y, src.h);
                for x in self.clip(0, dst.x.into(), dst.w.into()) {
                    let color = image.get(nearest(x, dst.x, dst.w, src.x, src.w), row)?;
                    if color.alpha() != 0 {
                        self.paint(x as u32, y as u32, band as usize, slices, color)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// A copy of a box, which may reach outside the stack.
    pub fn crop(&self, corner: [i64; 3], size: [i64; 3]) -> Result<Self> {
        let mut copy = Self::new(self.budget(), size)?;
        copy.blit(self, corner.map(|n| -n), Orientation::default())?;
        Ok(copy)
    }

    /// A copy without the empty margins. An empty stack gives one empty voxel.
    pub fn trimmed(&self) -> Result<Self> {
        let (corner, size) = self.bounds().unwrap_or(([0; 3], [1; 3]));
        self.crop(corner, size)
    }
}

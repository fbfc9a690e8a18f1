//! The picture that the CPU renderer fills.

use super::lanes::{LANES, Line};
use crate::{Budget, Color, Image, Result};

/// Rows of `0xAARRGGBB` pixels whose colours are multiplied by their alpha, so they show as they are on black.
#[derive(Debug, Default)]
pub struct Frame {
    width: u32,
    height: u32,
    pub(super) lines: Vec<Line>,
}

impl Frame {
    /// Width and height.
    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    pub(super) fn resize(&mut self, width: u32, height: u32) {
        (self.width, self.height) = (width, height);
        self.lines.resize(self.lines_in_row() * height as usize, Line::ZERO);
    }

    pub(super) fn lines_in_row(&self) -> usize {
        (self.width as usize).div_ceil(LANES)
    }

    /// One row of pixels.
    pub fn row(&self, y: u32) -> &[u32] {
        &bytemuck::cast_slice(&self.lines[y as usize * self.lines_in_row()..])[..self.width as usize]
    }

    /// One pixel, with straight alpha.
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        let color = Color(self.row(y)[x as usize]);
        let [r, g, b, alpha] = color.rgba();
        if matches!(alpha, 0 | 255) {
            return color;
        }
        let straight =
            |channel: u8| ((u32::from(channel) * 255 + u32::from(alpha) / 2) / u32::from(alpha)) as u8;
        Color::from_rgba([straight(r), straight(g), straight(b), alpha])
    }

    /// A copy as an image.
    pub fn to_image(&self, budget: &Budget) -> Result<Image> {
        let mut image = Image::new(budget, self.width.into(), self.height.into())?;
        for (row, y) in image.pixels_mut().chunks_exact_mut(self.width as usize).zip(0..) {
            row.iter_mut().zip(0..).for_each(|(pixel, x)| *pixel = self.pixel(x, y).0);
        }
        Ok(image)
    }
}

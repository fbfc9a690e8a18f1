//! Fits a game's picture into a window, and maps the pointer back.

use crate::cpu::Frame;
use crate::{Named, Rect, Result, limits};

/// What happens when the window's shape is not the picture's.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Aspect {
    /// The largest whole-number scale, with black bars.
    Keep,
    /// The largest scale, whole or not, with black bars.
    Fit,
    /// The largest whole-number scale, and the picture gets more pixels to fill the window.
    Expand,
    /// The picture fills the window.
    Stretch,
    /// The picture is shown at this width over height, with black bars.
    Ratio(f64),
}

impl Named for Aspect {
    const NAMES: &'static [(&'static str, Self)] =
        &[("keep", Self::Keep), ("fit", Self::Fit), ("expand", Self::Expand), ("stretch", Self::Stretch)];
}

impl Aspect {
    /// A shape given as width over height.
    pub fn ratio(ratio: f64) -> Result<Self> {
        limits::within("the ratio", ratio, 0.1..=10.0).map(Self::Ratio)
    }
}

/// Where a picture goes in a window. Both are measured in physical pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Placement {
    /// The size at which the game draws.
    pub picture: (u32, u32),
    /// The part of the window that the picture covers. It may pass the right and bottom edges.
    pub area: Rect,
}

impl Placement {
    /// Places a picture of the `wanted` size. In a window that is too small, it shrinks to fit.
    pub fn new(wanted: (u32, u32), window: (u32, u32), aspect: Aspect) -> Self {
        let window = (window.0.max(1), window.1.max(1));
        let whole = (window.0 / wanted.0).min(window.1 / wanted.1);
        let fitted = |ratio: f64| {
            let width = f64::from(window.0).min(f64::from(window.1) * ratio);
            (width.round().max(1.0) as u32, (width / ratio).round().max(1.0) as u32)
        };
        let (width, height) = match aspect {
            Aspect::Expand if whole > 0 => {
                let side = |side: u32| side.div_ceil(whole).min(*limits::IMAGE_SIDE.end() as u32);
                let picture = (side(window.0), side(window.1));
                return Self {
                    picture,
                    area: Rect::new(0, 0, (picture.0 * whole) as i32, (picture.1 * whole) as i32),
                };
            }
            Aspect::Keep if whole > 0 => (wanted.0 * whole, wanted.1 * whole),
            Aspect::Keep | Aspect::Fit | Aspect::Expand => fitted(f64::from(wanted.0) / f64::from(wanted.1)),
            Aspect::Stretch => window,
            Aspect::Ratio(ratio) => fitted(ratio),
        };
        let (x, y) = ((window.0 - width) / 2, (window.1 - height) / 2);
        Self { picture: wanted, area: Rect::new(x as i32, y as i32, width as i32, height as i32) }
    }

    /// The picture's pixel under a point of the window. Over the bars, that is outside the picture.
    pub fn to_picture(&self, x: f64, y: f64) -> (f64, f64) {
        let along = |at: f64, start: i32, len: i32, pixels: u32| {
            ((at.floor() + 0.5 - f64::from(start)) * f64::from(pixels) / f64::from(len)).floor()
        };
        (
            along(x, self.area.x, self.area.w, self.picture.0),
            along(y, self.area.y, self.area.h, self.picture.1),
        )
    }

    /// Scales `frame` into a window's pixels, `width` to a row, with black around it.
    pub fn present(&self, frame: &Frame, window: &mut [u32], width: u32) {
        let (area, (frame_width, frame_height), width) = (self.area, frame.size(), width as usize);
        let nearest = |at: i32, len: i32, pixels: u32| {
            ((2 * at as u64 + 1) * u64::from(pixels) / (2 * len as u64)) as u32
        };
        let shown = area.w.min(width as i32 - area.x);
        let columns: Vec<u32> = (0..shown).map(|x| nearest(x, area.w, frame_width)).collect();
        let mut last = None;
        for (start, y) in (0..window.len()).step_by(width).zip(0..) {
            let source =
                (area.y..area.bottom()).contains(&y).then(|| nearest(y - area.y, area.h, frame_height));
            if last.replace(source) == Some(source) {
                window.copy_within(start - width..start, start);
                continue;
            }
            let row = &mut window[start..start + width];
            row.fill(0);
            if let Some(source) = source.map(|y| frame.row(y)) {
                let pixels = row[area.x as usize..].iter_mut();
                pixels.zip(&columns).for_each(|(pixel, &x)| *pixel = source[x as usize] & 0x00FF_FFFF);
            }
        }
    }
}

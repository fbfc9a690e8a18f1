//! Images, and rectangles of pixels.

use std::sync::Arc;

use crate::budget::Charge;
use crate::{Budget, Color, Result, ensure, limits};

/// A rectangle of whole pixels, by its top-left corner and size.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[allow(missing_docs)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

impl Rect {
    /// From its corner and size.
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    /// The first column past it.
    pub const fn right(self) -> i32 {
        self.x.saturating_add(self.w)
    }

    /// The first row below it.
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add(self.h)
    }

    /// The pixels that are in both, if there are any.
    #[inline]
    pub fn intersect(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        (x < right && y < bottom).then(|| Self::new(x, y, right - x, bottom - y))
    }

    /// The smallest rectangle around both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    /// The pixels of `self` whose centres lie from `min` up to `max`, if there are any.
    #[inline]
    pub(crate) fn covered(self, min: glam::DVec2, max: glam::DVec2) -> Option<Self> {
        let first = |edge: f64, low: i32, high: i32| {
            crate::whole::ceil(edge - 0.5).clamp(low.into(), high.into()) as i32
        };
        let (x, right) = (first(min.x, self.x, self.right()), first(max.x, self.x, self.right()));
        let (y, bottom) = (first(min.y, self.y, self.bottom()), first(max.y, self.y, self.bottom()));
        (x < right && y < bottom).then(|| Self::new(x, y, right - x, bottom - y))
    }
}

impl std::fmt::Display for Rect {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{{{}, {}, {}, {}}}", self.x, self.y, self.w, self.h)
    }
}

/// An image that sprites and decals share with its owner, so that they show later edits.
pub type SharedImage = std::rc::Rc<std::cell::RefCell<Arc<Image>>>;

/// Rows of [`Color`] pixels, top first.
#[derive(Debug)]
pub struct Image {
    width: u32,
    height: u32,
    pixels: Vec<u32>,
    /// The file that it was loaded from, until it changes.
    pub origin: Option<crate::formats::Origin>,
    charge: Charge,
}

impl Image {
    /// A clear image.
    pub fn new(budget: &Budget, width: i64, height: i64) -> Result<Self> {
        let width = limits::within("an image's width", width, limits::IMAGE_SIDE)? as u32;
        let height = limits::within("an image's height", height, limits::IMAGE_SIDE)? as u32;
        let mut charge = budget.charge(size_of::<Self>())?;
        let pixels = charge.zeros(width as usize * height as usize)?;
        Ok(Self { width, height, pixels, origin: None, charge })
    }

    /// Width and height.
    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// The whole image as a rectangle.
    pub fn rect(&self) -> Rect {
        Rect::new(0, 0, self.width as i32, self.height as i32)
    }

    /// The bits of every pixel's [`Color`].
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// The pixels, to change.
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.pixels
    }

    #[inline]
    fn index(&self, x: i64, y: i64) -> Result<usize> {
        let (width, height) = (i64::from(self.width), i64::from(self.height));
        ensure!(
            (0..width).contains(&x) && (0..height).contains(&y),
            "pixel {x}, {y} is outside the {width} x {height} image; pixels run from 0, 0 to {}, {}",
            width - 1,
            height - 1
        );
        Ok((y * width + x) as usize)
    }

    /// One pixel.
    #[inline]
    pub fn get(&self, x: i64, y: i64) -> Result<Color> {
        Ok(Color(self.pixels[self.index(x, y)?]))
    }

    /// Changes one pixel.
    #[inline]
    pub fn set(&mut self, x: i64, y: i64, color: Color) -> Result<()> {
        let index = self.index(x, y)?;
        (self.pixels[index], self.origin) = (color.0, None);
        Ok(())
    }

    /// Fails unless `part` has pixels and all of them are in the image.
    pub fn check_part(&self, part: Rect) -> Result<()> {
        ensure!(
            self.rect().intersect(part) == Some(part),
            "the rectangle {part} is not inside the {} x {} image; give x, y, width and height in pixels",
            self.width,
            self.height
        );
        Ok(())
    }

    /// A copy of one rectangle.
    pub fn crop(&self, part: Rect) -> Result<Self> {
        self.check_part(part)?;
        let mut copy = Self::new(self.charge.budget(), part.w.into(), part.h.into())?;
        let rows = self.pixels.chunks_exact(self.width as usize).skip(part.y as usize);
        for (to, from) in copy.pixels.chunks_exact_mut(part.w as usize).zip(rows) {
            to.copy_from_slice(&from[part.x as usize..part.right() as usize]);
        }
        Ok(copy)
    }

    /// The image, to change. It is copied first if a draw list still shows it.
    #[inline]
    pub fn edit(image: &mut Arc<Self>) -> Result<&mut Self> {
        if Arc::strong_count(image) > 1 {
            *image = Arc::new(image.crop(image.rect())?);
        }
        Ok(Arc::get_mut(image).expect("no one else holds it"))
    }
}

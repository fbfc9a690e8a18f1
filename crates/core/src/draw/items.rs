//! What a view draws besides its tiles, with the images and stacks that it shows.

use super::Quad;
use super::shelf::Shelf;
use super::view::{Ladder, Lattice};
use crate::budget::Charge;
use crate::stack::Plane;
use crate::{Budget, Color, Image, ObjectId, Rect, Stack};

/// The depth buffers of a strip.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    Opaque,
    /// Blended over the opaque one, where it is in front.
    Glass,
    /// Blended over both, where it is behind.
    Silhouette,
}

/// How something's own colours are changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Look {
    pub tint: Color,
    pub flash: Color,
    /// Its row in the sun's table of faces, which depends on how it is turned.
    pub turn: u8,
    pub glow: bool,
}

impl Look {
    pub const PLAIN: Self = Self { tint: Color::WHITE, flash: Color::CLEAR, turn: 0, glow: false };

    /// All of one colour.
    pub fn silhouette(color: Color) -> Self {
        Self { tint: Color::WHITE.with_alpha(color.alpha()), flash: color.with_alpha(255), ..Self::PLAIN }
    }
}

/// One plane of some slices of one band of a stack.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Part {
    /// Its place among the stacks.
    pub stack: u32,
    pub band: u8,
    pub plane: Plane,
    pub depth: Depth,
    pub slices: u32,
    /// In the stack's own voxels.
    pub lattice: Lattice,
    /// From the band's bottom slice.
    pub ladder: Ladder,
    /// The height of the band's bottom, and of each slice, in the world.
    pub heights: [f32; 2],
    /// The pixels that it may cover.
    pub bounds: Rect,
    pub look: Look,
    pub object: ObjectId,
    /// The low bits of its object's, which order the parts.
    pub serial: u32,
}

/// A picture that stands upright on one ground sample.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Board {
    pub quad: Quad,
    /// Pixel row y meets it at step `sample - y * n`.
    pub sample: i32,
    pub look: Look,
    pub is_silhouette: bool,
    /// A particle has none.
    pub object: Option<ObjectId>,
}

/// A picture on the tops of the map's voxels.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stain {
    pub image: u32,
    pub bounds: Rect,
    pub tint: Color,
    /// The picture's x and y are each `a * x + b * y + c` of a voxel in the view's window.
    pub texel: [[f32; 3]; 2],
    /// The slices of the world that it marks, from the first up to the second.
    pub slices: [i32; 2],
}

#[derive(Debug)]
pub(crate) struct Items {
    pub images: Shelf<Image>,
    pub stacks: Shelf<Stack>,
    pub parts: Vec<Part>,
    /// Where a view's parts are made. Other threads have just read `parts`, and one copy takes its memory back from
    /// their caches far sooner than many small writes.
    pub staged: Vec<Part>,
    pub boards: Vec<Board>,
    pub stains: Vec<Stain>,
    /// One white pixel, for what has no picture of its own.
    pub white: std::sync::Arc<Image>,
    pub charge: Charge,
}

impl Items {
    pub fn new(budget: &Budget) -> Self {
        let (images, stacks, parts, staged, boards, stains) = Default::default();
        let mut white = Image::new(&Budget::default(), 1, 1).expect("one pixel is within every limit");
        white.pixels_mut().fill(Color::WHITE.0);
        Self {
            images,
            stacks,
            parts,
            staged,
            boards,
            stains,
            white: white.into(),
            charge: Charge::none(budget),
        }
    }

    pub fn clear(&mut self) {
        self.images.clear();
        self.stacks.clear();
        self.parts.clear();
        self.boards.clear();
        self.stains.clear();
    }
}

//! Lowers a sprite to a textured quad in fixed point.

use glam::{DAffine2, DMat2, DVec2, I64Vec2};

use super::STRIP;
use super::view::Lattice;
use crate::whole::{ceil, round};
use crate::world::Pose;
use crate::{Color, Rect};

/// Where and how an image is drawn.
#[derive(Debug, Clone, Copy)]
pub struct Sprite {
    /// Where the origin goes in the frame.
    pub position: [f64; 2],
    /// Radians clockwise, about the origin.
    pub angle: f64,
    /// About the origin. A negative scale flips.
    pub scale: [f64; 2],
    /// A point of the image, from its top-left corner.
    pub origin: [f64; 2],
    /// Multiplies the image's colours.
    pub tint: Color,
}

impl Sprite {
    /// The image as it is, with its top-left corner at `x`, `y`.
    pub const fn at(x: f64, y: f64) -> Self {
        Self { position: [x, y], angle: 0.0, scale: [1.0; 2], origin: [0.0; 2], tint: Color::WHITE }
    }
}

/// Past this many texels a pixel, a quad is too thin to draw.
const THINNEST: f64 = 65_536.0;

/// Part of an image, mapped onto the frame.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Quad {
    /// Its place among the draw list's images.
    pub image: u32,
    pub source: Rect,
    pub bounds: Rect,
    pub tint: Color,
    /// Pixel (x, y) of `bounds` shows the texel of `source` at sample (x, y), in units of `2^-bits`.
    pub texels: Lattice,
    pub bits: u32,
}

impl Quad {
    /// Nothing if it covers no pixel of `clip`.
    #[inline]
    pub fn new(source: Rect, sprite: &Sprite, clip: Rect) -> Option<Self> {
        let size = DVec2::new(source.w.into(), source.h.into());
        let [position, scale, origin] = [sprite.position, sprite.scale, sprite.origin].map(DVec2::from);
        if sprite.angle == 0.0 && scale == DVec2::ONE {
            let corner = position - origin;
            let first = corner.clamp(DVec2::splat(-1e9), DVec2::splat(1e9)) - 0.5;
            let (x, y) = (ceil(first.x) as i32, ceil(first.y) as i32);
            let bounds = Rect { x, y, ..source }.intersect(clip).filter(|_| corner.is_finite())?;
            let origin = I64Vec2::new((bounds.x - x).into(), (bounds.y - y).into());
            let texels = Lattice { origin, across: I64Vec2::X, toward: I64Vec2::Y };
            return Some(Self { image: 0, source, bounds, tint: sprite.tint, texels, bits: 0 });
        }
        let turn = Pose::turn(sprite.angle, DVec2::ZERO).matrix2;
        let matrix = turn * DMat2::from_diagonal(scale);
        let centre = DAffine2::from_mat2_translation(matrix, position).transform_point2(size / 2.0 - origin);
        // The margin keeps the pixels whose centres lie on a flipped edge.
        let reach = (matrix.x_axis.abs() * size.x + matrix.y_axis.abs() * size.y) / 2.0 + 0.01;
        let bounds = clip.covered(centre - reach, centre + reach)?;
        let inverse = DMat2::from_diagonal(scale.recip()) * turn.transpose();
        let corner = inverse * (DVec2::new(bounds.x.into(), bounds.y.into()) + 0.5 - position) + origin;
        let stride = scale.recip().abs().max_element();
        if !(stride <= THINNEST && corner.abs().max_element() < 1e10) {
            return None;
        }
        // As many fraction bits as leave room in a lane for the source and a strip past its edge.
        let bits = 29 - ((size.max_element() + f64::from(STRIP + 2) * stride) as u32).ilog2();
        let fixed = |vector: DVec2| {
            let scaled = vector * f64::from(1 << bits);
            I64Vec2::new(round(scaled.x), round(scaled.y))
        };
        let texels =
            Lattice { origin: fixed(corner), across: fixed(inverse.x_axis), toward: fixed(inverse.y_axis) };
        Some(Self { image: 0, source, bounds, tint: sprite.tint, texels, bits })
    }
}

//! Stacks: boxes of coloured voxels, stored as the columns that the renderer reads.

mod edit;
mod faces;
mod reduce;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, OnceLock};

pub(crate) use faces::{FACE_BITS, Surroundings, face};
pub(crate) use reduce::{Ratio, Reduction};

use crate::budget::Charge;
use crate::formats::Origin;
use crate::{Budget, Color, Result, ensure, limits};

/// Slices in a band: the bits of a mask.
pub(crate) const BAND: u32 = 32;

/// A stack that objects share with its owner, so that they show later edits.
pub type SharedStack = Rc<RefCell<Arc<Stack>>>;

/// Makes a stack shareable.
pub fn share(stack: Stack) -> SharedStack {
    Rc::new(RefCell::new(Arc::new(stack)))
}

/// The two kinds of solid voxel, which are drawn in separate passes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Plane {
    Opaque,
    Glass,
}

pub(crate) const PLANES: [Plane; 2] = [Plane::Opaque, Plane::Glass];

/// Up to 32 slices. Every table is empty until a voxel needs it, and then has a place for each column.
#[derive(Debug, Clone, Default)]
pub(crate) struct Band {
    /// By [`Plane`]: bit z is set where the column has such a voxel. One more, empty, column stands for all
    /// that are outside the stack.
    pub masks: [Vec<u32>; 2],
    /// By [`Plane`]: the slices that have ever held such a voxel.
    pub slices: [u32; 2],
    /// Where a column's colours start. 0 is a shared run of clear voxels.
    pub starts: Vec<u32>,
    pub colors: Vec<u32>,
    /// The first column, and one past the last, that have ever held a voxel.
    pub min: [u32; 2],
    pub max: [u32; 2],
}

impl Band {
    #[inline]
    pub fn mask(&self, plane: Plane, column: usize) -> u32 {
        self.masks[plane as usize].get(column).copied().unwrap_or(0)
    }

    #[inline]
    pub fn solid(&self, column: usize) -> u32 {
        self.mask(Plane::Opaque, column) | self.mask(Plane::Glass, column)
    }
}

/// The places of the set bits, lowest first.
pub(crate) fn bits(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros());
        mask &= mask.wrapping_sub(1);
        bit
    })
}

/// The bits from `low` up to `high`, of those that a mask has.
#[inline]
pub(crate) fn bit_range(low: i64, high: i64) -> u32 {
    let below = |bit: i64| ((1u64 << bit.clamp(0, BAND.into())) - 1) as u32;
    below(high) & !below(low)
}

/// A model: x runs east, y south and z up. Memory follows the columns that are filled.
#[derive(Debug)]
pub struct Stack {
    size: [u32; 3],
    bands: Vec<Band>,
    /// Smaller copies for views below zoom 1, made when first drawn.
    reduced: [OnceLock<Arc<Stack>>; Reduction::COUNT],
    /// Each band's colours with their faces, made when first drawn in the sun.
    dressed: OnceLock<(Vec<Vec<u32>>, Charge)>,
    /// The file that it was loaded from, until it changes.
    pub origin: Option<Origin>,
    charge: Charge,
}

impl Stack {
    /// An empty stack of the given width, depth and height.
    pub fn new(budget: &Budget, size: [i64; 3]) -> Result<Self> {
        for (what, side) in ["a stack's width", "a stack's depth", "a stack's height"].into_iter().zip(size) {
            limits::within(what, side, limits::STACK_SIDE)?;
        }
        let size = size.map(|side| side as u32);
        let bands = size[2].div_ceil(BAND) as usize;
        let charge = budget.charge(size_of::<Self>() + bands * size_of::<Band>())?;
        Ok(Self {
            size,
            bands: vec![Band::default(); bands],
            reduced: Default::default(),
            dressed: OnceLock::new(),
            origin: None,
            charge,
        })
    }

    /// Width, depth and height.
    pub fn size(&self) -> [u32; 3] {
        self.size
    }

    pub(crate) fn bands(&self) -> &[Band] {
        &self.bands
    }

    pub(crate) fn budget(&self) -> &Budget {
        self.charge.budget()
    }

    #[inline]
    fn inside(&self, at: [i64; 3]) -> Option<[u32; 3]> {
        (0..3).all(|axis| (0..i64::from(self.size[axis])).contains(&at[axis])).then(|| at.map(|n| n as u32))
    }

    #[inline]
    pub(crate) fn column(&self, x: u32, y: u32) -> usize {
        (y * self.size[0] + x) as usize
    }

    /// A voxel's colour, or nothing where it is empty or outside the stack.
    #[inline]
    pub fn get(&self, at: [i64; 3]) -> Option<Color> {
        let [x, y, z] = self.inside(at)?;
        let band = &self.bands[(z / BAND) as usize];
        let color = Color(band.colors[(band.starts.get(self.column(x, y))? + z % BAND) as usize]);
        (color != Color::CLEAR).then_some(color)
    }

    /// Changes a voxel. A colour with no alpha empties it.
    #[inline]
    pub fn set(&mut self, at: [i64; 3], color: Color) -> Result<()> {
        let ([x, y, z], [w, d, h]) = (at, self.size);
        ensure!(
            self.inside(at).is_some(),
            "voxel {x}, {y}, {z} is outside the {w} x {d} x {h} stack; voxels run from 0, 0, 0 to {}, {}, {}",
            w - 1,
            d - 1,
            h - 1
        );
        self.paint(x as u32, y as u32, z as usize / BAND as usize, 1 << (z as u32 % BAND), color)
    }

    /// Gives one colour to the chosen slices of a column in a band.
    #[inline]
    fn paint(&mut self, x: u32, y: u32, band: usize, slices: u32, color: Color) -> Result<()> {
        let (column, [w, d, h]) = (self.column(x, y), self.size);
        let (columns, height) = ((w * d) as usize, (h - band as u32 * BAND).min(BAND) as usize);
        let band = &mut self.bands[band];
        let plane = match color.alpha() {
            0 if band.solid(column) & slices == 0 => return Ok(()),
            0 => None,
            255 => Some(Plane::Opaque as usize),
            _ => Some(Plane::Glass as usize),
        };
        if let Some(plane) = plane {
            if band.colors.is_empty() {
                band.colors = self.charge.zeros(height)?;
            }
            if band.starts.is_empty() {
                band.starts = self.charge.zeros(columns)?;
                band.min = [w, d];
            }
            if band.masks[plane].is_empty() {
                band.masks[plane] = self.charge.zeros(columns + 1)?;
            }
            if band.starts[column] == 0 {
                self.charge.reserve(&mut band.colors, height)?;
                band.starts[column] = band.colors.len() as u32;
                band.colors.resize(band.colors.len() + height, 0);
                band.min = [band.min[0].min(x), band.min[1].min(y)];
                band.max = [band.max[0].max(x + 1), band.max[1].max(y + 1)];
            }
            band.slices[plane] |= slices;
        }
        for (index, masks) in band.masks.iter_mut().enumerate() {
            if let Some(mask) = masks.get_mut(column) {
                *mask = if plane == Some(index) { *mask | slices } else { *mask & !slices };
            }
        }
        for z in bits(slices) {
            band.colors[(band.starts[column] + z) as usize] = plane.map_or(0, |_| color.0);
        }
        for copy in &mut self.reduced {
            copy.take();
        }
        (self.dressed, self.origin) = Default::default();
        Ok(())
    }

    /// Every solid voxel with its colour.
    pub fn voxels(&self) -> impl Iterator<Item = ([i64; 3], Color)> {
        self.bands.iter().zip((0..).step_by(BAND as usize)).flat_map(move |(band, base): (_, u32)| {
            (band.min[1]..band.max[1]).flat_map(move |y| {
                (band.min[0]..band.max[0]).flat_map(move |x| {
                    let column = self.column(x, y);
                    bits(band.solid(column)).map(move |z| {
                        let color = Color(band.colors[(band.starts[column] + z) as usize]);
                        ([x, y, base + z].map(i64::from), color)
                    })
                })
            })
        })
    }

    /// How many voxels are solid.
    pub fn count(&self) -> u64 {
        let masks = self.bands.iter().flat_map(|band| band.masks.iter().flatten());
        masks.map(|mask| u64::from(mask.count_ones())).sum()
    }

    /// The corner and size of the smallest box around the solid voxels, if there are any.
    pub fn bounds(&self) -> Option<([i64; 3], [i64; 3])> {
        let (mut min, mut max) = ([u32::MAX; 3], [0; 3]);
        for (band, base) in self.bands.iter().zip((0..).step_by(BAND as usize)) {
            for y in band.min[1]..band.max[1] {
                for x in band.min[0]..band.max[0] {
                    let solid = band.solid(self.column(x, y));
                    if solid != 0 {
                        min = [min[0].min(x), min[1].min(y), min[2].min(base + solid.trailing_zeros())];
                        max = [max[0].max(x), max[1].max(y), max[2].max(base + solid.ilog2())];
                    }
                }
            }
        }
        let size = |axis: usize| i64::from(max[axis] - min[axis] + 1);
        (min[0] <= max[0]).then(|| (min.map(i64::from), std::array::from_fn(size)))
    }

    /// The stack, to change. It is copied first if a tile, a clone or a draw list still shows it.
    #[inline]
    pub fn edit(stack: &mut Arc<Self>) -> Result<&mut Self> {
        if Arc::strong_count(stack) > 1 {
            let charge = stack.charge.again()?;
            let (size, bands) = (stack.size, stack.bands.clone());
            *stack = Arc::new(Self {
                size,
                bands,
                reduced: Default::default(),
                dressed: OnceLock::new(),
                origin: None,
                charge,
            });
        }
        Ok(Arc::get_mut(stack).expect("no one else holds it"))
    }
}

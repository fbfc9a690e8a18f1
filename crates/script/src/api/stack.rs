//! `se.stack`, and the methods of stacks.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use slice_core::formats::{self, Layout};
use slice_core::{Orientation, SharedStack, Stack, share};

use super::prelude::*;

#[derive(Clone)]
pub struct StackHandle(pub SharedStack);

impl Handle for StackHandle {
    const CLASS: &'static str = "Stack";
}

impl StackHandle {
    /// A stack of its own that starts with these voxels. They are copied when it first changes.
    pub fn copy_of(stack: &Arc<Stack>) -> Self {
        Self(Rc::new(RefCell::new(stack.clone())))
    }

    pub fn load(engine: &Engine, path: &str, options: Option<&SheetOptions>) -> Result<Self> {
        let options =
            options.map_or_else(Default::default, |&SheetOptions { slices, layout, columns, reverse }| {
                formats::SheetOptions { slices, layout, columns, reverse: reverse.unwrap_or(false) }
            });
        Self::read(engine, &formats::Origin { path: path.replace('\\', "/"), sheet: options })
            .map(share)
            .map(Self)
    }

    pub fn read(engine: &Engine, origin: &formats::Origin) -> Result<Stack> {
        let mut stack = engine.load(&origin.path, |name, bytes| {
            formats::decode_stack(&engine.budget, name, &bytes, &origin.sheet)
        })?;
        stack.origin = Some(origin.clone());
        Ok(stack)
    }
}

options!(
    /// How a sheet of slices is cut. A strip of square slices needs none of this.
    pub struct SheetOptions {
        /// How many slices there are.
        pub slices: Option<i64>,
        /// A vertical strip has its bottom slice at the bottom, a horizontal one at the left, and a grid at the top
        /// left. By default, a grid if `columns` is given, and otherwise the strip that fits.
        pub layout: Option<Layout>,
        /// How many slices a row of a grid has.
        pub columns: Option<i64>,
        /// Whether the slices run from the top one to the bottom one instead.
        pub reverse: Option<bool>,
    }
);

api!(
    /// Makes and loads stacks.
    pub const STACKS: Module = Owner::Table("se.stack");

    /// Loads a MagicaVoxel `.vox` file, or an image that is a sheet of slices.
    fn load(call: &Call, path: String, options: Option<SheetOptions>) -> Result<Typed<StackHandle>> {
        call.give(StackHandle::load(call, &path, options.as_ref())?)
    }

    /// An empty stack.
    fn new(call: &Call, width: i64, depth: i64, height: i64) -> Result<Typed<StackHandle>> {
        call.give(StackHandle(share(Stack::new(&call.budget, [width, depth, height])?)))
    }
);

api!(
    /// A model made of voxels: x runs east, y south and z up, from 0. Objects show later changes to their stack,
    /// and tiles do not.
    pub const STACK: Module = Owner::methods::<StackHandle>();

    /// Its size in voxels.
    #[returns(width, depth, height)]
    fn size(_: &Engine, stack: StackHandle) -> Result<[u32; 3]> {
        Ok(stack.0.borrow().size())
    }

    /// A voxel's colour, or nil where it is empty or outside the stack.
    fn get(_: &Engine, stack: StackHandle, x: Coord, y: Coord, z: Coord) -> Result<Option<Color>> {
        Ok(stack.0.borrow().get([x.0, y.0, z.0]))
    }

    /// Changes a voxel. Nil empties it, and a colour with alpha below 255 is translucent.
    fn set(_: &Engine, stack: StackHandle, x: Coord, y: Coord, z: Coord, color: Option<Color>) -> Result<()> {
        Stack::edit(&mut stack.0.borrow_mut())?.set([x.0, y.0, z.0], color.unwrap_or(Color::CLEAR))
    }

    /// Fills a box from its corner, or with nil empties it. What falls outside the stack is left out.
    fn fill(
        _: &Engine,
        stack: StackHandle,
        x: Coord,
        y: Coord,
        z: Coord,
        width: Coord,
        depth: Coord,
        height: Coord,
        color: Option<Color>,
    ) -> Result<()> {
        let size = [width.0, depth.0, height.0];
        Stack::edit(&mut stack.0.borrow_mut())?.fill([x.0, y.0, z.0], size, color.unwrap_or(Color::CLEAR))
    }

    /// Copies the solid voxels of `source` in, with its corner at `x`, `y`, `z`: mirrored west to east if asked, and
    /// then turned by quarter turns clockwise. What falls outside the stack is left out.
    fn blit(
        _: &Engine,
        stack: StackHandle,
        source: StackHandle,
        x: Coord,
        y: Coord,
        z: Coord,
        turns: Option<i64>,
        mirror: Option<bool>,
    ) -> Result<()> {
        let (source, orientation) =
            (source.0.borrow().clone(), Orientation::new(turns.unwrap_or(0), mirror.unwrap_or(false)));
        Stack::edit(&mut stack.0.borrow_mut())?.blit(&source, [x.0, y.0, z.0], orientation)
    }

    /// A copy.
    fn clone(call: &Call, stack: StackHandle) -> Result<Typed<StackHandle>> {
        let copy = StackHandle::copy_of(&stack.0.borrow());
        call.give(copy)
    }

    /// A new stack that is a copy of one box, which may reach outside this one.
    fn crop(
        call: &Call,
        stack: StackHandle,
        x: Coord,
        y: Coord,
        z: Coord,
        width: i64,
        depth: i64,
        height: i64,
    ) -> Result<Typed<StackHandle>> {
        let copy = stack.0.borrow().crop([x.0, y.0, z.0], [width, depth, height])?;
        call.give(StackHandle(share(copy)))
    }

    /// A copy without the empty margins.
    fn trimmed(call: &Call, stack: StackHandle) -> Result<Typed<StackHandle>> {
        let copy = stack.0.borrow().trimmed()?;
        call.give(StackHandle(share(copy)))
    }

    /// The corner and size of the smallest box around its solid voxels, or nil if it has none.
    #[returns(x, y, z, width, depth, height)]
    fn bounds(_: &Engine, stack: StackHandle) -> Result<Option<([i64; 3], [i64; 3])>> {
        Ok(stack.0.borrow().bounds())
    }

    /// How many of its voxels are solid.
    fn count(_: &Engine, stack: StackHandle) -> Result<u64> {
        Ok(stack.0.borrow().count())
    }

    /// Lets go of its voxels now, without waiting for the collector. Tiles and objects keep theirs. Using it
    /// afterwards is an error.
    fn free(call: &Call, stack: Held<StackHandle>) -> Result<()> {
        call.free(stack)
    }
);

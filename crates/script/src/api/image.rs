//! `se.image`, and the methods of images.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use slice_core::{Image, Rect, SharedImage, formats};

use super::prelude::*;
use crate::bind::args::pixels;

#[derive(Clone)]
pub struct ImageHandle(pub SharedImage);

impl Handle for ImageHandle {
    const CLASS: &'static str = "Image";
}

impl ImageHandle {
    pub fn new(image: Image) -> Self {
        Self(Rc::new(RefCell::new(Arc::new(image))))
    }

    pub fn read(engine: &Engine, path: &str) -> Result<Image> {
        let mut image =
            engine.load(path, |name, bytes| formats::decode_image(&engine.budget, name, &bytes))?;
        image.origin = Some(formats::Origin { path: path.replace('\\', "/"), sheet: Default::default() });
        Ok(image)
    }

    pub fn load(engine: &Engine, path: &str) -> Result<Self> {
        Self::read(engine, path).map(Self::new)
    }
}

api!(
    /// Makes and loads images.
    pub const IMAGES: Module = Owner::Table("se.image");

    /// Loads a PNG, JPEG, BMP, TGA or GIF file. A GIF gives its first frame.
    fn load(call: &Call, path: String) -> Result<Typed<ImageHandle>> {
        call.give(ImageHandle::load(call, &path)?)
    }

    /// A clear image.
    fn new(call: &Call, width: i64, height: i64) -> Result<Typed<ImageHandle>> {
        call.give(ImageHandle::new(Image::new(&call.budget, width, height)?))
    }
);

api!(
    /// A rectangle of pixels. A change does not reach what has been drawn already.
    pub const IMAGE: Module = Owner::methods::<ImageHandle>();

    /// Its size in pixels.
    #[returns(width, height)]
    fn size(_: &Engine, image: ImageHandle) -> Result<(u32, u32)> {
        Ok(image.0.borrow().size())
    }

    /// A pixel's colour.
    fn get(_: &Engine, image: ImageHandle, x: Coord, y: Coord) -> Result<Color> {
        image.0.borrow().get(x.0, y.0)
    }

    /// Changes a pixel. Nil makes it clear.
    fn set(_: &Engine, image: ImageHandle, x: Coord, y: Coord, color: Option<Color>) -> Result<()> {
        Image::edit(&mut image.0.borrow_mut())?.set(x.0, y.0, color.unwrap_or(Color::CLEAR))
    }

    /// A new image that is a copy of one rectangle.
    fn crop(call: &Call, image: ImageHandle, x: i64, y: i64, w: i64, h: i64) -> Result<Typed<ImageHandle>> {
        let [x, y, w, h] = [x, y, w, h].map(pixels);
        let copy = image.0.borrow().crop(Rect::new(x, y, w, h))?;
        call.give(ImageHandle::new(copy))
    }

    /// Gives its memory back now, without waiting for the collector. Using it afterwards is an error.
    fn free(call: &Call, image: Held<ImageHandle>) -> Result<()> {
        call.free(image)
    }
);

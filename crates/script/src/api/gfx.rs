//! `se.gfx`.

use slice_core::draw::Sprite;
use slice_core::limits;

use super::image::ImageHandle;
use super::prelude::*;

api!(
    /// Flat drawing, in `se.draw`. Pixels count from the picture's top-left corner, and later calls cover earlier ones.
    pub const GFX: Module = Owner::Table("se.gfx");

    /// The picture's size in pixels.
    #[returns(width, height)]
    fn size(engine: &Engine) -> Result<(u32, u32)> {
        Ok(engine.picture_size())
    }

    /// Fills the picture with one colour, black by default.
    fn clear(engine: &Engine, color: Option<Color>) -> Result<()> {
        engine.canvas()?.clear(color.unwrap_or(Color::BLACK));
        Ok(())
    }

    /// Fills a rectangle, in white by default.
    fn rect(engine: &Engine, x: f64, y: f64, w: f64, h: f64, color: Option<Color>) -> Result<()> {
        engine.canvas()?.rect([x, y, w, h], color.unwrap_or(Color::WHITE))
    }

    /// Draws an image with its point `ox`, `oy` (the top-left corner by default) at `x`, `y`. It turns clockwise and
    /// scales about that point. `sy` is `sx` by default, a negative scale flips, and the tint multiplies its colours.
    fn sprite(
        engine: &Engine,
        image: ImageHandle,
        x: f64,
        y: f64,
        angle: Option<f64>,
        sx: Option<f64>,
        sy: Option<f64>,
        ox: Option<f64>,
        oy: Option<f64>,
        tint: Option<Color>,
    ) -> Result<()> {
        let sprite = Sprite {
            position: [x, y],
            angle: angle.unwrap_or(0.0),
            scale: [sx.unwrap_or(1.0), sy.or(sx).unwrap_or(1.0)],
            origin: [ox.unwrap_or(0.0), oy.unwrap_or(0.0)],
            tint: tint.unwrap_or(Color::WHITE),
        };
        let image = image.0.borrow();
        engine.canvas()?.sprite(&image, image.rect(), &sprite)
    }

    /// Draws text from its top-left corner, in white by default. A glyph of the built-in font is 6 x 12 pixels times
    /// `scale`, and `\n` starts a new line.
    fn text(
        engine: &Engine,
        text: Text,
        x: f64,
        y: f64,
        color: Option<Color>,
        scale: Option<f64>,
    ) -> Result<()> {
        let scale = limits::within("scale", scale.unwrap_or(1.0), 0.25..=256.0)?;
        engine.canvas()?.text(&engine.font, &text.0, [x, y], color.unwrap_or(Color::WHITE), scale)
    }

    /// The size of a text in pixels, at scale 1.
    #[returns(width, height)]
    fn measure(engine: &Engine, text: Text) -> Result<(u64, u64)> {
        Ok(engine.font.measure(&text.0))
    }

    /// A text broken into lines of at most `width` pixels, between words where it can be.
    fn wrap(engine: &Engine, text: Text, width: f64) -> Result<String> {
        Ok(engine.font.wrap(&text.0, width as u32))
    }
);

//! The draw list: what a frame shows, as plain data. Culling and every other decision is made here, once,
//! and a renderer only fills pixels.

pub(crate) mod columns;
mod cutaway;
mod effects;
mod font;
mod ground;
pub(crate) mod items;
mod joins;
mod parts;
mod pick;
mod quad;
pub(crate) mod shading;
mod shelf;
pub(crate) mod sunlight;
pub(crate) mod view;

use std::ops::Range;
use std::sync::Arc;

pub use font::Font;
use glam::DVec2;
pub(crate) use ground::Ground;
use items::Items;
pub(crate) use quad::Quad;
pub use quad::Sprite;
pub(crate) use sunlight::Shadows;
pub use view::View;

use crate::whole::{ceil, floor};
use crate::{Budget, Camera, Color, Image, Rect, Result, Workers, World};

/// The most columns of pixels that a renderer samples together, past the edges of what it draws too.
pub(crate) const STRIP: i32 = 16;

/// The `k` among `candidates` for which `start + k * step` is in `target`, and at most one more at each end.
#[inline(always)]
pub(crate) fn span(start: f64, step: f64, target: Range<f64>, candidates: Range<i32>) -> Range<i32> {
    if step == 0.0 {
        return if target.contains(&start) { candidates } else { candidates.start..candidates.start };
    }
    let (a, b) = ((target.start - start) / step, (target.end - start) / step);
    let (low, high) = if step > 0.0 { (a, b) } else { (b, a) };
    let first = ceil(low - 1e-6).min(candidates.end.into()).max(candidates.start.into()) as i32;
    first..floor(high + 1.000_001).clamp(first.into(), candidates.end.max(first).into()) as i32
}

/// A world seen through a camera.
#[derive(Debug)]
pub(crate) struct WorldView {
    pub bounds: Rect,
    /// Ground samples in a row of pixels.
    pub n: i32,
    pub ground: Option<Ground>,
    /// Its share of the list's items.
    pub parts: Range<usize>,
    pub boards: Range<usize>,
    pub stains: Range<usize>,
    /// Nothing if every pixel keeps its own colour.
    pub shading: Option<shading::Shading>,
    _charge: crate::budget::Charge,
}

#[derive(Debug)]
pub(crate) enum Command {
    Fill(Rect, Color),
    Quad(Quad),
    World(Box<WorldView>),
}

impl Command {
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Fill(bounds, _) => *bounds,
            Self::Quad(quad) => quad.bounds,
            Self::World(view) => view.bounds,
        }
    }
}

/// One frame's drawing. Keep it from frame to frame: it holds the cache of merged cells.
#[derive(Debug)]
pub struct DrawList {
    frame: Rect,
    pub(crate) background: Color,
    pub(crate) commands: Vec<Command>,
    pub(crate) items: Items,
    pub(crate) columns: columns::Columns,
    /// What the sun or a pointer sees, while that is worked out.
    spare: Items,
    workers: Workers,
    scratch: Vec<crate::cpu::shadows::Scratch>,
}

impl DrawList {
    /// An empty list for a frame with no pixels. `workers` work out the light of the worlds that it draws.
    pub fn new(budget: &Budget, workers: Workers) -> Self {
        Self {
            frame: Rect::default(),
            background: Color::BLACK,
            commands: Vec::new(),
            items: Items::new(budget),
            columns: columns::Columns::new(budget),
            spare: Items::new(budget),

            workers,
            scratch: Vec::new(),
        }
    }

    /// Starts a black frame of the given size.
    pub fn begin(&mut self, width: u32, height: u32) {
        self.frame = Rect::new(0, 0, width as i32, height as i32);
        self.clear(Color::BLACK);
        self.columns.trim();
    }

    /// The whole frame.
    pub fn frame(&self) -> Rect {
        self.frame
    }

    /// Replaces all that has been drawn with one colour, and lets go of the images and stacks it showed.
    pub fn clear(&mut self, color: Color) {
        self.background = color;
        self.commands.clear();
        self.items.clear();
    }

    /// Blends a colour over the pixels whose centres are in a rectangle.
    pub fn rect(&mut self, [x, y, w, h]: [f64; 4], color: Color) -> Result<()> {
        let (a, b) = (DVec2::new(x, y), DVec2::new(x + w, y + h));
        let bounds = self.frame.covered(a.min(b), a.max(b));
        bounds
            .map_or(Ok(()), |bounds| self.items.charge.push(&mut self.commands, Command::Fill(bounds, color)))
    }

    /// Draws the `source` part of an image, as the image is now.
    #[inline]
    pub fn sprite(&mut self, image: &Arc<Image>, source: Rect, sprite: &Sprite) -> Result<()> {
        let Some(mut quad) = Quad::new(source, sprite, self.frame) else { return Ok(()) };
        quad.image = self.items.images.place(image, &mut self.items.charge)?;
        self.items.charge.push(&mut self.commands, Command::Quad(quad))
    }

    /// Draws text from its top-left corner, with each pixel of the font `scale` pixels wide.
    pub fn text(
        &mut self,
        font: &Font,
        text: &str,
        [x, y]: [f64; 2],
        color: Color,
        scale: f64,
    ) -> Result<()> {
        let (width, height) = (f64::from(Font::WIDTH) * scale, f64::from(Font::HEIGHT) * scale);
        let (right, bottom) = (f64::from(self.frame.w), f64::from(self.frame.h));
        let lines = text.split('\n').zip(0..).map(|(line, row)| (line, y + f64::from(row) * height));
        for (line, y) in lines.take_while(|&(_, y)| y < bottom).filter(|&(_, y)| y + height > 0.0) {
            let placed =
                Font::columns(line).map(|(column, character)| (x + f64::from(column) * width, character));
            for (x, character) in
                placed.take_while(|&(x, _)| x < right).filter(|&(_, character)| character != ' ')
            {
                let sprite = Sprite { scale: [scale; 2], tint: color, ..Sprite::at(x, y) };
                self.sprite(font.image(), font.glyph(character), &sprite)?;
            }
        }
        Ok(())
    }

    /// Draws a world, as it is now, centred in `viewport`. Where no voxel shows, the frame stays as it was.
    pub fn world(&mut self, world: &World, camera: &Camera, viewport: Rect) -> Result<()> {
        let Some(bounds) = viewport.intersect(self.frame) else { return Ok(()) };
        let view = View::new(camera, viewport)?;
        let ground = Ground::new(world, &view, bounds, &mut self.columns)?;
        let window = shading::Window::new(world, &view, bounds);
        let counts = |items: &Items| [items.parts.len(), items.boards.len(), items.stains.len()];
        let first = counts(&self.items);
        let mut lowering = parts::Lowering { world, view: &view, clip: bounds, items: &mut self.items };
        lowering.objects()?;
        lowering.particles()?;
        lowering.stains(window.corner())?;
        let [parts, boards, stains] = std::array::from_fn(|kind| first[kind]..counts(&self.items)[kind]);

        let is_shaded = world.ambient() != Color::WHITE
            || world.sun().is_some()
            || world.fog().is_some()
            || !stains.is_empty();
        let shading =
            is_shaded.then(|| self.shading(world, &view, bounds, window, parts.clone())).transpose()?;
        let charge = self.items.charge.budget().charge(size_of::<WorldView>())?;
        let view = WorldView { bounds, n: view.n, ground, parts, boards, stains, shading, _charge: charge };
        self.items.charge.push(&mut self.commands, Command::World(Box::new(view)))
    }
}

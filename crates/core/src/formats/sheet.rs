//! Slice sheets: images that hold a model's slices side by side.

use crate::{Budget, Image, Named, Rect, Result, Stack, ensure, invalid, limits};

/// How a sheet's slices are arranged.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// One column, with the bottom slice at the bottom.
    Vertical,
    /// One row, with the bottom slice at the left.
    Horizontal,
    /// Rows that read like text, with the bottom slice first.
    Grid,
}

impl Named for Layout {
    const NAMES: &'static [(&'static str, Self)] =
        &[("vertical", Self::Vertical), ("horizontal", Self::Horizontal), ("grid", Self::Grid)];
}

/// What an image cannot say about its slices. A strip of square slices needs none of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct SheetOptions {
    /// How many slices there are.
    pub slices: Option<i64>,
    /// By default a grid if `columns` is given, and otherwise a strip.
    pub layout: Option<Layout>,
    /// How many slices a row of a grid has.
    pub columns: Option<i64>,
    /// The top slice is where the bottom one would be.
    pub reverse: bool,
}

impl SheetOptions {
    fn layout(&self, width: i64, height: i64) -> Result<Layout> {
        if let Some(layout) = self.layout.or(self.columns.map(|_| Layout::Grid)) {
            return Ok(layout);
        }
        let fits = |side: i64| self.slices.is_none_or(|slices| side % slices == 0);
        ensure!(
            width != height || !fits(width) || self.slices.unwrap_or(1) == 1,
            "the layout of a square {width} x {height} sheet is ambiguous; \
             say layout = \"vertical\" or \"horizontal\", or columns = n for a grid"
        );
        let vertical = if fits(width) == fits(height) { height >= width } else { fits(height) };
        Ok(if vertical { Layout::Vertical } else { Layout::Horizontal })
    }

    /// The columns, rows and slices of a sheet.
    fn cut(&self, layout: Layout, width: i64, height: i64) -> Result<[i64; 3]> {
        ensure!(
            layout == Layout::Grid || self.columns.is_none(),
            "a strip has no columns; leave out columns, or say layout = \"grid\""
        );
        let squares = |length: i64, side: i64| {
            ensure!(
                side > 0 && length % side == 0,
                "the number of slices is ambiguous, because a {width} x {height} sheet does not divide into \
                 squares; say how many there are, as in {{slices = 8}}"
            );
            Ok(length / side)
        };
        let (columns, rows) = match (layout, self.slices) {
            (Layout::Vertical, Some(slices)) => (1, slices),
            (Layout::Vertical, None) => (1, squares(height, width)?),
            (Layout::Horizontal, Some(slices)) => (slices, 1),
            (Layout::Horizontal, None) => (squares(width, height)?, 1),
            (Layout::Grid, slices) => {
                let columns = self
                    .columns
                    .ok_or_else(|| invalid!("a grid needs its width in slices; say columns = n"))?;
                match slices {
                    Some(slices) => (columns, (slices + columns - 1) / columns),
                    None => (columns, squares(height, width / columns)?),
                }
            }
        };
        ensure!(
            width % columns == 0 && height % rows == 0,
            "a {width} x {height} sheet does not divide into {columns} x {rows} equal slices; check the count"
        );
        Ok([columns, rows, self.slices.unwrap_or(columns * rows)])
    }
}

/// Stacks up the slices of a sheet.
pub fn stack_from_sheet(budget: &Budget, sheet: &Image, options: &SheetOptions) -> Result<Stack> {
    for (what, count) in [("slices", options.slices), ("columns", options.columns)] {
        count.map(|count| limits::within(what, count, limits::STACK_SIDE)).transpose()?;
    }
    let (width, height) = (i64::from(sheet.size().0), i64::from(sheet.size().1));
    let layout = options.layout(width, height)?;
    let [columns, rows, slices] = options.cut(layout, width, height)?;
    let (w, d) = (width / columns, height / rows);
    let mut stack = Stack::new(budget, [w, d, slices])?;
    for z in 0..slices {
        let place = if (layout == Layout::Vertical) != options.reverse { slices - 1 - z } else { z };
        let source =
            Rect::new((place % columns * w) as i32, (place / columns * d) as i32, w as i32, d as i32);
        stack.paint_slices(sheet, source, Rect { x: 0, y: 0, ..source }, z..z + 1)?;
    }
    Ok(stack)
}

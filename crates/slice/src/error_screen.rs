//! The screen that a failed game leaves in its window. No Lua draws it, because Lua may be unable to run.

use slice_core::draw::{DrawList, Font};
use slice_core::{Color, Result};
use slice_script::Failure;

/// The least size in pixels. A larger window shows it at a whole-number scale.
pub const SIZE: (u32, u32) = (480, 270);
const MARGIN: f64 = 20.0;
const LINE: f64 = Font::HEIGHT as f64;

const BACKGROUND: Color = Color::rgb(0x1D1B2A);
const ALARM: Color = Color::rgb(0xF2777A);
const CAUSE: Color = Color::rgb(0xF4F0E6);
const REMEDY: Color = Color::rgb(0x9BD88A);
const SOURCE: Color = Color::rgb(0xF5CF7A);
const QUIET: Color = Color::rgb(0x8E8AA8);

pub fn draw(list: &mut DrawList, font: &Font, failure: &Failure) -> Result<()> {
    let (width, height) = (f64::from(list.frame().w), f64::from(list.frame().h));
    list.clear(BACKGROUND);
    list.rect([0.0, 0.0, width, 3.0], ALARM)?;
    list.text(font, "The game stopped", [MARGIN, MARGIN - 4.0], ALARM, 2.0)?;

    let (cause, remedy) = failure.message.split_once("; ").unwrap_or((&failure.message, ""));
    let trace = failure.trace.iter().map(|call| format!("at {call}")).collect::<Vec<_>>().join("\n");
    let paragraphs = [
        (cause, CAUSE),
        (remedy, REMEDY),
        (failure.source.as_deref().unwrap_or(""), SOURCE),
        (&trace, QUIET),
    ];
    let mut y = MARGIN + 2.5 * LINE;
    for (text, color) in paragraphs.into_iter().filter(|(text, _)| !text.is_empty()) {
        let wrapped = font.wrap(text, (width - 2.0 * MARGIN) as u32);
        list.text(font, &wrapped, [MARGIN, y], color, 1.0)?;
        y += font.measure(&wrapped).1 as f64 + LINE / 2.0;
    }

    let footer = height - 2.0 * LINE;
    list.rect([0.0, footer, width, 2.0 * LINE], Color::rgb(0x2B2840))?;
    list.text(
        font,
        "R  run again     Esc  quit     This is also in the log.",
        [MARGIN, footer + LINE / 2.0],
        QUIET,
        1.0,
    )
}

//! The built-in bitmap font, and the layout of text in it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{Budget, Image, Rect, formats};

const TAB_COLUMNS: u32 = 4;

/// A font whose glyphs all have one size.
#[derive(Debug)]
pub struct Font {
    image: Arc<Image>,
    glyphs: FxHashMap<char, Rect>,
}

impl Font {
    /// The width of a glyph, in pixels.
    pub const WIDTH: u32 = 6;
    /// The height of a line, in pixels.
    pub const HEIGHT: u32 = 12;

    /// The font that comes with the engine: Latin with its accents, Greek and Cyrillic.
    pub fn built_in() -> Self {
        let image =
            formats::decode_image(&Budget::default(), "font.png", include_bytes!("../../assets/font.png"));
        let (w, h) = (Self::WIDTH as i32, Self::HEIGHT as i32);
        let glyphs = include_str!("../../assets/font.txt").lines().zip(0..).flat_map(|(line, row)| {
            line.chars()
                .zip(0..)
                .map(move |(character, column)| (character, Rect::new(column * w, row * h, w, h)))
        });
        Self { image: Arc::new(image.expect("the built-in font is a PNG")), glyphs: glyphs.collect() }
    }

    pub(super) fn image(&self) -> &Arc<Image> {
        &self.image
    }

    /// A character's part of the image. One that the font lacks shows as the replacement glyph.
    pub(super) fn glyph(&self, character: char) -> Rect {
        *self.glyphs.get(&character).unwrap_or_else(|| &self.glyphs[&char::REPLACEMENT_CHARACTER])
    }

    /// Each character of a line with its column. A tab is a space in the last column that it skips.
    pub(super) fn columns(line: &str) -> impl Iterator<Item = (u32, char)> {
        line.chars().filter(|&character| character != '\r').scan(0, |next: &mut u32, character| {
            *next = if character == '\t' { (*next + 1).next_multiple_of(TAB_COLUMNS) } else { *next + 1 };
            Some((*next - 1, if character == '\t' { ' ' } else { character }))
        })
    }

    /// The width and height of `text`, in pixels.
    pub fn measure(&self, text: &str) -> (u64, u64) {
        text.split('\n').fold((0, 0), |(width, height), line| {
            let columns = Self::columns(line).last().map_or(0, |(column, _)| u64::from(column) + 1);
            (width.max(columns * u64::from(Self::WIDTH)), height + u64::from(Self::HEIGHT))
        })
    }

    /// Breaks `text` into lines of at most `width` pixels, between words where it can.
    pub fn wrap(&self, text: &str, width: u32) -> String {
        let (limit, mut lines) = ((width / Self::WIDTH).max(1) as usize, Vec::new());
        for line in text.split('\n') {
            let characters: Vec<char> = line.replace('\t', "    ").chars().collect();
            let mut rest = &characters[..];
            while rest.len() > limit {
                let space =
                    rest[..=limit].iter().rposition(|&character| character == ' ').filter(|&at| at > 0);
                lines.push(String::from_iter(&rest[..space.unwrap_or(limit)]));
                rest = &rest[space.map_or(limit, |at| at + 1)..];
            }
            lines.push(String::from_iter(rest));
        }
        lines.join("\n")
    }
}

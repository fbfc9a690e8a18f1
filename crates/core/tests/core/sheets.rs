//! Images, and sheets of slices.

use std::io::Cursor;

use image::ImageFormat;
use slice_core::formats::{Layout, SheetOptions, decode_image, encode_png, stack_from_sheet};
use slice_core::{Budget, Color, Image};

use crate::support::message;

/// The size of the stack, and which of the sheet's panels, counted like text, each slice is.
fn cut(
    [columns, rows]: [i64; 2],
    [w, h]: [i64; 2],
    options: SheetOptions,
) -> slice_core::Result<([u32; 3], Vec<u32>)> {
    let mut sheet = Image::new(&Budget::default(), columns * w, rows * h).unwrap();
    for (x, y) in (0..columns * w).flat_map(|x| (0..rows * h).map(move |y| (x, y))) {
        sheet.set(x, y, Color::rgb((y / h * columns + x / w) as u32)).unwrap();
    }
    let stack = stack_from_sheet(&Budget::default(), &sheet, &options)?;
    Ok((stack.size(), (0..stack.size()[2]).map(|z| stack.get([0, 0, z.into()]).unwrap().number()).collect()))
}

fn slices(count: i64) -> SheetOptions {
    SheetOptions { slices: Some(count), ..SheetOptions::default() }
}

#[test]
fn square_slices_need_no_count_and_start_at_the_bottom_or_the_left() {
    assert_eq!(cut([1, 3], [4, 4], SheetOptions::default()), Ok(([4, 4, 3], vec![2, 1, 0])));
    assert_eq!(cut([3, 1], [4, 4], SheetOptions::default()), Ok(([4, 4, 3], vec![0, 1, 2])));
}

#[test]
fn an_option_reverses_the_order() {
    let reverse = SheetOptions { reverse: true, ..SheetOptions::default() };
    assert_eq!(cut([1, 3], [4, 4], reverse).unwrap().1, [0, 1, 2]);
    assert_eq!(cut([3, 1], [4, 4], reverse).unwrap().1, [2, 1, 0]);
}

#[test]
fn a_count_cuts_slices_that_are_not_square() {
    assert_eq!(cut([1, 3], [4, 7], slices(3)), Ok(([4, 7, 3], vec![2, 1, 0])));
    assert_eq!(cut([3, 1], [2, 7], slices(3)), Ok(([2, 7, 3], vec![0, 1, 2])));
    assert_eq!(
        cut([1, 2], [20, 3], SheetOptions { layout: Some(Layout::Vertical), ..slices(2) }).unwrap().0,
        [20, 3, 2]
    );
}

#[test]
fn a_grid_reads_like_text_and_may_end_early() {
    let grid = SheetOptions { columns: Some(3), ..SheetOptions::default() };
    assert_eq!(cut([3, 2], [4, 4], grid), Ok(([4, 4, 6], vec![0, 1, 2, 3, 4, 5])));
    assert_eq!(
        cut([3, 2], [4, 5], SheetOptions { slices: Some(5), ..grid }),
        Ok(([4, 5, 5], vec![0, 1, 2, 3, 4]))
    );
}

#[test]
fn what_is_ambiguous_is_said_to_be() {
    assert!(
        message(cut([1, 3], [4, 7], SheetOptions::default())).contains("the number of slices is ambiguous")
    );
    assert!(message(cut([1, 2], [8, 4], slices(2))).contains("layout of a square 8 x 8 sheet is ambiguous"));
    assert!(message(cut([1, 3], [4, 7], slices(5))).contains("does not divide into 1 x 5"));
    assert!(message(cut([1, 1], [4, 4], slices(0))).contains("slices is 0"));
}

#[test]
fn every_image_format_loads_and_is_refused_when_cut_short() {
    let picture =
        image::RgbImage::from_fn(64, 48, |x, y| image::Rgb([x as u8 / 8 * 30, y as u8 / 8 * 40, 90]));
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::Tga]
    {
        let (mut bytes, name) =
            (Cursor::new(Vec::new()), format!("A.{}", format.extensions_str()[0].to_uppercase()));
        picture.write_to(&mut bytes, format).unwrap();
        let (bytes, slack) = (bytes.into_inner(), if format == ImageFormat::Jpeg { 8 } else { 0 });
        let pixel = decode_image(&Budget::default(), &name, &bytes).unwrap().get(20, 28).unwrap().rgba();
        assert!(
            pixel.into_iter().zip([60, 120, 90, 255]).all(|(a, b)| a.abs_diff(b) <= slack),
            "{name}: {pixel:?}"
        );
        for kept in [bytes.len() / 2, bytes.len() * 9 / 10] {
            assert!(
                message(decode_image(&Budget::default(), &name, &bytes[..kept])).contains("cut short"),
                "{name}"
            );
        }
    }
}

#[test]
fn an_oversized_image_is_refused_from_its_header() {
    let mut bytes = encode_png(&Image::new(&Budget::default(), 1, 1).unwrap());
    for (side, words) in [(20_000_u32, "it must be from 1 to 16384"), (16_384, "not enough memory")] {
        bytes[16..24].copy_from_slice(&[side.to_be_bytes(); 2].concat());
        let checksum = crc32fast::hash(&bytes[12..29]);
        bytes[29..33].copy_from_slice(&checksum.to_be_bytes());
        assert!(message(decode_image(&Budget::default(), "big.png", &bytes)).contains(words));
    }
}

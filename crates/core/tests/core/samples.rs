//! Real files from other tools, with figures from other readers. They are not part of the project, and these
//! tests say that they are skipped where the folder is absent.

use std::collections::HashMap;
use std::path::PathBuf;

use slice_core::formats::{SheetOptions, decode_image, decode_stack};
use slice_core::{Budget, Color};

pub fn folder(name: &str) -> Option<PathBuf> {
    let folder = PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/samples")).join(name);
    if !folder.is_dir() {
        // Written past the test runner's capture, so that it shows.
        std::io::Write::write_all(&mut std::io::stderr(), format!("skipped: no {name} samples\n").as_bytes())
            .unwrap();
    }
    folder.is_dir().then_some(folder)
}

/// Each file's bytes, with its row of `expected.tsv`.
fn samples(name: &str) -> Vec<(Vec<u8>, HashMap<String, String>)> {
    let Some(folder) = folder(name) else { return Vec::new() };
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let mut rows = table.lines().map(|line| line.split('\t').map(str::to_owned));
    let names: Vec<_> = rows.next().unwrap().collect();
    let rows = rows.map(|row| names.iter().cloned().zip(row).collect::<HashMap<_, _>>());
    let samples: Vec<_> = rows.map(|row| (std::fs::read(folder.join(&row["file"])).unwrap(), row)).collect();
    assert!(!samples.is_empty());
    samples
}

#[test]
fn vox_samples_have_their_voxels() {
    for (bytes, row) in samples("vox") {
        let stack = decode_stack(&Budget::default(), &row["file"], &bytes, &SheetOptions::default()).unwrap();
        assert_eq!(stack.count().to_string(), row["distinct_cells"], "{}", row["file"]);
        assert_eq!(
            stack.bounds().unwrap().1.map(|side| side.to_string()).join(","),
            row["bbox_size"],
            "{}",
            row["file"]
        );
    }
}

#[test]
fn sheet_samples_have_their_slices() {
    for (bytes, row) in samples("stacks") {
        let size = ["slice_width", "slice_height", "slices"].map(|key| row[key].parse::<u32>().unwrap());
        let options = SheetOptions {
            slices: (size[0] != size[1]).then_some(size[2].into()),
            ..SheetOptions::default()
        };
        let stack = decode_stack(&Budget::default(), &row["file"], &bytes, &options).unwrap();
        assert_eq!(
            (stack.size(), stack.count().to_string()),
            (size, row["solid_pixels"].clone()),
            "{}",
            row["file"]
        );
    }
}

#[test]
fn png_samples_have_their_pixels() {
    for (bytes, row) in samples("png") {
        let image = decode_image(&Budget::default(), &row["file"], &bytes).unwrap();
        let rgba: Vec<u8> = image.pixels().iter().flat_map(|&pixel| Color(pixel).rgba()).collect();
        let clear = image.pixels().iter().filter(|&&pixel| Color(pixel).alpha() == 0).count();
        let found = [
            image.size().0.to_string(),
            image.size().1.to_string(),
            clear.to_string(),
            format!("{:08x}", crc32fast::hash(&rgba)),
        ];
        assert_eq!(
            found,
            ["width", "height", "clear_pixels", "rgba8_crc32"].map(|key| row[key].clone()),
            "{}",
            row["file"]
        );
    }
}

#[test]
fn samples_cut_short_are_refused() {
    for (bytes, row) in ["vox", "stacks", "png"].into_iter().flat_map(samples) {
        for kept in [0, 3, 15, bytes.len() / 3, bytes.len() / 2] {
            let result =
                decode_stack(&Budget::default(), &row["file"], &bytes[..kept], &SheetOptions::default());
            assert!(result.is_err(), "{} cut to {kept} bytes", row["file"]);
        }
    }
}

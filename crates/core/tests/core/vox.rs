//! MagicaVoxel files, written here chunk by chunk.

use slice_core::formats::decode_vox;
use slice_core::{Budget, Color, Stack};

use crate::support::{GREEN, RED, message};

fn words(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn chunk(id: &str, content: &[u8]) -> Vec<u8> {
    [id.as_bytes(), &words(&[content.len() as i32, 0]), content].concat()
}

fn dict(pairs: &[(&str, &str)]) -> Vec<u8> {
    let text = |text: &str| [&words(&[text.len() as i32]), text.as_bytes()].concat();
    [
        words(&[pairs.len() as i32]),
        pairs.iter().flat_map(|(key, value)| [text(key), text(value)].concat()).collect(),
    ]
    .concat()
}

fn model(size: [i32; 3], voxels: &[[u8; 4]]) -> Vec<u8> {
    [chunk("SIZE", &words(&size)), chunk("XYZI", &[words(&[voxels.len() as i32]), voxels.concat()].concat())]
        .concat()
}

/// Index 1 is red, 2 is green, and the rest are white.
fn palette() -> Vec<u8> {
    chunk("RGBA", &[&[255, 0, 0, 255, 0, 255, 0, 255][..], &[255; 254 * 4]].concat())
}

fn transform(id: i32, child: i32, layer: i32, frame: &[(&str, &str)]) -> Vec<u8> {
    chunk("nTRN", &[words(&[id, 0, child, -1, layer, 1]), dict(frame)].concat())
}

fn group(id: i32, children: &[i32]) -> Vec<u8> {
    chunk("nGRP", &[words(&[id, 0, children.len() as i32]), words(children)].concat())
}

fn shape(id: i32, model: i32) -> Vec<u8> {
    chunk("nSHP", &words(&[id, 0, 1, model, 0]))
}

fn layer(id: i32, hidden: &str) -> Vec<u8> {
    chunk("LAYR", &[words(&[id]), dict(&[("_hidden", hidden)]), words(&[-1])].concat())
}

fn file(chunks: &[Vec<u8>]) -> Vec<u8> {
    let children = chunks.concat();
    [b"VOX ".to_vec(), words(&[150]), b"MAIN".to_vec(), words(&[0, children.len() as i32]), children].concat()
}

fn load(chunks: &[Vec<u8>]) -> slice_core::Result<Stack> {
    decode_vox(&Budget::default(), &file(chunks))
}

/// A red and a green voxel, in a group with its own transform, the green one with another.
fn pair(outer: &[(&str, &str)], inner: &[(&str, &str)], green_hidden: &str) -> Vec<Vec<u8>> {
    vec![
        model([1; 3], &[[0, 0, 0, 1]]),
        model([1; 3], &[[0, 0, 0, 2]]),
        transform(0, 1, -1, outer),
        group(1, &[2, 4]),
        transform(2, 3, 0, &[]),
        shape(3, 0),
        transform(4, 5, 1, inner),
        shape(5, 1),
        layer(0, "0"),
        layer(1, green_hidden),
        palette(),
    ]
}

fn voxels(stack: slice_core::Result<Stack>) -> Vec<([i64; 3], Color)> {
    stack.unwrap().voxels().collect()
}

#[test]
fn index_one_is_the_palettes_first_colour() {
    assert_eq!(voxels(load(&[model([1; 3], &[[0, 0, 0, 1]]), palette()])), [([0; 3], RED)]);
}

#[test]
fn a_file_without_a_palette_has_the_default_one() {
    let stack = load(&[model([3, 1, 1], &[[0, 0, 0, 1], [1, 0, 0, 2], [2, 0, 0, 255]])]).unwrap();
    assert_eq!(
        [0, 1, 2].map(|x| stack.get([x, 0, 0]).unwrap()),
        [0xFFFFFF, 0xFFFFCC, 0x111111].map(Color::rgb)
    );
}

#[test]
fn a_letter_f_reads_as_f_from_above() {
    let strokes = [(0, 0), (0, 1), (0, 2), (0, 3), (0, 4), (1, 4), (2, 4), (1, 2)];
    let stack = load(&[model([3, 5, 2], &strokes.map(|(x, y)| [x, y, 0, 1]))]).unwrap();
    let row = |y| (0..3).map(|x| if stack.get([x, y, 0]).is_some() { '#' } else { '.' }).collect::<String>();
    assert_eq!([0, 1, 2, 3, 4].map(row), ["###", "#..", "##.", "#..", "#.."]);
    assert_eq!((stack.size(), stack.count()), ([3, 5, 2], 8));
}

#[test]
fn a_child_moves_with_its_group() {
    assert_eq!(
        voxels(load(&pair(&[("_t", "10 0 0")], &[("_t", "0 0 5")], "0"))),
        [([0; 3], RED), ([0, 0, 5], GREEN)]
    );
}

#[test]
fn rotations_nest() {
    // 17 is a quarter turn about z that takes the file's x to its y, which is north.
    let turned = pair(&[("_r", "17")], &[("_t", "3 0 0")], "0");
    assert_eq!(voxels(load(&turned)), [([0; 3], GREEN), ([0, 3, 0], RED)]);
    let bar = model([2, 2, 2], &[[0, 0, 0, 1], [1, 0, 0, 2]]);
    let twice = [
        bar,
        transform(0, 1, -1, &[("_r", "17")]),
        transform(1, 2, -1, &[("_r", "17")]),
        shape(2, 0),
        palette(),
    ];
    assert_eq!(voxels(load(&twice)), [([0; 3], GREEN), ([1, 0, 0], RED)]);
}

#[test]
fn a_hidden_layer_is_left_out() {
    assert_eq!(voxels(load(&pair(&[], &[("_t", "0 0 5")], "1"))), [([0; 3], RED)]);
}

#[test]
fn glass_is_translucent() {
    let glass = chunk("MATL", &[words(&[1]), dict(&[("_type", "_glass"), ("_trans", "0.5")])].concat());
    assert_eq!(
        voxels(load(&[model([1; 3], &[[0, 0, 0, 1]]), palette(), glass]))[0].1.rgba(),
        [255, 0, 0, 128]
    );
}

#[test]
fn bad_files_say_what_is_wrong() {
    let one = || model([1; 3], &[[0, 0, 0, 1]]);
    for (chunks, words) in [
        (pair(&[], &[("_t", "2000000000 0 0")], "0"), "it must be from 1 to 1024"),
        (pair(&[("_r", "15")], &[], "0"), "a transform is unreadable"),
        (vec![one(), transform(0, 0, -1, &[])], "a loop"),
        (vec![one(), transform(0, 7, -1, &[])], "a node is missing"),
        (vec![model([1; 3], &[[5, 0, 0, 1]])], "outside its model"),
        (vec![one(), chunk("XYZI", &[9, 0, 0, 0])], "a model or a node is unreadable"),
        (vec![palette()], "no visible model"),
    ] {
        let message = message(load(&chunks));
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn every_cut_is_refused_and_no_damage_panics() {
    let (bytes, mut rng) =
        (file(&pair(&[("_r", "17")], &[("_t", "3 0 1")], "0")), fastrand::Rng::with_seed(1));
    for kept in 0..bytes.len() {
        assert!(decode_vox(&Budget::default(), &bytes[..kept]).is_err());
    }
    for _ in 0..1500 {
        let mut damaged = bytes.clone();
        damaged[rng.usize(..bytes.len() - 1024)] = [0, 1, 127, 255, rng.u8(..)][rng.usize(..5)];
        assert!(decode_vox(&Budget::default(), &damaged).map_or(true, |stack| stack.count() <= 4));
    }
}

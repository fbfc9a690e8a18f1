//! What the tests share.

use std::sync::Arc;

use slice_core::cpu::{Frame, Renderer};
use slice_core::draw::DrawList;
use slice_core::{Budget, Camera, Color, InstructionSet, Orientation, Placed, Stack, Tile, Workers, World};

pub const RED: Color = Color::rgb(0xFF0000);
pub const GREEN: Color = Color::rgb(0x00FF00);
pub const BLUE: Color = Color::rgb(0x0000FF);

pub fn stack(size: [i64; 3]) -> Stack {
    Stack::new(&Budget::default(), size).unwrap()
}

pub fn solid(size: [i64; 3], color: Color) -> Stack {
    let mut stack = stack(size);
    stack.fill([0; 3], size, color).unwrap();
    stack
}

pub fn placed(stack: Stack) -> Option<Placed> {
    Some(Placed {
        tile: Arc::new(Tile::new("tile", Arc::new(stack)).unwrap()),
        orientation: Orientation::default(),
    })
}

pub fn world(size: [i64; 3]) -> World {
    World::new(&Budget::default(), size, 24, 32).unwrap()
}

pub fn list(width: u32, height: u32) -> DrawList {
    let mut list = DrawList::new(&Budget::default(), Workers::default());
    list.begin(width, height);
    list
}

pub fn pixels(frame: &Frame) -> Vec<u32> {
    (0..frame.size().1).flat_map(|y| frame.row(y).to_vec()).collect()
}

pub fn render(list: &DrawList) -> Frame {
    let mut frame = Frame::default();
    Renderer::default().render(list, &mut frame);
    frame
}

/// The world on black.
pub fn picture(world: &World, camera: &Camera, width: u32, height: u32) -> Frame {
    let mut list = list(width, height);
    list.world(world, camera, list.frame()).unwrap();
    render(&list)
}

pub fn count(frame: &Frame, color: Color) -> usize {
    pixels(frame).into_iter().filter(|&pixel| pixel == color.0).count()
}

/// A renderer for every instruction set of this machine, with 1, 2 and 7 threads.
pub fn every_renderer() -> Vec<(String, Renderer)> {
    let with = |set: InstructionSet, threads| {
        (format!("{} x {threads}", set.name()), Renderer::new(Workers::new(threads, set).unwrap()))
    };
    InstructionSet::available()
        .into_iter()
        .flat_map(|set| [1, 2, 7].map(|threads| with(set, threads)))
        .collect()
}

/// Fails, naming the first pixel that differs, unless every renderer draws `expected`.
pub fn assert_all_draw(renderers: &mut [(String, Renderer)], list: &DrawList, expected: &[u32], case: &str) {
    for (name, renderer) in renderers {
        let mut frame = Frame::default();
        renderer.render(list, &mut frame);
        let (drawn, width) = (pixels(&frame), frame.size().0 as usize);
        assert_eq!(drawn.len(), expected.len());
        let wrong: Vec<_> = (0..drawn.len()).filter(|&at| drawn[at] != expected[at]).collect();
        if let Some(&at) = wrong.first() {
            let (x, y, count) = (at % width, at / width, wrong.len());
            panic!(
                "{case}, {name}: {count} pixels differ; {x}, {y} is {:08x}, not {:08x}",
                drawn[at], expected[at]
            );
        }
    }
}

/// `over` blended onto `under`, whose colours are already multiplied by its alpha.
pub fn blend(under: Color, over: Color) -> Color {
    let (below, [r, g, b, alpha]) = (under.rgba(), over.rgba());
    let mix =
        |a: u8, b: u8| (f64::from(a) * f64::from(255 - alpha) + f64::from(b) * f64::from(alpha)) / 255.0;
    Color::from_rgba(std::array::from_fn(|channel| {
        mix(below[channel], [r, g, b, 255][channel]).round() as u8
    }))
}

pub fn message<T>(result: slice_core::Result<T>) -> String {
    result.err().expect("an error").to_string()
}

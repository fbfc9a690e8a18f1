//! Stacks, against a plain array.

use slice_core::{Budget, Color, Orientation, Stack};

use crate::scene::{Model, color};
use crate::support::{RED, message};

#[test]
fn any_run_of_edits_matches_a_plain_array() {
    for seed in 0..40 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let size = [rng.i64(1..9), rng.i64(1..9), rng.i64(1..80)];
        let mut model = Model::random(rng, size, true);
        let mut stack = model.stack();
        for _ in 0..20 {
            let (corner, extent) =
                (size.map(|side| rng.i64(-3..side + 3)), size.map(|side| rng.i64(1..side + 2)));
            let patch = if rng.bool() {
                let paint = if rng.bool() { color(rng, true) } else { Color::CLEAR };
                stack.fill(corner, extent, paint).unwrap();
                (Model::from_fn(extent, |_| RED), Some(paint))
            } else {
                let source = Model::random(rng, extent, true);
                stack.blit(&source.stack(), corner, Orientation::default()).unwrap();
                (source, None)
            };
            model =
                Model::from_fn(size, |at| match patch.0.get([0, 1, 2].map(|axis| at[axis] - corner[axis])) {
                    Some(color) => patch.1.unwrap_or(color),
                    None => model.get(at).unwrap_or(Color::CLEAR),
                });
            assert_eq!(stack.count(), model.solid().count() as u64);
            assert!(model.solid().all(|(at, color)| stack.get(at) == Some(color)));
            assert!(stack.voxels().all(|(at, color)| model.get(at) == Some(color)));
        }
    }
}

#[test]
fn memory_follows_what_is_filled_and_comes_back() {
    let budget = Budget::default();
    let mut stack = Stack::new(&budget, [1024; 3]).unwrap();
    stack.set([1023; 3], RED).unwrap();
    assert!(budget.used() < 10 << 20);
    assert!(message(stack.fill([0; 3], [1024; 3], RED)).contains("not enough memory"));
    assert!(budget.used() < 10 << 20);
    drop(stack);
    assert_eq!(budget.used(), 0);
}

//! A world's cells, against a plain map.

use std::collections::HashMap;
use std::sync::Arc;

use slice_core::{Budget, Camera, Color, Grid, Orientation, Placed, World};

use crate::support::*;

#[test]
fn any_run_of_sets_matches_a_plain_map() {
    let rng = &mut fastrand::Rng::with_seed(3);
    let tiles = [(); 4].map(|()| placed(solid([2; 3], RED)).unwrap().tile);
    let (mut world, mut plain) = (world([20, 3, 2]), HashMap::new());
    for round in 0..20_000 {
        let (grid, at) = (Grid::ALL[rng.usize(..5)], [rng.i64(13..20), rng.i64(0..3), rng.i64(0..2)]);
        // The world fills up and empties again, several times.
        let wanted =
            (round / 2500 % 2 == 0).then(|| (rng.usize(..4), Orientation::new(rng.i64(0..4), rng.bool())));
        let old = world.set(
            grid,
            at,
            wanted.map(|(tile, orientation)| Placed { tile: tiles[tile].clone(), orientation }),
        );
        let describe = |placed: &Placed| {
            (tiles.iter().position(|tile| Arc::ptr_eq(tile, &placed.tile)).unwrap(), placed.orientation)
        };
        assert_eq!(old.unwrap().as_ref().map(describe), plain.insert((grid, at), wanted).flatten());
        assert_eq!(world.get(grid, at).map(describe), wanted);
        assert_eq!(world.uses(&tiles[0]), plain.values().flatten().any(|&(tile, _)| tile == 0));
    }
}

#[test]
fn the_largest_world_takes_memory_only_where_it_is_filled() {
    let budget = Budget::default();
    let mut world = World::new(&budget, [4096, 4096, 16], 64, 32).unwrap();
    world.set(Grid::Corner, [4096, 4096, 15], placed(solid([2; 3], RED))).unwrap();
    assert!(budget.used() < 1 << 20);
    assert!(
        message(world.set(Grid::Floor, [4096, 0, 0], None)).contains("runs from 0, 0, 0 to 4095, 4095, 15")
    );
}

#[test]
fn tiles_that_change_every_frame_do_not_fill_the_cache() {
    let budget = Budget::new(16 << 20);
    let (mut world, mut list) = (world([1; 3]), slice_core::draw::DrawList::new(&budget, Default::default()));
    for frame in 0..400 {
        world.set(Grid::Floor, [0; 3], placed(solid([24, 24, 32], Color::rgb(frame)))).unwrap();
        list.begin(8, 8);
        list.world(&world, &Camera { position: [12.0; 3], ..Camera::default() }, list.frame()).unwrap();
        assert_eq!(render(&list).pixel(4, 4), Color::rgb(frame));
    }
    assert!(budget.used() < 4 << 20);
}

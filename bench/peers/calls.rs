//! What one call from Lua costs, in a town and in one with a hundred times its cells and walkers.

use crate::measure::{Goal, report, stats};

/// Each call's name in the scene, how many are made in a step, and what it is.
const CALLS: [(&str, u32, &str); 9] = [
    ("move", 1000, "object:move, by a voxel"),
    ("radius", 1000, "objects_in_radius, 2 cells"),
    ("ground", 1000, "ground_height"),
    ("ray", 1000, "raycast, 10 cells"),
    ("sight", 1000, "line_of_sight, 10 cells"),
    ("reveal", 20, "conceal and reveal, 10 cells"),
    ("pick", 20, "pick"),
    ("carve", 5, "carve, 10 voxels"),
    ("minimap", 2, "minimap, 32 x 32 cells"),
];

pub fn in_two_towns() {
    for (name, count, what) in CALLS {
        let [small, large] = [64, 640].map(|side| {
            let step = &stats(&format!("calls 16 16 side={side} {name}={count}"))["update_ms"]["median"];
            step.as_f64().expect("steps were run") * 1000.0 / f64::from(count)
        });
        report(
            what,
            &format!("{small:.2} µs at 64 x 64; {large:.2} µs at 640 x 640"),
            large / small,
            "x",
            Goal::None,
        );
    }
}

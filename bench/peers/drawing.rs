//! The town and the crowd, drawn through the Lua API.

use crate::measure::{Goal, in_turns, love, report, slice_ms, stats};

const SIZES: [&str; 2] = ["640 360", "1920 1080"];

pub fn beside_love() {
    for (scene, counts, goal) in [("town", [0, 0], 20.0), ("crowd", [2000, 10_000], 15.0)] {
        for (size, count) in SIZES.into_iter().zip(counts) {
            // LÖVE is given both of its ways, and the faster one counts.
            let ways = ["meshes", "batches"]
                .map(|way| (love("love", &format!("{scene}_{way} {size} {count}")), way));
            let (_, way) = if ways[0].0 < ways[1].0 { ways[0] } else { ways[1] };
            let times = in_turns(&[true, false], |&ours| match ours {
                true => slice_ms(&format!("{scene} {size} count={count}")),
                false => love("love", &format!("{scene}_{way} {size} {count}")),
            });
            let what = if count > 0 { format!("{scene} of {count}") } else { scene.to_owned() };
            let measured = format!("{:.2} ms; LÖVE's {way} {:.1} ms", times[0], times[1]);
            report(
                &format!("{what}, {}", size.replace(' ', " x ")),
                &measured,
                times[1] / times[0],
                "x",
                Goal::AtLeast(goal),
            );
        }
    }
}

pub fn scaling() {
    let peak = stats("town 1920 1080")["peak_memory_bytes"].as_f64().unwrap_or(f64::NAN);
    report("town, 1920 x 1080", "peak memory of the process", peak / 1e6, " MB", Goal::AtMost(150.0));
    let variants = [
        ("zoom=1", "", 1.0),
        ("zoom=0.25", "zoom 0.25", 3.0),
        ("zoom=0.25 side=1024", "zoom 0.25, filling the view", 3.0),
        ("zoom=1.5", "zoom 1.5", 3.0),
        ("zoom=8", "zoom 8", 3.0),
        ("side=1024", "1024 x 1024 cells", 1.2),
    ];
    for size in SIZES {
        let times = in_turns(&variants, |(options, ..)| slice_ms(&format!("town {size} {options}")));
        for ((_, what, goal), time) in variants.iter().zip(&times).skip(1) {
            let measured = format!("{time:.2} ms; the plain town {:.2} ms", times[0]);
            report(
                &format!("{what}, {}", size.replace(' ', " x ")),
                &measured,
                time / times[0],
                "x",
                Goal::AtMost(*goal),
            );
        }
    }
}

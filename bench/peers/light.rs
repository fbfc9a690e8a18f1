//! What light costs, beside the same town unlit.

use std::process::Command;
use std::time::Instant;

use crate::measure::{BENCH, Goal, in_turns, output, report, slice_ms, stats, stats_in};

/// Each scene's options, what it is, and its goal as a multiple of the unlit frame.
const SCENES: [(&str, &str, Option<f64>); 7] = [
    ("", "", None),
    ("lights=200", "200 lamps that change cell every frame", Some(2.0)),
    ("lights=200 still=1 smooth=1 sun=1", "sun and smooth light, 200 still lamps", Some(2.0)),
    ("lights=200 smooth=1 sun=1", "sun and smooth light, 200 moving lamps", None),
    ("sun=1", "the sun alone", None),
    ("sun=2", "a sun that moves every frame", None),
    ("lights=2000", "2,000 moving lamps", None),
];

fn megabytes(stats: &serde_json::Value) -> f64 {
    stats["peak_memory_bytes"].as_f64().unwrap_or(f64::NAN) / 1e6
}

/// Milliseconds from starting an empty LÖVE game to its end, after one frame. The X server is already running.
fn love_start_ms() -> f64 {
    let script = "love \"$0\"; start=$(date +%s%N); love \"$0\"; echo $(($(date +%s%N) - start))";
    let printed =
        output(Command::new("xvfb-run").args(["-a", "sh", "-c", script, &format!("{BENCH}/empty")]));
    printed.lines().last().and_then(|line| line.parse::<f64>().ok()).expect("the shell prints a time") / 1e6
}

pub fn beside_the_unlit_town() {
    let times = in_turns(&SCENES, |(options, ..)| slice_ms(format!("town 1920 1080 {options}").trim_end()));
    for (&(options, what, goal), time) in SCENES.iter().zip(&times).skip(1) {
        let memory = megabytes(&stats(&format!("town 1920 1080 {options}")));
        let measured = format!("{time:.2} ms, {memory:.0} MB; unlit {:.2} ms", times[0]);
        report(what, &measured, time / times[0], "x", goal.map_or(Goal::None, Goal::AtMost));
    }

    for (side, lights, goal) in [(256, 1000, Goal::AtMost(1.0)), (810, 10_000, Goal::None)] {
        let (saves, mut memory) = (tempfile::tempdir().expect("a scratch folder"), 0.0);
        stats_in(saves.path(), "0", &format!("save 16 16 side={side} lights={lights}"));
        let times = in_turns(&[true, false], |&ours| {
            if !ours {
                return love_start_ms();
            }
            let start = Instant::now();
            memory = megabytes(&stats_in(saves.path(), "1", "bake 16 16"));
            start.elapsed().as_secs_f64() * 1000.0
        });
        let measured = format!("{:.0} ms, {memory:.0} MB; LÖVE starts in {:.0} ms", times[0], times[1]);
        report(
            &format!("load and bake {side} x {side} x 4, {lights} lamps"),
            &measured,
            times[0] / times[1],
            "x",
            goal,
        );
    }
}

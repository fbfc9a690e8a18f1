//! Runs the engine and LÖVE, and prints figures.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

pub const BENCH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../bench");
/// Machines are noisy, so the things compared take turns this many times, and each keeps its median.
const ROUNDS: usize = 3;
/// One full turn of the town's camera, as the peer draws.
const FRAMES: &str = "126";

pub fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// The `--stats` of a scene of `bench/scenes.lua`.
pub fn stats(scene: &str) -> Value {
    stats_of(&Path::new(BENCH).join("scenes.lua"), FRAMES, scene)
}

/// The `--stats` of any script, given its arguments.
pub fn stats_of(script: &Path, frames: &str, args: &str) -> Value {
    run(script, tempfile::tempdir().expect("a scratch folder").path(), frames, args)
}

/// The `--stats` of a scene that has a given save folder.
pub fn stats_in(saves: &Path, frames: &str, scene: &str) -> Value {
    run(&Path::new(BENCH).join("scenes.lua"), saves, frames, scene)
}

fn run(script: &Path, saves: &Path, frames: &str, args: &str) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_slice"));
    command.arg("run").arg(script).args(["--headless", "--frames", frames, "--stats", "-"]);
    let json = output(command.arg("--save-dir").arg(saves).arg("--").args(args.split(' ')));
    serde_json::from_str(&json).expect("the figures are JSON")
}

/// The median milliseconds from the start of a frame to its finished picture.
pub fn slice_ms(scene: &str) -> f64 {
    stats(scene)["frame_ms"]["median"].as_f64().expect("frames were drawn")
}

/// The last number that a LÖVE program in `bench` prints.
pub fn love(program: &str, args: &str) -> f64 {
    let printed = output(
        Command::new("xvfb-run").args(["-a", "love", &format!("{BENCH}/{program}")]).args(args.split(' ')),
    );
    printed.lines().last().and_then(|line| line.trim().parse().ok()).expect("the peer prints its time")
}

/// The median of each thing's measurements, taken in turns.
pub fn in_turns<T>(things: &[T], mut measure: impl FnMut(&T) -> f64) -> Vec<f64> {
    let rounds: Vec<Vec<f64>> = (0..ROUNDS).map(|_| things.iter().map(&mut measure).collect()).collect();
    let median = |thing: usize| {
        let mut values: Vec<f64> = rounds.iter().map(|round| round[thing]).collect();
        values.sort_by(f64::total_cmp);
        values[ROUNDS / 2]
    };
    (0..things.len()).map(median).collect()
}

pub enum Goal {
    AtLeast(f64),
    AtMost(f64),
    None,
}

/// Prints a line: what was measured, the measurements, and the figure that has a goal.
pub fn report(what: &str, measured: &str, figure: f64, unit: &str, goal: Goal) {
    let verdict = |met: bool, words: &str, goal: f64| {
        format!("{} ({words} {goal}{unit})", if met { "met" } else { "MISSED" })
    };
    let verdict = match goal {
        Goal::AtLeast(goal) => verdict(figure >= goal, "at least", goal),
        Goal::AtMost(goal) => verdict(figure <= goal, "at most", goal),
        Goal::None => String::new(),
    };
    println!("  {what:<44}{measured:<48}{figure:>8.2}{unit:<4}{verdict}");
}

pub fn describe_machine() {
    let cpu = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = cpu.lines().find_map(|line| line.strip_prefix("model name")?.split(": ").nth(1));
    let stats = stats("crowd 16 16 count=1");
    println!(
        "{}, {} threads, {}",
        model.unwrap_or("This machine"),
        stats["threads"],
        stats["simd"].as_str().unwrap_or_default()
    );
    println!("LÖVE runs under Xvfb, where it draws with Mesa's software rasteriser.");
}

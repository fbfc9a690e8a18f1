//! The figures that `--stats` writes.

use std::time::Instant;

use serde_json::{Value, json};
use slice_core::InstructionSet;

pub struct Stats {
    wanted: bool,
    threads: usize,
    instructions: InstructionSet,
    started: Instant,
    first_frame_ms: Option<f64>,
    /// For each frame, the milliseconds in updates, in `se.draw`, and in the renderer.
    frames: Vec<[f64; 3]>,
    size: (u32, u32),
    most_memory: usize,
}

fn ms(from: Instant, to: Instant) -> f64 {
    (to - from).as_secs_f64() * 1000.0
}

/// The most memory that the process has held, where the system says.
fn peak_resident_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? * 1024)
}

impl Stats {
    pub fn new(wanted: bool, threads: usize, instructions: InstructionSet) -> Self {
        let started = Instant::now();
        Self {
            wanted,
            threads,
            instructions,
            started,
            first_frame_ms: None,
            frames: Vec::new(),
            size: (0, 0),
            most_memory: 0,
        }
    }

    /// Notes a frame by the moments when it began, was updated, was drawn and was rendered.
    pub fn record(&mut self, moments: [Instant; 4], size: (u32, u32), memory: usize) {
        if self.wanted {
            self.first_frame_ms.get_or_insert(ms(self.started, moments[3]));
            self.frames.push(std::array::from_fn(|stage| ms(moments[stage], moments[stage + 1])));
            (self.size, self.most_memory) = (size, self.most_memory.max(memory));
        }
    }

    fn spread(&self, time: impl Fn(&[f64; 3]) -> f64) -> Value {
        let mut times: Vec<_> = self.frames.iter().map(time).collect();
        times.sort_by(f64::total_cmp);
        let at =
            |fraction: f64| times.get(((times.len() as f64 * fraction).ceil() as usize).saturating_sub(1));
        json!({ "median": at(0.5), "mean": times.iter().sum::<f64>() / times.len() as f64, "p99": at(0.99), "max": at(1.0) })
    }

    pub fn json(&self) -> String {
        let figures = json!({
            "frames": self.frames.len(),
            "width": self.size.0,
            "height": self.size.1,
            "renderer": "cpu",
            "simd": self.instructions.name(),
            "threads": self.threads,
            "first_frame_ms": self.first_frame_ms,
            "frame_ms": self.spread(|stages| stages.iter().sum()),
            "update_ms": self.spread(|stages| stages[0]),
            "draw_ms": self.spread(|stages| stages[1]),
            "render_ms": self.spread(|stages| stages[2]),
            "game_memory_bytes": self.most_memory,
            "peak_memory_bytes": peak_resident_bytes(),
        });
        format!("{figures:#}\n")
    }
}

//! Turns the time that passes into fixed steps.

/// Past this much time owed, in seconds, the game slows down instead of catching up.
const MOST_OWED: f64 = 0.25;
/// A frame this near a whole number of steps counts as exactly that many, so that a display which runs at
/// the tick rate gets one step a frame in spite of jitter. The difference is carried over.
const JITTER: f64 = 0.1;

/// The fraction of a step that has passed and is not yet run.
#[derive(Debug, Default)]
pub struct Timestep {
    owed: f64,
}

impl Timestep {
    /// How many steps to run, now that `seconds` have passed at `rate` steps a second.
    pub fn advance(&mut self, seconds: f64, rate: f64) -> u32 {
        self.owed = (self.owed + seconds * rate).min((MOST_OWED * rate).max(1.0 + JITTER));
        let whole_frame = (seconds * rate).round();
        let steady = (seconds * rate - whole_frame).abs() < JITTER
            && (-JITTER..1.0 + JITTER).contains(&(self.owed - whole_frame));
        let steps = if steady { whole_frame } else { self.owed.floor().max(0.0) };
        self.owed -= steps;
        steps as u32
    }

    /// How far into the next step the game is, from 0 to 1.
    pub fn alpha(&self) -> f64 {
        self.owed.clamp(0.0, 1.0)
    }
}

//! `se` itself, `se.time`, and the launcher's one extra power.

use slice_core::limits;

use super::prelude::*;
use crate::engine::Exit;

api!(
    /// The engine. A game also puts its callbacks here.
    pub const SE: Module = Owner::Table("se");

    /// A colour from red, green, blue and alpha, each from 0 to 255. Alpha is 255, opaque, by default. Channels are
    /// rounded and held within their range.
    fn rgb(_: &Engine, r: f64, g: f64, b: f64, a: Option<f64>) -> Result<Color> {
        Ok(Color::from_rgba([r, g, b, a.unwrap_or(255.0)].map(|channel| (channel + 0.5) as u8)))
    }

    /// A colour's channels, each from 0 to 255.
    #[returns(r, g, b, a)]
    fn channels(_: &Engine, color: Color) -> Result<[u8; 4]> {
        Ok(color.rgba())
    }

    /// Ends the game once this callback has returned and its frame is drawn. The status is 0 by default, and the
    /// first one given counts.
    fn exit(engine: &Engine, status: Option<i64>) -> Result<()> {
        let status = limits::within("the status", status.unwrap_or(0), 0..=255)?;
        engine.exit.borrow_mut().get_or_insert(Exit::Status(status as u8));
        Ok(())
    }
);

api!(
    /// Game time, which passes only in steps. `os.clock`, `os.time` and `os.date` follow it too.
    pub const TIME: Module = Owner::Table("se.time");

    /// The seconds of game time in the steps that have ended.
    fn now(engine: &Engine) -> Result<f64> {
        Ok(engine.clock.get().1)
    }

    /// How many steps have ended.
    fn steps(engine: &Engine) -> Result<u64> {
        Ok(engine.clock.get().0)
    }
);

api!(
    /// Only the launcher has this.
    pub const LAUNCHER: Module = Owner::Table("se.launcher");

    /// Ends the launcher, and starts an embedded game or example.
    fn start(engine: &Engine, name: String) -> Result<()> {
        engine.exit.borrow_mut().get_or_insert(Exit::Start(name));
        Ok(())
    }
);

//! `se.log`.

use super::prelude::*;
use crate::log::Level;

crate::bind::args::named_arg!(Level);

fn write(engine: &Engine, level: Level, message: &Text) -> Result<()> {
    engine.log.write(level, &message.0);
    Ok(())
}

api!(
    /// Messages for stderr and for `logs/game.log` in the save folder.
    pub const LOG: Module = Owner::Table("se.log");

    /// Logs a detail, which is left out unless the level is `"debug"`.
    fn debug(engine: &Engine, message: Text) -> Result<()> {
        write(engine, Level::Debug, &message)
    }

    /// Logs something that happened.
    fn info(engine: &Engine, message: Text) -> Result<()> {
        write(engine, Level::Info, &message)
    }

    /// Logs something that looks wrong.
    fn warn(engine: &Engine, message: Text) -> Result<()> {
        write(engine, Level::Warn, &message)
    }

    /// Logs something that went wrong. The game goes on.
    fn error(engine: &Engine, message: Text) -> Result<()> {
        write(engine, Level::Error, &message)
    }

    /// Leaves out messages below this level. It starts as `"info"`.
    fn set_level(engine: &Engine, level: Level) -> Result<()> {
        engine.log.set_level(level);
        Ok(())
    }
);

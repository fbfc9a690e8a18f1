//! Runs a game with no window.

use slice_core::Result;
use slice_script::{Exit, Failure};

use crate::run::{Plan, Screen};

fn play(plan: &Plan, screen: &mut Screen) -> Result<u8, Failure> {
    let mut game = plan.open(screen)?;
    game.load(&plan.args)?;
    let endless = if game.is_idle() { 0 } else { u64::MAX };
    for _ in 0..plan.options.frames.unwrap_or(endless) {
        if game.exit().is_some() {
            break;
        }
        screen.advance(&mut game, 1, 0.0)?;
    }
    if plan.options.screenshot.is_some() && screen.frame.size() == (0, 0) {
        screen.advance(&mut game, 0, 0.0)?;
    }
    game.unload()?;
    Ok(if let Some(Exit::Status(status)) = game.exit() { status } else { 0 })
}

/// The exit status: 1 after a failure, which the game has logged.
pub fn run(plan: &Plan, mut screen: Screen) -> Result<u8> {
    match play(plan, &mut screen) {
        Ok(status) => screen.report(&plan.options, &screen.frame).map(|()| status),
        Err(_) => Ok(1),
    }
}

//! Writes small games and runs them.

use std::path::Path;

use slice_core::cpu::{Frame, Renderer};
use slice_script::{Failure, Game, Options, STACK_BYTES, Source};
use tempfile::TempDir;

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

pub fn folder<B: AsRef<[u8]>>(files: &[(&str, B)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, bytes) in files {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

/// Loads the game at `path`, and hands it to `play` on a thread with the stack that Lua needs.
pub fn play<T: Send>(
    path: &Path,
    play: impl FnOnce(&mut Game) -> Result<T, Failure> + Send,
) -> Result<T, Failure> {
    play_with(path, &Options::default(), play)
}

pub fn play_with<T: Send>(
    path: &Path,
    options: &Options,
    play: impl FnOnce(&mut Game) -> Result<T, Failure> + Send,
) -> Result<T, Failure> {
    let run = || {
        let mut game = Game::new(Source::open(path)?, options)?;
        game.load(&[])?;
        play(&mut game)
    };
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run).unwrap().join().unwrap()
    })
}

/// One step and its frame.
pub fn frame(game: &mut Game) -> Result<Frame, Failure> {
    let mut frame = Frame::default();
    game.step()?;
    game.draw(0.0, |list| Renderer::default().render(list, &mut frame))?;
    Ok(frame)
}

/// The first frame of a game made of these files.
pub fn run<B: AsRef<[u8]>>(files: &[(&str, B)]) -> Result<Frame, Failure> {
    play(folder(files).path(), frame)
}

pub fn script(boot: &str) -> Result<Frame, Failure> {
    run(&[("lua/boot.lua", boot)])
}

#[track_caller]
pub fn assert_fails(result: Result<Frame, Failure>, start: &str, words: &str) {
    let Err(Failure { message, .. }) = result else { panic!("no error; expected {start} {words}") };
    assert!(
        message.starts_with(start) && message.contains(words),
        "expected {start} ... {words}, found: {message}"
    );
}

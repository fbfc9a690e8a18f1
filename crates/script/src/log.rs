//! A game's log file, and its copies on the terminal.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use file_rotate::compression::Compression;
use file_rotate::suffix::AppendCount;
use file_rotate::{ContentLimit, FileRotate};
use slice_core::Named;

/// A log that passes this size becomes `game.log.1`, and so on up to [`OLD_FILES`].
const FILE_BYTES: usize = 1 << 20;
const OLD_FILES: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub enum Level {
    Debug,
    #[default]
    Info,
    Warn,
    Error,
}

impl Named for Level {
    const NAMES: &'static [(&'static str, Self)] =
        &[("debug", Self::Debug), ("info", Self::Info), ("warn", Self::Warn), ("error", Self::Error)];
}

#[derive(Default)]
struct Sink {
    least: Level,
    /// Where the file will be, until the first line opens it.
    folder: Option<PathBuf>,
    file: Option<FileRotate<AppendCount>>,
}

/// Clones write to one file. A full disk or a closed pipe loses lines, and never stops the game.
#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<Sink>>);

impl Log {
    fn sink(&self) -> MutexGuard<'_, Sink> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Later lines go to `logs/game.log` in this folder.
    pub fn keep_in(&self, save_folder: Option<&Path>) {
        let mut sink = self.sink();
        (sink.folder, sink.file) = (save_folder.map(|folder| folder.join("logs")), None);
    }

    pub fn set_level(&self, least: Level) {
        self.sink().least = least;
    }

    /// Writes to the file and to stderr, unless the level is too low.
    pub fn write(&self, level: Level, message: &str) {
        let (mut sink, label) = (self.sink(), level.name().unwrap_or_default());
        if level >= sink.least {
            _ = writeln!(std::io::stderr(), "{label}: {message}");
            sink.append(label, message.as_bytes());
        }
    }

    /// Writes a script's `print` to the file and to stdout, byte for byte.
    pub fn print(&self, line: &[u8]) {
        _ = std::io::stdout().write_all(&[line, b"\n"].concat());
        self.sink().append("print", line);
    }
}

impl Sink {
    fn append(&mut self, label: &str, message: &[u8]) {
        if let Some(folder) = self.folder.take() {
            let path = folder.join("game.log");
            let writable = std::fs::create_dir_all(&folder)
                .and_then(|()| std::fs::File::options().append(true).create(true).open(&path));
            match writable {
                Ok(_) => {
                    let limit = ContentLimit::BytesSurpassed(FILE_BYTES);
                    self.file = Some(FileRotate::new(
                        path,
                        AppendCount::new(OLD_FILES),
                        limit,
                        Compression::None,
                        None,
                    ));
                }
                Err(error) => {
                    let path = path.display();
                    _ = writeln!(
                        std::io::stderr(),
                        "warn: cannot write {path}: {error}; choose a folder with --save-dir"
                    );
                }
            }
        }
        if let Some(file) = &mut self.file {
            let stamp = format!("{} {label:<5} ", chrono::Local::now().format("%Y-%m-%d %H:%M:%S%.3f"));
            _ = file.write_all(&[stamp.as_bytes(), message, b"\n"].concat());
        }
    }
}

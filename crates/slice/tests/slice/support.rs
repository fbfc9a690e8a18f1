//! Runs the program in a scratch folder.

use std::path::PathBuf;
use std::process::Command;

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn image(&self, name: &str) -> image::RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }

    /// The program, with this folder as its home too.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_slice"));
        command.args(words.split_whitespace()).current_dir(self.0.path());
        command.env("HOME", self.0.path()).env("XDG_DATA_HOME", self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// The exit status, stdout and stderr.
    pub fn slice(&self, words: &str) -> (i32, String, String) {
        let output = self.command(words).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        (output.status.code().expect("it was not killed"), text(&output.stdout), text(&output.stderr))
    }

    /// What it printed, after a run with nothing on stderr.
    #[track_caller]
    pub fn ok(&self, words: &str) -> String {
        let (status, out, errors) = self.slice(words);
        assert_eq!((status, errors.as_str()), (0, ""), "slice {words}");
        out
    }

    #[track_caller]
    pub fn fails(&self, words: &str, message: &str) {
        let (status, _, errors) = self.slice(words);
        assert!(status == 1 && errors.contains(message), "slice {words} gave {status}: {errors}");
    }
}

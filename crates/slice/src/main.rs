//! The `slice` command.

mod embedded;
mod error_screen;
mod headless;
mod model;
mod new;
mod render;
mod run;
mod stats;
mod window;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use slice_core::{Result, invalid};

use crate::run::{Plan, Program, RunOptions};

/// A game engine for pixel-art games in Lua. With no command, it lists its games and examples to pick from.
#[derive(Parser)]
#[command(name = "slice", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    options: RunOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Runs a game
    Run {
        /// A game's folder, one .lua file, or the name of an embedded game or example
        game: PathBuf,
        #[command(flatten)]
        options: RunOptions,
        /// Words for se.load
        #[arg(last = true)]
        args: Vec<String>,
    },
    /// Starts a game in a new folder, with editor completions set up
    New {
        /// The folder to make
        dir: PathBuf,
        /// The template, or the embedded game or example, to start from
        #[arg(long, value_name = "NAME", default_value = "world")]
        from: String,
    },
    /// Shows a model or a map, and shows it again whenever its file changes
    View {
        #[command(flatten)]
        model: model::ModelFile,
        #[command(flatten)]
        options: RunOptions,
    },
    /// Draws a whole model or map on a transparent background: once as a PNG, or turning as a GIF
    Render(render::Render),
    /// Prints the API as definitions for the Lua language server
    Api {
        /// Prints the API reference, in Markdown, instead
        #[arg(long)]
        markdown: bool,
    },
}

/// Writes a file that the user asked for, making its folder.
fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let written =
        path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(path, bytes));
    written.map_err(|error| invalid!("cannot write {}: {error}; choose another place", path.display()))
}

/// Prints to stdout, which may be a pipe that has closed.
fn say(text: &str) {
    _ = std::io::stdout().write_all(text.as_bytes());
}

/// The exit status. An error that a game has logged already comes back as a status.
fn execute(cli: Cli) -> Result<u8> {
    match cli.command {
        None => Plan { program: Program::Launcher, args: embedded::menu(), options: cli.options }.run(),
        Some(Command::Run { game, options, args }) => {
            Plan { program: Program::find(game)?, args, options }.run()
        }
        Some(Command::View { model, options }) => {
            let (folder, args) = model.for_viewer()?;
            Plan { program: Program::Viewer(folder), args, options }.run()
        }
        Some(Command::New { dir, from }) => new::create(&dir, &from).map(|()| 0),
        Some(Command::Render(render)) => render.run(),
        Some(Command::Api { markdown }) => {
            say(&if markdown { slice_script::reference() } else { slice_script::completions() });
            Ok(0)
        }
    }
}

fn main() -> ExitCode {
    ExitCode::from(execute(Cli::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        1
    }))
}

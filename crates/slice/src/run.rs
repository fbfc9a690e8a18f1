//! What every way of running a game shares: its options, starting it, and what it leaves behind.

use std::path::PathBuf;
use std::time::Instant;

use slice_core::cpu::{Frame, Renderer};
use slice_core::{Budget, InstructionSet, Result, Workers, ensure, formats, invalid};
use slice_script::{Failure, Files, Game, Options, Source};

use crate::embedded::{Embedded, TOOLS};
use crate::stats::Stats;
use crate::{headless, window, write_file};

/// More threads than this gain little on a frame's few tiles, so they are used only when asked for.
const MOST_DEFAULT_THREADS: usize = 8;

#[derive(clap::Args, Clone)]
pub struct RunOptions {
    /// Runs with no window: each update is drawn, as fast as they go
    #[arg(long)]
    pub headless: bool,
    /// Ends after N updates
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,
    /// Saves the last frame
    #[arg(long, value_name = "PNG")]
    pub screenshot: Option<PathBuf>,
    /// Saves frame times and memory use; - prints them
    #[arg(long, value_name = "JSON")]
    pub stats: Option<PathBuf>,
    /// Draws with N threads [default: one for each core, up to 8]
    #[arg(long, value_name = "N")]
    pub threads: Option<usize>,
    /// Draws with this instruction set, such as sse2 [default: the fastest]
    #[arg(long, value_name = "NAME", value_parser = InstructionSet::from_name)]
    pub simd: Option<InstructionSet>,
    /// What draws the frames
    #[arg(long, value_name = "NAME", value_parser = ["auto", "cpu"], default_value = "auto")]
    pub renderer: String,
    /// The game's save folder, which holds its logs
    #[arg(long, value_name = "DIR")]
    pub save_dir: Option<PathBuf>,
}

/// What is run.
#[derive(Clone)]
pub enum Program {
    Path(PathBuf),
    Embedded(Embedded),
    Launcher,
    /// The viewer, with this folder as its data.
    Viewer(PathBuf),
}

impl Program {
    /// The game at a path, or else the embedded one of that name.
    pub fn find(path: PathBuf) -> Result<Self> {
        if path.exists() {
            return Source::open(&path).map(|_| Self::Path(path));
        }
        Embedded::find(&path.to_string_lossy()).map(Self::Embedded).map_err(|error| {
            invalid!("there is no folder or file {}, and no such embedded game: {error}", path.display())
        })
    }

    fn source(&self) -> Result<Source> {
        let tool = |name: &str, data| Source {
            name: "SliceEngine".to_owned(),
            code: Files::embedded(&TOOLS),
            data,
            script: Some(format!("{name}.lua")),
        };
        match self {
            Self::Path(path) => Source::open(path),
            Self::Embedded(embedded) => Ok(embedded.source()),
            Self::Launcher => Ok(tool("launcher", Files::embedded(&TOOLS))),
            Self::Viewer(folder) => Ok(tool("viewer", Files::folder(folder)?)),
        }
    }
}

/// A program, and how to run it.
#[derive(Clone)]
pub struct Plan {
    pub program: Program,
    pub args: Vec<String>,
    pub options: RunOptions,
}

/// Runs `work` on a thread with the stack that Lua needs.
pub fn spawn_game_thread<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<std::thread::JoinHandle<T>> {
    let thread = std::thread::Builder::new().name("game".into()).stack_size(slice_script::STACK_BYTES);
    thread.spawn(work).map_err(|error| invalid!("cannot start the game's thread: {error}; free some memory"))
}

impl Plan {
    /// The exit status.
    pub fn run(self) -> Result<u8> {
        let is_png =
            |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
        ensure!(self.options.screenshot.iter().all(is_png), "a screenshot is a PNG; end its name with .png");
        let screen = Screen::new(&self.options)?;
        if !self.options.headless {
            return window::run(self, screen);
        }
        let thread = spawn_game_thread(move || headless::run(&self, screen))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    /// The game with its settings read. Every failure has been reported on stderr.
    pub fn open(&self, screen: &Screen) -> Result<Game, Failure> {
        let options = Options {
            save_dir: self.options.save_dir.clone(),
            saves_root: directories::BaseDirs::new().map(|folders| folders.data_dir().join("slice")),
            launcher: matches!(self.program, Program::Launcher),
            workers: screen.workers.clone(),
        };
        Game::new(self.program.source().inspect_err(|error| eprintln!("error: {error}"))?, &options)
    }
}

/// Turns a game's drawing into frames, and keeps their times.
pub struct Screen {
    workers: Workers,
    pub renderer: Renderer,
    pub frame: Frame,
    pub stats: Stats,
}

impl Screen {
    fn new(options: &RunOptions) -> Result<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let (threads, instructions) =
            (options.threads.unwrap_or(cores.min(MOST_DEFAULT_THREADS)), options.simd.unwrap_or_default());
        let stats = Stats::new(options.stats.is_some(), threads, instructions);
        let workers = Workers::new(threads, instructions)?;
        Ok(Self { renderer: Renderer::new(workers.clone()), workers, frame: Frame::default(), stats })
    }

    /// Runs up to `steps` updates, stopping if the game ends, and draws one frame.
    pub fn advance(&mut self, game: &mut Game, steps: u32, alpha: f64) -> Result<(), Failure> {
        let start = Instant::now();
        for _ in 0..steps {
            if game.exit().is_none() {
                game.step()?;
            }
        }
        let updated = Instant::now();
        let mut drawn = updated;
        game.draw(alpha, |list| {
            drawn = Instant::now();
            self.renderer.render(list, &mut self.frame);
        })?;
        self.stats.record([start, updated, drawn, Instant::now()], self.frame.size(), game.memory());
        Ok(())
    }

    /// Writes the screenshot and the figures that were asked for.
    pub fn report(&self, options: &RunOptions, last_frame: &Frame) -> Result<()> {
        if let Some(path) = options.screenshot.as_ref().filter(|_| last_frame.size() != (0, 0)) {
            write_file(path, &formats::encode_png(&last_frame.to_image(&Budget::new(usize::MAX))?))?;
        }
        match &options.stats {
            Some(path) if path.as_os_str() == "-" => crate::say(&self.stats.json()),
            Some(path) => write_file(path, self.stats.json().as_bytes())?,
            None => {}
        }
        Ok(())
    }
}

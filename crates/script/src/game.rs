//! One running game. A window, a headless run and a test all drive it through the same few calls.

use std::cell::{Cell, Ref, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use mlua::{Function, IntoLuaMulti, Lua, Table, Value};
use slice_core::draw::{DrawList, Font};
use slice_core::input::Event;
use slice_core::screen::Placement;
use slice_core::{Budget, Error, Result, Workers, World, ensure, invalid};

use crate::bind::{Call, OrFail};
use crate::engine::{Engine, Exit};
use crate::log::{Level, Log};
use crate::memory::Memory;
use crate::settings::{Conf, Settings};
use crate::watchdog::{TIMED_OUT, Watchdog};
use crate::{Failure, Files, api, data, sandbox};

/// Loading may take this many times the time limit of a callback.
const LOADING_ALLOWANCE: u32 = 6;

/// Where a game's files are.
#[derive(Debug)]
pub struct Source {
    /// The default title and id.
    pub name: String,
    /// The folder of its scripts.
    pub code: Files,
    /// The folder of its assets, which is usually the same one.
    pub data: Files,
    /// The game's only script, if it is a lone file. Its folder is then also the data path.
    pub script: Option<String>,
}

impl Source {
    /// A game's folder, or a lone `.lua` file.
    pub fn open(path: &Path) -> Result<Self> {
        let shown = path.display();
        let whole = std::fs::canonicalize(path);
        let whole = whole
            .map_err(|error| invalid!("cannot open {shown}: {error}; give a game's folder or a .lua file"))?;
        let text = |name: Option<&std::ffi::OsStr>| name.unwrap_or_default().to_string_lossy().into_owned();
        let (folder, name, script) = if whole.is_dir() {
            (whole.as_path(), text(whole.file_name()), None)
        } else {
            let is_script = whole.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lua"));
            ensure!(
                is_script,
                "{shown} is not a game; give a folder or a .lua file, or show a model with slice view"
            );
            (whole.parent().unwrap_or(&whole), text(whole.file_stem()), Some(text(whole.file_name())))
        };
        Ok(Self { name, code: Files::folder(folder)?, data: Files::folder(folder)?, script })
    }
}

/// How a game is run.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// The game's save folder.
    pub save_dir: Option<PathBuf>,
    /// Where a folder named for the game's id is made, if `save_dir` is not given. With neither, nothing is written.
    pub saves_root: Option<PathBuf>,
    /// Gives the script `se.launcher`.
    pub launcher: bool,
    /// The threads that work out light.
    pub workers: Workers,
}

/// A game and its Lua state. Its thread needs [`STACK_BYTES`](crate::STACK_BYTES) of stack.
pub struct Game {
    watchdog: Watchdog,
    lua: Lua,
    engine: Rc<Engine>,
    launcher: bool,
    /// The script's `se`, once the boot file has run.
    se: Option<Table>,
    /// The picture's size when the game last heard of it.
    picture: (u32, u32),
}

impl Game {
    /// Reads the game's `conf.lua`. None of its scripts runs until [`Game::load`].
    pub fn new(source: Source, options: &Options) -> Result<Self, Failure> {
        let (budget, lua, log) = (Budget::default(), sandbox::state(), Log::default());
        let mut settings = Settings::new(&source.name);
        if let Some(script) = &source.script {
            (settings.boot_path, settings.data_path) = (script.clone(), String::new());
        }
        let engine = Rc::new(Engine {
            memory: Memory::new(&budget),
            handles: Rc::default(),
            code: source.code,
            data: source.data,
            log: log.clone(),
            settings: RefCell::new(settings),
            window: Cell::new(None),
            input: RefCell::default(),
            font: Font::built_in(),
            list: RefCell::new(DrawList::new(&budget, options.workers.clone())),
            workers: options.workers.clone(),
            save_folder: RefCell::default(),
            drawing: Cell::new(false),
            clock: Cell::default(),
            exit: RefCell::default(),
            budget,
        });
        let watchdog = Watchdog::new(&lua, log);
        let mut game = Self { watchdog, lua, engine, launcher: options.launcher, se: None, picture: (0, 0) };
        let open_log = || {
            let named = options.saves_root.as_ref().map(|root| root.join(&game.settings().id));
            let folder = options.save_dir.clone().or(named);
            game.engine.log.keep_in(folder.as_deref());
            game.engine.save_folder.replace(folder);
        };
        open_log();
        game.native("conf.lua", || {
            sandbox::install(&game.lua, &game.engine).or_fail()?;
            if source.script.is_none() && game.engine.code.exists("conf.lua")? {
                game.read_conf()
            } else {
                Ok(())
            }
        })?;
        open_log();
        game.picture = game.placement().picture;
        Ok(game)
    }

    fn read_conf(&self) -> Result<()> {
        let (name, call) = ("conf.lua", Call { lua: &self.lua, engine: &self.engine });
        let source = call.code.read(name, &call.budget)?;
        let table = Value::Table(data::evaluate(&self.lua, name, &source)?);
        let settings = call
            .read::<Conf>("conf", &table)
            .and_then(|conf| call.settings.borrow().with(&conf, &call.budget));
        call.settings.replace(settings.map_err(|error| data::locate(name, &source, error))?);
        Ok(())
    }

    /// Runs the boot file, and then `se.load`.
    pub fn load(&mut self, args: &[String]) -> Result<(), Failure> {
        let (boot, se, args) = self.native("loading", || {
            let (path, extra) = (self.settings().boot_path.clone(), [&api::LAUNCHER]);
            ensure!(
                self.engine.code.exists(&path)?,
                "the game has no {path}; write that file, name another as boot_path in conf.lua, or start a game \
                 with slice new"
            );
            let globals = sandbox::game_globals(&self.lua, &self.engine, &extra[..self.launcher.into()]).or_fail()?;
            let se: Table = globals.raw_get("se").or_fail()?;
            let boot = data::compile(&self.lua, &path, &self.engine.code.read(&path, &self.engine.budget)?, globals)?;
            Ok((boot, se, self.lua.create_sequence_from(args.iter().map(String::as_str)).or_fail()?))
        })?;
        self.run("the boot file", LOADING_ALLOWANCE, boot, ())?;
        self.se = Some(se);
        if self.exit().is_none() {
            self.callback("se.load", LOADING_ALLOWANCE, args)?;
        }
        self.picture = self.placement().picture;
        Ok(())
    }

    /// Loads a map from the game's data without running the game, and hands its world to `look`.
    pub fn with_map<T>(&self, path: &str, look: impl FnOnce(&World) -> T) -> Result<T, Failure> {
        let call = Call { lua: &self.lua, engine: &self.engine };
        let world = self.native("loading", || {
            sandbox::game_globals(&self.lua, &self.engine, &[]).or_fail()?;
            call.load_world(&call.data, &call.asset_path(path)?, None)
        })?;
        Ok(look(&world.thing.0.borrow()))
    }

    /// Keeps an event for the next step.
    pub fn push(&self, event: Event) {
        self.engine.input.borrow_mut().push(event);
    }

    /// Says how large the window is, in physical pixels.
    pub fn set_window(&self, size: (u32, u32)) {
        self.engine.window.set(Some(size));
    }

    /// Where the picture goes in the window.
    pub fn placement(&self) -> Placement {
        self.engine.placement()
    }

    /// Runs one fixed step: `se.update`, with the events that have come since the last.
    pub fn step(&mut self) -> Result<(), Failure> {
        let picture = self.placement().picture;
        if std::mem::replace(&mut self.picture, picture) != picture {
            self.push(Event::Resize(picture.0, picture.1));
        }
        let (events, dt) = (self.engine.input.borrow_mut().begin_step(), 1.0 / self.settings().tick_rate);
        let inputs = self.native("se.update", || api::event_list(&self.lua, &events).or_fail())?;
        self.callback("se.update", 1, (dt, inputs))?;
        self.engine.clock.update(|(steps, seconds)| (steps + 1, seconds + dt));
        Ok(())
    }

    /// Runs `se.draw`, and gives what it drew to `render`. `alpha` is how far into the next step the game is.
    pub fn draw(&mut self, alpha: f64, render: impl FnOnce(&DrawList)) -> Result<(), Failure> {
        let (width, height) = self.placement().picture;
        self.engine.list.borrow_mut().begin(width, height);
        self.engine.drawing.set(true);
        let drawn = self.callback("se.draw", 1, alpha);
        self.engine.drawing.set(false);
        drawn?;
        let mut list = self.engine.list.borrow_mut();
        render(&list);
        // Letting go of what was drawn spares a copy when the next step changes it.
        list.clear(slice_core::Color::BLACK);
        Ok(())
    }

    /// Runs `se.unload`.
    pub fn unload(&mut self) -> Result<(), Failure> {
        self.callback("se.unload", LOADING_ALLOWANCE, ())
    }

    /// How the game has asked to end, if it has.
    pub fn exit(&self) -> Option<Exit> {
        self.engine.exit.borrow().clone()
    }

    /// Whether the game has neither `se.update` nor `se.draw`, so that frames would change nothing.
    pub fn is_idle(&self) -> bool {
        let defines = |se: &Table, name: &str| se.raw_get::<Value>(name).is_ok_and(|value| !value.is_nil());
        !self.se.as_ref().is_some_and(|se| defines(se, "update") || defines(se, "draw"))
    }

    /// The settings in force.
    pub fn settings(&self) -> Ref<'_, Settings> {
        self.engine.settings.borrow()
    }

    /// Bytes in use by Lua's values and by native objects.
    pub fn memory(&self) -> usize {
        self.lua.used_memory() + self.engine.budget.used()
    }

    fn callback(&self, name: &'static str, allowance: u32, args: impl IntoLuaMulti) -> Result<(), Failure> {
        let Some(se) = &self.se else { return Ok(()) };
        let function = self.native(name, || {
            let value = se.raw_get(name.trim_start_matches("se.")).or_fail()?;
            match value {
                Value::Nil => Ok(None),
                Value::Function(function) => Ok(Some(function)),
                other => {
                    Err(invalid!("{name} is a {}; define it as function {name}() ... end", other.type_name()))
                }
            }
        })?;
        function.map_or(Ok(()), |function| self.run(name, allowance, function, args))
    }

    /// Calls a script's function in a coroutine, whose stack outlives an error: even running out of memory,
    /// which calls no handler, then has a file and a line.
    fn run(
        &self,
        name: &'static str,
        allowance: u32,
        function: Function,
        args: impl IntoLuaMulti,
    ) -> Result<(), Failure> {
        let (thread, limit) = (
            self.native(name, || self.lua.create_thread(function).or_fail())?,
            self.settings().time_limit * allowance,
        );
        self.engine.memory.settle(&self.lua);
        let message = match self.watchdog.watch(name, limit, || thread.resume::<()>(args)).or_fail() {
            Ok(()) if !thread.is_resumable() => return Ok(()),
            Ok(()) => format!("{name} cannot yield; yield only inside a coroutine of your own"),
            Err(error) if error.to_string().ends_with(&*TIMED_OUT.to_string_lossy()) => format!(
                "{error} of {} s in {name}; look for a loop that never ends, or raise time_limit in conf.lua",
                limit.as_secs_f64()
            ),
            Err(error) => error.to_string(),
        };
        _ = self.lua.set_memory_limit(0);
        Err(self.fail(&message, &sandbox::traceback(&self.lua, &thread).unwrap_or_default()))
    }

    /// Runs work of the engine's own, which may evaluate a data file.
    fn native<T>(&self, name: &'static str, work: impl FnOnce() -> Result<T>) -> Result<T, Failure> {
        let limit = self.settings().time_limit;
        self.engine.memory.settle(&self.lua);
        self.watchdog.watch(name, limit, work).map_err(|error: Error| self.fail(&error.to_string(), ""))
    }

    fn fail(&self, message: &str, traceback: &str) -> Failure {
        let read = |path: &str| {
            let bytes = self.engine.code.read(path, &Budget::default()).ok()?;
            Some(String::from_utf8_lossy(&bytes).into_owned())
        };
        let failure = Failure::from_script(message, traceback, read);
        self.engine.log.write(Level::Error, &failure.to_string());
        failure
    }
}

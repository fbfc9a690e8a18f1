//! The native state of one running game, which every binding can reach.

use std::cell::{Cell, RefCell, RefMut};
use std::path::PathBuf;
use std::rc::Rc;

use slice_core::draw::{DrawList, Font};
use slice_core::input::Input;
use slice_core::screen::Placement;
use slice_core::{Budget, Result, Workers, ensure};

use crate::bind::handles::Handles;
use crate::files::Files;
use crate::log::Log;
use crate::memory::Memory;
use crate::settings::Settings;

/// How a game asked to end.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Exit {
    /// With the status that the process gives.
    Status(u8),
    /// The launcher chose this embedded game.
    Start(String),
}

pub struct Engine {
    pub budget: Budget,
    pub memory: Memory,
    pub handles: Rc<Handles>,
    /// The folders that scripts and assets come from. Most games have one for both.
    pub code: Files,
    pub data: Files,
    pub log: Log,
    pub save_folder: RefCell<Option<PathBuf>>,
    pub workers: Workers,
    pub settings: RefCell<Settings>,
    /// The window's size in physical pixels, when there is one.
    pub window: Cell<Option<(u32, u32)>>,
    pub input: RefCell<Input>,
    pub font: Font,
    pub list: RefCell<DrawList>,
    /// Whether `se.draw` is running.
    pub drawing: Cell<bool>,
    /// The steps that have ended, and the game time that they took, in seconds.
    pub clock: Cell<(u64, f64)>,
    pub exit: RefCell<Option<Exit>>,
}

impl Engine {
    /// The frame that is being drawn.
    #[inline]
    pub fn canvas(&self) -> Result<RefMut<'_, DrawList>> {
        ensure!(self.drawing.get(), "nothing drawn here would be seen; draw in se.draw");
        Ok(self.list.borrow_mut())
    }

    pub fn placement(&self) -> Placement {
        let settings = self.settings.borrow();
        Placement::new(settings.size, self.window.get().unwrap_or(settings.size), settings.aspect)
    }

    /// The size of the frame that is being drawn, or else of the next one.
    pub fn picture_size(&self) -> (u32, u32) {
        let frame = self.list.borrow().frame();
        if self.drawing.get() { (frame.w as u32, frame.h as u32) } else { self.placement().picture }
    }

    /// Reads an asset and makes something of its bytes. An error names the file.
    pub fn load<T>(&self, path: &str, decode: impl FnOnce(&str, Vec<u8>) -> Result<T>) -> Result<T> {
        let name = self.asset_path(path)?;
        decode(&name, self.data.read(&name, &self.budget)?).map_err(|error| error.within(&name))
    }

    /// The path of an asset from the game's folder.
    pub fn asset_path(&self, path: &str) -> Result<String> {
        crate::files::join(&self.settings.borrow().data_path, path)
    }
}

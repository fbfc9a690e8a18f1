//! A game's settings: what `conf.lua` and `se.window.set` may say, and the values in force.

use std::time::Duration;

use slice_core::screen::Aspect;
use slice_core::{Budget, Result, Squash, ensure, limits};

use crate::bind::options;
use crate::files::{fits_a_name, is_portable_name, join};

options!(
    /// What `conf.lua` returns. `se.window.set` changes the keys from `title` to `tick_rate` while the game runs.
    pub struct Conf {
        /// The window's title. By default, the name of the game's folder.
        pub title: Option<String>,
        /// The picture's width in pixels. 640 by default.
        pub width: Option<i64>,
        /// The picture's height in pixels. 360 by default.
        pub height: Option<i64>,
        /// The window's size, as a multiple of the picture's. By default, the largest that sits well on the screen.
        pub scale: Option<i64>,
        /// Whether the player can resize the window. True by default.
        pub resizable: Option<bool>,
        /// Whether the window covers the screen. False by default.
        pub fullscreen: Option<bool>,
        /// How the picture fills a window of another shape: `"keep"` (the default) scales by whole numbers, with
        /// black bars; `"fit"` scales by any amount; `"expand"` gives the picture more pixels; `"stretch"` distorts
        /// it; and a number shows it at that width over height.
        pub aspect: Option<Aspect>,
        /// The view of a camera that has none of its own. `"isometric"` by default.
        pub view: Option<Squash>,
        /// Whether frames are drawn no faster than the display refreshes. True by default.
        pub vsync: Option<bool>,
        /// The most frames drawn in a second. By default, and at 0, the display's rate with `vsync` and
        /// `tick_rate` without.
        pub frame_rate: Option<f64>,
        /// Calls of `se.update` in a second. 60 by default.
        pub tick_rate: Option<f64>,
        /// Names the save folder, which also holds the logs: letters, digits, spaces, `-`, `_` and `.`. By default,
        /// the name of the game's folder.
        pub id: Option<String>,
        /// MiB for Lua's values and for images, stacks and worlds together. 1024 by default.
        pub memory_limit: Option<f64>,
        /// Seconds that one callback may take. Loading may take six times as long. 5 by default.
        pub time_limit: Option<f64>,
        /// The folder that asset paths start from. `"data"` by default.
        pub data_path: Option<String>,
        /// The first script to run. `"lua/boot.lua"` by default.
        pub boot_path: Option<String>,
    }
);

/// The settings in force. The API reference describes each under `se.Conf`.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub struct Settings {
    pub title: String,
    pub size: (u32, u32),
    pub scale: Option<u32>,
    pub resizable: bool,
    pub fullscreen: bool,
    pub aspect: Aspect,
    pub view: Squash,
    pub vsync: bool,
    pub frame_rate: Option<f64>,
    pub tick_rate: f64,
    pub(crate) id: String,
    pub(crate) time_limit: Duration,
    pub data_path: String,
    pub(crate) boot_path: String,
}

impl Settings {
    /// The defaults for a game called `name`.
    pub fn new(name: &str) -> Self {
        let id = name.replace(|character| !fits_a_name(character), "_");
        Self {
            title: name.to_owned(),
            size: (640, 360),
            scale: None,
            resizable: true,
            fullscreen: false,
            aspect: Aspect::Keep,
            view: Squash::ISOMETRIC,
            vsync: true,
            frame_rate: None,
            tick_rate: 60.0,
            id: Some(id.trim_matches(['.', ' ']))
                .filter(|id| is_portable_name(id))
                .unwrap_or("game")
                .to_owned(),
            time_limit: Duration::from_secs(5),
            data_path: "data".to_owned(),
            boot_path: "lua/boot.lua".to_owned(),
        }
    }

    /// These settings with the keys that `conf` gives, or an error and no change.
    pub(crate) fn with(&self, conf: &Conf, budget: &Budget) -> Result<Self> {
        let side = |what, side: Option<i64>, now| {
            side.map_or(Ok(now), |side| {
                limits::within(what, side, limits::IMAGE_SIDE).map(|side| side as u32)
            })
        };
        let size = (side("width", conf.width, self.size.0)?, side("height", conf.height, self.size.1)?);
        let scale = conf.scale.map(|scale| limits::within("scale", scale, 1..=64)).transpose()?;
        let rate = |what, rate: f64| limits::within(what, rate, 1.0..=1000.0);
        let path = |what, path: &Option<String>, now: &String| {
            path.as_ref().map_or(Ok(now.clone()), |path| join("", path).map_err(|error| error.within(what)))
        };
        let id = conf.id.as_ref().unwrap_or(&self.id);
        ensure!(
            is_portable_name(id) && !id.contains('/'),
            "id \"{id}\" cannot name a folder; use letters, digits, spaces, -, _ and ."
        );
        let settings = Self {
            title: conf.title.as_ref().unwrap_or(&self.title).replace('\0', " "),
            size,
            scale: scale.map(|scale| scale as u32).or(self.scale),
            resizable: conf.resizable.unwrap_or(self.resizable),
            fullscreen: conf.fullscreen.unwrap_or(self.fullscreen),
            aspect: conf.aspect.unwrap_or(self.aspect),
            view: conf.view.unwrap_or(self.view),
            vsync: conf.vsync.unwrap_or(self.vsync),
            frame_rate: match conf.frame_rate {
                Some(0.0) => None,
                Some(frames) => Some(rate("frame_rate", frames)?),
                None => self.frame_rate,
            },
            tick_rate: rate("tick_rate", conf.tick_rate.unwrap_or(self.tick_rate))?,
            id: id.clone(),
            time_limit: match conf.time_limit {
                Some(seconds) => Duration::from_secs_f64(limits::within(
                    "time_limit, in seconds,",
                    seconds,
                    0.01..=86_400.0,
                )?),
                None => self.time_limit,
            },
            data_path: path("data_path", &conf.data_path, &self.data_path)?,
            boot_path: path("boot_path", &conf.boot_path, &self.boot_path)?,
        };
        if let Some(mebibytes) = conf.memory_limit {
            let mebibytes = limits::within("memory_limit, in MiB,", mebibytes, 4.0..=1_048_576.0)?;
            budget.set_limit((mebibytes * f64::from(1 << 20)) as usize);
        }
        if size != self.size {
            budget
                .check(u64::from(size.0) * u64::from(size.1) * 4)
                .map_err(|error| error.within("the picture"))?;
        }
        Ok(settings)
    }
}

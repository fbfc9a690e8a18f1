//! `se.window`.

use mlua::Value;
use slice_core::Named;
use slice_core::screen::Aspect;

use super::prelude::*;
use crate::settings::{Conf, Settings};

fn settings_table(lua: &mlua::Lua, settings: &Settings) -> mlua::Result<mlua::Table> {
    let name_or =
        |name: Option<&str>, number: f64| name.map_or(Ok(Value::Number(number)), |name| lua.pack(name));
    let ratio = if let Aspect::Ratio(ratio) = settings.aspect { ratio } else { 0.0 };
    lua.create_table_from([
        ("title", lua.pack(settings.title.as_str())?),
        ("width", lua.pack(settings.size.0)?),
        ("height", lua.pack(settings.size.1)?),
        ("scale", lua.pack(settings.scale)?),
        ("resizable", lua.pack(settings.resizable)?),
        ("fullscreen", lua.pack(settings.fullscreen)?),
        ("aspect", name_or(settings.aspect.name(), ratio)?),
        ("view", name_or(settings.view.name(), settings.view.get())?),
        ("vsync", lua.pack(settings.vsync)?),
        ("frame_rate", lua.pack(settings.frame_rate.unwrap_or(0.0))?),
        ("tick_rate", lua.pack(settings.tick_rate)?),
    ])
}

api!(
    /// The window and the picture in it.
    pub const WINDOW: Module = Owner::Table("se.window");

    /// Changes the settings that are given, from the next frame on.
    fn set(engine: &Engine, changes: Conf) -> Result<()> {
        let Conf { id: None, memory_limit: None, time_limit: None, data_path: None, boot_path: None, .. } =
            changes
        else {
            return Err(invalid!(
                "id, the limits and the paths are fixed once the game starts; set them in conf.lua"
            ));
        };
        let settings = engine.settings.borrow().with(&changes, &engine.budget)?;
        engine.settings.replace(settings);
        Ok(())
    }

    /// The settings that `se.window.set` can change, as they are now.
    fn get(call: &Call) -> Result<Typed<Conf>> {
        let settings = call.settings.borrow().clone();
        Typed::table(settings_table(call.lua, &settings))
    }

    /// The window's size in physical pixels. Without a window, the picture's.
    #[returns(width, height)]
    fn size(engine: &Engine) -> Result<(u32, u32)> {
        Ok(engine.window.get().unwrap_or(engine.settings.borrow().size))
    }
);

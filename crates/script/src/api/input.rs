//! `se.input`, and the events that `se.update` is given.

use mlua::{Lua, Table};
use slice_core::Named;
use slice_core::input::{self, Button};

use super::prelude::*;

/// The most events that a script may have waiting.
const MOST_WAITING: usize = 65_536;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Press,
    Repeat,
    Release,
    Text,
    Pointer,
    Wheel,
    Focus,
    Resize,
}

impl Named for Kind {
    const NAMES: &'static [(&'static str, Self)] = &[
        ("press", Self::Press),
        ("repeat", Self::Repeat),
        ("release", Self::Release),
        ("text", Self::Text),
        ("pointer", Self::Pointer),
        ("wheel", Self::Wheel),
        ("focus", Self::Focus),
        ("resize", Self::Resize),
    ];
}

crate::bind::args::named_arg!(Kind);

options!(
    /// Something that the player did.
    pub struct Event {
        /// What happened. A key that is held sends `"repeat"`, and `"resize"` is about the picture.
        pub r#type: Kind,
        /// For a press, a repeat or a release: the key or the mouse button.
        pub button: Option<Button>,
        /// For a press: what the player's keyboard layout has on that key.
        pub label: Option<String>,
        /// For text: what was typed.
        pub text: Option<String>,
        /// The pointer's column, the wheel's notches to the right, or the picture's new width.
        pub x: Option<f64>,
        /// The pointer's row, the wheel's notches away from the player, or the picture's new height.
        pub y: Option<f64>,
        /// For focus: whether the window now has the keyboard.
        pub focused: Option<bool>,
    }
);

impl Event {
    fn into_input(self) -> Result<input::Event> {
        let button =
            || self.button.ok_or_else(|| invalid!("event.button is nil; give a name such as \"space\""));
        let (x, y) = (self.x.unwrap_or(0.0), self.y.unwrap_or(0.0));
        Ok(match self.r#type {
            Kind::Press => input::Event::Press(button()?, self.label.unwrap_or(button()?.name().to_owned())),
            Kind::Repeat => input::Event::Repeat(button()?),
            Kind::Release => input::Event::Release(button()?),
            Kind::Text => input::Event::Text(self.text.unwrap_or_default()),
            Kind::Pointer => input::Event::Pointer(x.floor(), y.floor()),
            Kind::Wheel => input::Event::Wheel(x, y),
            Kind::Focus => input::Event::Focus(self.focused.unwrap_or(true)),
            Kind::Resize => {
                return Err(invalid!("a resize comes from the window; change the size with se.window.set"));
            }
        })
    }
}

fn event_table(lua: &Lua, event: &input::Event) -> mlua::Result<Table> {
    let table = lua.create_table()?;
    let pair = |x: f64, y: f64| table.raw_set("x", x).and_then(|()| table.raw_set("y", y));
    let (kind, filled) = match event {
        input::Event::Press(button, label) => (
            Kind::Press,
            table.raw_set("button", button.name()).and_then(|()| table.raw_set("label", label.as_str())),
        ),
        input::Event::Repeat(button) => (Kind::Repeat, table.raw_set("button", button.name())),
        input::Event::Release(button) => (Kind::Release, table.raw_set("button", button.name())),
        input::Event::Text(text) => (Kind::Text, table.raw_set("text", text.as_str())),
        input::Event::Pointer(x, y) => (Kind::Pointer, pair(*x, *y)),
        input::Event::Wheel(x, y) => (Kind::Wheel, pair(*x, *y)),
        input::Event::Focus(focused) => (Kind::Focus, table.raw_set("focused", *focused)),
        input::Event::Resize(width, height) => (Kind::Resize, pair((*width).into(), (*height).into())),
    };
    filled.and_then(|()| table.raw_set("type", kind.name())).map(|()| table)
}

/// The `inputs` of `se.update`.
pub fn event_list(lua: &Lua, events: &[input::Event]) -> mlua::Result<Option<Table>> {
    if events.is_empty() {
        return Ok(None);
    }
    let list = lua.create_table_with_capacity(events.len(), 0)?;
    events.iter().try_for_each(|event| list.raw_push(event_table(lua, event)?))?;
    Ok(Some(list))
}

api!(
    /// The keyboard and the mouse, as of the current step. Ask about presses and releases in `se.update`, which
    /// sees each exactly once.
    pub const INPUT: Module = Owner::Table("se.input");

    /// Whether a key or a mouse button is held.
    fn down(engine: &Engine, button: Button) -> Result<bool> {
        Ok(engine.input.borrow().is_down(button))
    }

    /// Whether it went down in this step.
    fn pressed(engine: &Engine, button: Button) -> Result<bool> {
        Ok(engine.input.borrow().was_pressed(button))
    }

    /// Whether it went up in this step.
    fn released(engine: &Engine, button: Button) -> Result<bool> {
        Ok(engine.input.borrow().was_released(button))
    }

    /// The picture's pixel under the pointer. Over the black bars, it is outside the picture.
    #[returns(x, y)]
    fn pointer(engine: &Engine) -> Result<(f64, f64)> {
        Ok(engine.input.borrow().pointer())
    }

    /// How many notches the wheel turned in this step: to the right, and away from the player.
    #[returns(x, y)]
    fn wheel(engine: &Engine) -> Result<(f64, f64)> {
        Ok(engine.input.borrow().wheel())
    }

    /// The text that was typed in this step.
    fn text(engine: &Engine) -> Result<String> {
        Ok(engine.input.borrow().text().to_owned())
    }

    /// Sends an event to the next step, as if the player had. For tests and demos.
    fn inject(engine: &Engine, event: Event) -> Result<()> {
        let mut input = engine.input.borrow_mut();
        ensure!(
            input.waiting() < MOST_WAITING,
            "{MOST_WAITING} events are waiting; spread them over more steps"
        );
        input.push(event.into_input()?);
        Ok(())
    }
);

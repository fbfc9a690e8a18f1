//! Input events, and the state that they add up to in each step.

use crate::{Result, closest, invalid};

/// Keys are named for their place on a US keyboard, whatever the layout. The mouse's buttons are among them.
#[rustfmt::skip]
const BUTTON_NAMES: &[&str] = &[
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
    "up", "down", "left", "right", "space", "enter", "escape", "tab", "backspace",
    "insert", "delete", "home", "end", "page_up", "page_down",
    "shift_left", "shift_right", "control_left", "control_right", "alt_left", "alt_right", "super_left", "super_right",
    "minus", "equal", "bracket_left", "bracket_right", "backslash", "intl_backslash", "semicolon", "quote",
    "backquote", "comma", "period", "slash",
    "caps_lock", "num_lock", "scroll_lock", "print_screen", "pause", "context_menu",
    "numpad0", "numpad1", "numpad2", "numpad3", "numpad4", "numpad5", "numpad6", "numpad7", "numpad8", "numpad9",
    "numpad_add", "numpad_subtract", "numpad_multiply", "numpad_divide", "numpad_decimal", "numpad_enter",
    "mouse_left", "mouse_right", "mouse_middle", "mouse_back", "mouse_forward",
];

const _: () = assert!(BUTTON_NAMES.len() <= u128::BITS as usize);

/// A key or a mouse button.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Button(u8);

impl Button {
    /// Every button's name.
    pub const NAMES: &'static [&'static str] = BUTTON_NAMES;

    /// The button called `name`.
    pub fn from_name(name: &str) -> Result<Self> {
        let index = BUTTON_NAMES.iter().position(|known| *known == name);
        index.map(|index| Self(index as u8)).ok_or_else(|| match closest(name, BUTTON_NAMES.iter().copied()) {
            Some(guess) => invalid!("\"{name}\" is not a key or a button; did you mean \"{guess}\"?"),
            None => invalid!(
                "\"{name}\" is not a key or a button; names are like \"w\", \"7\", \"f1\", \"left\", \"space\", \
                 \"enter\", \"escape\", \"shift_left\" and \"mouse_left\""
            ),
        })
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        BUTTON_NAMES[usize::from(self.0)]
    }

    fn bit(self) -> u128 {
        1 << self.0
    }
}

/// Something that the player did. A window and a test send the same events.
#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    /// A button went down. The label is what the player's layout prints on it.
    Press(Button, String),
    /// A held key repeated.
    Repeat(Button),
    /// A button went up.
    Release(Button),
    /// Text was typed.
    Text(String),
    /// The pointer moved to a pixel of the game's picture.
    Pointer(f64, f64),
    /// The wheel turned, in notches: right, and away from the player.
    Wheel(f64, f64),
    /// The window got or lost the keyboard.
    Focus(bool),
    /// The game's picture changed size.
    Resize(u32, u32),
}

/// What a game's queries see. It changes only when a step begins, so every event is seen exactly once.
#[derive(Debug, Default)]
pub struct Input {
    waiting: Vec<Event>,
    down: u128,
    pressed: u128,
    released: u128,
    pointer: (f64, f64),
    wheel: (f64, f64),
    text: String,
}

impl Input {
    /// Keeps an event for the next step.
    pub fn push(&mut self, event: Event) {
        if let (Event::Pointer(..), Some(last @ Event::Pointer(..))) = (&event, self.waiting.last_mut()) {
            *last = event;
        } else {
            self.waiting.push(event);
        }
    }

    /// How many events wait for the next step.
    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// Applies the waiting events, and returns those that meant something.
    pub fn begin_step(&mut self) -> Vec<Event> {
        (self.pressed, self.released, self.wheel) = (0, 0, (0.0, 0.0));
        self.text.clear();
        let mut events = Vec::new();
        for event in std::mem::take(&mut self.waiting) {
            match &event {
                Event::Press(button, _) if self.is_down(*button) => continue,
                Event::Release(button) | Event::Repeat(button) if !self.is_down(*button) => continue,
                Event::Press(button, _) => {
                    (self.down, self.pressed) = (self.down | button.bit(), self.pressed | button.bit())
                }
                Event::Release(button) => {
                    (self.down, self.released) = (self.down ^ button.bit(), self.released | button.bit())
                }
                Event::Text(text) => self.text.push_str(text),
                Event::Pointer(x, y) => self.pointer = (*x, *y),
                Event::Wheel(x, y) => self.wheel = (self.wheel.0 + x, self.wheel.1 + y),
                Event::Focus(false) => {
                    // The releases go to another window, so they would never come.
                    let held =
                        (0..BUTTON_NAMES.len() as u8).map(Button).filter(|&button| self.is_down(button));
                    events.extend(held.map(Event::Release));
                    self.released |= std::mem::take(&mut self.down);
                }
                Event::Focus(true) | Event::Repeat(_) | Event::Resize(..) => {}
            }
            events.push(event);
        }
        events
    }

    /// Whether a button is held.
    pub fn is_down(&self, button: Button) -> bool {
        self.down & button.bit() != 0
    }

    /// Whether a button went down in this step.
    pub fn was_pressed(&self, button: Button) -> bool {
        self.pressed & button.bit() != 0
    }

    /// Whether a button went up in this step.
    pub fn was_released(&self, button: Button) -> bool {
        self.released & button.bit() != 0
    }

    /// The pixel under the pointer.
    pub fn pointer(&self) -> (f64, f64) {
        self.pointer
    }

    /// How far the wheel turned in this step.
    pub fn wheel(&self) -> (f64, f64) {
        self.wheel
    }

    /// What was typed in this step.
    pub fn text(&self) -> &str {
        &self.text
    }
}

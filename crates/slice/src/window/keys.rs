//! Names winit's keys and buttons.

use slice_core::input::{Button, Event};
use winit::event::{KeyEvent, MouseButton};
use winit::keyboard::{Key, PhysicalKey};

/// The engine's names are the web's key codes in snake case, without `Key`, `Digit` and `Arrow`.
fn place(key: PhysicalKey) -> Option<Button> {
    let PhysicalKey::Code(code) = key else { return None };
    let code = format!("{code:?}");
    let code = ["Key", "Digit", "Arrow"].iter().find_map(|prefix| code.strip_prefix(prefix)).unwrap_or(&code);
    let name = Button::NAMES.iter().find(|name| name.replace('_', "").eq_ignore_ascii_case(code))?;
    Button::from_name(name).ok()
}

pub fn mouse_event(button: MouseButton, pressed: bool) -> Option<Event> {
    let button = Button::from_name(&format!("mouse_{button:?}").to_lowercase()).ok()?;
    Some(if pressed { Event::Press(button, button.name().to_owned()) } else { Event::Release(button) })
}

/// What a key did, and then the text that it typed.
pub fn key_events(event: &KeyEvent) -> impl Iterator<Item = Event> {
    use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
    let action = place(event.physical_key).map(|button| {
        match (event.state.is_pressed(), event.key_without_modifiers()) {
            (false, _) => Event::Release(button),
            (true, _) if event.repeat => Event::Repeat(button),
            (true, Key::Character(label)) if !label.trim().is_empty() => {
                Event::Press(button, label.to_string())
            }
            (true, _) => Event::Press(button, button.name().to_owned()),
        }
    });
    let text = event
        .text_with_all_modifiers()
        .filter(|text| event.state.is_pressed() && !text.chars().any(char::is_control));
    action.into_iter().chain(text.map(|text| Event::Text(text.to_owned())))
}

//! Input state, the pointer's place, and the fixed step.

use slice_core::Rect;
use slice_core::input::{Button, Event, Input};
use slice_core::screen::{Aspect, Placement};
use slice_core::timestep::Timestep;

#[test]
fn a_tap_between_two_steps_is_pressed_and_released_once() {
    let (mut input, key) = (Input::default(), Button::from_name("space").unwrap());
    input.push(Event::Press(key, "space".into()));
    input.push(Event::Release(key));
    assert!(!input.was_pressed(key));
    assert_eq!(input.begin_step().len(), 2);
    assert!(input.was_pressed(key) && input.was_released(key) && !input.is_down(key));
    assert!(input.begin_step().is_empty() && !input.was_pressed(key) && !input.was_released(key));
}

#[test]
fn losing_the_focus_releases_held_keys() {
    let (mut input, key) = (Input::default(), Button::from_name("w").unwrap());
    input.push(Event::Press(key, "z".into()));
    input.begin_step();
    input.push(Event::Focus(false));
    input.push(Event::Release(key));
    assert_eq!(input.begin_step(), [Event::Release(key), Event::Focus(false)]);
    assert!(input.was_released(key) && !input.is_down(key));
}

#[test]
fn the_picture_is_placed_as_its_aspect_says() {
    let place = |window, aspect| Placement::new((320, 180), window, aspect);
    assert_eq!(place((1280, 720), Aspect::Keep).to_picture(640.0, 360.0), (160.0, 90.0));
    let boxed = place((1000, 800), Aspect::Keep);
    assert_eq!((boxed.area, boxed.to_picture(500.0, 400.0)), (Rect::new(20, 130, 960, 540), (160.0, 90.0)));
    assert_eq!(boxed.to_picture(19.0, 130.0), (-1.0, 0.0));
    assert_eq!(place((160, 400), Aspect::Keep).area, Rect::new(0, 155, 160, 90));
    assert_eq!(place((800, 800), Aspect::Fit).area, Rect::new(0, 175, 800, 450));
    assert_eq!(
        place((800, 801), Aspect::Expand),
        Placement { picture: (400, 401), area: Rect::new(0, 0, 800, 802) }
    );
    assert_eq!(place((800, 900), Aspect::Ratio(4.0 / 3.0)).area, Rect::new(0, 150, 800, 600));
    assert_eq!(place((7, 9), Aspect::Stretch).area, Rect::new(0, 0, 7, 9));
}

#[test]
fn game_time_keeps_up_at_any_frame_rate_up_to_a_cap() {
    for rate in [7.0, 30.0, 59.94, 60.0, 75.0, 144.0, 1000.0] {
        let mut timestep = Timestep::default();
        let steps: u32 = (0..(rate * 100.0) as u32).map(|_| timestep.advance(1.0 / rate, 60.0)).sum();
        assert!(steps.abs_diff(6000) <= 1, "{steps} steps at {rate} frames a second");
    }
    assert_eq!(Timestep::default().advance(30.0, 60.0), 15);
}

#[test]
fn a_display_at_the_tick_rate_gets_one_step_a_frame_in_spite_of_jitter() {
    let (mut timestep, mut rng, mut last) = (Timestep::default(), fastrand::Rng::with_seed(1), 0.0);
    for frame in 1..1000 {
        let now = f64::from(frame) / 60.0 + (rng.f64() - 0.5) * 0.001;
        assert_eq!(timestep.advance(now - std::mem::replace(&mut last, now), 60.0), 1);
    }
}

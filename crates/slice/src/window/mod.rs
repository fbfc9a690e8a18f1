//! The window: one source of events and one sink of pixels. It runs on the main thread, as winit needs, and the
//! game runs on another.

mod keys;
mod player;

use std::num::NonZeroU32;
use std::rc::Rc;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};

use slice_core::cpu::Frame;
use slice_core::input::Event;
use slice_core::screen::Placement;
use slice_core::{Result, invalid};
use slice_script::Settings;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Window, WindowId};

use crate::run::{Plan, Screen, spawn_game_thread};

/// Without a `scale`, the window takes at most this much of the screen each way.
const SCREEN_SHARE: f64 = 0.85;
/// How far a touchpad scrolls for one notch of a wheel, in logical pixels.
const NOTCH_PIXELS: f64 = 40.0;

/// From the game to the window.
enum Order {
    Settings(Settings),
    /// A frame is waiting in the shared [`Picture`].
    Show,
    Close,
}

/// From the window to the game.
enum News {
    Input(Event),
    /// In the window's physical pixels.
    Pointer(f64, f64),
    /// The window's size, and the display's refresh rate if it is known.
    Window((u32, u32), Option<f64>),
    Close,
}

/// The newest frame, and where it goes.
#[derive(Default)]
struct Picture {
    frame: Frame,
    placement: Option<Placement>,
    /// The window's size that the placement is for.
    window: (u32, u32),
}

type Surface = softbuffer::Surface<Rc<Window>, Rc<Window>>;

struct App {
    news: Sender<News>,
    picture: Arc<Mutex<Picture>>,
    open: Option<(Surface, Settings)>,
    error: Option<slice_core::Error>,
}

fn no_window(error: impl std::fmt::Display) -> slice_core::Error {
    // winit starts some messages with a place in its own source.
    let error = error.to_string();
    let cause = error
        .strip_prefix("os error at ")
        .and_then(|rest| rest.split_once(": "))
        .map_or(&*error, |(_, cause)| cause);
    invalid!("cannot open a window: {cause}; run it on a desktop, or add --headless")
}

/// A whole number of physical pixels for each of the picture's.
fn size_for(settings: &Settings, monitor: Option<MonitorHandle>) -> PhysicalSize<u32> {
    let (width, mut height) = (f64::from(settings.size.0), f64::from(settings.size.1));
    if let slice_core::screen::Aspect::Ratio(ratio) = settings.aspect {
        height = width / ratio;
    }
    let screen = monitor.as_ref().map(|monitor| monitor.size().cast::<f64>()).filter(|size| size.width > 0.0);
    let fits = |share: f64| {
        screen.map_or(1.0, |screen| (screen.width * share / width).min(screen.height * share / height))
    };
    let scale = match settings.scale {
        Some(scale) => (f64::from(scale) * monitor.map_or(1.0, |monitor| monitor.scale_factor())).round(),
        None => fits(SCREEN_SHARE).floor(),
    };
    let largest = *slice_core::limits::IMAGE_SIDE.end() as f64;
    let scale = scale.min((largest / width.max(height)).floor()).max(1.0);
    PhysicalSize::new(width * scale, (height * scale).min(largest)).cast()
}

impl App {
    fn tell(&self, news: News) {
        // The game's thread may have ended, and then an order to close is on its way.
        _ = self.news.send(news);
    }

    fn tell_size(&self, window: &Window) {
        let rate = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        self.tell(News::Window(
            window.inner_size().into(),
            rate.filter(|&rate| rate >= 20_000).map(|rate| f64::from(rate) / 1000.0),
        ));
    }

    fn apply(&mut self, event_loop: &ActiveEventLoop, settings: Settings) -> Result<()> {
        let fullscreen = settings.fullscreen.then_some(Fullscreen::Borderless(None));
        let surface = if let Some((surface, old)) = self.open.take() {
            let window = surface.window();
            window.set_title(&settings.title);
            window.set_resizable(settings.resizable);
            if old.fullscreen != settings.fullscreen {
                window.set_fullscreen(fullscreen);
            }
            let sizes = [&old, &settings]
                .map(|settings| (size_for(settings, window.current_monitor()), settings.fullscreen));
            if sizes[0] != sizes[1] && !settings.fullscreen {
                _ = window.request_inner_size(sizes[1].0);
            }
            surface
        } else {
            let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
            let attributes = Window::default_attributes()
                .with_title(&settings.title)
                .with_inner_size(size_for(&settings, monitor))
                .with_resizable(settings.resizable)
                .with_fullscreen(fullscreen);
            let window = Rc::new(event_loop.create_window(attributes).map_err(no_window)?);
            Surface::new(&softbuffer::Context::new(window.clone()).map_err(no_window)?, window)
                .map_err(no_window)?
        };
        self.tell_size(surface.window());
        self.open = Some((surface, settings));
        Ok(())
    }

    fn present(&mut self) -> Result<(), softbuffer::SoftBufferError> {
        let Some((surface, settings)) = &mut self.open else { return Ok(()) };
        let size: (u32, u32) = surface.window().inner_size().into();
        let (Some(width), Some(height)) = (NonZeroU32::new(size.0), NonZeroU32::new(size.1)) else {
            return Ok(());
        };
        surface.resize(width, height)?;
        let mut pixels = surface.buffer_mut()?;
        let picture = self.picture.lock().unwrap_or_else(PoisonError::into_inner);
        match picture.placement {
            Some(placement) if picture.window == size => {
                placement.present(&picture.frame, &mut pixels, size.0)
            }
            // The window has changed since the frame was drawn.
            Some(old) => Placement::new(old.picture, size, settings.aspect).present(
                &picture.frame,
                &mut pixels,
                size.0,
            ),
            None => pixels.fill(0),
        }
        drop(picture);
        pixels.present()
    }

    fn stop_on(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.error.get_or_insert(error);
            self.tell(News::Close);
        }
    }
}

impl ApplicationHandler<Order> for App {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn user_event(&mut self, event_loop: &ActiveEventLoop, order: Order) {
        match order {
            Order::Settings(settings) => {
                let applied = self.apply(event_loop, settings);
                self.stop_on(applied);
            }
            Order::Show => self.open.iter().for_each(|(surface, _)| surface.window().request_redraw()),
            Order::Close => event_loop.exit(),
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = self.open.as_ref().map(|(surface, _)| surface.window().clone()) else { return };
        let send = |event| self.tell(News::Input(event));
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.tell(News::Close),
            WindowEvent::Resized(_) | WindowEvent::Moved(_) => self.tell_size(&window),
            WindowEvent::Focused(focused) => send(Event::Focus(focused)),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                keys::key_events(&event).for_each(send)
            }
            WindowEvent::MouseInput { button, state, .. } => {
                keys::mouse_event(button, state.is_pressed()).into_iter().for_each(send)
            }
            WindowEvent::CursorMoved { position, .. } => self.tell(News::Pointer(position.x, position.y)),
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(x, y), .. } => {
                send(Event::Wheel(0.0 - f64::from(x), y.into()))
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(by), .. } => {
                let notch = NOTCH_PIXELS * window.scale_factor();
                send(Event::Wheel(0.0 - by.x / notch, by.y / notch));
            }
            WindowEvent::RedrawRequested => {
                let shown = self
                    .present()
                    .map_err(|error| invalid!("cannot draw in the window: {error}; start the game again"));
                self.stop_on(shown);
            }
            _ => {}
        }
    }
}

/// Plays in a window until it closes, and gives the exit status.
pub fn run(plan: Plan, screen: Screen) -> Result<u8> {
    let event_loop = EventLoop::with_user_event().build().map_err(no_window)?;
    let ((news, receiver), picture) = (channel(), Arc::<Mutex<Picture>>::default());
    let player = player::Player::new(event_loop.create_proxy(), receiver, picture.clone(), screen);
    let thread = spawn_game_thread(move || player.run(plan))?;
    let mut app = App { news, picture, open: None, error: None };
    let ended = event_loop.run_app(&mut app).map_err(no_window);
    app.stop_on(ended);
    let status = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    app.error.map_or(status, Err)
}

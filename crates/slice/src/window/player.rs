//! The game's side of the window: frame pacing, the error screen, and going from the launcher to a game.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use slice_core::draw::{DrawList, Font};
use slice_core::input::Event;
use slice_core::screen::{Aspect, Placement};
use slice_core::timestep::Timestep;
use slice_core::{Budget, Result};
use slice_script::{Exit, Failure, Game, Settings};
use winit::event_loop::EventLoopProxy;

use super::{News, Order, Picture};
use crate::embedded::Embedded;
use crate::error_screen;
use crate::run::{Plan, Program, Screen};

/// The refresh rate of a display that does not tell its own.
const USUAL_RATE: f64 = 60.0;

/// How a game, or the error screen after it, ended.
enum Ending {
    Exited(Exit),
    /// The player closed the window, or the frames asked for have run.
    Closed(u8),
    Restart,
}

pub struct Player {
    orders: EventLoopProxy<Order>,
    news: Receiver<News>,
    picture: Arc<Mutex<Picture>>,
    screen: Screen,
    /// The settings that the window has been given.
    settings: Option<Settings>,
    window: (u32, u32),
    refresh_rate: f64,
    closed: bool,
}

/// The window closes when the game's thread ends, however it ends.
impl Drop for Player {
    fn drop(&mut self) {
        _ = self.orders.send_event(Order::Close);
    }
}

impl Player {
    pub fn new(
        orders: EventLoopProxy<Order>,
        news: Receiver<News>,
        picture: Arc<Mutex<Picture>>,
        screen: Screen,
    ) -> Self {
        Self {
            orders,
            news,
            picture,
            screen,
            settings: None,
            window: (0, 0),
            refresh_rate: USUAL_RATE,
            closed: false,
        }
    }

    /// The exit status.
    pub fn run(mut self, first: Plan) -> Result<u8> {
        let mut plan = first.clone();
        let status = loop {
            let from_launcher =
                matches!(first.program, Program::Launcher) && !matches!(plan.program, Program::Launcher);
            match self.play(&plan).or_else(|failure| self.show_failure(&failure, &plan))? {
                Ending::Restart => {}
                Ending::Exited(Exit::Start(name)) => {
                    (plan.program, plan.args) = (Program::Embedded(Embedded::find(&name)?), Vec::new())
                }
                Ending::Exited(_) if from_launcher => plan = first.clone(),
                Ending::Exited(Exit::Status(status)) | Ending::Closed(status) => break status,
            }
        };
        let picture = self.picture.lock().unwrap_or_else(PoisonError::into_inner);
        self.screen.report(&plan.options, &picture.frame).map(|()| status)
    }

    /// Sleeps until there is news or `until` comes. It keeps what is about the window itself, and passes all on.
    fn wait(&mut self, until: Instant) -> Option<News> {
        let news = match self.news.recv_timeout(until.saturating_duration_since(Instant::now())) {
            Err(RecvTimeoutError::Timeout) => return None,
            news => news.unwrap_or(News::Close),
        };
        match news {
            // A minimised window may have no size, and the game should not hear of that.
            News::Window(size, rate) if size.0 > 0 && size.1 > 0 => {
                (self.window, self.refresh_rate) = (size, rate.unwrap_or(USUAL_RATE))
            }
            News::Close => self.closed = true,
            _ => {}
        }
        (!self.closed).then_some(news)
    }

    /// Gives the window its settings if they have changed. The first time, waits for it to open.
    fn configure(&mut self, settings: &Settings) {
        if self.settings.as_ref() != Some(settings) {
            self.closed |= self.orders.send_event(Order::Settings(settings.clone())).is_err();
            self.settings = Some(settings.clone());
        }
        while self.window == (0, 0) && !self.closed {
            self.wait(Instant::now() + Duration::from_secs(1));
        }
    }

    fn show(&mut self, placement: Placement) {
        let mut picture = self.picture.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::swap(&mut picture.frame, &mut self.screen.frame);
        (picture.placement, picture.window) = (Some(placement), self.window);
        self.closed |= self.orders.send_event(Order::Show).is_err();
    }

    fn frame_period(&self, settings: &Settings) -> Duration {
        let rate = match (settings.frame_rate, settings.vsync) {
            (wanted, true) => wanted.map_or(self.refresh_rate, |wanted| wanted.min(self.refresh_rate)),
            (wanted, false) => wanted.unwrap_or(settings.tick_rate),
        };
        Duration::from_secs_f64(1.0 / rate)
    }

    fn listen(&mut self, game: &Game, until: Instant) {
        while let Some(news) = self.wait(until) {
            match news {
                News::Input(event) => game.push(event),
                News::Pointer(x, y) => {
                    let (x, y) = game.placement().to_picture(x, y);
                    game.push(Event::Pointer(x, y));
                }
                News::Window(..) | News::Close => game.set_window(self.window),
            }
        }
    }

    fn play(&mut self, plan: &Plan) -> Result<Ending, Failure> {
        let mut game = plan.open(&self.screen)?;
        self.configure(&game.settings());
        game.set_window(self.window);
        game.load(&plan.args)?;

        let (mut timestep, mut steps_left) = (Timestep::default(), plan.options.frames.unwrap_or(u64::MAX));
        let (mut last, mut due) = (None::<Instant>, Instant::now());
        while game.exit().is_none() && !self.closed {
            self.configure(&game.settings());
            game.set_window(self.window);
            self.listen(&game, due);
            let (now, rate) = (Instant::now(), game.settings().tick_rate);
            let steps =
                last.replace(now).map_or(1, |last| timestep.advance((now - last).as_secs_f64(), rate));
            let steps = u64::from(steps).min(steps_left);
            self.screen.advance(&mut game, steps as u32, timestep.alpha())?;
            self.show(game.placement());
            // A late frame does not make the next ones hurry.
            due = (due + self.frame_period(&game.settings())).max(now);
            steps_left -= steps;
            if steps_left == 0 {
                break;
            }
        }
        let asked = game.exit().is_some();
        game.unload()?;
        Ok(match game.exit() {
            Some(exit) if asked => Ending::Exited(exit),
            Some(Exit::Status(status)) => Ending::Closed(status),
            _ => Ending::Closed(0),
        })
    }

    fn show_failure(&mut self, failure: &Failure, plan: &Plan) -> Result<Ending> {
        self.configure(&self.settings.clone().unwrap_or_else(|| Settings::new("SliceEngine")));
        let (mut list, font) = (DrawList::new(&Budget::default(), Default::default()), Font::built_in());
        while !self.closed {
            let least = (error_screen::SIZE.0.min(self.window.0), error_screen::SIZE.1.min(self.window.1));
            let placement = Placement::new(least, self.window, Aspect::Expand);
            list.begin(placement.picture.0, placement.picture.1);
            error_screen::draw(&mut list, &font, failure)?;
            self.screen.renderer.render(&list, &mut self.screen.frame);
            self.show(placement);
            // A run of so many frames has nobody to press a key.
            if plan.options.frames.is_some() {
                break;
            }
            if let Some(News::Input(Event::Press(button, label))) =
                self.wait(Instant::now() + Duration::from_secs(3600))
            {
                if button.name() == "escape" {
                    return Ok(Ending::Exited(Exit::Status(1)));
                } else if label == "r" || button.name() == "r" {
                    return Ok(Ending::Restart);
                }
            }
        }
        Ok(Ending::Closed(1))
    }
}

//! The real window, on an X server of the test's own, driven with xdotool.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};
use x11rb::rust_connection::RustConnection;

use crate::support::Scratch;

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Desktop {
    game: Option<Running>,
    screen: RustConnection,
    display: String,
    window: String,
    scratch: Scratch,
    _server: Running,
}

#[track_caller]
fn wait_for(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !holds() {
        assert!(Instant::now() < deadline, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

impl Desktop {
    fn new() -> Self {
        let mut command = Command::new("Xvfb");
        command
            .args(["-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let (mut server, mut number) =
            (Running(command.spawn().expect("Xvfb is installed; make test does that")), String::new());
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        let screen = x11rb::connect(Some(&display)).unwrap().0;
        Self { game: None, screen, display, window: String::new(), scratch: Scratch::new(), _server: server }
    }

    fn tool(&self, program: &str, words: &str) -> String {
        let words = words.replace("WINDOW", &self.window);
        let output =
            Command::new(program).args(words.split(' ')).env("DISPLAY", &self.display).output().unwrap();
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    fn xdotool(&self, words: &str) -> String {
        self.tool("xdotool", words)
    }

    fn start(&mut self, words: &str, scale_factor: &str) {
        let mut command = self.scratch.command(words);
        command
            .env("DISPLAY", &self.display)
            .env("WINIT_X11_SCALE_FACTOR", scale_factor)
            .stderr(Stdio::null());
        self.game = Some(Running(
            command.stdout(std::fs::File::create(self.scratch.path("out")).unwrap()).spawn().unwrap(),
        ));
        wait_for("the window", || {
            self.window = self.xdotool("search --onlyvisible --name .");
            !self.window.is_empty()
        });
        self.xdotool("windowmove --sync WINDOW 0 0 windowfocus --sync WINDOW");
    }

    fn pixel(&self, x: i16, y: i16) -> u32 {
        let root = self.screen.setup().roots[0].root;
        let bytes = self
            .screen
            .get_image(ImageFormat::Z_PIXMAP, root, x, y, 1, 1, u32::MAX)
            .unwrap()
            .reply()
            .unwrap()
            .data;
        u32::from_le_bytes([bytes[0], bytes[1], bytes[2], 0])
    }

    #[track_caller]
    fn shows(&self, pixels: &[(i16, i16, u32)]) {
        wait_for(&format!("{pixels:x?}"), || pixels.iter().all(|&(x, y, color)| self.pixel(x, y) == color));
    }

    #[track_caller]
    fn prints(&self, line: &str) {
        wait_for(line, || self.scratch.read("out").lines().any(|printed| printed == line));
    }

    #[track_caller]
    fn has_size(&self, size: &str) {
        wait_for(size, || self.xdotool("getwindowgeometry WINDOW").ends_with(size));
    }

    fn status(&mut self) -> Option<i32> {
        let game = &mut self.game.as_mut().unwrap().0;
        wait_for("the end", || game.try_wait().unwrap().is_some());
        game.wait().unwrap().code()
    }
}

/// A red block on green ground on blue, which D moves 20 voxels east. It prints its events.
const GAME: &str = r#"
    local world, ground, block = se.world.new(1, 1, 1, { cell = 64 }), se.stack.new(64, 64, 1), se.stack.new(8, 8, 8)
    ground:fill(0, 0, 0, 64, 64, 1, 0x00FF00)
    block:fill(0, 0, 0, 8, 8, 8, 0xFF0000)
    world:set("floor", 0, 0, 0, se.tile.new({ stack = ground }))
    local object = world:add_object(block, 32, 32, 1)
    function se.update(_, inputs)
      for _, event in ipairs(inputs or {}) do
        print(table.concat({ event.type, event.button or event.text or event.x or "", event.label or event.y or "" }, " "))
      end
      if se.input.pressed("d") then object:set_position(52, 32) end
      if se.input.pressed("s") then se.window.set({ width = 100, height = 50, scale = 3, title = "small" }) end
      if se.input.pressed("escape") then se.exit(5) end
    end
    function se.draw()
      se.gfx.clear(0x0000FF)
      world:draw({ x = 32, y = 32 })
    end"#;

fn playing(scale_factor: &str) -> Desktop {
    let mut desktop = Desktop::new();
    desktop.scratch.write("game/conf.lua", "return { width = 320, height = 180, scale = 2 }");
    desktop.scratch.write("game/lua/boot.lua", GAME);
    desktop.start("run game", scale_factor);
    desktop
}

#[test]
fn keys_move_the_picture_and_a_resized_window_is_letterboxed() {
    let mut desktop = playing("1");
    desktop.has_size("640x360");
    desktop.shows(&[(0, 0, 0x0000FF), (639, 359, 0x0000FF), (320, 172, 0xFF0000), (360, 172, 0x00FF00)]);
    desktop.xdotool("key d");
    desktop.shows(&[(320, 172, 0x00FF00), (360, 172, 0xFF0000)]);

    // Three times 320 x 180, in the middle. The block covers the picture's columns 176 to 183.
    desktop.xdotool("windowsize WINDOW 1000 800");
    desktop.shows(&[
        (19, 400, 0),
        (20, 400, 0x0000FF),
        (500, 129, 0),
        (500, 130, 0x0000FF),
        (979, 669, 0x0000FF),
        (980, 669, 0),
    ]);
    desktop.shows(&[(547, 390, 0x00FF00), (548, 390, 0xFF0000), (571, 390, 0xFF0000), (572, 390, 0x00FF00)]);
    desktop.xdotool("mousemove 500 400 click 3 click 4");
    ["pointer 160 90", "press mouse_right mouse_right", "wheel 0 1"]
        .into_iter()
        .for_each(|line| desktop.prints(line));

    desktop.xdotool("key s");
    desktop.has_size("300x150");
    desktop.prints("resize 100 50");
    assert_eq!(desktop.xdotool("getwindowname WINDOW"), "small");
    desktop.xdotool("key Escape");
    assert_eq!(desktop.status(), Some(5));
}

#[test]
fn a_dense_display_gets_more_pixels_and_the_same_pointer() {
    let desktop = playing("2");
    desktop.has_size("1280x720");
    desktop.shows(&[(640, 344, 0xFF0000)]);
    desktop.xdotool("mousemove 640 360");
    desktop.prints("pointer 160 90");
}

#[test]
fn keys_go_by_place_and_are_released_when_the_focus_goes() {
    let mut desktop = Desktop::new();
    // The first key from xdotool brings its own keyboard, which the layout must then be set on.
    desktop.xdotool("key shift");
    desktop.tool("setxkbmap", "fr");
    desktop.scratch.write("game.lua", GAME);
    desktop.start("run game.lua", "1");
    desktop.shows(&[(0, 0, 0x0000FF)]);
    desktop.xdotool("keydown z");
    desktop.prints("press w z");
    desktop.prints("text z ");
    let nowhere = x11rb::protocol::xproto::InputFocus::NONE;
    desktop.screen.set_input_focus(nowhere, x11rb::NONE, x11rb::CURRENT_TIME).unwrap().check().unwrap();
    desktop.prints("release w ");
}

#[test]
fn an_error_is_shown_and_the_mended_game_runs_again() {
    let mut desktop = Desktop::new();
    desktop.scratch.write("game.lua", "function se.update() error('half a character: \\195') end");
    desktop.start("run game.lua", "1");
    desktop.shows(&[(1, 1, 0xF2777A), (3, 300, 0x1D1B2A)]);
    desktop
        .scratch
        .write("game.lua", "function se.draw() se.gfx.clear(0x123456) assert(not se.input.down('x')) end");
    desktop.xdotool("key r");
    desktop.shows(&[(1, 1, 0x123456)]);
    desktop.xdotool("keydown x");
    desktop.shows(&[(1, 1, 0xF2777A)]);
    desktop.xdotool("keyup x key Escape");
    assert_eq!(desktop.status(), Some(1));
}

#[test]
fn the_launcher_starts_a_game_and_comes_back() {
    let mut desktop = Desktop::new();
    desktop.start("", "1");
    desktop.shows(&[(1, 1, 0x1D1B2A)]);
    desktop.xdotool("key Return");
    wait_for("the game", || desktop.pixel(1, 1) != 0x1D1B2A);
    desktop.xdotool("key Escape");
    desktop.shows(&[(1, 1, 0x1D1B2A)]);
    desktop.xdotool("key Escape");
    assert_eq!(desktop.status(), Some(0));
}

#[test]
fn the_viewer_follows_its_file() {
    let mut desktop = Desktop::new();
    let path = desktop.scratch.path("m.png");
    let save = |color| image::RgbImage::from_pixel(8, 64, image::Rgb(color)).save(&path).unwrap();
    save([255, 0, 0]);
    desktop.start("view m.png", "1");
    desktop.shows(&[(320, 180, 0xFF0000)]);
    save([0, 255, 0]);
    desktop.shows(&[(320, 180, 0x00FF00)]);
}

//! `slice render`.

use std::f64::consts::TAU;
use std::path::PathBuf;

use slice_core::cpu::{Frame, Renderer};
use slice_core::draw::DrawList;
use slice_core::{
    Budget, Camera, Color, Image, InstructionSet, Named, Rect, Result, Squash, Workers, World, ensure,
    formats, invalid, limits, share,
};
use slice_script::{Files, Game, Options, Source};

use crate::model::ModelFile;
use crate::run::spawn_game_thread;
use crate::write_file;

/// A GIF turns once in this many frames, each this many hundredths of a second.
const TURN_FRAMES: u32 = 72;
const FRAME_HUNDREDTHS: u16 = 5;

#[derive(clap::Args)]
pub struct Render {
    #[command(flatten)]
    model: ModelFile,
    /// A .png or a .gif file
    out: PathBuf,
    /// isometric, military, or a squash from 0.25 to 1
    #[arg(long, value_parser = parse_view, default_value = "isometric")]
    view: Squash,
    /// The camera's turn, in degrees clockwise
    #[arg(long, value_name = "DEGREES", default_value_t = 0.0, allow_negative_numbers = true)]
    yaw: f64,
    /// Pixels for each voxel, from 0.25 to 8
    #[arg(long, default_value_t = 1.0)]
    zoom: f64,
}

fn parse_view(text: &str) -> Result<Squash> {
    text.parse().map_or_else(|_| Squash::from_name(text), Squash::new)
}

/// The smallest rectangle around the pixels that are not clear.
fn content(frame: &Frame) -> Option<Rect> {
    let shown = |pixel: &u32| Color(*pixel).alpha() != 0;
    let rows = (0..frame.size().1).filter_map(|y| {
        Some((y as i32, frame.row(y).iter().position(shown)?, frame.row(y).iter().rposition(shown)?))
    });
    rows.map(|(y, first, last)| Rect::new(first as i32, y, (last + 1 - first) as i32, 1)).reduce(Rect::union)
}

impl Render {
    /// The exit status. A map's failure has been logged already.
    pub fn run(self) -> Result<u8> {
        if !self.model.is_map() {
            let stack = self.model.load(&Budget::default())?;
            let size @ [w, d, _] = stack.size().map(f64::from);
            let mut world =
                World::new(&Budget::default(), [1; 3], World::DEFAULT_CELL, World::DEFAULT_STOREY)?;
            world.add_object(share(stack), [w / 2.0, d / 2.0, 0.0])?;
            return self.draw(&world, ([0.0; 3], size)).map(|()| 0);
        }
        let thread = spawn_game_thread(move || {
            let (folder, path) = self.model.data_folder()?;
            let source = Source {
                name: path.clone(),
                code: Files::folder(&folder)?,
                data: Files::folder(&folder)?,
                script: Some(path.clone()),
            };
            let draw = |world: &World| self.draw(world, world.bounds().unwrap_or(([0.0; 3], [1.0; 3])));
            Game::new(source, &Options::default())
                .and_then(|game| game.with_map(&path, draw))
                .map_or(Ok(1), |drawn| drawn.map(|()| 0))
        })?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    /// Draws all that is in a box, given by its corner and size.
    fn draw(&self, world: &World, (corner, size @ [w, d, h]): ([f64; 3], [f64; 3])) -> Result<()> {
        let turning = match self.out.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "png" || extension == "gif" => extension == "gif",
            _ => return Err(invalid!("cannot write {}; end its name with .png or .gif", self.out.display())),
        };
        let (zoom, yaw) = (
            limits::within("--zoom", self.zoom, limits::ZOOM)?,
            limits::within("--yaw", self.yaw, -3600.0..=3600.0)?,
        );
        let budget = Budget::new(usize::MAX);

        // Room for it at each yaw, in an even number of pixels so that its voxels fall on them.
        let (sin, cos) = (yaw.to_radians().sin().abs(), yaw.to_radians().cos().abs());
        let (across, deep) =
            if turning { (w.hypot(d), w.hypot(d)) } else { (w * cos + d * sin, w * sin + d * cos) };
        let side = |voxels: f64| {
            let pixels = (voxels * zoom / 2.0).ceil() * 2.0 + 16.0;
            ensure!(
                pixels <= *limits::IMAGE_SIDE.end() as f64,
                "the picture would be {pixels} pixels a side, and the limit is {}; lower --zoom",
                limits::IMAGE_SIDE.end()
            );
            Ok(pixels as u32)
        };
        let (width, height) = (side(across)?, side(deep * self.view.get() + h)?);
        let workers = Workers::new(
            std::thread::available_parallelism().map_or(1, usize::from).min(256),
            InstructionSet::default(),
        )?;
        let (mut renderer, mut list) = (Renderer::new(workers.clone()), DrawList::new(&budget, workers));
        let mut frame = Frame::default();
        let mut draw = |turn: u32, frame: &mut Frame| {
            let yaw = yaw.to_radians() + f64::from(turn) * TAU / f64::from(TURN_FRAMES);
            let position = [0, 1, 2].map(|axis| (corner[axis] + size[axis] / 2.0).floor());
            list.begin(width, height);
            list.clear(Color::CLEAR);
            list.world(
                world,
                &Camera { position, yaw, squash: self.view, zoom, snap: false, ..Camera::default() },
                list.frame(),
            )?;
            renderer.render(&list, frame);
            Ok(())
        };

        let (turns, mut used) = (0..if turning { TURN_FRAMES } else { 1 }, None);
        for turn in turns.clone() {
            draw(turn, &mut frame)?;
            used = used.into_iter().chain(content(&frame)).reduce(Rect::union);
        }
        let used = used.unwrap_or(Rect::new(0, 0, 1, 1));
        let mut images = turns.map(|turn| -> Result<Image> {
            draw(turn, &mut frame)?;
            frame.to_image(&budget)?.crop(used)
        });
        let bytes = if turning {
            formats::encode_gif((used.w as u32, used.h as u32), FRAME_HUNDREDTHS, images)?
        } else {
            formats::encode_png(&images.next().expect("there is one turn")?)
        };
        write_file(&self.out, &bytes)
    }
}

//! `slice render`, and the model file that it shares with `slice view`.

use std::f64::consts::TAU;
use std::path::{Path, PathBuf};

use slice_core::cpu::{Frame, InstructionSet, Renderer};
use slice_core::draw::DrawList;
use slice_core::formats::{self, Layout, SheetOptions};
use slice_core::{
    Budget, Camera, Color, Image, Named, Rect, Result, Squash, Stack, World, invalid, limits, share,
};
use slice_script::Files;

use crate::write_file;

/// A GIF turns once in this many frames, each this many hundredths of a second.
const TURN_FRAMES: u32 = 72;
const FRAME_HUNDREDTHS: u16 = 5;

#[derive(clap::Args)]
pub struct ModelFile {
    /// A .vox file, or an image that is a sheet of slices
    pub file: PathBuf,
    /// How many slices the sheet has, unless they are square
    #[arg(long, value_name = "N")]
    slices: Option<i64>,
    /// How the sheet is laid out: vertical, horizontal or grid
    #[arg(long, value_name = "NAME", value_parser = Layout::from_name)]
    layout: Option<Layout>,
    /// How many slices a row of a grid has
    #[arg(long, value_name = "N")]
    columns: Option<i64>,
    /// The sheet runs from the top slice to the bottom one
    #[arg(long)]
    reverse: bool,
}

impl ModelFile {
    fn name(&self) -> String {
        self.file.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn load(&self, budget: &Budget) -> Result<Stack> {
        let shown = self.file.display();
        self.file.metadata().map_err(|error| {
            invalid!("cannot open {shown}: {error}; give a .vox file or a sheet of slices")
        })?;
        let bytes =
            Files::folder(self.file.parent().unwrap_or(Path::new(".")))?.read(&self.name(), budget)?;
        let options = SheetOptions {
            slices: self.slices,
            layout: self.layout,
            columns: self.columns,
            reverse: self.reverse,
        };
        formats::decode_stack(budget, &self.name(), &bytes, &options).map_err(|error| error.within(shown))
    }

    /// The viewer's arguments: the file's name, and then `key=value` for each option. Fails if it does not load.
    pub fn viewer_args(&self) -> Result<Vec<String>> {
        self.load(&Budget::default())?;
        let options = [
            self.slices.map(|slices| format!("slices={slices}")),
            self.layout.and_then(Layout::name).map(|layout| format!("layout={layout}")),
            self.columns.map(|columns| format!("columns={columns}")),
            self.reverse.then(|| "reverse=true".to_owned()),
        ];
        Ok([self.name()].into_iter().chain(options.into_iter().flatten()).collect())
    }
}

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
    pub fn run(&self) -> Result<()> {
        let turning = match self.out.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "png" || extension == "gif" => extension == "gif",
            _ => return Err(invalid!("cannot write {}; end its name with .png or .gif", self.out.display())),
        };
        let (zoom, yaw) = (
            limits::within("--zoom", self.zoom, limits::ZOOM)?,
            limits::within("--yaw", self.yaw, -3600.0..=3600.0)?,
        );
        let budget = Budget::default();
        let stack = self.model.load(&budget)?;
        let [w, d, h] = stack.size().map(f64::from);
        let mut world = World::new(&budget, [1; 3], World::DEFAULT_CELL, World::DEFAULT_STOREY)?;
        world.add_object(share(stack), [w / 2.0, d / 2.0, 0.0])?;

        // Room for the model at any yaw, in an even number of pixels so that its voxels fall on them.
        let side = |voxels: f64| (voxels * zoom / 2.0).ceil() as u32 * 2 + 8;
        let (width, height) = (side(w.hypot(d)), side(w.hypot(d) * self.view.get() + h));
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let (mut renderer, mut list) =
            (Renderer::new(cores.min(256), InstructionSet::default())?, DrawList::new(&budget));
        let mut frame = Frame::default();
        let mut draw = |turn: u32, frame: &mut Frame| {
            let yaw = yaw.to_radians() + f64::from(turn) * TAU / f64::from(TURN_FRAMES);
            let position = [w, d, h].map(|side| (side / 2.0).floor());
            list.begin(width, height);
            list.clear(Color::CLEAR);
            list.world(
                &world,
                &Camera { position, yaw, squash: self.view, zoom, snap: false },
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

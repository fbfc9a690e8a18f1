//! `se.tile`, and the methods of tiles.

use std::sync::Arc;

use mlua::{Table, Value};
use slice_core::{Rect, Rules, Tile, limits};

use super::image::ImageHandle;
use super::prelude::*;
use super::stack::{SheetOptions, StackHandle};
use crate::bind::args::PathOr;

/// Its attached table is its props.
#[derive(Clone)]
pub struct TileHandle(pub Arc<Tile>);

impl Handle for TileHandle {
    const CLASS: &'static str = "Tile";
}

options!(
    /// Slices of a tile that all show the same part of its texture.
    pub struct SliceRun {
        /// The part of the texture, in pixels.
        pub src: Rect,
        /// Where it goes, in voxels from the cell's north-west corner. The source stretches to fit. If no run has
        /// one, the tile is as large as its sources and sits in the cell like any smaller stack.
        pub dst: Option<Rect>,
        /// The lowest slice of the run. By default, the one above the run before, from 0.
        pub z: Option<i64>,
        /// How many slices the run has. 1 by default.
        pub count: Option<i64>,
    }
);

options!(
    /// What a tile is made from: a stack, frames, or a texture and its slices.
    pub struct TileDefinition {
        /// Names it in errors and in saved maps, where each tile needs its own. In a data file, the file's name or the
        /// tile's key by default.
        pub name: Option<String>,
        /// A stack, which is copied, or the path of a model.
        pub stack: Option<PathOr<StackHandle>>,
        /// How to cut the model, if it is a sheet.
        pub sheet: Option<SheetOptions>,
        /// An image, or the path of one.
        pub texture: Option<PathOr<ImageHandle>>,
        /// Which part of the texture each slice shows. Later runs cover earlier ones.
        pub slices: Option<List<SliceRun>>,
        /// An animation, in place of `stack`: stacks of one size, or the paths of models. Light, sight and movement go
        /// by the first.
        pub frames: Option<List<PathOr<StackHandle>>>,
        /// Animates a texture: how many frames it has. Each frame's sources lie one frame's width, which is the
        /// texture's width over this count, to the right of the last's.
        pub frame_count: Option<i64>,
        /// Seconds that each frame lasts. 0.1 by default.
        pub frame_time: Option<f64>,
        /// True stops light and sight in every slice up to its top, and false in none. By default it stops light in
        /// the slices that its opaque voxels mostly fill, across its edge or its cell.
        pub opaque: Option<bool>,
        /// `{z, count}`: slices that let light through whatever else is said, for a window too narrow to count.
        pub window: Option<List<i64>>,
        /// True stops walkers across its whole cell or edge, up the whole storey, as deep water does (a
        /// walker can then stand on it in the storey above). False lets them
        /// through, as tall grass does. By default its voxels stop them.
        pub solid: Option<bool>,
        /// Multiplies a path's cost of a step into its cell, or for a wall across its edge: from 0.1 to 1000. 1 by
        /// default.
        pub cost: Option<f64>,
        /// Whether paths may lead through it. It still stops movers, until the game takes it away.
        pub door: Option<bool>,
        /// Whether paths may climb from its cell to the one above. A ladder does not stop movers, unless `solid`
        /// is true.
        pub ladder: Option<bool>,
        /// Anything that the game wants to know of the tile. The engine does not look inside.
        pub props: Option<Table>,
    }
);

impl TileDefinition {
    fn build(self, call: &Call, default_name: &str, set: Option<&str>) -> Result<Typed<TileHandle>> {
        let name = self.name.as_deref().unwrap_or(default_name);
        let load = |key: &str, stack| match stack {
            PathOr::Path(path) => {
                StackHandle::load(call, &path, self.sheet.as_ref()).map_err(|error| error.within(key))
            }
            PathOr::Other(stack) => Ok(stack),
        };
        let voxels = |stack: StackHandle| stack.0.borrow().clone();
        let (first, more) = match (self.stack, self.frames, self.texture, self.slices, self.frame_count) {
            (Some(stack), None, None, None, None) => {
                (Tile::new(name, voxels(load("stack", stack)?))?, Vec::new())
            }
            (None, Some(List(frames)), None, None, None) if !frames.is_empty() => {
                let mut frames = frames
                    .into_iter()
                    .map(|frame| load("frames", frame).map(voxels))
                    .collect::<Result<Vec<_>>>()?;
                (Tile::new(name, frames.remove(0))?, frames)
            }
            (None, None, Some(texture), Some(List(runs)), count) => {
                let texture = match texture {
                    PathOr::Path(path) => {
                        ImageHandle::load(call, &path).map_err(|error| error.within("texture"))?
                    }
                    PathOr::Other(image) => image,
                };
                let (texture, count) = (texture.0.borrow().clone(), count.unwrap_or(1));
                let count = limits::within("frame_count", count, 1..=texture.rect().w.into())? as i32;
                let frame = |index: i32| {
                    let shifted = |&SliceRun { src, dst, z, count: slices }: &SliceRun| {
                        let src = Rect { x: src.x + index * (texture.rect().w / count), ..src };
                        slice_core::SliceRun { src, dst, z, count: slices.unwrap_or(1) }
                    };
                    Tile::from_runs(
                        &call.budget,
                        name,
                        &texture,
                        &runs.iter().map(shifted).collect::<Vec<_>>(),
                    )
                };
                (frame(0)?, (1..count).map(|index| Ok(frame(index)?.stack().clone())).collect::<Result<_>>()?)
            }
            _ => {
                return Err(invalid!(
                    "a tile is made from one thing; give stack, or frames, or texture and slices"
                ));
            }
        };
        let rules = Rules {
            opaque: self.opaque,
            window: self
                .window
                .map(|List(numbers)| {
                    numbers.try_into().map_err(|_| invalid!("window is not two numbers; give {{z, count}}"))
                })
                .transpose()?,
            solid: self.solid,
            cost: self.cost.unwrap_or(1.0),
            door: self.door.unwrap_or(false),
            ladder: self.ladder.unwrap_or(false),
        };
        let mut tile = first.with_frames(more, self.frame_time.unwrap_or(0.1))?.with_rules(rules)?;
        tile.set = set.map(|path| path.replace('\\', "/"));
        let props = self.props.map_or_else(|| call.lua.create_table(), Ok).or_fail()?;
        Ok(call.hold(TileHandle(Arc::new(tile)))?.attach(&props)?.typed())
    }
}

impl Call<'_> {
    pub fn load_tile_set(&self, path: &str) -> Result<Table> {
        self.load_data(path, |definitions| {
            let names = definitions
                .pairs::<Value, Value>()
                .map(|pair| self.read::<String>("a tile's key", &pair.or_fail()?.0));
            let (mut names, tiles) = (names.collect::<Result<Vec<_>>>()?, self.lua.create_table().or_fail()?);
            names.sort();
            for name in names {
                let definition =
                    self.read::<TileDefinition>(&name, &definitions.raw_get(name.as_str()).or_fail()?)?;
                let tile = definition.build(self, &name, Some(path)).map_err(|error| error.within(&name))?;
                tiles.raw_set(name, tile.0).or_fail()?;
            }
            Ok(tiles)
        })
    }
}

api!(
    /// Makes and loads tiles.
    pub const TILES: Module = Owner::Table("se.tile");

    /// A tile from a definition.
    fn new(call: &Call, definition: TileDefinition) -> Result<Typed<TileHandle>> {
        definition.build(call, "tile", None)
    }

    /// A tile from a data file that returns its definition.
    fn load(call: &Call, path: String) -> Result<Typed<TileHandle>> {
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default().trim_end_matches(".lua");
        call.load_data(&path, |table| {
            call.read::<TileDefinition>("tile", &Value::Table(table))?.build(call, name, None)
        })
    }

    /// Tiles from a data file that returns definitions by name, in a table with the same keys.
    fn load_set(call: &Call, path: String) -> Result<Table> {
        call.load_tile_set(&path)
    }
);

api!(
    /// A named stack that never changes, for a world's grids.
    pub const TILE: Module = Owner::methods::<TileHandle>();

    /// Its name.
    fn name(_: &Engine, tile: TileHandle) -> Result<String> {
        Ok(tile.0.name().to_owned())
    }

    /// The `props` table of its definition, which is empty by default.
    fn props(_: &Call, tile: Held<TileHandle>) -> Result<Table> {
        tile.attached()
    }

    /// Whether it stands in for a tile that a map names and the game lacks.
    fn is_placeholder(_: &Engine, tile: TileHandle) -> Result<bool> {
        Ok(tile.0.is_placeholder())
    }

    /// A copy of its voxels.
    fn stack(call: &Call, tile: TileHandle) -> Result<Typed<StackHandle>> {
        call.give(StackHandle::copy_of(tile.0.stack()))
    }
);

//! Tiles: what they look like, and how they stand in the way.

mod placing;

use std::sync::Arc;

pub use placing::{Grid, Orientation, Placed};
pub(crate) use placing::{PlacedKey, Site};

use crate::{Budget, Color, Image, Rect, Result, Stack, ensure, limits};

/// What a tile's definition says about light and walkers. Where it is silent, the tile's voxels decide.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rules {
    /// Whether it stops light and sight: in every slice up to its top, or in none.
    pub opaque: Option<bool>,
    /// Slices that let light through whatever fills them: the lowest, and how many.
    pub window: Option<[i64; 2]>,
    /// Whether it stops walkers: across its cell or edge and up the whole storey, or nowhere.
    pub solid: Option<bool>,
    /// Multiplies the cost of a step into its cell, or for a wall across its edge.
    pub cost: f64,
    /// Paths may lead through it, though it stops movers until the game takes it away.
    pub door: bool,
    /// Paths may climb from its cell to the one above.
    pub ladder: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { opaque: None, window: None, solid: None, cost: 1.0, door: false, ladder: false }
    }
}

/// Slices of a tile that all show the same part of a texture.
#[derive(Debug, Clone, Copy, Default)]
pub struct SliceRun {
    /// The lowest slice. By default, the one above the run before.
    pub z: Option<i64>,
    /// How many slices.
    pub count: i64,
    /// The part of the texture.
    pub src: Rect,
    /// Where it goes, from the cell's north-west corner. By default, at its own size.
    pub dst: Option<Rect>,
}

/// A named stack that never changes, for a world's grids.
#[derive(Debug)]
pub struct Tile {
    name: String,
    /// The data file that defines it among others, if one does. A map lists it.
    pub set: Option<String>,
    /// The first is the one that light, sight and movement go by.
    frames: Vec<Arc<Stack>>,
    frame_time: f64,
    rules: Rules,
    /// It stands in for a tile that a map names and the game lacks.
    missing: bool,
    /// The corner and size of its solid voxels.
    bounds: ([i64; 3], [i64; 3]),
    /// The top of the highest slice that it mostly fills: where a prop stands on it.
    surface: u32,
    /// Its voxels were placed from the cell's corner, so it counts as filling the cell's footprint.
    pinned: bool,
}

impl Tile {
    /// A tile that shows `stack` as it is now.
    pub fn new(name: &str, stack: Arc<Stack>) -> Result<Self> {
        let ([w, d, h], cell, storey) =
            (stack.size().map(i64::from), *limits::CELL.end(), *limits::STOREY.end());
        ensure!(
            w <= cell && d <= cell && h <= storey,
            "a {w} x {d} x {h} stack is larger than the largest cell, {cell} x {cell} x {storey}; \
             trim it, or add it to the world as an object"
        );
        let mut filled = [0; 32];
        stack.voxels().for_each(|([_, _, z], _)| filled[z as usize] += 1);
        let surface = filled.iter().rposition(|&count| count * 2 >= w * d).map_or(0, |z| z as u32 + 1);
        let bounds = stack.bounds().unwrap_or(([0; 3], [1; 3]));
        Ok(Self {
            name: name.to_owned(),
            set: None,
            frames: vec![stack],
            frame_time: 1.0,
            rules: Rules::default(),
            missing: false,
            bounds,
            surface,
            pinned: false,
        })
    }

    /// A tile painted from parts of a texture. Later runs cover earlier ones.
    pub fn from_runs(budget: &Budget, name: &str, texture: &Image, runs: &[SliceRun]) -> Result<Self> {
        ensure!(!runs.is_empty(), "slices is empty; list at least one, such as {{src = {{0, 0, 24, 24}}}}");
        let (mut size, mut next, mut layers) = ([1; 3], 0, Vec::new());
        for (index, run) in runs.iter().enumerate() {
            let (z, dst) = (run.z.unwrap_or(next), run.dst.unwrap_or(Rect { x: 0, y: 0, ..run.src }));
            let (cell, storey) = (*limits::CELL.end(), *limits::STOREY.end());
            let check = || {
                texture.check_part(run.src).map_err(|error| error.within("src"))?;
                limits::within("z", z, 0..=storey - 1)?;
                limits::within("count", run.count, 1..=storey - z)?;
                ensure!(
                    Rect::new(0, 0, cell as i32, cell as i32).intersect(dst) == Some(dst),
                    "dst {dst} is not inside the largest cell, {cell} x {cell}; give x, y, width and height in voxels"
                );
                Ok(())
            };
            check().map_err(|error: crate::Error| error.within(format_args!("slices[{}]", index + 1)))?;
            next = z + run.count;
            size = [size[0].max(dst.right().into()), size[1].max(dst.bottom().into()), size[2].max(next)];
            layers.push((run.src, dst, z..next));
        }
        let mut stack = Stack::new(budget, size)?;
        layers.into_iter().try_for_each(|(src, dst, zs)| stack.paint_slices(texture, src, dst, zs))?;
        Ok(Self { pinned: runs.iter().any(|run| run.dst.is_some()), ..Self::new(name, Arc::new(stack))? })
    }

    /// The name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its voxels, or those of its first frame.
    pub fn stack(&self) -> &Arc<Stack> {
        &self.frames[0]
    }

    /// How it stands in the way.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The same tile under other rules.
    pub fn with_rules(self, rules: Rules) -> Result<Self> {
        limits::within("cost", rules.cost, limits::COST)?;
        Ok(Self { rules, ..self })
    }

    /// The same tile, followed by more frames of its size. Each frame lasts `frame_time` seconds.
    pub fn with_frames(mut self, more: Vec<Arc<Stack>>, frame_time: f64) -> Result<Self> {
        let [w, d, h] = self.stack().size();
        for (frame, number) in more.iter().zip(2..) {
            let [frame_w, frame_d, frame_h] = frame.size();
            ensure!(
                frame.size() == [w, d, h],
                "frames[{number}] is {frame_w} x {frame_d} x {frame_h} and the first is {w} x {d} x {h}; make them one size"
            );
        }
        self.frames.extend(more);
        Ok(Self { frame_time: limits::within("frame_time", frame_time, limits::FRAME_TIME)?, ..self })
    }

    pub(crate) fn is_animated(&self) -> bool {
        self.frames.len() > 1
    }

    pub(crate) fn frame(&self, index: u32) -> &Stack {
        &self.frames[index as usize]
    }

    /// Which frame shows at a moment of game time, and its voxels.
    pub(crate) fn frame_at(&self, time: f64) -> (usize, &Arc<Stack>) {
        let index = frames_passed(time, self.frame_time) % self.frames.len();
        (index, &self.frames[index])
    }

    /// A checked stand-in, shaped for its grid, for a tile that a map names and the game lacks.
    pub(crate) fn placeholder(
        budget: &Budget,
        name: &str,
        grid: Grid,
        is_turned: bool,
        [cell, storey]: [u32; 2],
    ) -> Result<Self> {
        let [cell, storey] = [cell, storey].map(i64::from);
        let size = match grid {
            Grid::Floor => [cell, cell, 2],
            Grid::Prop => [cell / 2, cell / 2, storey / 2],
            Grid::WeWall | Grid::NsWall if (grid == Grid::NsWall) == is_turned => [cell, cell / 6, storey],
            Grid::WeWall | Grid::NsWall => [cell / 6, cell, storey],
            Grid::Corner => [cell / 5, cell / 5, storey],
        };
        let mut stack = Stack::new(budget, size)?;
        for at in
            (0..size[0]).flat_map(|x| (0..size[1]).flat_map(move |y| (0..size[2]).map(move |z| [x, y, z])))
        {
            let is_dark = at.iter().map(|along| along / 4).sum::<i64>() % 2 == 1;
            stack.set(at, Color::rgb(if is_dark { 0x301030 } else { 0xFF00FF }))?;
        }
        Ok(Self { missing: true, ..Self::new(name, Arc::new(stack))? })
    }

    /// Whether it stands in for a tile that a map names and the game lacks.
    pub fn is_placeholder(&self) -> bool {
        self.missing
    }
}

/// How many frames of an animation have ended after `time` seconds. Game time is a sum of steps, so a hair is added.
pub(crate) fn frames_passed(time: f64, frame_time: f64) -> usize {
    (time / frame_time + 1e-6) as usize
}

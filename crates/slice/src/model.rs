//! The model or map that `slice view` and `slice render` are given.

use std::path::{Path, PathBuf};

use slice_core::formats::{self, Layout, SheetOptions};
use slice_core::{Budget, Named, Result, Stack, invalid};
use slice_script::{Files, Game, Options, Source};

#[derive(clap::Args)]
pub struct ModelFile {
    /// A .vox file, an image that is a sheet of slices, or a map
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
    pub fn is_map(&self) -> bool {
        self.file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lua"))
    }

    /// The folder that a map's paths start from, which is its game's data path if it is in one, and its path from there.
    pub fn data_folder(&self) -> Result<(PathBuf, String)> {
        let whole = self
            .file
            .canonicalize()
            .map_err(|error| invalid!("cannot open {}: {error}; check the path", self.file.display()))?;
        let game = whole
            .ancestors()
            .skip(1)
            .find(|folder| folder.join("conf.lua").is_file() || folder.join("lua/boot.lua").is_file());
        let data = game.filter(|_| self.is_map()).and_then(|game| {
            let path =
                Game::new(Source::open(game).ok()?, &Options::default()).ok()?.settings().data_path.clone();
            Some(game.join(path)).filter(|data| whole.starts_with(data))
        });
        let folder = data.unwrap_or_else(|| whole.parent().unwrap_or(&whole).to_owned());
        let path = whole.strip_prefix(&folder).unwrap_or(&whole).to_string_lossy().replace('\\', "/");
        Ok((folder, path))
    }

    fn name(&self) -> String {
        self.file.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn load(&self, budget: &Budget) -> Result<Stack> {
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

    /// The viewer's data folder and its arguments: the file's path, and then `key=value` for each option.
    pub fn for_viewer(&self) -> Result<(PathBuf, Vec<String>)> {
        if !self.is_map() {
            self.load(&Budget::default())?;
        }
        let (folder, path) = self.data_folder()?;
        let options = [
            self.slices.map(|slices| format!("slices={slices}")),
            self.layout.and_then(Layout::name).map(|layout| format!("layout={layout}")),
            self.columns.map(|columns| format!("columns={columns}")),
            self.reverse.then(|| "reverse=true".to_owned()),
        ];
        Ok((folder, [path].into_iter().chain(options.into_iter().flatten()).collect()))
    }
}

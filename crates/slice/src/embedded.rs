//! The games, examples, templates and tools that are part of the program.

use include_dir::{Dir, include_dir};
use slice_core::{Result, invalid, not_one_of};
use slice_script::{Files, Source};

static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../games");
static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../examples");
static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../templates");
pub static TOOLS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../tools");

/// A game's folder, or one script in a folder of them.
#[derive(Clone, Copy)]
pub struct Embedded {
    pub name: &'static str,
    pub folder: &'static Dir<'static>,
    pub script: Option<&'static include_dir::File<'static>>,
}

fn entries(root: &'static Dir<'static>) -> impl Iterator<Item = Embedded> {
    let stem =
        |path: &'static std::path::Path| path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
    let games = root.dirs().map(move |folder| Embedded { name: stem(folder.path()), folder, script: None });
    games.chain(root.files().map(move |file| Embedded {
        name: stem(file.path()),
        folder: root,
        script: Some(file),
    }))
}

impl Embedded {
    /// The template, game or example called `name`.
    pub fn find(name: &str) -> Result<Self> {
        let all = || [&TEMPLATES, &GAMES, &EXAMPLES].into_iter().flat_map(entries);
        let names = || all().map(|entry| entry.name).collect::<Vec<_>>();
        all().find(|entry| entry.name == name).ok_or_else(|| invalid!("{}", not_one_of(name, &names())))
    }

    pub fn source(self) -> Source {
        Source {
            name: self.name.to_owned(),
            code: Files::embedded(self.folder),
            data: Files::embedded(self.folder),
            script: self.script.map(|file| file.path().to_string_lossy().into_owned()),
        }
    }

    /// The comment that its first script opens with.
    fn summary(self) -> String {
        let script = self.script.or_else(|| self.folder.get_file(self.folder.path().join("lua/boot.lua")));
        let lines = script.and_then(include_dir::File::contents_utf8).unwrap_or_default().lines();
        lines.map_while(|line| line.strip_prefix("-- ")).collect::<Vec<_>>().join(" ")
    }
}

/// The launcher's arguments: the kind, the name and a summary of each thing to pick.
pub fn menu() -> Vec<String> {
    let listed = [("game", &GAMES), ("example", &EXAMPLES)].into_iter();
    let listed = listed.flat_map(|(kind, root)| entries(root).map(move |entry| (kind, entry)));
    listed.flat_map(|(kind, entry)| [kind.to_owned(), entry.name.to_owned(), entry.summary()]).collect()
}

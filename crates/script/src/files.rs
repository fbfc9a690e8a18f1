//! A game's files. Paths mean the same on every platform, and none leads out of the game's folder.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::io::{self, ErrorKind};
use std::path::Path;

use slice_core::{Budget, Error, Result, closest, ensure, invalid, limits};

/// `path`, which may use backslashes, `.` and `..`, from the folder `base`: as a plain path from the root.
pub fn join(base: &str, path: &str) -> Result<String> {
    let is_absolute = path.starts_with(['/', '\\']) || path.as_bytes().get(1) == Some(&b':');
    ensure!(
        !is_absolute,
        "{path} is an absolute path; put the file in the game's folder, and give a relative path"
    );
    let mut parts = Vec::new();
    for part in base.split('/').chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => {
                ensure!(
                    parts.pop().is_some(),
                    "{path} leads outside the game's folder; put the file inside it"
                );
            }
            name => parts.push(name),
        }
    }
    Ok(parts.join("/"))
}

#[derive(Debug)]
enum Root {
    Folder(cap_std::fs::Dir),
    Embedded(&'static include_dir::Dir<'static>),
}

/// A folder that can only be read from.
#[derive(Debug)]
pub struct Files {
    root: Root,
    /// The names in each folder when it was last listed.
    listings: RefCell<HashMap<String, BTreeSet<String>>>,
}

fn unreadable(path: &str, error: &io::Error) -> Error {
    match error.kind() {
        ErrorKind::PermissionDenied => {
            invalid!("cannot read {path}: {error}; a game reads only its own files, and no link to others")
        }
        _ => invalid!("cannot read {path}: {error}; check the path"),
    }
}

impl Files {
    /// A folder on disk.
    pub fn folder(path: &Path) -> Result<Self> {
        let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
        let folder = cap_std::fs::Dir::open_ambient_dir(path, cap_std::ambient_authority());
        let folder =
            folder.map_err(|error| invalid!("cannot open {}: {error}; check the path", path.display()))?;
        Ok(Self { root: Root::Folder(folder), listings: RefCell::default() })
    }

    /// A folder that is part of the program.
    pub fn embedded(folder: &'static include_dir::Dir<'static>) -> Self {
        Self { root: Root::Embedded(folder), listings: RefCell::default() }
    }

    fn names(&self, folder: &str) -> io::Result<BTreeSet<String>> {
        match &self.root {
            Root::Folder(root) => {
                let entries = root.read_dir(if folder.is_empty() { "." } else { folder })?;
                entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
            }
            Root::Embedded(root) => {
                let found =
                    if folder.is_empty() { Some(*root) } else { root.get_dir(root.path().join(folder)) };
                let paths =
                    found.ok_or(ErrorKind::NotADirectory)?.entries().iter().map(include_dir::DirEntry::path);
                Ok(paths.filter_map(|path| Some(path.file_name()?.to_string_lossy().into_owned())).collect())
            }
        }
    }

    /// Whether a path is there. One that is there in another case is an error, as it would be on Linux.
    pub(crate) fn exists(&self, path: &str) -> Result<bool> {
        let (mut listings, mut spelt) = (self.listings.borrow_mut(), String::new());
        for name in path.split('/').filter(|name| !name.is_empty()) {
            if !listings.get(&spelt).is_some_and(|names| names.contains(name)) {
                match self.names(&spelt) {
                    Ok(names) => listings.insert(spelt.clone(), names),
                    Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                        return Ok(false);
                    }
                    Err(error) => return Err(unreadable(path, &error)),
                };
            }
            let names = &listings[&spelt];
            let found = names
                .get(name)
                .or_else(|| names.iter().find(|other| other.to_lowercase() == name.to_lowercase()));
            let Some(found) = found else { return Ok(false) };
            spelt = if spelt.is_empty() { found.clone() } else { format!("{spelt}/{found}") };
        }
        ensure!(
            spelt == path,
            "{path} is spelt {spelt} on disk; write it with the same capitals, so that it loads everywhere"
        );
        Ok(true)
    }

    fn require(&self, path: &str) -> Result<()> {
        if self.exists(path)? {
            return Ok(());
        }
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let names = self.names(folder).unwrap_or_default();
        let with_extension = names
            .iter()
            .map(String::as_str)
            .find(|other| other.rsplit_once('.').is_some_and(|(stem, _)| stem == name));
        Err(match with_extension.or_else(|| closest(name, names.iter().map(String::as_str))) {
            Some(guess) => invalid!("there is no {path}; did you mean {guess}?"),
            None => invalid!("there is no {path} in the game's folder; put it there, or correct the path"),
        })
    }

    /// The names in a folder, sorted.
    pub(crate) fn list(&self, folder: &str) -> Result<BTreeSet<String>> {
        self.require(folder)?;
        self.names(folder).map_err(|error| unreadable(folder, &error))
    }

    /// The bytes of the file at a plain path.
    pub fn read(&self, path: &str, budget: &Budget) -> Result<Vec<u8>> {
        self.require(path)?;
        let not_a_file = || invalid!("{path} is not a file; give the path of one");
        match &self.root {
            Root::Embedded(root) => {
                Ok(root.get_file(root.path().join(path)).ok_or_else(not_a_file)?.contents().to_vec())
            }
            Root::Folder(root) => {
                let metadata = root.metadata(path).map_err(|error| unreadable(path, &error))?;
                let size = metadata.is_file().then(|| metadata.len()).ok_or_else(not_a_file)?;
                ensure!(
                    size <= limits::FILE_BYTES,
                    "{path} is {} MiB, and the limit for a file is {} MiB; make it smaller",
                    size.div_ceil(1 << 20),
                    limits::FILE_BYTES >> 20
                );
                budget.check(size).map_err(|error| error.within(path))?;
                root.read(path).map_err(|error| unreadable(path, &error))
            }
        }
    }
}

/// Whether a plain path can name a file or a folder on every system.
pub fn is_portable_name(path: &str) -> bool {
    let is_device = |name: &str| {
        let stem = name.split('.').next().unwrap_or_default().to_lowercase();
        ["con", "prn", "aux", "nul"].contains(&&*stem)
            || ["com", "lpt"].contains(&stem.trim_end_matches(char::is_numeric)) && stem.len() == 4
    };
    path.split('/').all(|name| {
        name.chars().all(fits_a_name) && !name.is_empty() && !name.ends_with(['.', ' ']) && !is_device(name)
    })
}

pub fn fits_a_name(character: char) -> bool {
    character.is_alphanumeric() || " -_.".contains(character)
}

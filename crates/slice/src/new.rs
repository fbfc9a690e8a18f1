//! `slice new`.

use std::path::Path;

use include_dir::{Dir, DirEntry};
use slice_core::{Result, ensure};

use crate::embedded::Embedded;
use crate::{say, write_file};

/// Where the definitions go, and the language server's settings that point to them.
const DEFINITIONS: &str = ".slice/se.lua";
const LUARC: &str = r#"{
  "runtime.version": "LuaJIT",
  "runtime.path": ["lua/?.lua", "lua/?/init.lua"],
  "runtime.builtin": { "debug": "disable", "ffi": "disable", "io": "disable", "jit": "disable", "utf8": "enable" },
  "workspace.library": [".slice"],
  "workspace.checkThirdParty": false
}
"#;

fn copy(folder: &Dir, root: &Path, to: &Path) -> Result<()> {
    folder.entries().iter().try_for_each(|entry| match entry {
        DirEntry::Dir(inner) => copy(inner, root, to),
        DirEntry::File(file) => {
            write_file(&to.join(file.path().strip_prefix(root).unwrap_or(file.path())), file.contents())
        }
    })
}

pub fn create(dir: &Path, from: &str) -> Result<()> {
    let origin = Embedded::find(from).map_err(|error| error.within("--from"))?;
    let is_free = !dir.exists()
        || dir.read_dir().is_ok_and(|mut entries| {
            entries.all(|entry| entry.is_ok_and(|entry| entry.file_name() == ".git"))
        });
    ensure!(is_free, "{} is there already and is not an empty folder; choose a new name", dir.display());
    match origin.script {
        Some(script) => write_file(&dir.join("lua/boot.lua"), script.contents())?,
        None => copy(origin.folder, origin.folder.path(), dir)?,
    }
    write_file(&dir.join(".luarc.json"), LUARC.as_bytes())?;
    write_file(&dir.join(DEFINITIONS), slice_script::completions().as_bytes())?;
    let shown = dir.display().to_string();
    let typed = if shown.contains(' ') { format!("\"{shown}\"") } else { shown.clone() };
    say(&format!("Made {shown}. Its code starts in lua/boot.lua. Play it with:\n\n    slice run {typed}\n"));
    Ok(())
}

//! `se.fs` and `se.data`.

use mlua::Table;

use super::prelude::*;
use crate::data;

impl Call<'_> {
    /// Evaluates a data file and makes something of its table. An error names the file and the line.
    pub fn load_data<T>(&self, path: &str, read: impl FnOnce(Table) -> Result<T>) -> Result<T> {
        let name = self.asset_path(path)?;
        let source = self.data.read(&name, &self.budget)?;
        read(data::evaluate(self.lua, &name, &source)?).map_err(|error| data::locate(&name, &source, error))
    }
}

api!(
    /// The game's files. Paths start from its data path, may use either kind of slash, and must have the same
    /// capitals as on disk.
    pub const FS: Module = Owner::Table("se.fs");

    /// The bytes of a file, unchanged.
    fn read(engine: &Engine, path: String) -> Result<Vec<u8>> {
        engine.load(&path, |_, bytes| Ok(bytes))
    }

    /// The names of the files and folders in a folder, sorted. By default, those of the data path itself.
    fn list(call: &Call, folder: Option<String>) -> Result<Typed<List<String>>> {
        let names = call.data.list(&call.asset_path(&folder.unwrap_or_default())?)?;
        Typed::table(call.lua.create_sequence_from(names))
    }

    /// Whether a file or a folder is there.
    fn exists(engine: &Engine, path: String) -> Result<bool> {
        engine.data.exists(&engine.asset_path(&path)?)
    }
);

api!(
    /// Data files: Lua that returns a table. It may compute with `math`, `string`, `table` and `bit`, and can reach
    /// nothing else.
    pub const DATA: Module = Owner::Table("se.data");

    /// The table that a data file returns.
    fn load(call: &Call, path: String) -> Result<Table> {
        call.load_data(&path, Ok)
    }
);

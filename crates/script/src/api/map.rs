//! Saving and loading worlds.

use std::collections::HashMap;
use std::io::Write;

use mlua::{Table, Value};
use slice_core::formats::literal::{self, Literal};
use slice_core::formats::map::{self, Assets, Owner as Thing};

use super::image::ImageHandle;
use super::prelude::*;
use super::stack::StackHandle;
use super::tile::TileHandle;
use super::world::WorldHandle;
use crate::{Files, files, literals};

/// The folder of maps, in the save folder.
const MAPS: &str = "maps";
/// Among a world's notes: the files that define its tiles.
const TILE_SETS: &str = "tile_sets";

impl Engine {
    fn maps_folder(&self) -> Result<std::path::PathBuf> {
        let folder = self.save_folder.borrow().as_ref().map(|folder| folder.join(MAPS));
        folder.ok_or_else(|| invalid!("this system has no folder for saves; give one with --save-dir"))
    }
}

impl Call<'_> {
    /// The tiles of a map's own tile sets and then the game's, by name.
    fn tiles_by_name(
        &self,
        map: &literal::Table,
        given: Option<&Table>,
    ) -> Result<HashMap<String, Held<TileHandle>>> {
        let mut sets = Vec::new();
        if let Some((_, entry)) = map.fields.iter().find(|(key, _)| *key == Literal::from(TILE_SETS)) {
            let load = || {
                let List(paths) = self
                    .read::<List<String>>(TILE_SETS, &literals::to_lua(self.lua, &entry.value).or_fail()?)?;
                paths.iter().map(|path| self.load_tile_set(path)).collect::<Result<_>>()
            };
            sets = load().map_err(|error| error.within(entry.line))?;
        }
        let mut tiles = HashMap::new();
        for pair in sets.iter().chain(given).flat_map(Table::pairs::<Value, Value>) {
            let tile = self.read::<Held<TileHandle>>("an item of tiles", &pair.or_fail()?.1)?;
            tiles.insert(tile.thing.0.name().to_owned(), tile);
        }
        Ok(tiles)
    }

    fn read_world(&self, name: &str, bytes: &[u8], given: Option<&Table>) -> Result<Held<WorldHandle>> {
        let table = literal::read_literal(&self.budget, bytes)?;
        let tiles = self.tiles_by_name(&table, given)?;
        let assets = Assets {
            stack: &|origin| StackHandle::read(self, origin),
            image: &|path| ImageHandle::read(self, path),
        };
        let find = |name: &str| tiles.get(name).map(|tile| tile.thing.0.clone());
        let map::Map { world, notes } =
            map::read_map(&self.budget, table, &find, assets, self.clock.get().1)?;

        let (used, world) = (world.tiles(), self.hold_world(world)?);
        let (kept, mut missing) = (world.kept()?, Vec::new());
        for tile in used {
            let handle = match tiles.get(tile.name()) {
                Some(held) => held.userdata.clone(),
                None => {
                    self.hold(TileHandle(tile.clone()))?.attach(&self.lua.create_table().or_fail()?)?.userdata
                }
            };
            missing.extend(tile.is_placeholder().then(|| tile.name().to_owned()));
            kept.set_tile(&tile, handle)?;
        }
        missing.dedup();
        if !missing.is_empty() {
            let message = format!(
                "{name} names tiles that are not known, which show as placeholders: {}; list their files in tile_sets, or pass them to se.world.load",
                missing.join(", ")
            );
            self.log.write(crate::log::Level::Warn, &message);
        }
        for (thing, notes) in notes {
            match thing {
                Thing::World => {}
                Thing::Object(id) => _ = self.adopt(&world, id)?,
                Thing::Light(id) => _ = self.adopt(&world, id)?,
                Thing::Decal(id) => _ = self.adopt(&world, id)?,
            }
            if !notes.is_empty() {
                kept.set_notes(thing, &literals::table_to_lua(self.lua, &notes).or_fail()?)?;
            }
        }
        Ok(world)
    }

    /// The world in a file of `folder`. An error names the file and the line.
    pub fn load_world(&self, folder: &Files, name: &str, tiles: Option<&Table>) -> Result<Held<WorldHandle>> {
        let bytes = folder.read(name, &self.budget)?;
        self.read_world(name, &bytes, tiles).map_err(|error| error.in_file(name))
    }
}

api!(
    /// Map files. `tiles` is any table of tiles, which are known by their names. It adds to those of the map's own
    /// `tile_sets`. A name that is still unknown shows as a placeholder, and is saved again as it was.
    pub const MAP_FILES: Module = Owner::Table("se.world");

    /// Loads a map from the game's data.
    fn load(call: &Call, path: String, tiles: Option<Table>) -> Result<Typed<WorldHandle>> {
        call.load_world(&call.data, &call.asset_path(&path)?, tiles.as_ref()).map(Held::typed)
    }

    /// Loads a map that `world:save` wrote, or gives nil if there is none of that name.
    fn load_saved(call: &Call, name: String, tiles: Option<Table>) -> Result<Option<Typed<WorldHandle>>> {
        let (name, folder) = (files::join("", &name)?, call.maps_folder()?);
        let folder = folder.is_dir().then(|| Files::folder(&folder)).transpose()?;
        match folder {
            Some(folder) if folder.exists(&name)? => {
                call.load_world(&folder, &name, tiles.as_ref()).map(|world| Some(world.typed()))
            }
            _ => Ok(None),
        }
    }
);

api!(
    /// Saving. The tables that these give are the game's to change, and are saved with the map. They may hold numbers,
    /// strings, booleans and other tables.
    pub const WORLD_SAVING: Module = Owner::methods::<WorldHandle>();

    /// Writes it to a file, such as `"town.lua"`, in `maps` in the save folder. An old file is replaced whole or not at all.
    fn save(call: &Call, world: Held<WorldHandle>, name: String) -> Result<()> {
        let (kept, name) = (world.kept()?, files::join("", &name)?);
        ensure!(
            files::is_portable_name(&name),
            "\"{name}\" cannot name a file everywhere; use letters, digits, spaces, -, _ and ., as in \"town.lua\""
        );
        let tiles = world.thing.0.borrow().tiles();
        for set in tiles.iter().filter_map(|tile| tile.set.as_deref()) {
            let sets = kept.note(call, Thing::World, TILE_SETS)?;
            if !sets.sequence_values::<String>().any(|listed| listed.is_ok_and(|listed| listed == set)) {
                sets.raw_push(set).or_fail()?;
            }
        }
        let notes = |thing| {
            kept.notes(thing)?
                .map_or_else(|| Ok(literal::Table::default()), |notes| literals::notes_from_lua(&notes))
        };
        let text = literal::write_literal(&map::write_map(&world.thing.0.borrow(), notes)?);
        ensure!(
            text.len() as u64 <= slice_core::limits::FILE_BYTES,
            "the map would be over 512 MiB, and could not be loaded again; split it"
        );
        let path = call.maps_folder()?.join(&name);
        let write = || {
            let folder = path.parent().expect("it is in the folder of maps");
            std::fs::create_dir_all(folder)?;
            let mut file =
                tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
            file.write_all(text.as_bytes())?;
            file.as_file().sync_all()?;
            file.persist(&path).map(drop).map_err(std::io::Error::from)
        };
        write().map_err(|error| {
            invalid!(
                "cannot write {}: {error}; the old file is as it was, so make room or choose another name",
                path.display()
            )
        })
    }

    /// A table for the game's own values.
    fn props(call: &Call, world: Held<WorldHandle>) -> Result<Table> {
        world.kept()?.note(call, Thing::World, "props")
    }

    /// A list of places that mean something to the game, such as `{name = "start", x = 36, y = 12, z = 2}`.
    fn markers(call: &Call, world: Held<WorldHandle>) -> Result<Table> {
        world.kept()?.note(call, Thing::World, "markers")
    }

    /// A list of the sounds that belong to places, such as `{sound = "brook.ogg", x = 36, y = 12, z = 2, radius = 90}`.
    /// The engine keeps them, and does not play them.
    fn sounds(call: &Call, world: Held<WorldHandle>) -> Result<Table> {
        world.kept()?.note(call, Thing::World, "sounds")
    }

    /// A list of the data files that define its tiles, as for `se.tile.load_set`. Saving adds the file of each tile that
    /// came from one, so that the map opens with no other help.
    fn tile_sets(call: &Call, world: Held<WorldHandle>) -> Result<Table> {
        world.kept()?.note(call, Thing::World, TILE_SETS)
    }
);

//! What a map says of each cell: its tiles, its changed voxels, its tint, and whether it has been seen.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::super::literal::{Entry, Table};
use super::{finish, models, records, rows};
use crate::world::{EMPTY, Patch};
use crate::{Color, FogState, Grid, Named, Orientation, Placed, Result, Stack, Tile, World, ensure, invalid};

/// In a cell's changed voxels, where its tiles' are gone; and in the rows of fog, a cell that has been seen.
const MARK: &str = "x";

fn word(Placed { tile, orientation }: &Placed) -> String {
    let (name, turns) = (rows::escape(tile.name()), orientation.turns());
    match orientation.mirrored() {
        true => format!("{name}@{turns}m"),
        false if turns > 0 => format!("{name}@{turns}"),
        false => name,
    }
}

fn patch_record(at: [i64; 3], Patch { removed, added }: &Patch) -> Table {
    let mut record = Table::default();
    ["col", "row", "storey"].into_iter().zip(at).for_each(|(key, along)| record.put(key, along));
    let words = removed.voxels().map(|(at, _)| (at, MARK.to_owned()));
    record.put_unless("removed", models::slices(words), Table::default());
    record.put_unless("added", models::slices(added.voxels()), Table::default());
    record
}

pub fn write(world: &World, map: &mut Table) -> Result<()> {
    let mut names = BTreeMap::new();
    for tile in world.tiles().iter().filter(|tile| !tile.is_placeholder()) {
        ensure!(
            names.insert(tile.name().to_owned(), ()).is_none(),
            "two different tiles are named \"{}\", and a map knows tiles by name; give each its own name",
            tile.name()
        );
    }
    let (cells, [cols, rows, storeys]) = (world.cells(), world.size());
    let words: Vec<_> = (0..cells.combo_count() as u32)
        .map(|id| cells.combo(id).tiles.each_ref().map(|placed| placed.as_ref().map(word)))
        .collect();
    let (mut all, mut patches) = (Table::default(), Table::default());
    for storey in 0..storeys {
        let mut grids: [Table; 5] = Default::default();
        for row in 0..=rows {
            let runs =
                cells.row(0..cols + 1, row, storey).flat_map(|(first, ids)| (i64::from(first)..).zip(ids));
            let filled: Vec<_> = runs.filter(|&(_, &id)| id != EMPTY).collect();
            for (grid, rows) in grids.iter_mut().enumerate() {
                rows::put(
                    rows,
                    row.into(),
                    filled.iter().filter_map(|&(col, &id)| Some((col, words[id as usize][grid].as_ref()?))),
                );
            }
            let patched = filled.iter().filter_map(|&(col, &id)| {
                Some(([col, row.into(), storey.into()], cells.combo(id).patch.as_ref()?))
            });
            patches.list.extend(patched.map(|(at, patch)| patch_record(at, patch).into()));
        }
        let mut named = Table::default();
        Grid::NAMES
            .iter()
            .zip(grids)
            .for_each(|(&(name, _), rows)| named.put_unless(name, rows, Table::default()));
        all.put_unless(storey, named, Table::default());
    }
    map.put("cells", all);
    map.put_unless("voxels", patches, Table::default());
    map.put_unless(
        "tints",
        models::slices(world.effects.tints.iter().map(|(&at, &color)| (at, color))),
        Table::default(),
    );
    map.put_unless(
        "seen",
        rows::layers(world.lighting.fog.seen().into_iter().map(|at| (at, MARK))),
        Table::default(),
    );
    Ok(())
}

fn read_word(
    world: &World,
    grid: Grid,
    word: &str,
    tiles: &dyn Fn(&str) -> Option<Arc<Tile>>,
) -> Result<Placed> {
    let (name, turns) = word.split_once('@').unwrap_or((word, "0"));
    let (turns, mirrored) = turns.strip_suffix('m').map_or((turns, false), |turns| (turns, true));
    let turns = turns.parse().map_err(|_| {
        invalid!("\"{word}\" has no turns after its @; write them as in {name}@1, or {name}@1m to mirror it")
    })?;
    let name = rows::unescape(name);
    let stand_in =
        || Tile::placeholder(world.budget(), &name, grid, turns % 2 != 0, world.cells.voxels).map(Arc::new);
    Ok(Placed {
        tile: tiles(&name).map_or_else(stand_in, Ok)?,
        orientation: Orientation::new(turns, mirrored),
    })
}

fn read_patch(world: &mut World, mut record: Table) -> Result<()> {
    let at = [record.need("col")?, record.need("row")?, record.need("storey")?];
    let mut stacks =
        [Stack::new(world.budget(), world.cell_size())?, Stack::new(world.budget(), world.cell_size())?];
    models::read_slices(&mut stacks[0], record.take("removed")?, |_| Ok(Color::BLACK))?;
    models::read_slices(&mut stacks[1], record.take("added")?, Color::parse)?;
    finish(record, &["col", "row", "storey", "removed", "added"])?;
    let [removed, added] = stacks.map(Arc::new);
    world.set_patch(at, Patch { removed, added })
}

pub fn read(world: &mut World, map: &mut Table, tiles: &dyn Fn(&str) -> Option<Arc<Tile>>) -> Result<()> {
    let mut known: [FxHashMap<String, Placed>; 5] = Default::default();
    rows::read_layers(map.take("cells")?, |storey, grids| {
        let mut grids: Table = grids.read("a storey")?;
        for &(name, grid) in Grid::NAMES {
            let Some(rows) = grids.take::<Table>(name)? else { continue };
            rows::read(Entry::from(rows), |row, mut cols, word| {
                let known = &mut known[grid as usize];
                if !known.contains_key(word) {
                    known.insert(word.to_owned(), read_word(world, grid, word, tiles)?);
                }
                cols.try_for_each(|col| {
                    world.set(grid, [col, row, storey], Some(known[word].clone())).map(drop)
                })
            })?;
        }
        finish(grids, &Grid::NAMES.iter().map(|&(name, _)| name).collect::<Vec<_>>())
    })?;
    records(map, "voxels", |record| read_patch(world, record))?;
    rows::read_layers(map.take("tints")?, |storey, rows| {
        rows::read(rows, |row, mut cols, word| {
            cols.try_for_each(|col| world.set_cell_tint([col, row, storey], Color::parse(word)?))
        })
    })?;
    rows::read_layers(map.take("seen")?, |storey, rows| {
        rows::read(rows, |row, mut cols, _| {
            cols.try_for_each(|col| world.set_fog_at([col, row, storey], FogState::Remembered))
        })
    })
}

//! Map files: a whole world as a table literal. docs/maps.md describes the format.

mod cells;
mod models;
mod objects;
mod rows;

use std::sync::Arc;

pub use models::Assets;

use super::literal::{Entry, Table, at_line};
use crate::{
    Budget, Color, Cone, Decal, DecalId, Fog, Light, LightId, Model, ObjectId, Result, Sun, Tile, World,
    ensure, invalid,
};

/// What a map's `format` says, and the version that is written.
const FORMAT: &str = "slice-map";
const VERSION: i64 = 1;

/// Something in a map that can carry entries of the game's own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Owner {
    World,
    Object(ObjectId),
    Light(LightId),
    Decal(DecalId),
}

/// A world, and the entries in its file that the core does not know: properties, markers and sounds among them.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Map {
    pub world: World,
    pub notes: Vec<(Owner, Table)>,
}

fn put_position(record: &mut Table, position: [f64; 3]) {
    ["x", "y", "z"].into_iter().zip(position).for_each(|(key, along)| record.put(key, along));
}

fn take_position(record: &mut Table) -> Result<[f64; 3]> {
    Ok([record.need("x")?, record.need("y")?, record.take("z")?.unwrap_or(0.0)])
}

fn write_lighting(world: &World, map: &mut Table) {
    map.put_unless("ambient", world.ambient(), Color::WHITE);
    map.put_unless("smooth_light", world.smooth_light(), false);
    map.put_unless("glow", world.glow().iter().copied().collect(), Table::default());
    map.put_some(
        "sun",
        world.sun().map(|sun| {
            let mut record = Table::default();
            record.put("color", sun.color);
            record.put("direction", sun.direction);
            record.put("elevation", sun.elevation);
            record.put("shadows", sun.shadows);
            record.put("shading", sun.shading);
            record
        }),
    );
    map.put_some(
        "fog",
        world.fog().map(|fog| {
            let mut record = Table::default();
            record.put("unseen", fog.unseen);
            record.put("remembered", fog.remembered);
            record.put("hide_objects", fog.hides_objects);
            record
        }),
    );
}

/// Fails if a record that carries no notes has a key left over.
fn finish(record: Table, known: &[&str]) -> Result<()> {
    let (line, rest) = (record.line, record.rest(known)?);
    ensure!(
        rest.is_empty(),
        "{line}: this table has a key that means nothing; its keys are {}",
        known.join(", ")
    );
    Ok(())
}

fn read_lighting(world: &mut World, map: &mut Table) -> Result<()> {
    world.set_ambient(map.take("ambient")?.unwrap_or(Color::WHITE));
    world.set_smooth_light(map.take("smooth_light")?.unwrap_or(false));
    world.set_glow(map.take("glow")?.unwrap_or_default())?;
    if let Some(mut record) = map.take::<Table>("sun")? {
        let usual = Sun::default();
        let sun = Sun {
            color: record.take("color")?.unwrap_or(usual.color),
            direction: record.take("direction")?.unwrap_or(usual.direction),
            elevation: record.take("elevation")?.unwrap_or(usual.elevation),
            shadows: record.take("shadows")?.unwrap_or(usual.shadows),
            shading: record.take("shading")?.unwrap_or(usual.shading),
        };
        world.set_sun(Some(sun)).map_err(|error| at_line(record.line, error))?;
        finish(record, &["color", "direction", "elevation", "shadows", "shading"])?;
    }
    if let Some(mut record) = map.take::<Table>("fog")? {
        let usual = Fog::default();
        world.set_fog(Some(Fog {
            unseen: record.take("unseen")?.unwrap_or(usual.unseen),
            remembered: record.take("remembered")?.unwrap_or(usual.remembered),
            hides_objects: record.take("hide_objects")?.unwrap_or(usual.hides_objects),
        }));
        finish(record, &["unseen", "remembered", "hide_objects"])?;
    }
    Ok(())
}

fn write_light(light: &Light) -> Table {
    let mut record = Table::default();
    put_position(&mut record, light.position);
    record.put("radius", light.radius);
    record.put("color", light.color);
    record.put_some("angle", light.cone.map(|cone| cone.angle));
    record.put_some("cone", light.cone.map(|cone| cone.width));
    record.put_unless("baked", light.baked, false);
    record
}

fn read_light(world: &mut World, mut record: Table) -> Result<(Owner, Table)> {
    let angle = record.take("angle")?.unwrap_or(0.0);
    let light = Light {
        position: take_position(&mut record)?,
        radius: record.need("radius")?,
        color: record.take("color")?.unwrap_or(Color::WHITE),
        cone: record.take("cone")?.map(|width| Cone { angle, width }),
        baked: record.take("baked")?.unwrap_or(false),
    };
    Ok((Owner::Light(world.add_light(light)?), record.rest(&["color", "angle", "cone", "baked"])?))
}

fn write_decal(decal: &Decal, models: &mut models::Writer) -> Table {
    let mut record = Table::default();
    record.put("model", models.name(&Model::Sprite(decal.image.clone())));
    put_position(&mut record, decal.position);
    record.put_unless("angle", decal.angle, 0.0);
    record.put_unless("scale", decal.scale, 1.0);
    record.put_unless("tint", decal.tint, Color::WHITE);
    record.put("reach", decal.reach);
    record
}

fn read_decal(
    world: &mut World,
    mut record: Table,
    models: &mut models::Reader<'_>,
) -> Result<(Owner, Table)> {
    let Model::Sprite(image) = models.find(record.need("model")?)? else {
        return Err(invalid!("a decal shows a stack; give it an image"));
    };
    let decal = Decal {
        image,
        position: take_position(&mut record)?,
        angle: record.take("angle")?.unwrap_or(0.0),
        scale: record.take("scale")?.unwrap_or(1.0),
        tint: record.take("tint")?.unwrap_or(Color::WHITE),
        reach: record.take("reach")?.unwrap_or(Decal::USUAL_REACH),
    };
    Ok((Owner::Decal(world.add_decal(decal)?), record.rest(&["angle", "scale", "tint", "reach"])?))
}

/// Calls `read` with each record of a list, and puts the record's line before its errors.
fn records<T>(map: &mut Table, key: &str, mut read: impl FnMut(Table) -> Result<T>) -> Result<Vec<T>> {
    let list = map.take::<Table>(key)?.unwrap_or_default();
    ensure!(list.fields.is_empty(), "{}: {key} has named keys; write it as a list of tables", list.line);
    let one = |entry: Entry| {
        let line = entry.line;
        entry.read(&format!("an item of {key}")).and_then(&mut read).map_err(|error| at_line(line, error))
    };
    list.list.into_iter().map(one).collect()
}

/// A world as a table. `notes` gives the game's own entries for each thing in it.
pub fn write_map(world: &World, mut notes: impl FnMut(Owner) -> Result<Table>) -> Result<Table> {
    let (mut map, mut models) = (Table::default(), models::Writer::default());
    map.put("format", FORMAT);
    map.put("version", VERSION);
    for (key, value) in ["cols", "rows", "storeys"]
        .into_iter()
        .zip(world.size())
        .chain([("cell", world.cell()), ("storey", world.storey())])
    {
        map.put(key, value);
    }
    let mut noted = |owner: Owner, mut record: Table| {
        let notes = notes(owner)?;
        record.list.extend(notes.list);
        record.fields.extend(notes.fields);
        Ok(record)
    };
    let mut map = noted(Owner::World, map)?;
    write_lighting(world, &mut map);
    let lights = world.lights().into_iter().map(|id| noted(Owner::Light(id), write_light(&world.light(id)?)));
    map.put_unless("lights", lights.collect::<Result<_>>()?, Table::default());
    let objects =
        objects::write(world, &mut models).into_iter().map(|(id, record)| noted(Owner::Object(id), record));
    map.put_unless("objects", objects.collect::<Result<_>>()?, Table::default());
    let decals = world
        .decals()
        .into_iter()
        .map(|(id, decal)| noted(Owner::Decal(id), write_decal(decal, &mut models)));
    map.put_unless("decals", decals.collect::<Result<_>>()?, Table::default());
    cells::write(world, &mut map)?;
    map.put_unless("models", models.inline, Table::default());
    Ok(map)
}

/// Makes a world from a table, at a moment of game time. A name that `tiles` does not know gets a placeholder. An
/// error starts with its line.
pub fn read_map(
    budget: &Budget,
    mut map: Table,
    tiles: &dyn Fn(&str) -> Option<Arc<Tile>>,
    assets: Assets<'_>,
    time: f64,
) -> Result<Map> {
    let line = map.line;
    let read = move || {
        ensure!(
            map.take::<String>("format").ok().flatten().is_some_and(|format| format == FORMAT),
            "this is not a map, for it does not say format = \"{FORMAT}\"; write one with world:save"
        );
        let version: i64 = map.need("version")?;
        ensure!(
            (1..=VERSION).contains(&version),
            "the map is of version {version}, and this engine reads up to {VERSION}; use a newer engine"
        );
        let size = [map.need("cols")?, map.need("rows")?, map.need("storeys")?];
        let (cell, storey) = (
            map.take("cell")?.unwrap_or(World::DEFAULT_CELL),
            map.take("storey")?.unwrap_or(World::DEFAULT_STOREY),
        );
        let mut world = World::new(budget, size, cell, storey)?;
        world.set_time(time);
        read_lighting(&mut world, &mut map)?;
        cells::read(&mut world, &mut map, tiles)?;
        let mut models = models::Reader::new(budget, &mut map, assets)?;
        let mut notes = records(&mut map, "lights", |record| read_light(&mut world, record))?;
        notes.extend(objects::read(&mut world, &mut map, &mut models)?);
        notes.extend(records(&mut map, "decals", |record| read_decal(&mut world, record, &mut models))?);
        let known =
            ["ambient", "smooth_light", "glow", "lights", "objects", "decals", "cells", "voxels", "models"];
        notes.push((Owner::World, map.rest(&known)?));
        Ok(Map { world, notes })
    };
    read().map_err(|error| at_line(line, error))
}

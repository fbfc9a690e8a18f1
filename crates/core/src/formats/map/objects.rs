//! A map's objects.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::super::literal::{Literal, Table, at_line};
use super::{Owner, finish, models, put_position, records, rows, take_position};
use crate::{Animation, Body, Color, Object, ObjectId, Result, World, invalid};

const SIDES: [&str; 3] = ["width", "depth", "height"];
/// The keys that a record may leave out, and so may be misspelt without another error.
const OPTIONAL: [&str; 11] =
    ["angle", "pivot", "scale", "tint", "flash", "visible", "silhouette", "glow", "body", "parent", "slices"];

fn body_record(body: &Body) -> Table {
    let (mut record, usual) = (Table::default(), Body::default());
    SIDES.into_iter().zip(body.size).for_each(|(key, side)| record.put_some(key, side));
    record.put_unless("step", body.step, usual.step);
    record.put_unless("layers", body.layers, usual.layers);
    record.put_unless("stopped_by", body.stopped_by, usual.stopped_by);
    record.put_unless("hits_tiles", body.hits_tiles, usual.hits_tiles);
    record
}

fn read_body(mut record: Table) -> Result<Body> {
    let usual = Body::default();
    let body = Body {
        size: [record.take(SIDES[0])?, record.take(SIDES[1])?, record.take(SIDES[2])?],
        step: record.take("step")?.unwrap_or(usual.step),
        layers: record.take("layers")?.unwrap_or(usual.layers),
        stopped_by: record.take("stopped_by")?.unwrap_or(usual.stopped_by),
        hits_tiles: record.take("hits_tiles")?.unwrap_or(usual.hits_tiles),
    };
    finish(record, &["width", "depth", "height", "step", "layers", "stopped_by", "hits_tiles"]).map(|()| body)
}

fn slice_records(object: &Object) -> Table {
    let mut slices = Table::default();
    for (style, z) in object.slices.iter().zip(0_i64..) {
        let mut record = Table::default();
        record.put_unless("color", style.color, Color::WHITE);
        record.put_unless("angle", style.angle, 0.0);
        record.put_unless("offset", style.offset, [0.0; 2]);
        record.put_some("source", style.source.as_deref().map(models::stack_record));
        slices.put_unless(z, record, Table::default());
    }
    slices
}

pub fn write(world: &World, models: &mut models::Writer) -> Vec<(ObjectId, Table)> {
    let ids = world.objects_in_order();
    let numbers: FxHashMap<_, _> = ids.iter().zip(1_i64..).collect();
    let record = |&id: &ObjectId| {
        let (object, mut record) = (world.object(id).ok()?, Table::default());
        match object.animation() {
            None => record.put("model", models.name(&object.model)),
            Some(animation) => {
                record.put(
                    "frames",
                    animation.frames.iter().map(|frame| models.name(frame)).collect::<Table>(),
                );
                record.put("frame_time", animation.frame_time);
                record.put_unless("loop", animation.looping, true);
            }
        }
        put_position(&mut record, object.position);
        record.put_unless("angle", object.angle, 0.0);
        record.put_some("pivot", object.pivot);
        record.put_unless("scale", object.scale(), [1.0; 3]);
        record.put_unless("tint", object.tint, Color::WHITE);
        record.put_unless("flash", object.flash, Color::CLEAR);
        record.put_unless("visible", object.visible, true);
        record.put_unless("silhouette", object.silhouette, Color::CLEAR);
        record.put_unless("glow", object.glow, false);
        record.put_unless("body", body_record(object.body()), Table::default());
        record.put_some("parent", object.parent().map(|parent| numbers[&parent]));
        record.put_unless("slices", slice_records(object), Table::default());
        Some((id, record))
    };
    ids.iter().filter_map(record).collect()
}

fn read_one(world: &mut World, record: &mut Table, models: &mut models::Reader<'_>) -> Result<ObjectId> {
    let frames = record
        .take::<Vec<Literal>>("frames")?
        .map(|names| names.into_iter().map(|name| models.find(name)).collect::<Result<Vec<_>>>())
        .transpose()?;
    let model = frames
        .as_ref()
        .and_then(|frames| frames.first().cloned())
        .map_or_else(|| models.find(record.need("model")?), Ok)?;
    let (id, budget, started) =
        (world.add_object(model, take_position(record)?)?, world.budget().clone(), world.time());
    let object = world.object_mut(id)?;
    if let Some(frames) = frames {
        object.play(Animation {
            frames,
            frame_time: record.need("frame_time")?,
            looping: record.take("loop")?.unwrap_or(true),
            started,
        })?;
    }
    object.angle = record.take("angle")?.unwrap_or(0.0);
    object.pivot = record.take("pivot")?;
    object.set_scale(record.take("scale")?.unwrap_or([1.0; 3]))?;
    object.tint = record.take("tint")?.unwrap_or(Color::WHITE);
    object.flash = record.take("flash")?.unwrap_or(Color::CLEAR);
    object.visible = record.take("visible")?.unwrap_or(true);
    object.silhouette = record.take("silhouette")?.unwrap_or(Color::CLEAR);
    object.glow = record.take("glow")?.unwrap_or(false);
    object.set_body(read_body(record.take("body")?.unwrap_or_default())?)?;
    rows::read_layers(record.take("slices")?, |z, entry| {
        let (mut record, style) = (entry.read::<Table>("a slice")?, object.any_slice_mut(z)?);
        style.color = record.take("color")?.unwrap_or(Color::WHITE);
        style.angle = record.take("angle")?.unwrap_or(0.0);
        style.offset = record.take("offset")?.unwrap_or_default();
        style.source = record
            .take("source")?
            .map(|source| models::read_stack(&budget, source).map(Arc::new))
            .transpose()?;
        finish(record, &["color", "angle", "offset", "source"])
    })?;
    Ok(id)
}

pub fn read(
    world: &mut World,
    map: &mut Table,
    models: &mut models::Reader<'_>,
) -> Result<Vec<(Owner, Table)>> {
    let objects = records(map, "objects", |mut record| {
        Ok((read_one(world, &mut record, models)?, record.take::<u32>("parent")?, record.rest(&OPTIONAL)?))
    })?;
    for (id, parent, record) in
        objects.iter().filter_map(|(id, parent, record)| Some((*id, (*parent)?, record)))
    {
        let parent = objects.get((parent as usize).wrapping_sub(1)).ok_or_else(|| {
            invalid!("there is no object {parent} to ride on; write a number from 1 to {}", objects.len())
        });
        parent
            .and_then(|(parent, ..)| world.set_parent(id, Some(*parent)))
            .map_err(|error| at_line(record.line, error))?;
    }
    Ok(objects.into_iter().map(|(id, _, notes)| (Owner::Object(id), notes)).collect())
}

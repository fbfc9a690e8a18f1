//! The stacks and images that a map's objects show: named by their files, or written out if they have none.

use std::cell::RefCell;
use std::fmt::Display;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::super::literal::{Entry, Literal, Table, write_literal};
use super::super::{Layout, Origin, SheetOptions};
use super::{finish, records, rows};
use crate::{Budget, Color, Image, Model, Named, Result, Stack, invalid, share};

/// Loads the files that a map names.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Assets<'a> {
    pub stack: &'a dyn Fn(&Origin) -> Result<Stack>,
    pub image: &'a dyn Fn(&str) -> Result<Image>,
}

/// Voxels in any order, as rows by slice.
pub fn slices<T: PartialEq + Display>(voxels: impl Iterator<Item = ([i64; 3], T)>) -> Table {
    let mut voxels: Vec<_> = voxels.collect();
    voxels.sort_by_key(|&([x, y, z], _)| [z, y, x]);
    rows::layers(voxels.into_iter())
}

pub fn read_slices(
    stack: &mut Stack,
    slices: Option<Table>,
    color: impl Fn(&str) -> Result<Color>,
) -> Result<()> {
    rows::read_layers(slices, |z, rows| {
        rows::read(rows, |y, mut xs, word| {
            color(word).and_then(|color| xs.try_for_each(|x| stack.set([x, y, z], color)))
        })
    })
}

pub fn stack_record(stack: &Stack) -> Table {
    let mut record = Table::default();
    record.put("size", stack.size());
    record.put("slices", slices(stack.voxels()));
    record
}

pub fn read_stack(budget: &Budget, mut record: Table) -> Result<Stack> {
    let mut stack = Stack::new(budget, record.need("size")?)?;
    read_slices(&mut stack, record.take("slices")?, Color::parse)?;
    finish(record, &["size", "slices"]).map(|()| stack)
}

fn image_record(image: &Image) -> Table {
    let (mut record, mut rows) = (Table::default(), Table::default());
    for (pixels, y) in image.pixels().chunks_exact(image.size().0 as usize).zip(0..) {
        rows::put(
            &mut rows,
            y,
            (0..).zip(pixels.iter().map(|&pixel| Color(pixel))).filter(|&(_, color)| color != Color::CLEAR),
        );
    }
    record.put("size", <[u32; 2]>::from(image.size()));
    record.put("pixels", rows);
    record
}

#[derive(Default)]
pub struct Writer {
    pub inline: Table,
    /// By a model's address, its number among those.
    numbers: FxHashMap<usize, i64>,
}

impl Writer {
    /// What stands for a model in a record.
    pub fn name(&mut self, model: &Model) -> Literal {
        let (address, key, origin) = match model {
            Model::Stack(stack) => (Rc::as_ptr(stack) as usize, "stack", stack.borrow().origin.clone()),
            Model::Sprite(image) => (Rc::as_ptr(image) as usize, "image", image.borrow().origin.clone()),
        };
        let Some(Origin { path, sheet }) = origin else {
            let number = self.numbers.entry(address).or_insert_with(|| {
                self.inline.list.push(Entry::from(match model {
                    Model::Stack(stack) => stack_record(&stack.borrow()),
                    Model::Sprite(image) => image_record(&image.borrow()),
                }));
                self.inline.list.len() as i64
            });
            return (*number).into();
        };
        if key == "stack" && sheet == SheetOptions::default() {
            return path.into();
        }
        let mut record = Table::default();
        record.put(key, path);
        record.put_some("slices", sheet.slices);
        record.put_some("layout", sheet.layout.and_then(Layout::name));
        record.put_some("columns", sheet.columns);
        record.put_unless("reverse", sheet.reverse, false);
        record.into()
    }
}

pub struct Reader<'a> {
    inline: Vec<Model>,
    /// By the text of its name, each file that has been loaded.
    loaded: FxHashMap<String, Model>,
    assets: Assets<'a>,
}

fn sprite(image: Image) -> Model {
    Model::Sprite(Rc::new(RefCell::new(Arc::new(image))))
}

impl<'a> Reader<'a> {
    pub fn new(budget: &Budget, map: &mut Table, assets: Assets<'a>) -> Result<Self> {
        let inline = records(map, "models", |mut record| {
            let Some(pixels) = record.take::<Table>("pixels")? else {
                return Ok(Model::Stack(share(read_stack(budget, record)?)));
            };
            let [width, height] = record.need("size")?;
            let mut image = Image::new(budget, width, height)?;
            rows::read(pixels.into(), |y, mut xs, word| {
                Color::parse(word).and_then(|color| xs.try_for_each(|x| image.set(x, y, color)))
            })?;
            finish(record, &["size", "pixels"]).map(|()| sprite(image))
        })?;
        Ok(Self { inline, loaded: FxHashMap::default(), assets })
    }

    pub fn find(&mut self, name: Literal) -> Result<Model> {
        let mut record = match name {
            Literal::Table(record) => record,
            Literal::Text(_) => Table { fields: vec![("stack".into(), name.into())], ..Table::default() },
            other => {
                let model = Entry::from(other)
                    .read::<u32>("")
                    .ok()
                    .and_then(|number| self.inline.get(number.checked_sub(1)? as usize));
                return model.cloned().ok_or_else(|| {
                    invalid!(
                        "there is no such model; write a path, or a number from 1 to {}",
                        self.inline.len()
                    )
                });
            }
        };
        let text = write_literal(&record);
        if let Some(model) = self.loaded.get(&text) {
            return Ok(model.clone());
        }
        let model = if let Some(path) = record.take::<String>("image")? {
            sprite((self.assets.image)(&path)?)
        } else {
            let sheet = SheetOptions {
                slices: record.take("slices")?,
                layout: record.take::<String>("layout")?.as_deref().map(Layout::from_name).transpose()?,
                columns: record.take("columns")?,
                reverse: record.take("reverse")?.unwrap_or(false),
            };
            Model::Stack(share((self.assets.stack)(&Origin { path: record.need("stack")?, sheet })?))
        };
        finish(record, &["stack", "image", "slices", "layout", "columns", "reverse"])?;
        Ok(self.loaded.entry(text).or_insert(model).clone())
    }
}

//! MagicaVoxel files: the visible models of the scene graph, at their first keyframe, as one stack.

use dot_vox::{Dict, DotVoxData, Model, SceneNode};
use glam::I64Vec3;

use crate::{Budget, Color, Error, Result, Stack, ensure, invalid, limits};

/// Nodes visited in a scene. A file with a loop in its graph also ends here.
const MOST_NODES: usize = 1 << 20;
/// Voxels placed, those that overlap included.
const MOST_VOXELS: usize = 1 << 28;
/// The least alpha of glass, so that it can be seen.
const CLEAREST_GLASS: f32 = 48.0;

fn damaged(what: &str) -> Error {
    invalid!("the model is cut short or damaged ({what}); export it again")
}

/// Turns and moves points. Lengths are doubled, so that a voxel's centre is a whole number.
#[derive(Clone, Copy)]
struct Transform {
    rows: [I64Vec3; 3],
    shift: I64Vec3,
}

impl Transform {
    const IDENTITY: Self = Self { rows: I64Vec3::AXES, shift: I64Vec3::ZERO };

    fn from_keyframe(keyframe: &Dict) -> Option<Self> {
        let mut transform = Self::IDENTITY;
        if let Some(text) = keyframe.get("_t") {
            let numbers: Option<Vec<i32>> =
                text.split_whitespace().map(|number| number.parse().ok()).collect();
            transform.shift = I64Vec3::from(<[i32; 3]>::try_from(numbers?).ok()?.map(i64::from)) * 2;
        }
        if let Some(text) = keyframe.get("_r") {
            // Two bits for the column of each of the first two rows, and then a sign bit for each row.
            let code = usize::from(text.trim().parse::<u8>().ok()?);
            let (first, second) = (code & 3, code >> 2 & 3);
            if first == second || first.max(second) == 3 {
                return None;
            }
            for (row, column) in [first, second, 3 - first - second].into_iter().enumerate() {
                transform.rows[row] = I64Vec3::AXES[column] * if code >> (4 + row) & 1 == 1 { -1 } else { 1 };
            }
        }
        Some(transform)
    }

    fn apply(&self, point: I64Vec3) -> I64Vec3 {
        I64Vec3::from(self.rows.map(|row| row.dot(point))) + self.shift
    }

    fn after(&self, inner: &Self) -> Self {
        let rows = self.rows.map(|row| inner.rows[0] * row.x + inner.rows[1] * row.y + inner.rows[2] * row.z);
        Self { rows, shift: self.apply(inner.shift) }
    }
}

struct Instance<'a> {
    model: &'a Model,
    transform: Transform,
}

impl Instance<'_> {
    fn size(&self) -> I64Vec3 {
        let size = self.model.size;
        I64Vec3::from([size.x, size.y, size.z].map(i64::from))
    }

    /// A model turns about the corner of its middle voxel.
    fn place(&self, voxel: I64Vec3) -> I64Vec3 {
        self.transform.apply((voxel - self.size() / 2) * 2 + 1) >> 1
    }
}

/// Counts the models and the nodes. The parser skips chunks that it cannot read, which would lose voxels
/// without a word.
fn count_chunks(bytes: &[u8]) -> Result<(usize, usize)> {
    ensure!(bytes.starts_with(b"VOX "), "this is not a MagicaVoxel model; export it as .vox");
    let number =
        |bytes: &[u8], at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let count = || {
        let mut rest = bytes.get(20..)?.get(number(bytes, 12)?..)?.get(..number(bytes, 16)?)?;
        let (mut models, mut nodes) = (0, 0);
        while !rest.is_empty() {
            models += usize::from(rest.starts_with(b"XYZI"));
            nodes += usize::from([b"nTRN", b"nGRP", b"nSHP"].iter().any(|id| rest.starts_with(*id)));
            // Only the main chunk has children.
            number(rest, 8).filter(|&children| children == 0)?;
            rest = rest.get(12..)?.get(number(rest, 4)?..)?;
        }
        Some((models, nodes))
    };
    count().ok_or_else(|| damaged("a chunk runs past the end"))
}

fn visible_instances(file: &DotVoxData) -> Result<Vec<Instance<'_>>> {
    if file.scenes.is_empty() {
        // Several models with no scene are the frames of an animation.
        return Ok(file
            .models
            .first()
            .map(|model| Instance { model, transform: Transform::IDENTITY })
            .into_iter()
            .collect());
    }
    let is_hidden = |attributes: &Dict| attributes.get("_hidden").is_some_and(|value| value == "1");
    let (mut instances, mut pending, mut visited) = (Vec::new(), vec![(0, Transform::IDENTITY)], 0);
    while let Some((node, transform)) = pending.pop() {
        visited += 1;
        ensure!(
            visited + pending.len() <= MOST_NODES,
            "the scene has a loop, or more than {MOST_NODES} parts; export it again with fewer"
        );
        match file.scenes.get(node as usize).ok_or_else(|| damaged("a node is missing"))? {
            SceneNode::Transform { attributes, frames, child, layer_id } => {
                if !is_hidden(attributes)
                    && !file.layers.get(*layer_id as usize).is_some_and(|layer| layer.hidden())
                {
                    let own = frames.first().map_or(Some(Transform::IDENTITY), |frame| {
                        Transform::from_keyframe(&frame.attributes)
                    });
                    pending.push((
                        *child,
                        transform.after(&own.ok_or_else(|| damaged("a transform is unreadable"))?),
                    ));
                }
            }
            SceneNode::Group { children, .. } => {
                pending.extend(children.iter().rev().map(|&child| (child, transform)))
            }
            SceneNode::Shape { models, .. } => {
                if let Some(shape) = models.first() {
                    let model = file
                        .models
                        .get(shape.model_id as usize)
                        .ok_or_else(|| damaged("a model is missing"))?;
                    instances.push(Instance { model, transform });
                }
            }
        }
    }
    Ok(instances)
}

/// The colour of each index, counted from 0 as the parser gives them. Glass is translucent.
fn palette(file: &DotVoxData) -> [Color; 256] {
    let mut colors = [[0, 0, 0, 255]; 256];
    colors.iter_mut().zip(&file.palette).for_each(|(to, from)| *to = [from.r, from.g, from.b, 255]);
    for material in
        file.materials.iter().filter(|material| matches!(material.material_type(), Some("_glass" | "_blend")))
    {
        let clarity = material.transparency().or(material.opacity()).unwrap_or(0.0);
        if let Some(color) = colors.get_mut((material.id as usize).wrapping_sub(1)) {
            color[3] = (255.0 * (1.0 - clarity)).round().max(CLEAREST_GLASS) as u8;
        }
    }
    colors.map(Color::from_rgba)
}

/// Reads a `.vox` file. The stack is the box around the visible models' own boxes, empty margins included.
pub fn decode_vox(budget: &Budget, bytes: &[u8]) -> Result<Stack> {
    let counts = count_chunks(bytes)?;
    let file = dot_vox::load_bytes(bytes).map_err(|_| damaged("its chunks are unreadable"))?;
    if counts != (file.models.len(), file.scenes.len()) {
        return Err(damaged("a model or a node is unreadable"));
    }
    let mut instances = visible_instances(&file)?;
    ensure!(
        !instances.is_empty(),
        "the file has no visible model; show a layer or an object, and export it again"
    );
    if instances.iter().any(|instance| !instance.model.voxels.is_empty()) {
        instances.retain(|instance| !instance.model.voxels.is_empty());
    }
    let voxels =
        instances.iter().fold(0, |count: usize, instance| count.saturating_add(instance.model.voxels.len()));
    limits::within("the number of voxels", voxels, 0..=MOST_VOXELS)?;

    let corners = instances
        .iter()
        .flat_map(|instance| [I64Vec3::ZERO, instance.size() - 1].map(|at| instance.place(at)));
    let (min, max) = corners.fold((I64Vec3::MAX, I64Vec3::MIN), |(min, max), at| (min.min(at), max.max(at)));
    let (mut stack, palette) = (Stack::new(budget, (max - min + 1).into())?, palette(&file));
    for instance in &instances {
        for voxel in &instance.model.voxels {
            let at = I64Vec3::from([voxel.x, voxel.y, voxel.z].map(i64::from));
            if at.cmpge(instance.size()).any() {
                return Err(damaged("a voxel is outside its model"));
            }
            // The file's y points north.
            let at = instance.place(at);
            stack.set([at.x - min.x, max.y - at.y, at.z - min.z], palette[usize::from(voxel.i)])?;
        }
    }
    Ok(stack)
}

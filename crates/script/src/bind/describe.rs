//! Writes the API out: as LuaLS definitions for editors, and as the reference.

use std::fmt::Write;

use slice_core::input::Button;

use super::{Binding, Class, Module, Owner, Slot};
use crate::api::{CALLBACKS, CLASSES, MODULES};

/// A Rust name without the `r#` that a keyword needs.
pub const fn lua_name(name: &'static str) -> &'static str {
    if let [b'r', b'#', ..] = name.as_bytes() { name.split_at(2).1 } else { name }
}

/// Types that are neither handles nor classes: each one's name, LuaLS type and meaning.
fn aliases() -> [(&'static str, String, String); 3] {
    let buttons = |separator: &str, quote: &str| {
        Button::NAMES.iter().map(|name| format!("{quote}{name}{quote}")).collect::<Vec<_>>().join(separator)
    };
    [
        (
            "Color",
            "integer|string".into(),
            "`0xRRGGBB`, a number from `se.rgb`, `\"#rrggbb\"` or `\"#rrggbbaa\"`.".into(),
        ),
        (
            "Rect",
            "integer[]|{x: integer, y: integer, w: integer, h: integer}".into(),
            "`{x, y, w, h}`, in that order or by name.".into(),
        ),
        (
            "Button",
            buttons("|", "\""),
            format!("A mouse button, or a key named for its place on a US keyboard: {}.", buttons(", ", "`")),
        ),
    ]
}

fn lines(doc: &str) -> impl Iterator<Item = &str> {
    doc.lines().map(str::trim)
}

fn one_line(doc: &str) -> String {
    lines(doc).collect::<Vec<_>>().join(" ")
}

impl Slot {
    /// `name? type` or `name type`, with `separator` between them.
    fn declaration(&self, separator: &str) -> String {
        let kind = (self.kind)();
        match kind.strip_suffix('?') {
            Some(kind) => format!("{}?{separator}{kind}", self.name),
            None => format!("{}{separator}{kind}", self.name),
        }
    }
}

impl Binding {
    /// The parameters that a caller writes between the brackets.
    fn written_params(&self, owner: Owner) -> &[Slot] {
        &self.params[usize::from(matches!(owner, Owner::Handle(..)))..]
    }

    /// The type of each returned value, with its name if it has one.
    fn returns(&self) -> impl Iterator<Item = (String, Option<&str>)> {
        (self.return_kinds)()
            .into_iter()
            .enumerate()
            .map(|(index, kind)| (kind, self.return_names.get(index).copied()))
    }
}

fn comment(out: &mut String, doc: &str) {
    out.push('\n');
    lines(doc).for_each(|line| _ = writeln!(out, "---{line}"));
}

/// Each module, and whether it is the first of its owner.
fn modules() -> impl Iterator<Item = (&'static Module, bool)> {
    let is_first =
        |index: usize| index == 0 || MODULES[index - 1].owner.prefix() != MODULES[index].owner.prefix();
    MODULES.iter().enumerate().map(move |(index, &module)| (module, is_first(index)))
}

fn define_module(out: &mut String, module: &Module, is_first: bool) {
    let (opening, prefix) = match module.owner {
        Owner::Table(path) => (format!("---@class {path}\n{path} = {{}}\n"), format!("{path}.")),
        Owner::Handle(class, _) => {
            (format!("---@class se.{class}\nlocal {class} = {{}}\n"), format!("{class}:"))
        }
    };
    if is_first {
        comment(out, module.doc);
        out.push_str(&opening);
    }
    for binding in module.bindings {
        comment(out, binding.doc);
        let params = binding.written_params(module.owner);
        params.iter().for_each(|param| _ = writeln!(out, "---@param {}", param.declaration(" ")));
        for (kind, name) in binding.returns() {
            _ = writeln!(out, "---@return {kind}{}", name.map(|name| format!(" {name}")).unwrap_or_default());
        }
        let names: Vec<_> = params.iter().map(|param| param.name).collect();
        _ = writeln!(out, "function {prefix}{}({}) end", binding.name, names.join(", "));
    }
}

/// The API as a LuaLS definition file, which gives an editor its completions and checks.
pub fn completions() -> String {
    let mut out = String::from("---@meta\n-- SliceEngine's API. `slice api` writes this file.\n");
    for (name, kind, doc) in aliases() {
        _ = writeln!(out, "\n---{doc}\n---@alias se.{name} {kind}");
    }
    for Class { name, doc, fields } in CLASSES {
        comment(&mut out, doc);
        _ = writeln!(out, "---@class se.{name}");
        fields.iter().for_each(|field| {
            _ = writeln!(out, "---@field {} {}", field.declaration(" "), one_line(field.doc))
        });
    }
    out.push_str("\n---@class se\n");
    for (name, params, doc) in CALLBACKS {
        _ = writeln!(out, "---@field {name}? fun({params}) {doc}");
    }
    modules().for_each(|(module, is_first)| define_module(&mut out, module, is_first));
    out
}

/// The API reference, in Markdown.
pub fn reference() -> String {
    let mut out = String::from(
        "# API reference\n\n<!-- Written from the bindings by `make docs`. Change them, not this page. -->\n\n\
         A `?` marks a value that may be nil or left out. Units and axes are in [geometry](geometry.md).\n\n\
         ## Callbacks\n\nA game defines those that it needs.\n",
    );
    for (name, params, doc) in CALLBACKS {
        _ = writeln!(out, "\n### se.{name}\n\n`se.{name}({params})`\n\n{doc}");
    }
    for (module, is_first) in modules() {
        let (Owner::Table(title) | Owner::Handle(title, _), doc) = (module.owner, one_line(module.doc));
        match doc.split_once(". ").filter(|_| !is_first) {
            Some((subject, doc)) => _ = writeln!(out, "\n## {title}: {}\n\n{doc}", subject.to_lowercase()),
            None => _ = writeln!(out, "\n## {title}\n\n{doc}"),
        }
        for binding in module.bindings {
            let name = module.owner.prefix() + binding.name;
            let params: Vec<_> =
                binding.written_params(module.owner).iter().map(|param| param.declaration(": ")).collect();
            let named = |(kind, name): (String, Option<&str>)| {
                name.map_or(kind.clone(), |name| format!("{name}: {kind}"))
            };
            let returns = binding.returns().map(named).collect::<Vec<_>>().join(", ");
            let arrow = if returns.is_empty() { "" } else { " -> " };
            _ = writeln!(
                out,
                "\n### {name}\n\n`{name}({}){arrow}{returns}`\n\n{}",
                params.join(", "),
                one_line(binding.doc)
            );
        }
    }
    out.push_str("\n## Types\n");
    for (name, _, doc) in aliases() {
        _ = writeln!(out, "\n### se.{name}\n\n{doc}");
    }
    for Class { name, doc, fields } in CLASSES {
        _ = writeln!(out, "\n### se.{name}\n\n{}\n\n| Key | Type | Meaning |\n|---|---|---|", one_line(doc));
        for field in *fields {
            _ = writeln!(
                out,
                "| `{}` | `{}` | {} |",
                field.name,
                (field.kind)().replace('|', "\\|"),
                one_line(field.doc)
            );
        }
    }
    out
}

//! What a player is told when a game stops: the place, the cause and a remedy.

use std::fmt;

use slice_core::{Error, closest};

use crate::api::MODULES;
use crate::bind::Owner;

/// The most calls that a trace shows.
const TRACE_LINES: usize = 12;
/// The most characters of a message or of a line of source that are kept.
const MESSAGE_CHARACTERS: usize = 4000;
const SOURCE_CHARACTERS: usize = 160;

/// An error that ends a game.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Failure {
    /// The file and line, where they are known, then the cause, and then the remedy after a semicolon.
    pub message: String,
    /// That line of the file, with its number.
    pub source: Option<String>,
    /// The calls that led there, innermost first.
    pub trace: Vec<String>,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { message: error.to_string(), ..Self::default() }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.message)?;
        self.source.iter().try_for_each(|line| write!(f, "\n    {line}"))?;
        self.trace.iter().try_for_each(|call| write!(f, "\n  at {call}"))
    }
}

impl std::error::Error for Failure {}

/// The file and line that `text` starts with.
fn place(text: &str) -> Option<(&str, usize)> {
    let mut parts = text.splitn(3, ':');
    Some((parts.next()?, parts.next()?.parse().ok()?))
}

impl Failure {
    /// From Lua's message and traceback. `read` gives the text of a script.
    pub(crate) fn from_script(message: &str, traceback: &str, read: impl Fn(&str) -> Option<String>) -> Self {
        let is_script =
            |text: &&str| place(text).is_some_and(|(file, _)| file != &crate::sandbox::CHUNK_NAME[1..]);
        let trace: Vec<_> = traceback.lines().map(str::trim).filter(is_script).take(TRACE_LINES).collect();
        let mut message: String = message.chars().take(MESSAGE_CHARACTERS).collect();
        if !is_script(&message.as_str()) {
            let cause =
                place(&message).and_then(|_| message.splitn(3, ':').nth(2)).unwrap_or(&message).trim_start();
            let first = trace.first().and_then(|call| place(call));
            message = first.map_or(cause.to_owned(), |(file, line)| format!("{file}:{line}: {cause}"));
        }
        let source = place(&message).and_then(|(file, number)| {
            let text = read(file)?;
            let line = text.trim_start_matches('\u{feff}').lines().nth(number.checked_sub(1)?)?.trim();
            Some(format!("{number} | {}", line.chars().take(SOURCE_CHARACTERS).collect::<String>()))
        });
        if let Some(remedy) = remedy(&message, source.as_deref().unwrap_or_default()) {
            message = format!("{message}; {remedy}");
        }
        Self { message, source, trace: trace.into_iter().map(str::to_owned).collect() }
    }
}

/// The name in the API that a nil field or method on this line was meant to be.
fn misspelt_api(kind: &str, name: &str, line: &str) -> Option<String> {
    let mut known = Vec::new();
    for module in MODULES {
        let bindings = module.bindings.iter().map(|binding| binding.name);
        match module.owner {
            Owner::Handle(..) if kind == "method" => known.extend(bindings),
            Owner::Table(path) if line.contains(&format!("{path}.{name}")) => known.extend(bindings),
            Owner::Table(path) if line.contains(&format!("se.{name}")) => {
                known.extend(path.strip_prefix("se."))
            }
            _ => {}
        }
    }
    match closest(name, known.iter().copied()) {
        Some(guess) if guess != name => Some(format!("did you mean {guess}?")),
        _ if kind == "method" || known.is_empty() => None,
        _ => Some(format!("the names there are {}", known.join(", "))),
    }
}

fn missing_name(kind: &str, name: &str, line: &str) -> String {
    let sandboxed = match (kind, name) {
        ("global", "love") => Some("the engine's table is se, as in function se.draw()"),
        ("global", "io") => Some("io is not in the sandbox: read files with se.fs.read"),
        ("global", "dofile" | "loadfile") => Some("load scripts with require, and data with se.data.load"),
        ("global", "debug" | "jit" | "ffi" | "getfenv" | "setfenv" | "newproxy") => {
            Some("it is not in the sandbox")
        }
        ("field", "exit") if line.contains("os.exit") => Some("end the game with se.exit"),
        ("field", "execute" | "getenv" | "remove" | "rename") if line.contains("os.") => {
            Some("it is not in the sandbox")
        }
        _ => None,
    };
    let general =
        || format!("check the spelling of {name}, and that it is given a value before this line runs");
    sandboxed.map(str::to_owned).or_else(|| misspelt_api(kind, name, line)).unwrap_or_else(general)
}

/// A remedy for one of Lua's own errors. The engine's errors come with theirs.
fn remedy(message: &str, line: &str) -> Option<String> {
    if let Some(before) = message.strip_suffix("' (a nil value)")
        && let Some((before, name)) = before.rsplit_once(" '")
    {
        return Some(missing_name(before.rsplit(' ').next().unwrap_or_default(), name, line));
    }
    let is_syntax = message.contains(" near ");
    let remedies = [
        (is_syntax && line.contains("//"), "LuaJIT has no //: write math.floor(a / b), or -- for a comment"),
        (
            is_syntax && message.contains("'end' expected"),
            "close each function, if, for and while with its own end",
        ),
        (
            is_syntax && message.contains("'}' expected"),
            "put a comma between the items of a table, and close it",
        ),
        (is_syntax && message.contains("unfinished string"), "close the string on the line where it starts"),
        (is_syntax, "look for a slip in the Lua just before that"),
        (message.ends_with("not enough memory"), "keep less, or raise memory_limit in conf.lua"),
        (message.ends_with("stack overflow"), "look for a function that calls itself without end"),
        (
            message.contains("attempt to index a userdata")
                || line.contains('=') && message.contains("(a userdata value)"),
            "a handle has methods and no fields: keep your own values in a table",
        ),
        (message.contains("attempt to perform arithmetic"), "make sure that both sides are numbers"),
        (message.contains("attempt to concatenate"), "turn the value into a string with tostring"),
        (message.contains("attempt to compare"), "compare two numbers or two strings"),
        (
            message.contains("attempt to index"),
            "make sure that the value before the dot or bracket is a table",
        ),
        (message.contains("attempt to call"), "make sure that the value before the brackets is a function"),
        (message.contains("attempt to get length"), "use # on a table or a string"),
        (message.contains("bad argument"), "check what is passed there"),
    ];
    remedies.into_iter().find(|&(applies, _)| applies).map(|(_, remedy)| remedy.to_owned())
}

//! The one error type. A message gives the cause and then, after a semicolon, the remedy.

use std::fmt::Display;

/// Why a request was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    /// A value or a file that the engine cannot use.
    #[error("{0}")]
    Invalid(String),
    /// The memory limit would be passed. It may help to collect garbage and try again.
    #[error("{0}")]
    Memory(String),
}

/// A result with the engine's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Puts a file's name before a message, which may start with a line's number.
    #[must_use]
    pub fn in_file(self, name: &str) -> Self {
        let gap = if self.to_string().starts_with(|first: char| first.is_ascii_digit()) { "" } else { " " };
        self.map(|message| format!("{name}:{gap}{message}"))
    }

    fn map(self, change: impl FnOnce(String) -> String) -> Self {
        match self {
            Self::Invalid(message) => Self::Invalid(change(message)),
            Self::Memory(message) => Self::Memory(change(message)),
        }
    }

    /// Puts the name of the file, function or argument at fault before the message.
    #[must_use]
    pub fn within(self, place: impl Display) -> Self {
        self.map(|message| format!("{place}: {message}"))
    }
}

/// Formats an [`Error::Invalid`].
#[macro_export]
macro_rules! invalid {
    ($($message:tt)*) => { $crate::Error::Invalid(format!($($message)*)) };
}

/// Returns an [`Error::Invalid`] unless the condition holds.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::invalid!($($message)*));
        }
    };
}

/// The known name that `word` most likely misspells, if any is near.
pub fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 256;
    if word.len() > LONGEST_NAME {
        return None;
    }
    let plain = |name: &str| name.to_lowercase().replace('_', "");
    let word = plain(word);
    let slips = (word.chars().count() / 3).min(2);
    known
        .into_iter()
        .map(|name| (strsim::damerau_levenshtein(&word, &plain(name)), name))
        .filter(|&(distance, _)| distance <= slips)
        .min()
        .map(|(_, name)| name)
}

/// The words that refuse `word`, listing the `known` names and the likeliest of them.
pub fn not_one_of(word: &str, known: &[&str]) -> String {
    let guess = closest(word, known.iter().copied()).map(|name| format!("; did you mean \"{name}\"?"));
    format!("\"{word}\" is not one of {}{}", known.join(", "), guess.unwrap_or_default())
}

/// A choice that scripts and files make by name.
pub trait Named: Copy + PartialEq + 'static {
    /// Every choice with its name.
    const NAMES: &'static [(&'static str, Self)];

    /// The choice called `name`, or an error that lists the good names.
    fn from_name(name: &str) -> Result<Self> {
        let found = Self::NAMES.iter().find(|(known, _)| *known == name);
        found.map(|&(_, choice)| choice).ok_or_else(|| {
            Error::Invalid(not_one_of(name, &Self::NAMES.iter().map(|(name, _)| *name).collect::<Vec<_>>()))
        })
    }

    /// This choice's name, if it has one.
    fn name(self) -> Option<&'static str> {
        Self::NAMES.iter().find(|(_, choice)| *choice == self).map(|(name, _)| *name)
    }
}

//! What is wrong with some sources, and where.

use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;

use crate::limits::{MAX_MISTAKES, MAX_NAME_BYTES};

/// Every mistake that one load found, in file order. There is at least one.
#[derive(Clone, PartialEq, Eq)]
pub struct LoadError {
    /// The mistakes.
    pub mistakes: Vec<Mistake>,
}

/// One mistake.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Mistake {
    /// The file or folder.
    pub file: String,
    /// From 1; 0 if the mistake is in no one line.
    pub line: u32,
    /// From 1; 0 if the mistake is in no one line.
    pub column: u32,
    /// The cause, for people.
    pub message: String,
}

/// `text` with control characters escaped, so that a name cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        let reorders = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if letter.is_control() || reorders {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}

impl LoadError {
    pub(crate) fn in_file(file: impl Into<String>, message: impl Into<String>) -> Self {
        let (file, message) = (file.into(), message.into());
        Self { mistakes: vec![Mistake { file, line: 0, column: 0, message }] }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", printable(&self.file))?;
        if self.line > 0 {
            write!(f, ":{}:{}", self.line, self.column)?;
        }
        write!(f, ": {}", printable(&self.message))
    }
}

/// One mistake a line.
impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.mistakes.iter().map(Mistake::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

/// As `Display`, since `unwrap` and `main` show this one.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for LoadError {}

/// A place in one of the files of a load.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct At {
    pub(crate) file: u32,
    /// From 1; 0 stands for the whole file.
    pub line: u32,
    /// From 1.
    pub column: u32,
}

/// Collects mistakes, so that a load goes on after the first.
#[derive(Default)]
pub(crate) struct Log {
    files: Vec<String>,
    /// A task list that is inlined twice makes its mistakes twice; a set shows them once.
    mistakes: BTreeSet<(At, String)>,
    /// Of letters, for suggestions.
    comparisons: usize,
}

impl Log {
    /// Suggestions are a courtesy: a load with many mistakes and many names stops making them.
    const MAX_COMPARISONS: usize = 50_000_000;

    /// Adds a file, and returns the place that stands for the whole of it.
    pub fn add_file(&mut self, shown: String) -> At {
        self.files.push(shown);
        At { file: self.files.len() as u32 - 1, line: 0, column: 0 }
    }

    pub fn error(&mut self, at: At, message: impl Into<String>) {
        if self.mistakes.len() <= MAX_MISTAKES {
            self.mistakes.insert((at, message.into()));
        }
    }

    pub fn has_error_at(&self, at: At) -> bool {
        self.mistakes.range((at, String::new())..).next().is_some_and(|next| next.0 == at)
    }

    /// The message for a name that is not among `known`.
    pub fn unknown(&mut self, kind: &str, name: &str, known: impl Candidates) -> String {
        format!("unknown {kind} `{}`{}", brief(name), self.hint(name, known))
    }

    /// The message for a name that is misspelt, or that the game must supply. `how` says in what.
    pub fn unsupplied(
        &mut self,
        kind: &str,
        name: &str,
        known: impl Candidates,
        how: &str,
    ) -> String {
        let message = self.unknown(kind, name, known);
        let link = if message.ends_with('?') { " If not," } else { ":" };
        format!("{message}{link} supply it in {how}")
    }

    /// The end of a message that suggests the nearest of `known`, or nothing.
    pub fn hint(&mut self, name: &str, known: impl Candidates) -> String {
        self.nearest(name, known).map_or(String::new(), |near| format!("; did you mean `{near}`?"))
    }

    pub fn nearest(&mut self, name: &str, known: impl Candidates) -> Option<String> {
        let name = brief(name).to_lowercase();
        let scored = known.into_iter().map_while(|candidate| {
            let candidate = brief(candidate.as_ref());
            self.comparisons = self.comparisons.saturating_add(50 + name.len() * candidate.len());
            (self.comparisons <= Self::MAX_COMPARISONS).then(|| {
                let lower = candidate.to_lowercase();
                let distance = strsim::osa_distance(&name, &lower);
                let is_part =
                    name.len() > 3 && (lower.ends_with(&name) || lower.starts_with(&name));
                let is_near = distance <= (name.len() / 4).clamp(1, 4) || is_part;
                is_near.then(|| (distance, candidate.to_owned()))
            })
        });
        scored.flatten().min().map(|(_, candidate)| candidate)
    }

    /// `file:line`, for a message that points at a second place.
    pub fn place(&self, at: At) -> String {
        format!("{}:{}", self.files[at.file as usize], at.line)
    }

    /// Fails if there is any mistake so far.
    pub fn verdict(&self) -> Result<(), LoadError> {
        if self.mistakes.is_empty() { Ok(()) } else { Err(self.failure()) }
    }

    pub fn failure(&self) -> LoadError {
        let mistakes = self.mistakes.iter().enumerate().map(|(count, (at, message))| Mistake {
            file: self.files[at.file as usize].clone(),
            line: at.line,
            column: at.column,
            message: match count {
                MAX_MISTAKES => format!("more mistakes; only {MAX_MISTAKES} are listed"),
                _ => message.clone(),
            },
        });
        LoadError { mistakes: mistakes.collect() }
    }
}

/// Names that a misspelt one may have meant.
pub(crate) trait Candidates: IntoIterator<Item: AsRef<str>> {}
impl<T: IntoIterator<Item: AsRef<str>>> Candidates for T {}

/// The end of a message that names the parameters which something to supply must take.
pub(crate) fn with_parameters<'a>(names: impl Iterator<Item = &'a str>) -> String {
    match names.collect::<Vec<_>>().join(", ").as_str() {
        "" => String::new(),
        names => format!(", with the parameters {}", brief(names)),
    }
}

/// As much of a user's text as a message should quote.
pub(crate) fn brief(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_NAME_BYTES)]
}

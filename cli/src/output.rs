//! The only way to the terminal. Names come from strangers' packs, so control characters are
//! escaped; and a reader that has gone, as `head` does, is no error.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use serde::Serialize;
use tercio_genres::printable;

/// Standard output, in the form that the user asked for.
pub struct Output {
    pub json: bool,
}

impl Output {
    /// Prints a command's result.
    pub fn print(&self, result: &(impl Serialize + Display)) -> io::Result<()> {
        let text = if self.json { json(result)? } else { printable_lines(result) };
        let mut stdout = io::stdout().lock();
        match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(io::Error::new(error.kind(), format!("cannot write the result: {error}")))
            }
            _ => Ok(()),
        }
    }
}

/// Prints on standard error. If that fails, there is nobody left to tell.
pub fn note(message: &dyn Display) {
    let _ = io::stderr().write_all(printable_lines(message).as_bytes());
}

/// `1 unit`, `2 units`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// `2:05 of game time`.
pub fn game_time(seconds: u32) -> String {
    format!("{}:{:02} of game time", seconds / 60, seconds % 60)
}

fn printable_lines(text: &dyn Display) -> String {
    text.to_string().lines().map(|line| printable(line) + "\n").collect()
}

/// JSON escapes only the first 32 control characters, and terminals obey more.
fn json(value: &impl Serialize) -> io::Result<String> {
    let mut text = String::new();
    for letter in serde_json::to_string(value)?.chars() {
        if letter.is_control() {
            let _ = write!(text, "\\u{:04x}", u32::from(letter));
        } else {
            text.push(letter);
        }
    }
    Ok(text + "\n")
}

//! Hands out a host's tickets, and reads a guest's.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use tempfile::NamedTempFile;
use tercio_net::quic::Ticket;
use tercio_net::{Role, Session};
use tercio_replay::Overwrite;
use tercio_sim::rules::Names;

use crate::output::{self, Output};

/// Far more than any match's tickets take.
const MAX_FILE_BYTES: u64 = 1 << 16;

/// An earlier match's tickets are worth nothing. Any other file is kept.
pub fn check_room(path: &Path, overwrite: Overwrite) -> Result<(), String> {
    if !Path::new(".").join(path).with_file_name("").is_dir() {
        return Err(format!("{}: there is no such folder", path.display()));
    }
    let has_only_tickets =
        text_at(path)?.unwrap_or_default().lines().all(|line| line.parse::<Ticket>().is_ok());
    if has_only_tickets || overwrite == Overwrite::Allow {
        return Ok(());
    }
    Err(format!("{}: the file exists, and is not tickets; --force overwrites it", path.display()))
}

/// One a line: to the file, or else to standard output if the result does not need that to itself.
pub fn hand_out(
    session: &Session,
    names: &Names,
    path: Option<&Path>,
    output: &Output,
) -> Result<(), String> {
    let Some((_, first)) = session.tickets().first() else {
        return path.map_or(Ok(()), |path| write(path, ""));
    };
    let holder =
        |(role, _): &(Role, _)| role.player().map_or("a spectator", |it| names.players.name(it));
    let holders: Vec<_> = session.tickets().iter().map(holder).collect();
    let lines: String = session.tickets().iter().map(|(_, ticket)| format!("{ticket}\n")).collect();
    output::note(&format!("hosting at {}, with tickets for {}", first.address, holders.join(", ")));
    match path {
        Some(path) => return write(path, &lines),
        None if output.json => output::note(&lines),
        None => output.print(&lines).map_err(|error| error.to_string())?,
    }
    Ok(())
}

/// The one ticket that this is, or that is in the file of this name. Other users can read a
/// command line, and not such a file.
pub fn read(given: &str) -> Result<Ticket, String> {
    let text = text_at(Path::new(given))?.unwrap_or_else(|| given.to_owned());
    let tickets: Result<Vec<Ticket>, _> =
        text.trim_start_matches('\u{feff}').split_whitespace().map(str::parse).collect();
    <[Ticket; 1]>::try_from(tickets.map_err(|error| error.to_string())?)
        .map(|[ticket]| ticket)
        .map_err(|all| format!("these are {} tickets; each guest takes one line", all.len()))
}

/// `None` if there is no such file.
fn text_at(path: &Path) -> Result<Option<String>, String> {
    let read = || -> io::Result<String> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    };
    path.is_file().then(read).transpose().map_err(|error| format!("{}: {error}", path.display()))
}

/// A script that waits for the file sees all of it at once, and other users nothing.
fn write(path: &Path, lines: &str) -> Result<(), String> {
    let write = || -> io::Result<()> {
        if path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return std::fs::write(path, lines);
        }
        let mut file = NamedTempFile::new_in(std::path::absolute(path)?.with_file_name(""))?;
        file.write_all(lines.as_bytes())?;
        Ok(file.persist(path).map(drop)?)
    };
    write().map_err(|error| format!("{}: {error}", path.display()))
}

//! Hands out a host's tickets.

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
    let mut old = Vec::new();
    if path.is_file() {
        let read =
            File::open(path).and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut old));
        read.map_err(|error| format!("{}: {error}", path.display()))?;
    }
    let has_only_tickets =
        String::from_utf8_lossy(&old).lines().all(|line| line.parse::<Ticket>().is_ok());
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

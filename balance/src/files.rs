//! Output files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tercio_replay::Overwrite;

use crate::Error;

/// A file that is written beside its place, and moved there when finished. Making one before the
/// games are played shows at once whether it can be written.
pub struct NewFile {
    path: PathBuf,
    /// `None` for a device or a pipe, which is written directly.
    partial: Option<PathBuf>,
    writer: BufWriter<File>,
}

impl NewFile {
    /// Starts a file.
    pub fn create(path: &Path, overwrite: Overwrite) -> Result<Self, Error> {
        if path.is_file() && overwrite == Overwrite::Never {
            return Err(Error::in_file(path, "the file exists; --force overwrites it"));
        }
        let is_special = path.is_symlink() || path.exists() && !path.is_file();
        let partial = (!is_special).then(|| path.with_added_extension("partial"));
        let file = File::create(partial.as_deref().unwrap_or(path));
        let writer = BufWriter::new(file.map_err(|error| Error::in_file(path, error))?);
        Ok(Self { path: path.to_owned(), partial, writer })
    }

    /// Writes the last of its text, and puts it in place.
    pub fn finish(mut self, text: &str) -> Result<(), Error> {
        let written = self.writer.write_all(text.as_bytes()).and_then(|()| self.writer.flush());
        let place = |partial| fs::rename(partial, &self.path);
        let placed = written.and_then(|()| self.partial.as_ref().map_or(Ok(()), place));
        placed.map_err(|error| Error::in_file(&self.path, error))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Drop for NewFile {
    fn drop(&mut self) {
        // A finished file has been moved away already.
        let _ = self.partial.as_ref().map(fs::remove_file);
    }
}

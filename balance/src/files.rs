//! Output files that appear whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use tercio_replay::Overwrite;

use crate::Error;

/// A file that has no name until it is finished, so that a run which fails or is killed changes
/// nothing. Making one before the games are played shows at once whether it can be written.
pub struct NewFile {
    path: PathBuf,
    /// `None` for a link, a device or a pipe, which is written to and not replaced.
    folder: Option<PathBuf>,
    draft: BufWriter<File>,
}

impl NewFile {
    /// Starts a file.
    pub fn create(path: &Path, overwrite: Overwrite) -> Result<Self, Error> {
        if path.is_dir() {
            return Err(Error::in_file(path, "this is a folder"));
        } else if path.is_file() && overwrite == Overwrite::Never {
            return Err(Error::in_file(path, "the file exists; --force overwrites it"));
        }
        let is_special = path.is_symlink() || path.exists() && !path.is_file();
        let folder = (!is_special).then(|| Path::new(".").join(path).with_file_name(""));
        let draft = folder.as_ref().map_or_else(tempfile::tempfile, tempfile::tempfile_in);
        let draft = BufWriter::new(draft.map_err(|error| Error::in_file(path, error.kind()))?);
        Ok(Self { path: path.to_owned(), folder, draft })
    }

    /// Writes the last of its text, and puts it in place.
    pub fn finish(mut self, text: &str) -> Result<(), Error> {
        self.place(text).map_err(|error| Error::in_file(&self.path, error))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    fn place(&mut self, text: &str) -> io::Result<()> {
        self.draft.write_all(text.as_bytes())?;
        self.draft.rewind()?;
        let Some(folder) = &self.folder else {
            return io::copy(self.draft.get_mut(), &mut File::create(&self.path)?).map(drop);
        };
        // A temporary file's own permissions would keep the report from other users.
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        io::copy(self.draft.get_mut(), file.as_file_mut())?;
        file.as_file().sync_all()?;
        Ok(file.persist(&self.path).map(drop)?)
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

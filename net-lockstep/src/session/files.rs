//! What a session writes. No name comes from the network.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use tercio_replay::{Bundle, Error, Overwrite};

use super::{Options, SessionError};
use crate::{Notice, Sink};

/// Other peers decide how many desyncs there are, and not how full this disk gets.
const MAX_BUNDLES: usize = 8;

pub struct Files {
    recording: Option<PathBuf>,
    /// Another handle on the recording, whose peer knows only that it can be written.
    file: Option<File>,
    bundle_folder: Option<PathBuf>,
    bundles: usize,
    saving: Vec<JoinHandle<Notice>>,
}

/// A file that keeps what it held until there is something to record, since a join can fail.
struct Recording {
    file: File,
    has_old_bytes: bool,
}

impl Write for Recording {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.has_old_bytes) {
            self.file.set_len(0)?;
        }
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Files {
    /// Opens the recording at once, so that a bad path is known before the match.
    pub fn open(options: &Options) -> Result<(Self, Option<Sink>), SessionError> {
        let bundle_folder = options.bundle_folder.clone();
        let mut files =
            Self { recording: None, file: None, bundle_folder, bundles: 0, saving: Vec::new() };
        let Some(path) = &options.record else { return Ok((files, None)) };
        let about = |error| SessionError::Recording { path: path.clone(), error };
        let has_old_bytes = options.overwrite == Overwrite::Allow && path.is_file();
        let file = match has_old_bytes {
            true => File::options().write(true).open(path).map_err(Error::from),
            false => options.overwrite.create(path),
        };
        let file = file.map_err(about)?;
        files.recording = Some(path.clone());
        files.file = Some(file.try_clone().map_err(|error| about(error.into()))?);
        Ok((files, Some(Box::new(Recording { file, has_old_bytes }))))
    }

    pub fn sync_recording(&mut self) -> Result<(), Error> {
        self.file.take().map_or(Ok(()), |file| tercio_replay::sync(&file))
    }

    pub fn recording_error(&self, error: Error) -> SessionError {
        SessionError::Recording { path: self.recording.clone().unwrap_or_default(), error }
    }

    /// Saves a bundle, on a thread of its own, or tells why not.
    pub fn keep(&mut self, bundle: Bundle) -> Option<Notice> {
        let folder = self.bundle_folder.clone()?;
        if self.bundles == MAX_BUNDLES {
            let tick = bundle.here.tick;
            let trouble =
                format!("the desync at tick {tick} is not saved, as {MAX_BUNDLES} have been");
            return Some(Notice::Trouble(trouble));
        }
        self.bundles += 1;
        self.saving.push(thread::spawn(move || save(&bundle, &folder)));
        None
    }

    /// What came of the next bundle that has been written, or with `waits` of the next at all.
    pub fn next_saved(&mut self, waits: bool) -> Option<Notice> {
        let place = self.saving.iter().position(|thread| waits || thread.is_finished())?;
        self.saving.remove(place).join().ok()
    }
}

impl Drop for Files {
    /// A peer that was never admitted leaves no empty replay in the way of its next try.
    fn drop(&mut self) {
        while self.next_saved(true).is_some() {}
        let is_empty = |path: &PathBuf| {
            fs::symlink_metadata(path).is_ok_and(|it| it.is_file() && it.len() == 0)
        };
        _ = self.recording.take().filter(is_empty).map(fs::remove_file);
    }
}

fn save(bundle: &Bundle, folder: &Path) -> Notice {
    let tick = bundle.here.tick;
    // If this fails, so does the saving, which is told.
    _ = fs::create_dir_all(folder);
    let mut outcomes = (1..).filter_map(|copy| {
        let suffix = if copy == 1 { String::new() } else { format!("-{copy}") };
        let path = folder.join(format!("tick-{tick}{suffix}.desync"));
        match bundle.save(&path, Overwrite::Never) {
            Ok(()) => Some(Notice::Saved(path)),
            Err(Error::Exists) => None,
            Err(error) => Some(Notice::Trouble(format!("{}: {error}", path.display()))),
        }
    });
    outcomes.next().expect("some name is free")
}

#[cfg(test)]
mod tests {
    use tercio_genres::Game;
    use tercio_replay::{Header, SavedState};
    use tercio_sim::Sim;

    use super::*;

    #[test]
    fn an_old_recording_is_replaced_only_by_a_new_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("old.replay");
        fs::write(&path, "a long match").unwrap();
        let options = Options {
            record: Some(path.clone()),
            overwrite: Overwrite::Allow,
            ..Options::default()
        };
        drop(Files::open(&options).unwrap());
        assert_eq!(fs::read(&path).unwrap(), b"a long match");
        Files::open(&options)
            .map(|(_files, sink)| sink.unwrap().write_all(b"new"))
            .unwrap()
            .unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }

    #[test]
    fn only_so_many_bundles_are_saved() {
        let scenario = Game::default().load_str("{Name: A}").unwrap();
        let sim = Sim::new(scenario.rules.clone(), 0);
        let (header, state) = (Header::new(&scenario, &sim), sim.snapshot());
        let (commands, earlier) = Default::default();
        let here = SavedState { header, tick: 0, state, before: None, commands, earlier };
        let (bundle, folder) =
            (Bundle { here, there: sim.snapshot() }, tempfile::tempdir().unwrap());
        let options = Options { bundle_folder: Some(folder.path().into()), ..Options::default() };
        let mut files = Files::open(&options).unwrap().0;
        assert!((0..MAX_BUNDLES).all(|_| files.keep(bundle.clone()).is_none()));
        assert!(matches!(files.keep(bundle), Some(Notice::Trouble(_))));
        drop(files);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), MAX_BUNDLES);
    }
}

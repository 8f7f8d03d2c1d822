//! Results files, which let a run resume, shards merge, and a later run compare itself.
//!
//! A file is lines of JSON: a heading; a declaration for each case; and batches of games, which
//! are appended as they are folded. Only an index of the batches is kept in memory.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::play::Record;
use crate::{Case, Column, Error};

const HEADING: &str = "{\"tercio_balance_results\":1}\n";
const NOT_RESULTS: &str = "this is not a results file; --results writes one";

/// What a file says of a case.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Declaration {
    pub name: String,
    pub key: String,
    pub is_baseline: bool,
    pub first_seed: u64,
    pub games_per_seed: u64,
    pub sides: usize,
    pub columns: Vec<Column>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Line<G> {
    Case(Declaration),
    Batch { key: String, first: u64, games: G },
}

struct Batch {
    games: Range<u64>,
    file: usize,
    offset: u64,
}

/// The games in some files.
#[derive(Default)]
pub(crate) struct Store {
    files: Vec<(PathBuf, BufReader<File>)>,
    declarations: Vec<Declaration>,
    /// By key. Each batch starts and ends later than the one before.
    batches: BTreeMap<String, Vec<Batch>>,
    /// The batch that was last read, by file and offset.
    cached: Option<((usize, u64), Vec<Record>)>,
}

/// A results file that is being added to.
pub(crate) struct Journal {
    path: PathBuf,
    file: File,
    declared: Vec<String>,
}

impl Declaration {
    pub fn of(case: &Case) -> Self {
        Self {
            name: case.name().to_owned(),
            key: case.key().to_owned(),
            is_baseline: case.recipe.is_baseline,
            first_seed: case.recipe.first_seed,
            games_per_seed: case.games_per_seed(),
            sides: case.layout.sides.len(),
            columns: case.layout.columns.clone(),
        }
    }
}

impl Store {
    /// Whether a file holds results. A report is refused, since it lacks the games.
    pub fn is_at(path: &Path) -> Result<bool, Error> {
        let mut start = Vec::new();
        let read =
            File::open(path).and_then(|it| it.take(HEADING.len() as u64).read_to_end(&mut start));
        read.map_err(|error| Error::in_file(path, error))?;
        if start.starts_with(b"{\"plan\":") || start.starts_with(b"id,matchup,") {
            return Err(Error::in_file(path, NOT_RESULTS));
        }
        Ok(start == HEADING.as_bytes())
    }

    pub fn read(paths: &[PathBuf]) -> Result<Self, Error> {
        let mut store = Self::default();
        paths.iter().try_for_each(|path| store.add(path).map(drop))?;
        Ok(store)
    }

    /// Indexes a file, and gives the length of its whole lines. A run that was killed can leave
    /// part of one more.
    fn add(&mut self, path: &Path) -> Result<u64, Error> {
        let failed = |error| Error::in_file(path, error);
        if !Self::is_at(path)? {
            return Err(Error::in_file(path, NOT_RESULTS));
        }
        let mut reader = BufReader::new(File::open(path).map_err(failed)?);
        let mut offset = reader.skip_until(b'\n').map_err(failed)? as u64;
        for number in 2.. {
            let Some(text) = whole_line(&mut reader).map_err(failed)? else { break };
            let damaged =
                |_| Error::in_file(path, format!("line {number} is damaged; delete that line"));
            match serde_json::from_slice::<Line<Vec<IgnoredAny>>>(&text).map_err(damaged)? {
                Line::Case(declaration) => self.declarations.push(declaration),
                Line::Batch { key, first, games } => {
                    let (games, file) =
                        (first..first.saturating_add(games.len() as u64), self.files.len());
                    self.batches.entry(key).or_default().push(Batch { games, file, offset });
                }
            }
            offset += text.len() as u64;
        }
        for batches in self.batches.values_mut() {
            batches.sort_by_key(|batch| batch.games.start);
            batches.dedup_by(|later, earlier| later.games.end <= earlier.games.end);
        }
        self.files.push((path.to_owned(), reader));
        Ok(offset)
    }

    pub fn declarations(&self) -> &[Declaration] {
        &self.declarations
    }

    /// Whether this game is here, and the first after it that is in another batch or another gap.
    pub fn extent(&self, key: &str, game: u64) -> (bool, u64) {
        match self.batch_from(key, game) {
            Some(batch) if batch.games.start <= game => (true, batch.games.end),
            batch => (false, batch.map_or(u64::MAX, |batch| batch.games.start)),
        }
    }

    /// Games of one batch, as [`Self::extent`] found them.
    pub fn games(&mut self, case: &Declaration, games: Range<u64>) -> Result<Vec<Record>, Error> {
        let batch = self.batch_from(&case.key, games.start).expect("these games were found");
        let (place, first) = ((batch.file, batch.offset), batch.games.start);
        let (path, reader) = &mut self.files[place.0];
        if self.cached.as_ref().is_none_or(|cached| cached.0 != place) {
            let text = reader.seek(SeekFrom::Start(place.1)).and_then(|_| whole_line(reader));
            let text = text.map_err(|error| Error::in_file(path, error))?.unwrap_or_default();
            self.cached = match serde_json::from_slice(&text) {
                Ok(Line::Batch { games, .. }) => Some((place, games)),
                _ => None,
            };
        }
        let wanted = (games.start - first) as usize..(games.end - first) as usize;
        let found = self.cached.as_ref().and_then(|cached| cached.1.get(wanted));
        let found =
            found.filter(|games| games.iter().all(|it| it.fits(case.columns.len(), case.sides)));
        found
            .map(<[_]>::to_vec)
            .ok_or_else(|| Error::in_file(path, format!("games of `{}` are damaged", case.name)))
    }

    fn batch_from(&self, key: &str, game: u64) -> Option<&Batch> {
        let batches = self.batches.get(key)?;
        batches.get(batches.partition_point(|batch| batch.games.end <= game))
    }
}

impl Journal {
    /// Opens or starts a file, and gives the games that it has.
    pub fn open(path: &Path) -> Result<(Self, Store), Error> {
        let failed = |error| Error::in_file(path, error);
        let mut file =
            File::options().read(true).append(true).create(true).open(path).map_err(failed)?;
        // Windows would refuse the store's reads of a locked file.
        if cfg!(unix) && matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
            return Err(Error::in_file(path, "another run is writing to this file"));
        }
        if file.metadata().map_err(failed)?.len() == 0 {
            file.write_all(HEADING.as_bytes()).map_err(failed)?;
        }
        let mut store = Store::default();
        let length = store.add(path)?;
        File::options().write(true).open(path).and_then(|it| it.set_len(length)).map_err(failed)?;
        let declared = store.declarations.iter().map(|it| it.key.clone()).collect();
        Ok((Self { path: path.to_owned(), file, declared }, store))
    }

    pub fn append(
        &mut self,
        case: &Declaration,
        first: u64,
        games: &[Record],
    ) -> Result<(), Error> {
        let mut lines = vec![Line::Batch { key: case.key.clone(), first, games }];
        if !self.declared.contains(&case.key) {
            self.declared.push(case.key.clone());
            lines.insert(0, Line::Case(case.clone()));
        }
        let mut text = Vec::new();
        for line in lines {
            serde_json::to_writer(&mut text, &line).expect("plain data always encodes");
            text.push(b'\n');
        }
        self.file.write_all(&text).map_err(|error| Error::in_file(&self.path, error))
    }
}

fn whole_line(reader: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    reader.read_until(b'\n', &mut line)?;
    Ok(line.ends_with(b"\n").then_some(line))
}

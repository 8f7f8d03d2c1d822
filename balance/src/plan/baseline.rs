//! Finds each trial's counterpart in a baseline, by name.

use std::collections::BTreeSet;
use std::path::Path;

use tercio_genres::{Layer, Pack, Sources};

use super::reader::{Purpose, Reader};
use super::{Baseline, Options, Plan};
use crate::Error;
use crate::store::{Declaration, Store};

/// A pack that stands in for another version of itself.
pub(super) struct Substitute<'a> {
    pack: &'a Pack,
    replaced: BTreeSet<String>,
}

impl<'a> Substitute<'a> {
    pub fn new(pack: &'a Pack) -> Self {
        Self { pack, replaced: BTreeSet::new() }
    }

    /// Replaces the pack of the same name, or else the last that shares most file names.
    pub fn apply(&mut self, sources: &mut Sources) {
        let likeness = |other: &Pack| {
            let shared = other.files.iter().filter(|file| {
                !file.path.starts_with("pack.")
                    && self.pack.files.iter().any(|it| it.path == file.path)
            });
            (other.name == self.pack.name, shared.count())
        };
        let packs = sources.layers.iter_mut().filter_map(|layer| match layer {
            Layer::Pack(pack) if likeness(pack) > (false, 0) => Some(pack),
            _ => None,
        });
        if let Some(pack) = packs.max_by_key(|pack| likeness(pack)) {
            self.replaced.insert(std::mem::replace(pack, self.pack.clone()).name);
        }
    }
}

impl Plan {
    pub(super) fn compare_with(
        &mut self,
        own: &Path,
        baseline: &Path,
        options: &Options,
    ) -> Result<(), Error> {
        let mut title = baseline.display().to_string();
        let candidates: Vec<_> = if baseline.is_file() && Store::is_at(baseline)? {
            self.saved_baseline = Store::read(&[baseline.to_owned()])?;
            let own = self.saved_baseline.declarations().iter().filter(|it| !it.is_baseline);
            own.cloned().map(Baseline::Saved).collect()
        } else {
            let plan = self.read_baseline(own, baseline, options, &mut title)?;
            plan.trials.into_iter().map(|trial| Baseline::Played(trial.case)).collect()
        };
        let candidates: Vec<_> = candidates.into_iter().map(|it| (it.declaration(), it)).collect();
        // Two bare scenarios are compared whatever their names.
        let is_one_on_one = self.trials.len() == 1 && candidates.len() == 1;
        for trial in &mut self.trials {
            let ours = Declaration::of(&trial.case);
            match candidates.iter().rfind(|(theirs, _)| is_one_on_one || theirs.name == ours.name) {
                Some((theirs, _))
                    if (theirs.first_seed, theirs.games_per_seed)
                        != (ours.first_seed, ours.games_per_seed) =>
                {
                    let cause = format!(
                        "`{}` has other seeds there, or swaps sides differently",
                        ours.name
                    );
                    return Err(Error::in_file(baseline, cause));
                }
                Some((theirs, found)) => {
                    trial.baseline = Some(found.clone());
                    if theirs.name != ours.name {
                        title += &format!(", whose one matchup is {}", theirs.name);
                    }
                }
                None => trial.notes.push("The baseline does not have this.".into()),
            }
        }
        if self.trials.iter().all(|trial| trial.baseline.is_none()) {
            return Err(Error::in_file(baseline, "this baseline has none of the plan's matchups"));
        }
        self.baseline = Some(title);
        Ok(())
    }

    fn read_baseline(
        &self,
        own: &Path,
        baseline: &Path,
        options: &Options,
        title: &mut String,
    ) -> Result<Self, Error> {
        let options = Options { set: Vec::new(), ..options.clone() };
        if baseline.is_file() || self.game.scenario_names().any(|name| Path::new(name) == baseline)
        {
            return Ok(Reader::read(&self.game, baseline, &options, Purpose::Baseline)?.checked()?);
        }
        let pack = self.game.read_pack(baseline)?;
        let mut reader = Reader::read(&self.game, own, &options, Purpose::BaselineWith(&pack))?;
        let replaced: Vec<_> =
            reader.substitute.take().into_iter().flat_map(|it| it.replaced).collect();
        if replaced.is_empty() {
            return Err(Error::in_file(
                baseline,
                "the plan uses no pack of this name, or with these files",
            ));
        }
        *title += &format!(", in place of the pack {}", replaced.join(" and "));
        // An older pack may lack some of the plan's units. The rest can still be compared.
        if reader.plan.trials.is_empty() { Ok(reader.checked()?) } else { Ok(reader.plan) }
    }
}

impl Baseline {
    pub(crate) fn declaration(&self) -> Declaration {
        match self {
            Self::Played(case) => Declaration::of(case),
            Self::Saved(declaration) => declaration.clone(),
        }
    }
}

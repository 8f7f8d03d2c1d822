//! Opens results files, and makes sure that their games are the ones this build would play.

use super::Storage;
use crate::store::{Declaration, Journal, Store};
use crate::{Error, Plan, Worker};

pub(super) fn open(plan: &Plan, storage: &Storage) -> Result<(Store, Option<Journal>), Error> {
    for path in &storage.merge {
        let stale = stale_case(plan, &mut Store::read(std::slice::from_ref(path))?)?;
        stale.map_or(Ok(()), |cause| Err(Error::in_file(path, cause)))?;
    }
    let merged = Store::read(&storage.merge)?;
    let Some(path) = &storage.results else { return Ok((merged, None)) };
    let (journal, mut own) = Journal::open(path)?;
    if let Some(cause) = stale_case(plan, &mut own)? {
        return Err(Error::in_file(
            path,
            format!("{cause}; name another file, or delete this one"),
        ));
    }
    Ok((if storage.merge.is_empty() { own } else { merged }, Some(journal)))
}

/// Why these results cannot stand for the plan's own, if they cannot.
fn stale_case(plan: &Plan, store: &mut Store) -> Result<Option<String>, Error> {
    let mut worker = Worker::new(plan.game.clone());
    for case in plan.trials.iter().map(|trial| &trial.case) {
        let ours = Declaration::of(case);
        let is_other =
            |it: &Declaration| !it.is_baseline && it.name == ours.name && it.key != ours.key;
        if store.declarations().iter().any(is_other) {
            return Ok(Some(format!(
                "`{}` was played with other packs, seeds or options",
                ours.name
            )));
        }
        // A bot or a plugin can change without a new version number. One game is a cheap test.
        let first = match store.extent(&ours.key, 0) {
            (true, _) => 0,
            (false, u64::MAX) => continue,
            (false, first) => first,
        };
        if store.games(&ours, first..first + 1)?
            != [worker.play_one(&case.shelved(&plan.game), first)]
        {
            return Ok(Some(format!("`{}` plays differently in this build", ours.name)));
        }
    }
    Ok(None)
}

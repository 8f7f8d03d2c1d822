//! Plays a tick again, stage by stage, to see what writes each field that differs.

use hashbrown::HashMap;
use tercio_genres::Game;
use tercio_sim::{Snapshot, Stage};

use super::cells::{Finding, View, What};
use super::{Report, shown};
use crate::adapt::Rerun;
use crate::{Error, SavedState, adapt};

/// Fills in the stages of the report's differences, which lie beside `findings`, and sorts by them.
pub(super) fn attribute(
    here: &SavedState,
    there: &Snapshot,
    game: &Game,
    findings: &[Finding],
    report: &mut Report,
) -> Result<(), Error> {
    let Some(before) = &here.before else { return Ok(()) };
    let mut rerun = Rerun::new(&here.header, game)?;
    let mut commands = here.commands.clone();
    rerun.translate(&mut commands);
    rerun.restore(here.tick.saturating_sub(1), before)?;
    let in_layout = |state: Snapshot| Ok::<_, Error>(adapt(&state, &here.state)?.into_owned());

    let mut earlier = in_layout(rerun.sim.snapshot());
    let (mut first_stages, mut stages) = (vec![usize::MAX; findings.len()], 0);
    rerun.sim.step_watched(&commands, |stage, world| {
        let later = in_layout(world.snapshot());
        if let (Ok(earlier), Ok(later)) = (&earlier, &later) {
            let (name, mut changes) = (name_of(stage), Changes::between(earlier, later));
            for (at, (finding, difference)) in
                findings.iter().zip(&mut report.differences).enumerate()
            {
                let list = if changes.include(finding) {
                    first_stages[at] = first_stages[at].min(stages);
                    &mut difference.written_by
                } else if changes.include_field_of(finding) {
                    &mut difference.others_written_by
                } else {
                    continue;
                };
                list.extend((!list.contains(&name)).then(|| name.clone()));
            }
        }
        (earlier, stages) = (later, stages + 1);
    });

    let (computed, there) = (earlier?, adapt(there, &here.state)?);
    let verdict = match (computed.columns == here.state.columns, computed.columns == there.columns)
    {
        (true, _) => "the state here",
        (_, true) => "the state there",
        _ => "neither state",
    };
    report.notes.push(format!("playing the tick again on this machine gives {verdict}"));
    let mut ranked: Vec<_> = first_stages.into_iter().zip(report.differences.drain(..)).collect();
    ranked.sort_by_key(|(stage, _)| *stage);
    for (_, mut difference) in ranked {
        if !difference.written_by.is_empty() {
            difference.others_written_by.clear();
        }
        report.differences.push(difference);
    }
    Ok(())
}

fn name_of(Stage { phase, system }: Stage) -> String {
    system.map_or(format!("{phase:?}"), |system| format!("{phase:?} system {}", shown(system)))
}

/// What one stage wrote.
struct Changes<'a> {
    columns: Vec<[View<'a>; 2]>,
    in_any_row: HashMap<(usize, usize), bool>,
}

impl<'a> Changes<'a> {
    fn between(earlier: &'a Snapshot, later: &'a Snapshot) -> Self {
        let pairs = earlier.columns.iter().zip(&later.columns);
        let columns = pairs.map(|(earlier, later)| [earlier, later].map(View::new)).collect();
        Self { columns, in_any_row: HashMap::new() }
    }

    fn include(&self, finding: &Finding) -> bool {
        let [earlier, later] = self.columns[finding.column];
        let mut rows = finding.rows.into_iter().flatten();
        match finding.what {
            What::Field(field) => rows.any(|row| self.has_changed(finding.column, row, field)),
            What::Presence | What::Place => rows.any(|row| earlier.link(row) != later.link(row)),
            What::Length => earlier.len() != later.len(),
        }
    }

    fn include_field_of(&mut self, finding: &Finding) -> bool {
        let (column, What::Field(field)) = (finding.column, finding.what) else { return false };
        if let Some(&known) = self.in_any_row.get(&(column, field)) {
            return known;
        }
        let [earlier, later] = self.columns[column];
        let found = earlier.data.bytes != later.data.bytes
            && (0..later.len()).any(|row| self.has_changed(column, row, field));
        self.in_any_row.insert((column, field), found);
        found
    }

    fn has_changed(&self, column: usize, row: usize, field: usize) -> bool {
        let [earlier, later] = self.columns[column];
        let field = &earlier.fields()[field];
        earlier.value(row, field) != later.value(row, field)
    }
}

//! Runs a coroutine from where it stands to its next wait.

use crate::rules::Query;
use crate::rules::program::Op;
use crate::store::{NEVER, NO_ROW};
use crate::world::Frame;
use crate::world::state::{Coroutine, Pick};
use crate::{Entity, World, WorldMut};

/// Why a coroutine stopped running.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    /// It sleeps, or something else has dealt with it.
    Yielded,
    Ended,
    OutOfFuel,
}

impl World {
    /// The main coroutine of the ability that this one belongs to. It has the variables.
    #[inline]
    pub(crate) fn main_of(&self, row: u32) -> u32 {
        let branch = self.state.coroutines.get(row);
        if branch.race == 0 {
            row
        } else {
            self.running(branch.owner, branch.ability).unwrap_or(row)
        }
    }

    #[inline]
    pub(super) fn frame_of_coroutine(&self, main: u32) -> Frame<'static> {
        let Coroutine { owner, ability, level, .. } = *self.state.coroutines.get(main);
        Frame { coroutine: main, ability, level, ..self.frame_of(owner) }
    }
}

impl WorldMut<'_> {
    pub(super) fn resume(&mut self, row: u32) {
        let coroutine = *self.state.coroutines.get(row);
        let main = self.main_of(row);
        let frame = self.frame_of_coroutine(main);
        self.pending.turn.running = row;
        let mut task = coroutine.task;
        if coroutine.stage() != Coroutine::READY {
            if !self.conclude_wait(row, &frame) {
                return;
            }
            task = self.rules.ability(coroutine.ability).program.steps[usize::from(task)].next;
        }
        match self.run_from(row, task, &frame) {
            Stop::Yielded => {}
            Stop::Ended => self.complete(main),
            Stop::OutOfFuel => self.stop_runaway(main),
        }
    }

    /// `row` must be the turn's running coroutine.
    pub(super) fn run_from(&mut self, mut row: u32, mut task: u16, frame: &Frame) -> Stop {
        let steps = self.rules.ability(frame.ability).program.steps.as_slice();
        while self.pending.turn.running == row {
            let (at, step) = (task, &steps[usize::from(task)]);
            task = step.next;
            match &step.op {
                Op::Branch { condition, then, loops } => {
                    if self.evaluate(frame, |scope| scope.holds(condition)) {
                        if *loops && !self.pending.turn.burn_fuel() {
                            return Stop::OutOfFuel;
                        }
                        task = *then;
                    }
                }
                Op::Act(action) => self.act(action, frame),
                Op::Wait(wait) => match self.begin_wait(row, at, wait, frame) {
                    Some(over) => task = steps[usize::from(over)].next,
                    None => break,
                },
                Op::Pick(query) => {
                    if !self.pending.turn.burn_fuel() {
                        return Stop::OutOfFuel;
                    }
                    self.pick(at, query, frame);
                }
                Op::NextPick { pick, into, body } => {
                    if let Some(entity) = self.next_pick(*pick, frame) {
                        self.set_slot(frame.coroutine, *into, entity.to_bits());
                        task = *body;
                    }
                }
                Op::Race(starts) => {
                    for &start in starts {
                        self.add_coroutine(frame, start, at + 1);
                    }
                }
                Op::Finish { race, end } => {
                    row = self.finish_race(row, *race, *end);
                    self.pending.turn.running = row;
                    if row == NO_ROW {
                        break;
                    }
                }
                Op::Jump => {}
                Op::End => return Stop::Ended,
            }
        }
        Stop::Yielded
    }

    pub(super) fn add_coroutine(&mut self, frame: &Frame, task: u16, race: u16) -> u32 {
        let (owner, wakes, Frame { ability, level, .. }) = (frame.source.index, self.now, *frame);
        self.derived.awake.insert(owner);
        let coroutine = Coroutine {
            wakes,
            bound_to: NO_ROW,
            ability,
            task,
            race,
            level,
            ..Coroutine::default()
        };
        let row = self.state.coroutines.add(owner, coroutine);
        self.derived.sleepers.note_added(owner, row);
        row
    }

    /// Stops the other branches, and gives the coroutine that began the race, which goes on.
    fn finish_race(&mut self, winner: u32, race: u16, end: u16) -> u32 {
        let Coroutine { owner, ability, .. } = *self.state.coroutines.get(winner);
        let is_branch =
            |row: &Coroutine| row.ability == ability && row.race > race && row.race <= end;
        let mut host = winner;
        if is_branch(self.state.coroutines.get(winner)) {
            let is_host = |row: &Coroutine| {
                row.ability == ability && !is_branch(row) && (race..end).contains(&row.task)
            };
            host = self.state.coroutines.find(owner, is_host).unwrap_or(NO_ROW);
            if host != NO_ROW {
                self.abandon_wait(host);
            }
        }
        while let Some(branch) = self.state.coroutines.find(owner, is_branch) {
            self.remove_coroutine(branch);
        }
        host
    }

    pub(super) fn remove_coroutine(&mut self, row: u32) {
        self.abandon_wait(row);
        let after = self.state.coroutines.lists.after(row);
        let owner = self.state.coroutines.remove(row).owner;
        self.derived.sleepers.note_removed(owner, row, after);
        if self.pending.turn.running == row {
            self.pending.turn.running = NO_ROW;
        }
    }

    /// Leaves a coroutine with nothing more to do.
    pub(super) fn halt(&mut self, row: u32, stage: u8) {
        self.abandon_wait(row);
        self.state.coroutines.column.update(row, |coroutine| {
            coroutine.set_stage(stage);
            coroutine.wakes = NEVER;
        });
    }

    fn pick(&mut self, task: u16, query: &Query, frame: &Frame) {
        let (owner, ability) = (frame.source.index, frame.ability);
        self.state.picks.remove_where(owner, |pick| pick.ability == ability && pick.task == task);
        for entity in self.evaluate(frame, |scope| scope.search(query)) {
            self.state.picks.add(owner, Pick { entity, ability, task, ..Pick::default() });
        }
    }

    fn next_pick(&mut self, task: u16, frame: &Frame) -> Option<Entity> {
        loop {
            let is_ours = |pick: &Pick| pick.ability == frame.ability && pick.task == task;
            let row = self.state.picks.find(frame.source.index, is_ours)?;
            let entity = self.state.picks.remove(row).entity;
            if self.is_active(entity) {
                return Some(entity);
            }
        }
    }
}

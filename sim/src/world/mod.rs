//! The world: its state, what is derived from that, and the two ways to hold it.

mod attributes;
mod conditions;
mod derived;
mod entities;
mod eval;
mod garrison;
mod lookahead;
mod modifiers;
mod regions;
mod search;
mod sheets;
pub(crate) mod state;
mod tags;
mod validate;
mod victory;

use std::any::Any;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

pub(crate) use attributes::{Cause, Write};
pub(crate) use eval::{Frame, Scope};
pub(crate) use search::{Area, Asker};
pub use validate::RestoreError;
pub(crate) use validate::validate;

use crate::extension::ColumnKey;
use crate::resolve::Pending;
use crate::rules::TeamId;
use crate::store::{Column, Record};
use crate::workers::Workers;
use crate::{Event, Outcome, Rules};
use derived::Derived;
use state::State;

/// A match at one tick, to look at. Looking changes nothing.
pub struct World {
    pub(crate) rules: Arc<Rules>,
    pub(crate) state: State,
    pub(crate) derived: Derived,
    pub(crate) pending: Pending,
    pub(crate) events: Vec<Event>,
    pub(crate) workers: Workers,
    /// A copy of the clock's tick.
    pub(crate) now: u32,
}

/// A match in the middle of a tick, to change. A game's systems and tasks get one.
pub struct WorldMut<'a> {
    /// The same rules as the world's, borrowed apart so that they can be read while it changes.
    pub(crate) rules: &'a Rules,
    pub(crate) world: &'a mut World,
}

impl World {
    pub(crate) fn new(rules: Arc<Rules>) -> Self {
        Self {
            state: State::new(&rules),
            derived: Derived::new(&rules),
            pending: Pending::default(),
            events: Vec::new(),
            workers: Workers::default(),
            now: 0,
            rules,
        }
    }

    /// The rules.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// How many ticks have been played, counting one that is running.
    pub fn tick(&self) -> u32 {
        self.now
    }

    /// The seed of all the match's randomness.
    pub fn seed(&self) -> u64 {
        self.state.clock.get(0).seed
    }

    /// How the match ended, if it has. Further ticks can be played, and do not change this.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.state.clock.get(0).outcome {
            0 => None,
            1 => Some(Outcome::Draw),
            2 => Some(Outcome::TimedOut),
            code => Some(Outcome::Won(TeamId((code - 3) as u8))),
        }
    }

    /// What happened in the last tick, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// One of a game's own columns.
    ///
    /// # Panics
    /// If the key is from other rules.
    pub fn column<T: Record>(&self, key: ColumnKey<T>) -> &Column<T> {
        (&*self.state.game[key.0] as &dyn Any).downcast_ref().expect("a key from these rules")
    }
}

impl WorldMut<'_> {
    /// One of a game's own columns, to write.
    ///
    /// # Panics
    /// If the key is from other rules.
    pub fn column_mut<T: Record>(&mut self, key: ColumnKey<T>) -> &mut Column<T> {
        let column: &mut dyn Any = &mut *self.world.state.game[key.0];
        column.downcast_mut().expect("a key from these rules")
    }

    /// Ends the match, unless it is over.
    pub fn end_match(&mut self, outcome: Outcome) {
        if self.outcome().is_none() {
            let code = match outcome {
                Outcome::Draw => 1,
                Outcome::TimedOut => 2,
                Outcome::Won(team) => 3 + u32::from(team.0),
            };
            self.state.clock.update(0, |clock| clock.outcome = code);
            self.events.push(Event::Ended(outcome));
        }
    }
}

impl Deref for WorldMut<'_> {
    type Target = World;
    #[inline(always)]
    fn deref(&self) -> &World {
        self.world
    }
}

impl DerefMut for WorldMut<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut World {
        self.world
    }
}

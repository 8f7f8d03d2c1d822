//! Effects in flight. A projectile carries all that it needs of its source, and outlives it.

use super::Application;

use crate::resolve::Deed;
use crate::rules::{AbilityId, EffectId, PlayerId, Shape};
use crate::world::{Area, Asker};
use crate::{Entity, Fx, Vec2, World, WorldMut, record};

/// The most projectiles in flight. Further ones are not fired.
pub const MAX_PROJECTILES: u32 = 1 << 22;

/// An effect on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Projectile {
    /// The same throughout its flight; a later one may have it again.
    pub id: u32,
    /// What it carries.
    pub effect: EffectId,
    /// Who fired it.
    pub source: Entity,
    /// Where it is.
    pub position: Vec2,
    /// Where it is heading.
    pub goal: Vec2,
}

record! {
    pub(crate) struct Flight {
        pub position: Vec2,
        pub goal: Vec2,
        pub source: Entity,
        pub target: Entity,
        /// In cells a tick; 0 in a spare row.
        pub pace: Fx,
        /// The radius of the effect's area.
        pub blast: Fx,
        pub duration: u32,
        pub period: u32,
        pub effect: EffectId,
        pub ability: AbilityId,
        pub level: u8,
        pub source_player: PlayerId,
        pub is_homing: u16,
    }
}

impl Flight {
    fn carrying(self, application: &Application) -> Self {
        let Application { effect, source, source_player, ability, level, duration, period, .. } =
            *application;
        Self { effect, source, source_player, ability, level, duration, period, ..self }
    }

    fn cargo(&self, first_capture: u32) -> Application {
        let Self { effect, source, source_player, ability, level, duration, period, .. } = *self;
        Application {
            effect,
            source,
            source_player,
            ability,
            level,
            duration,
            period,
            first_capture,
        }
    }
}

impl World {
    /// Every projectile in flight.
    pub fn projectiles(&self) -> impl Iterator<Item = Projectile> {
        let flights =
            (0..).zip(self.state.flights.rows()).filter(|(_, flight)| flight.pace != Fx::ZERO);
        flights.map(|(id, &Flight { effect, source, position, goal, .. })| Projectile {
            id,
            effect,
            source,
            position,
            goal,
        })
    }
}

impl WorldMut<'_> {
    /// `flight` gives the course, and the application the rest.
    pub(super) fn launch(&mut self, application: &Application, flight: Flight) {
        let row = self
            .derived
            .spare_flights
            .pop_first()
            .unwrap_or(self.state.flights.rows().len() as u32);
        if row >= MAX_PROJECTILES {
            return;
        }
        self.state.flights.set(row, flight.carrying(application));
        let captures = self.copy_captures(application);
        self.state
            .payloads
            .iter_mut()
            .zip(captures)
            .for_each(|(column, value)| column.set(row, value));
    }

    /// Runs after units have moved, so that a homing projectile aims at where its target is.
    #[inline]
    pub(crate) fn fly_projectiles(&mut self) {
        for row in 0..self.state.flights.rows().len() as u32 {
            let mut flight = self.state.flights.get(row);
            if flight.pace == Fx::ZERO {
                continue;
            }
            if flight.is_homing != 0 && self.is_active(flight.target) {
                flight.goal = self.state.positions.get(flight.target.index);
            }
            if (flight.goal - flight.position).is_within(flight.pace) {
                self.strike(row, &flight);
            } else {
                flight.position += (flight.goal - flight.position).with_length(flight.pace);
                self.state.flights.set(row, flight);
            }
        }
    }

    pub(crate) fn derive_spare_flights(&mut self) {
        let world = &mut *self.world;
        for (row, _) in
            (0..).zip(world.state.flights.rows()).filter(|(_, flight)| flight.pace == Fx::ZERO)
        {
            world.derived.spare_flights.insert(row);
        }
    }

    /// Without an area, it misses a target that has stepped off the spot.
    fn strike(&mut self, row: u32, flight: &Flight) {
        let Flight { source, target, effect, source_player, goal, .. } = *flight;
        let (world, def) = (&mut *self.world, self.rules.effect(effect));
        let first_capture = world.pending.captures.len() as u32;
        for column in &mut world.state.payloads[..def.captures.len()] {
            world.pending.captures.push(column.get(row));
            column.set(row, Fx::ZERO);
        }
        world.state.flights.set(row, Flight::default());
        world.derived.spare_flights.insert(row);

        let deed = Deed::Apply(flight.cargo(first_capture));
        let Some(query) = &def.def.area else {
            if self.is_active(target)
                && (self.state.positions.get(target.index) - goal)
                    .is_within(self.radius_of(target.index))
            {
                self.enqueue(source, target, deed);
            }
            return;
        };
        let asker = Asker { team: self.team_of(source_player), ..self.asker(source) };
        let area = Area {
            line_of_sight: query.line_of_sight,
            ..Area::new(goal, Shape::Circle(flight.blast), &query.filter, asker)
        };
        for victim in self.all_in(&area, query.max_results) {
            self.enqueue(source, victim, deed);
        }
    }
}

//! What a bot knows at one moment.

use tercio_sim::rules::{AbilityId, ControllerId, Id};
use tercio_sim::{Entity, PlayerView, Vec2};

use super::catalogue::{Catalogue, Role};

/// A unit that is seen, or a building that was.
#[derive(Clone, Copy)]
pub(super) struct Known {
    pub entity: Entity,
    pub kind: ControllerId,
    pub position: Vec2,
    pub is_seen: bool,
    /// For the bot's own: the order that it is carrying out, and on whom.
    pub job: Option<(AbilityId, Entity)>,
}

#[derive(Default)]
pub(super) struct Survey {
    pub workers: Vec<Known>,
    pub army: Vec<Known>,
    /// Sites too.
    pub buildings: Vec<Known>,
    pub resources: Vec<Known>,
    pub enemies: Vec<Known>,
    pub enemy_buildings: Vec<Known>,
    pub allied_buildings: Vec<Known>,
}

impl Survey {
    pub fn of(view: PlayerView, catalogue: &Catalogue) -> Self {
        let (mut survey, players) = (Self::default(), &view.rules().setup().players);
        let seen = view.units().filter_map(|entity| {
            Some((
                entity,
                view.controller_of(entity)?,
                view.player_of(entity),
                view.position(entity)?,
                true,
            ))
        });
        let unseen = view.remembered().filter(|old| !view.sees(old.entity));
        let unseen =
            unseen.map(|old| (old.entity, old.controller, old.player, old.position, false));
        for (entity, kind, player, position, is_seen) in seen.chain(unseen) {
            let is_own = player == Some(view.player());
            let is_enemy = player.is_some_and(|player| {
                players[player.index()].team != players[view.player().index()].team
            });
            let list = match catalogue.role(kind) {
                Role::Minerals | Role::Gas => &mut survey.resources,
                Role::Worker if is_own => &mut survey.workers,
                Role::Fighter if is_own => &mut survey.army,
                Role::Building if is_own => &mut survey.buildings,
                Role::Building if is_enemy => &mut survey.enemy_buildings,
                Role::Building => &mut survey.allied_buildings,
                _ if is_enemy => &mut survey.enemies,
                _ => continue,
            };
            let order = || {
                view.running_tasks(entity)
                    .find(|task| !view.rules().ability_def(task.ability).passive)
            };
            let job = is_own.then(order).flatten().map(|task| (task.ability, task.target));
            list.push(Known { entity, kind, position, is_seen, job });
        }
        survey
    }
}

impl Known {
    pub fn is_near(&self, point: Vec2, cells: i32) -> bool {
        (self.position - point).is_within(cells.into())
    }

    pub fn does(&self, ability: Option<AbilityId>) -> bool {
        self.job.is_some_and(|job| Some(job.0) == ability)
    }

    pub fn works_on(&self, target: Entity) -> bool {
        self.job.is_some_and(|job| job.1 == target)
    }
}

pub(super) fn nearest<'a>(all: impl IntoIterator<Item = &'a Known>, to: Vec2) -> Option<&'a Known> {
    all.into_iter().min_by_key(|known| (known.position - to).length_squared())
}

pub(super) fn count_of(all: &[Known], kind: ControllerId) -> usize {
    all.iter().filter(|known| known.kind == kind).count()
}

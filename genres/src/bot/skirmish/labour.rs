//! What a bot's workers do.

use tercio_sim::{Entity, Fx, Target};

use super::Turn;
use super::catalogue::Role;
use super::survey::{Known, nearest};

/// With this much gas in hand, workers leave it for minerals.
const ENOUGH_GAS: Fx = Fx::from_int(800);

impl<'a> Turn<'a> {
    /// Leaves alone the `builder`, who has just had an order.
    pub(super) fn assign_workers(&mut self, builder: Option<Entity>) {
        let (catalogue, survey) = (self.catalogue, self.survey);
        let mut free: Vec<&Known> = survey
            .workers
            .iter()
            .filter(|worker| {
                Some(worker.entity) != builder
                    && (worker.job.is_none() || worker.does(catalogue.harvest))
            })
            .collect();

        let is_abandoned = |site: &&Known| {
            self.is_unfinished(site)
                && !survey.workers.iter().any(|worker| worker.works_on(site.entity))
        };
        if let Some(site) = survey.buildings.iter().find(is_abandoned)
            && let Some(worker) = nearest(free.iter().copied(), site.position)
        {
            self.order([worker.entity], catalogue.repair, Target::Entity(site.entity));
            free.retain(|other| other.entity != worker.entity);
        }

        let geysers = || survey.resources.iter().filter(|it| catalogue.role(it.kind) == Role::Gas);
        let is_on_gas = |worker: &Known| geysers().any(|geyser| worker.works_on(geyser.entity));
        let on_gas = survey.workers.iter().filter(|worker| is_on_gas(worker)).count();
        let (most, for_gas) = (self.style.workers, self.style.gas_workers);
        let share = (survey.workers.len() * 2).saturating_sub(most).min(most) * for_gas / most;
        let wanted = if self.stock(catalogue.gas) < ENOUGH_GAS { share } else { 0 };
        if on_gas != wanted
            && let Some(at) = free.iter().position(|worker| is_on_gas(worker) == (on_gas > wanted))
            && let Some(resource) = self
                .best_resource(if on_gas > wanted { Role::Minerals } else { Role::Gas })
                .filter(|it| it.is_seen)
        {
            self.order(
                [free.swap_remove(at).entity],
                catalogue.harvest,
                Target::Entity(resource.entity),
            );
        }

        free.retain(|worker| worker.job.is_none());
        if !free.is_empty() {
            self.send_to_minerals(free.iter().map(|worker| worker.entity));
        }
    }

    /// Or to where there may be some. With none left anywhere, workers join the fight.
    fn send_to_minerals(&mut self, workers: impl Iterator<Item = Entity>) {
        let catalogue = self.catalogue;
        let unexplored =
            self.unexplored().min_by_key(|&point| (point - self.home).length_squared());
        match (self.best_resource(Role::Minerals), unexplored) {
            (Some(field), _) if field.is_seen => {
                self.order(workers, catalogue.harvest, Target::Entity(field.entity))
            }
            (Some(&Known { position, .. }), _) | (None, Some(position)) => {
                self.order(workers, catalogue.walk, Target::Point(position))
            }
            (None, None) => {
                let goal = self.known_objective(self.home).unwrap_or_else(|| self.anywhere());
                self.order(workers, catalogue.attack_move, Target::Point(goal));
            }
        }
    }

    /// Near home, not crowded, and away from the enemy.
    fn best_resource(&self, role: Role) -> Option<&'a Known> {
        let survey = self.survey;
        let is_safe =
            |it: &Known| !survey.enemy_buildings.iter().any(|enemy| enemy.is_near(it.position, 16));
        let candidates = survey
            .resources
            .iter()
            .filter(|it| self.catalogue.role(it.kind) == role && is_safe(it));
        candidates.min_by_key(|it| {
            let crowd = survey.workers.iter().filter(|worker| worker.works_on(it.entity)).count();
            (it.position - self.home).length() + Fx::from_int(crowd.min(8) as i32)
        })
    }
}

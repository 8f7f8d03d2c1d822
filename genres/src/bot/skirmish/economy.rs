//! What a bot spends on: supply first, then workers, buildings, research and fighters.

use tercio_sim::rules::{AbilityId, Bound, Id};
use tercio_sim::{Entity, Fx, Refusal, Target};

use super::Turn;
use super::catalogue::{Product, knows};
use super::survey::{Known, count_of, nearest};

/// Research waits for an army of this size.
const ARMY_WORTH_RESEARCH: usize = 12;
/// What it expects of a depot that is being built.
const DEPOT_SUPPLY: i32 = 10;

/// What is left to spend in this round. It goes below zero when something is being saved for.
struct Purse {
    minerals: Fx,
    gas: Fx,
}

impl Turn<'_> {
    /// Gives the worker that it sent to build, if any.
    pub(super) fn spend(&mut self) -> Option<Entity> {
        let (catalogue, survey) = (self.catalogue, self.survey);
        let purse =
            &mut Purse { minerals: self.stock(catalogue.minerals), gas: self.stock(catalogue.gas) };
        let idle = || survey.buildings.iter().filter(|building| building.job.is_none());

        let depot = catalogue.depot.filter(|&depot| self.needs_supply(depot));
        let mut builder = depot.and_then(|depot| self.build(depot, purse));
        if let Some(worker) = catalogue
            .worker
            .filter(|_| survey.workers.len() < self.style.workers && !survey.resources.is_empty())
        {
            idle().for_each(|building| _ = self.produce(building, worker.ability, purse));
        }
        if builder.is_none() {
            builder = self.next_in_plan().and_then(|product| self.build(product, purse));
        }
        let wants_research = survey.army.len() >= ARMY_WORTH_RESEARCH;
        // The latest buildings make the dearest units, which would otherwise never be saved for.
        for building in idle().rev() {
            let research = catalogue.research.iter().copied().filter(|_| wants_research);
            let mut wanted = catalogue.mix.clone();
            wanted.retain(|(product, _)| knows(self.view.rules(), building.kind, product.ability));
            wanted.sort_by_cached_key(|(product, weight)| {
                (self.count_made(*product) * 100 + 50) / weight
            });
            let mut choices = research.chain(wanted.iter().map(|(product, _)| product.ability));
            _ = choices.any(|ability| self.produce(building, ability, purse));
        }
        builder
    }

    /// Whether the supply cap is as high as the rules let it go.
    pub(super) fn is_supply_capped(&self) -> bool {
        let attributes = &self.view.rules().definitions().attributes;
        let limit = self.catalogue.supply_cap.and_then(|id| attributes[id.index()].max);
        limit == Some(Bound::Number(self.stock(self.catalogue.supply_cap)))
    }

    fn needs_supply(&self, depot: Product) -> bool {
        let (catalogue, buildings) = (self.catalogue, &self.survey.buildings);
        let coming =
            buildings.iter().filter(|it| it.kind == depot.kind && self.is_unfinished(it)).count();
        let makers = buildings.len() - count_of(buildings, depot.kind);
        let room = (self.stock(catalogue.supply_cap) - self.stock(catalogue.supply)).to_int();
        !self.is_supply_capped() && room + DEPOT_SUPPLY * (coming as i32) < 2 + 2 * makers as i32
    }

    fn next_in_plan(&self) -> Option<Product> {
        let plan = &self.catalogue.plan;
        let is_missing = |&at: &usize| {
            let kind = plan[at].0.kind;
            count_of(&self.survey.buildings, kind)
                < plan[..=at].iter().filter(|step| step.0.kind == kind).count()
        };
        let (product, workers) = plan[(0..plan.len()).find(is_missing)?];

        (self.survey.workers.len() >= workers).then_some(product)
    }

    fn count_made(&self, product: Product) -> usize {
        let makers =
            self.survey.buildings.iter().filter(|building| building.does(Some(product.ability)));
        count_of(&self.survey.army, product.kind) + makers.count()
    }

    /// One site is on its way at a time, so two never take the same ground.
    fn build(&mut self, product: Product, purse: &mut Purse) -> Option<Entity> {
        let (catalogue, workers) = (self.catalogue, &self.survey.workers);
        let is_on_way = |worker: &Known| {
            worker
                .job
                .is_some_and(|(ability, site)| catalogue.is_construction(ability) && site.is_none())
        };
        let free =
            workers.iter().filter(|worker| worker.job.is_none() || worker.does(catalogue.harvest));
        let worker = nearest(free, self.home).filter(|_| !workers.iter().any(is_on_way))?.entity;
        self.set_aside(worker, product.ability, purse).filter(|&is_paid| is_paid)?;
        let site = self.find_site(product.kind)?;
        self.order([worker], Some(product.ability), Target::Point(site));
        Some(worker)
    }

    /// Says whether the building has taken the job on, or is saving for it.
    fn produce(&mut self, building: &Known, ability: AbilityId, purse: &mut Purse) -> bool {
        let is_paid = self.set_aside(building.entity, ability, purse);
        if is_paid == Some(true) {
            self.order([building.entity], Some(ability), Target::None);
        }
        is_paid.is_some()
    }

    /// Takes the price from the purse, and says whether it was all there. It does not save for
    /// what is not allowed, or for gas.
    fn set_aside(&self, unit: Entity, ability: AbilityId, purse: &mut Purse) -> Option<bool> {
        let status = self.view.ability_status(unit, ability)?;
        let price = |attribute| {
            status
                .cost
                .iter()
                .find(|part| Some(part.0) == attribute)
                .map_or(Fx::ZERO, |part| part.1)
        };
        let (minerals, gas) = (price(self.catalogue.minerals), price(self.catalogue.gas));
        (matches!(status.refusal, None | Some(Refusal::CannotAfford(_))) && gas <= purse.gas).then(
            || {
                *purse = Purse { minerals: purse.minerals - minerals, gas: purse.gas - gas };
                purse.minerals >= Fx::ZERO && status.refusal.is_none()
            },
        )
    }
}

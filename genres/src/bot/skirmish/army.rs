//! What a bot's fighters do: gather, defend, attack and search.

use tercio_sim::{Entity, Fx, Target, Vec2};

use super::Turn;
use super::catalogue::knows;
use super::survey::{Known, nearest};

/// An enemy this many cells from home is a threat.
const HOME_GROUND: i32 = 22;
/// So many fighters keep up an attack, however many it took to begin it.
const ENOUGH_TO_PRESS_ON: usize = 12;

/// What a bot keeps in mind from one round to the next.
#[derive(Default)]
pub(super) struct Campaign {
    /// Those who began the present attack, dead or alive. Empty between attacks.
    vanguard: Vec<Entity>,
    /// Where the present attack is to run to before it fights.
    raid: Option<Vec2>,
    /// Where the army was last sent.
    goal: Vec2,
}

impl Turn<'_> {
    pub(super) fn lead_army(&mut self, campaign: &mut Campaign) {
        let (survey, wave) = (self.survey, self.wave);
        let is_attacking = self.review_attack(campaign);
        let mut army: Vec<&Known> = survey.army.iter().filter(|unit| !self.casts(unit)).collect();
        self.use_towers(&mut army, is_attacking);
        let Some(leader) = army.first() else { return };

        let threat = self.threat();
        campaign
            .raid
            .take_if(|&mut spot| !is_attacking || army.iter().any(|unit| unit.is_near(spot, 4)));
        let raid = campaign.raid.filter(|_| threat.is_none());
        let goal = match threat.or(raid) {
            Some(point) => point,
            None if !is_attacking => self.front(),
            None => match self.known_objective(leader.position) {
                Some(objective) => objective,
                None => return self.search(&army),
            },
        };
        if (goal - campaign.goal).is_within(8.into()) {
            army.retain(|unit| {
                unit.job.is_none() && !unit.is_near(goal, if is_attacking { 2 } else { 7 })
            });
        } else {
            campaign.goal = goal;
        }
        // Recruits leave in groups, or they would be picked off.
        let is_at_home = |unit: &Known| unit.is_near(self.home, HOME_GROUND) && unit.job.is_none();
        let is_too_few = army.iter().filter(|unit| is_at_home(unit)).count() < wave / 4;
        if is_attacking && threat.is_none() && is_too_few && !self.cannot_grow() {
            army.retain(|unit| !is_at_home(unit));
        }
        let how = if raid.is_some() { self.catalogue.walk } else { self.catalogue.attack_move };
        self.order(army.iter().map(|unit| unit.entity), how, Target::Point(goal));
    }

    /// Begins or calls off an attack, and says whether one is on. When two in three of its
    /// vanguard have fallen, it goes on only if enough others have followed.
    fn review_attack(&self, campaign: &mut Campaign) -> bool {
        let (army, vanguard) = (&self.survey.army, &mut campaign.vanguard);
        let left = army.iter().filter(|unit| vanguard.contains(&unit.entity)).count();
        if 3 * left <= vanguard.len() {
            let needed =
                if vanguard.is_empty() { self.wave } else { self.wave.min(ENOUGH_TO_PRESS_ON) };
            vanguard.clear();
            if army.len() >= needed || self.cannot_grow() {
                vanguard.extend(army.iter().map(|unit| unit.entity));
                campaign.raid = self.style.raids.then(|| self.enemy_base()).flatten();
            }
        }
        !vanguard.is_empty()
    }

    /// Where the nearest enemy is that is close to home or to a harvester.
    fn threat(&self) -> Option<Vec2> {
        let is_threat = |enemy: &&Known| {
            let is_at_risk = |worker: &Known| {
                worker.does(self.catalogue.harvest) && enemy.is_near(worker.position, 7)
            };
            enemy.is_near(self.home, HOME_GROUND) || self.survey.workers.iter().any(is_at_risk)
        };
        nearest(self.survey.enemies.iter().filter(is_threat), self.home).map(|enemy| enemy.position)
    }

    /// The nearest enemy building, or unit, or else the farthest place that has not been seen.
    pub(super) fn known_objective(&self, from: Vec2) -> Option<Vec2> {
        let enemy = nearest(&self.survey.enemy_buildings, from)
            .or_else(|| nearest(&self.survey.enemies, from));

        enemy
            .map(|enemy| enemy.position)
            .or_else(|| self.unexplored().max_by_key(|&point| (point - self.home).length_squared()))
    }

    /// Where the nearest enemy's workers probably are.
    fn enemy_base(&self) -> Option<Vec2> {
        let objective = self.known_objective(self.home)?;
        let is_away = |&point: &Vec2| !(point - self.home).is_within(HOME_GROUND.into());
        self.landmarks
            .iter()
            .copied()
            .filter(is_away)
            .min_by_key(|&point| (point - objective).length_squared())
    }

    /// Whether waiting would bring no more fighters.
    fn cannot_grow(&self) -> bool {
        let (catalogue, survey) = (self.catalogue, self.survey);
        let room = self.stock(catalogue.supply_cap) - self.stock(catalogue.supply);
        let is_earning = survey.workers.iter().any(|worker| !worker.does(catalogue.attack_move));
        !is_earning
            || survey.buildings.is_empty()
            || self.is_supply_capped() && room < Fx::from_int(4)
    }

    fn search(&mut self, army: &[&Known]) {
        for unit in army.iter().filter(|unit| unit.job.is_none()) {
            let point = self.anywhere();
            self.order([unit.entity], self.catalogue.attack_move, Target::Point(point));
        }
    }

    /// Casts a spell on a clump of enemies if it can, and says whether the unit is casting.
    fn casts(&mut self, unit: &Known) -> bool {
        let (view, enemies) = (self.view, &self.survey.enemies);
        let mut spells = self
            .catalogue
            .spells
            .iter()
            .copied()
            .filter(|&spell| knows(view.rules(), unit.kind, spell));
        if spells.clone().any(|spell| unit.does(Some(spell))) {
            return true;
        }
        let Some(spell) = spells.find(|&spell| {
            view.ability_status(unit.entity, spell).is_some_and(|status| status.refusal.is_none())
        }) else {
            return false;
        };
        let is_clump = |enemy: &&Known| {
            enemies.iter().filter(|other| other.is_near(enemy.position, 2)).count() >= 3
        };
        let clump = enemies.iter().filter(|enemy| enemy.is_near(unit.position, 9)).find(is_clump);
        clump
            .inspect(|enemy| self.order([unit.entity], Some(spell), Target::Point(enemy.position)))
            .is_some()
    }

    /// Fills towers while it waits, and empties them to attack. Takes those it uses out of `army`.
    fn use_towers(&mut self, army: &mut Vec<&Known>, is_attacking: bool) {
        let (view, catalogue, survey) = (self.view, self.catalogue, self.survey);
        army.retain(|unit| !unit.does(catalogue.garrison));
        for tower in &survey.buildings {
            let capacity = catalogue.capacity.and_then(|id| view.attribute(tower.entity, id));
            let Some(capacity) = capacity.filter(|_| !self.is_unfinished(tower)) else { continue };
            let inside = view.passengers(tower.entity).count();
            let coming = survey.army.iter().filter(|unit| unit.works_on(tower.entity)).count();
            let can_board = |unit: &&Known| {
                unit.job.is_none()
                    && catalogue.garrison.is_some_and(|id| knows(view.rules(), unit.kind, id))
            };
            if is_attacking && inside > 0 {
                self.order([tower.entity], catalogue.unload, Target::None);
            } else if !is_attacking
                && ((inside + coming) as i32) < capacity.to_int() / 2
                && let Some(at) = army.iter().position(can_board)
            {
                let unit = army.remove(at).entity;
                self.order([unit], catalogue.garrison, Target::Entity(tower.entity));
            }
        }
    }
}

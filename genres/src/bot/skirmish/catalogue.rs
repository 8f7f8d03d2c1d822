//! The pack's ids, looked up once. Whatever a pack lacks, a bot does without.

use tercio_sim::Rules;
use tercio_sim::rules::{AbilityId, AttributeId, ControllerDef, ControllerId, Id, TagId};

/// What a kind of unit is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Worker,
    Fighter,
    Building,
    Minerals,
    Gas,
    Other,
}

/// A kind of unit, and the ability that trains or builds it.
#[derive(Clone, Copy)]
pub(super) struct Product {
    pub kind: ControllerId,
    pub ability: AbilityId,
}

pub(super) struct Catalogue {
    roles: Vec<Role>,
    /// By ability: whether it lays out a building.
    builds: Vec<bool>,
    pub worker: Option<Product>,
    pub depot: Option<Product>,
    pub tower: Option<Product>,
    pub plan: Vec<(Product, usize)>,
    pub mix: Vec<(Product, usize)>,
    pub research: Vec<AbilityId>,
    /// Those to prefer come first.
    pub spells: Vec<AbilityId>,
    pub walk: Option<AbilityId>,
    pub attack_move: Option<AbilityId>,
    pub harvest: Option<AbilityId>,
    pub repair: Option<AbilityId>,
    pub garrison: Option<AbilityId>,
    pub unload: Option<AbilityId>,
    pub minerals: Option<AttributeId>,
    pub gas: Option<AttributeId>,
    pub supply: Option<AttributeId>,
    pub supply_cap: Option<AttributeId>,
    pub capacity: Option<AttributeId>,
    pub unfinished: Option<TagId>,
    pub defeated: Option<TagId>,
}

impl Catalogue {
    pub fn new(rules: &Rules, plan: &[(&str, usize)], mix: &[(&str, usize)]) -> Self {
        let names = rules.names();
        let (tag, attribute) =
            (|name| names.tags.id(name).ok(), |name| names.attributes.id(name).ok());
        let has = |tags: &[TagId], wanted: Option<TagId>| {
            wanted.is_some_and(|wanted| tags.iter().any(|&tag| rules.tag_matches(tag, wanted)))
        };
        let tagged = |name: &str| {
            let (wanted, all) =
                (names.tags.id(name).ok(), names.abilities.iter().map(|(id, _)| id));
            all.filter(move |&id| has(&rules.ability_def(id).tags, wanted))
        };
        let product = |verb: &str, name: &str| {
            let ability = tagged(&format!("Ability.{verb}.{name}")).next()?;
            Some(Product { kind: names.controllers.id(name).ok()?, ability })
        };
        let products = |verb: &str, list: &[(&str, usize)]| {
            list.iter().filter_map(|&(name, number)| Some((product(verb, name)?, number))).collect()
        };
        let roles = [
            ("Unit.Worker", Role::Worker),
            ("Unit.Army", Role::Fighter),
            ("Unit.Structure", Role::Building),
            ("Unit.Resource.Minerals", Role::Minerals),
            ("Unit.Resource.Gas", Role::Gas),
        ]
        .map(|(name, role)| (tag(name), role));
        let role = |def: &ControllerDef| {
            roles.iter().find(|role| has(&def.tags, role.0)).map_or(Role::Other, |role| role.1)
        };
        let (definitions, build) = (rules.definitions(), tag("Ability.Build"));
        Self {
            roles: definitions.controllers.iter().map(role).collect(),
            builds: definitions.abilities.iter().map(|def| has(&def.tags, build)).collect(),
            worker: product("Train", "Worker"),
            depot: product("Build", "Depot"),
            tower: product("Build", "Tower"),
            plan: products("Build", plan),
            mix: products("Train", mix),
            research: tagged("Ability.Research").collect(),
            spells: tagged("Ability.Spell.AreaStrike")
                .chain(tagged("Ability.Spell.Slow"))
                .collect(),
            walk: tagged("Ability.Movement.Move").next(),
            attack_move: tagged("Ability.Movement.AttackMove").next(),
            harvest: tagged("Ability.Harvest").next(),
            repair: tagged("Ability.Repair").next(),
            garrison: tagged("Ability.Garrison").next(),
            unload: tagged("Ability.Unload").next(),
            minerals: attribute("Minerals"),
            gas: attribute("Gas"),
            supply: attribute("Supply"),
            supply_cap: attribute("SupplyCap"),
            capacity: attribute("Capacity"),
            unfinished: tag("State.UnderConstruction"),
            defeated: tag("State.Defeated"),
        }
    }

    pub fn role(&self, kind: ControllerId) -> Role {
        self.roles[kind.index()]
    }

    pub fn is_construction(&self, ability: AbilityId) -> bool {
        self.builds[ability.index()]
    }
}

/// Whether a kind of unit has an ability from birth.
pub(super) fn knows(rules: &Rules, kind: ControllerId, ability: AbilityId) -> bool {
    rules.definitions().controllers[kind.index()]
        .abilities
        .iter()
        .any(|grant| grant.ability == ability)
}

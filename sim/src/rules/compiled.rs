//! Definitions in the form that ticks use: with their masks, programs and orders worked out.

use std::sync::Arc;

use super::attribute::AttributeOrder;
use super::capture::{Splitter, for_each_number, parts_apart_from_command};
use super::program::{Op, Program};
use super::tag::{TagMask, TagTree};
use super::{AbilityDef, AttributeId, Bound, ControllerDef, Culprit, Definitions};
use super::{Cond, Filter};
use super::{EffectDef, EffectId, Id, Lifetime, Modifier, Num, Operation, Query};
use super::{Grant, Names, Recipients, RulesError, Slot, TagId, Until, VariableKind};
use crate::store::{AbilityLegend, Legend};

#[derive(Clone, Debug, Default)]
pub(crate) struct Compiled {
    pub tags: TagTree,
    pub effects: Vec<Effect>,
    pub abilities: Vec<Ability>,
    pub controllers: Vec<Controller>,
    pub order: AttributeOrder,
    pub known: Known,
    pub has_unit_effects: bool,
    /// By word: the tags whose coming or going can start or stop an ability or an effect.
    pub gating_tags: Vec<u64>,
    /// By word: the tags that change how a unit moves.
    pub body_tags: Vec<u64>,
    /// By word: the tags that any ability gives its owner while it runs.
    pub ability_owned_tags: Vec<u64>,
    /// By attribute: whether any ability waits for it to change.
    pub awaited_attributes: Vec<bool>,
    /// Stands in for a seat wherever one must seed or break a tie.
    pub player_keys: Vec<u64>,
    pub legend: Arc<Legend>,
}

/// What the engine itself reads and writes, where the rules have it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Known {
    pub health: Option<AttributeId>,
    pub move_speed: Option<AttributeId>,
    pub radius: Option<AttributeId>,
    pub sight_range: Option<AttributeId>,
    pub detection_range: Option<AttributeId>,
    pub capacity: Option<AttributeId>,
    pub alive: Option<TagId>,
    pub dead: Option<TagId>,
    pub flying: Option<TagId>,
    pub ghost: Option<TagId>,
    pub anchored: Option<TagId>,
    pub cloaked: Option<TagId>,
    pub remembered: Option<TagId>,
    pub defeated: Option<TagId>,
    pub victorious: Option<TagId>,
    /// By [`Notice`]. Each is `None` unless some ability waits for it.
    pub notices: [Option<TagId>; 4],
}

/// The gameplay events that the engine sends.
#[derive(Clone, Copy)]
pub(crate) enum Notice {
    /// To a unit that lost Health, from the attacker, with the amount.
    Damaged,
    /// The same, to the attacker.
    Dealt,
    /// To a killer, from the victim.
    Killed,
    /// To a spawner, from the new unit.
    Spawned,
}

impl Known {
    fn new(names: &Names) -> Self {
        let (attribute, tag) =
            (|name| names.attributes.id(name).ok(), |name| names.tags.id(name).ok());
        Self {
            health: attribute("Health"),
            move_speed: attribute("MoveSpeed"),
            radius: attribute("Radius"),
            sight_range: attribute("SightRange"),
            detection_range: attribute("DetectionRange"),
            capacity: attribute("Capacity"),
            alive: tag("State.Alive"),
            dead: tag("State.Dead"),
            flying: tag("State.Flying"),
            ghost: tag("State.Ghost"),
            anchored: tag("State.Anchored"),
            cloaked: tag("State.Cloaked"),
            remembered: tag("State.Remembered"),
            defeated: tag("State.Defeated"),
            victorious: tag("State.Victorious"),
            notices: ["Event.Damaged", "Event.Dealt", "Event.Killed", "Event.Spawned"].map(tag),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Effect {
    /// With what is frozen at application replaced by [`Num::Captured`].
    pub def: EffectDef,
    pub captures: Vec<Num>,
    /// The modifiers that write Base values when it executes.
    pub executed: Vec<Modifier>,
    /// The modifiers that change Current values while it lasts.
    pub standing: Vec<Modifier>,
    /// The attributes of those, by rank.
    pub modified: Vec<AttributeId>,
    pub granted: TagMask,
    /// What a dispel matches.
    pub dispel_tags: TagMask,
    /// Whether its application filter can turn anyone away.
    pub is_choosy: bool,
    pub writes_health: bool,
    /// Whether a standing modifier grows with merged stacks.
    pub reads_stacks: bool,
    /// The values that whoever applies it must give.
    pub caller_tags: Vec<TagId>,
}

#[derive(Clone, Debug)]
pub(crate) struct Ability {
    pub program: Program,
    pub tags: TagMask,
    pub owned: TagMask,
    pub slots: usize,
    /// The first task's search, which is made before the ability commits, and its effect.
    pub acquires: Option<(Query, EffectId)>,
    /// What the owner needs, and must lack, to start it and to receive its cost.
    pub required_tags: Vec<TagId>,
    pub blocked_tags: Vec<TagId>,
    /// The parts of its condition that hold or fail whatever the command's target and number.
    pub own_conditions: Vec<Cond>,
}

#[derive(Clone, Debug)]
pub(crate) struct Controller {
    /// Its attributes by rank.
    pub attributes: Vec<AttributeId>,
    /// Its own tags while it lives, and afterwards, as whole bit sets.
    pub living_tags: Vec<u64>,
    pub dead_tags: Vec<u64>,
    /// A bit for each [`Notice`] that its own abilities, or any that effects lend, wait for.
    pub notices: u8,
}

impl Compiled {
    pub(super) fn new(definitions: &Definitions, errors: &mut Vec<RulesError>) -> Self {
        let names = &definitions.names;
        let (tags, known) = (TagTree::new(definitions), Known::new(names));
        let has_unit_effects = definitions.effects.iter().any(|def| def.unit_effect.is_some());
        let mut compiled = Self { tags, known, has_unit_effects, ..Self::default() };
        compiled.body_tags = vec![0; compiled.tags.words()];
        let Known { flying, ghost, anchored, .. } = compiled.known;
        for tag in [flying, ghost, anchored].into_iter().flatten() {
            compiled.body_tags[tag.index() / 64] |= 1 << (tag.0 % 64);
        }

        let bound = |bound: Option<Bound>| match bound? {
            Bound::Attribute(other) => Some(other),
            Bound::Number(_) => None,
        };
        let bounds = definitions.attributes.iter().map(|def| [def.min, def.max]);
        let mut reads: Vec<Vec<_>> =
            bounds.map(|pair| pair.into_iter().filter_map(bound).collect()).collect();
        compiled.effects =
            definitions.effects.iter().map(|def| compiled.effect(def, &mut reads)).collect();
        match AttributeOrder::new(&reads) {
            Ok(order) => compiled.order = order,
            Err(cycle) => {
                let path = cycle.iter().chain(&cycle[..1]).map(|&id| names.attributes.name(id));
                let path = path.collect::<Vec<_>>().join(" -> ");
                let message =
                    format!("limits and lasting modifiers read one another in a cycle: {path}");
                errors.push(RulesError { culprit: Culprit::Attribute(cycle[0]), message });
                compiled.order.rank = vec![0; reads.len()];
            }
        }
        for effect in &mut compiled.effects {
            effect.modified.sort_unstable_by_key(|id| compiled.order.rank[id.index()]);
            effect.modified.dedup();
        }
        for (index, def) in definitions.abilities.iter().enumerate() {
            let mut mistakes = Vec::new();
            compiled.abilities.push(compiled.ability(def, Program::compile(def, &mut mistakes)));
            errors.extend(mistakes.into_iter().map(|(task, message)| RulesError {
                culprit: Culprit::Ability(Id::from_index(index), Some(task)),
                message,
            }));
        }
        compiled.controllers =
            definitions.controllers.iter().map(|def| compiled.controller(def)).collect();
        compiled.find_listeners(definitions);

        compiled.legend = Arc::new(compiled.legend(definitions));
        compiled
    }

    fn effect(&self, authored: &EffectDef, reads: &mut [Vec<AttributeId>]) -> Effect {
        let mut def = authored.clone();
        let (mut standing, mut executed): (Vec<_>, Vec<_>) =
            def.modifiers.drain(..).partition(|modifier| match authored.lifetime {
                Lifetime::Instant => false,
                _ => authored.period.is_none() || modifier.operation == Operation::Multiply,
            });
        let (mut splitter, mut reads_stacks) = (Splitter::default(), false);
        for modifier in &mut standing {
            for_each_number(&modifier.magnitude, &mut |num| {
                reads_stacks |= matches!(num, Num::Stacks)
            });
            splitter.split(&mut modifier.magnitude, true);
            let is_own_base = |read: &&(AttributeId, bool)| **read == (modifier.attribute, true);
            let sources = splitter.reads.iter().filter(|read| !is_own_base(read));
            reads[modifier.attribute.index()].extend(sources.map(|read| read.0));
        }
        let mut writes_health = false;
        def.executions.iter_mut().flat_map(|formula| &mut formula.locals).for_each(|local| {
            splitter.split(local, false);
        });
        let outputs = def.executions.iter_mut().flat_map(|formula| &mut formula.outputs);
        for modifier in executed.iter_mut().chain(outputs) {
            splitter.split(&mut modifier.magnitude, false);
            writes_health |= Some(modifier.attribute) == self.known.health;
        }
        let mut caller_tags = Vec::new();
        let duration = match &def.lifetime {
            Lifetime::Timed(seconds) => Some(seconds),
            _ => None,
        };
        for frozen in splitter.captures.iter().chain(duration) {
            for_each_number(frozen, &mut |num| {
                if let Num::Caller(tag) = num {
                    caller_tags.push(*tag);
                }
            });
        }
        Effect {
            captures: splitter.captures,
            is_choosy: def.application != Filter::default(),
            modified: standing.iter().map(|modifier| modifier.attribute).collect(),
            granted: self.tags.mask(def.granted_tags.iter().copied()),
            dispel_tags: self.tags.mask(def.tags.iter().chain(&def.granted_tags).copied()),
            def,
            executed,
            standing,
            writes_health,
            reads_stacks,
            caller_tags,
        }
    }

    fn ability(&self, def: &AbilityDef, program: Program) -> Ability {
        let first = program.steps.get(usize::from(program.start)).filter(|_| !def.passive);
        let acquires =
            first.and_then(|step| step.op.effect_task()).and_then(|task| match &task.to {
                Recipients::TargetOrNearest(query) => Some((query.clone(), task.effect)),
                _ => None,
            });
        let cost = def.cost.map(|cost| self.effects[cost.index()].def.application.clone());
        let Filter { require, exclude, .. } = cost.unwrap_or_default();
        Ability {
            required_tags: [def.required_tags.as_slice(), &require].concat(),
            blocked_tags: [def.blocked_tags.as_slice(), &def.interrupted_by_tags, &exclude]
                .concat(),
            own_conditions: def.condition.clone().map(parts_apart_from_command).unwrap_or_default(),
            program,
            tags: self.tags.mask(def.tags.iter().copied()),
            owned: self.tags.mask(def.owned_tags.iter().copied()),
            slots: slots_of(def).len(),
            acquires,
        }
    }

    fn controller(&self, def: &ControllerDef) -> Controller {
        let mut has = vec![false; self.order.rank.len()];
        def.attributes.iter().for_each(|(id, _)| has[id.index()] = true);
        let attributes = self.order.sorted.iter().copied().filter(|id| has[id.index()]).collect();
        let own = def.tags.iter().copied().filter(|&tag| Some(tag) != self.known.alive);
        let [living_tags, dead_tags] = [self.known.alive, self.known.dead].map(|life| {
            let mask = self.tags.mask(own.clone().chain(life));
            (0..self.tags.words()).map(|at| mask.word(at)).collect()
        });
        Controller { attributes, living_tags, dead_tags, notices: 0 }
    }

    /// Works out which changes anything reacts to, so that the others cost no look.
    fn find_listeners(&mut self, definitions: &Definitions) {
        let abilities = definitions.abilities.iter();
        let interrupts = abilities.clone().flat_map(|def| &def.interrupted_by_tags);
        let passives = abilities.filter(|def| def.passive);
        let gates = passives.flat_map(|def| def.required_tags.iter().chain(&def.blocked_tags));
        let ongoing = definitions.effects.iter().flat_map(|def| &def.ongoing_tags);
        self.gating_tags = vec![0; self.tags.words()];
        for tag in interrupts.chain(gates).chain(ongoing) {
            self.gating_tags[tag.index() / 64] |= 1 << (tag.0 % 64);
        }

        self.ability_owned_tags = vec![0; self.tags.words()];
        for (at, bits) in self.abilities.iter().flat_map(|ability| ability.owned.words()) {
            self.ability_owned_tags[at] |= bits;
        }

        self.awaited_attributes = vec![false; definitions.attributes.len()];
        let mut notices = vec![0; self.abilities.len()];
        let lent = definitions
            .effects
            .iter()
            .flat_map(|def| def.granted_abilities.iter().chain(&def.permanent_abilities));
        let by_effects: Vec<Grant> = lent.copied().collect();
        for (ability, notices) in self.abilities.iter().zip(&mut notices) {
            for step in &ability.program.steps {
                let Op::Wait(wait) = &step.op else { continue };
                match wait.until {
                    Until::AttributeChanged(id) => self.awaited_attributes[id.index()] = true,
                    Until::Event { tag, .. } => {
                        for (bit, sent) in self.known.notices.iter().enumerate() {
                            *notices |=
                                u8::from(sent.is_some_and(|sent| self.tags.matches(sent, tag)))
                                    << bit;
                        }
                    }
                    _ => {}
                }
            }
        }
        let awaited_by = |grants: &[Grant]| {
            grants.iter().fold(0, |all, grant| all | notices[grant.ability.index()])
        };
        let awaited = notices.iter().fold(0, |all, bits| all | bits);

        let by_anyone = awaited_by(&by_effects);
        for (controller, def) in self.controllers.iter_mut().zip(&definitions.controllers) {
            controller.notices = by_anyone | awaited_by(&def.abilities);
        }
        for (bit, sent) in self.known.notices.iter_mut().enumerate() {
            *sent = sent.filter(|_| awaited >> bit & 1 != 0);
        }
    }

    fn legend(&self, definitions: &Definitions) -> Legend {
        let names = &definitions.names;
        let ability = |(index, name): (usize, &String)| AbilityLegend {
            name: name.clone(),
            tasks: self.abilities[index].program.labels.clone(),
            slots: slots_of(&definitions.abilities[index]),
        };
        Legend {
            abilities: names.abilities.all().iter().enumerate().map(ability).collect(),
            effects: names.effects.all().to_vec(),
            controllers: names.controllers.all().to_vec(),
            players: names.players.all().to_vec(),
        }
    }
}

/// Each slot's name, and whether it holds an entity.
fn slots_of(def: &AbilityDef) -> Vec<(String, bool)> {
    use VariableKind::{Entity, Number, Point};
    let given = [("Target", Entity), ("Point", Point), ("Value", Number)];
    let own = def.variables.iter().map(|variable| (variable.name.as_str(), variable.kind));
    let mut slots = Vec::with_capacity(Slot::FIRST_FREE.0.into());
    for (name, kind) in given.into_iter().chain(own) {
        match kind {
            Point => slots.extend(["X", "Y"].map(|axis| (format!("{name}.{axis}"), false))),
            _ => slots.push((name.to_owned(), kind == Entity)),
        }
    }
    slots
}

/// A name goes with its army when seats are swapped, so it favours no seat.
pub(super) fn key_of(player_name: &str) -> u64 {
    bytemuck::pod_read_unaligned(&blake3::hash(player_name.as_bytes()).as_bytes()[..8])
}

//! A few units that do nothing by themselves, and short ways to write definitions for them.
//!
//! Every tick is also played by a twin that was restored just before it, so each test shows that
//! what it uses survives a save.

use std::fmt::Display;
use std::ops::{Deref, DerefMut};

use tercio_sim::rules::{EffectId, TagId};
use tercio_sim::{Command, EffectHandle, Entity, Event, Fx, Mode, Refusal, Sim, Target};

use crate::arena::Arena;

/// `ada` has every ability whose name starts with `GA_`.
pub const FIELD: &str = "
Map: {Width: 32, Height: 32}
Placements:
  - {Controller: Hero, InstanceId: ada, Player: red, Position: [10, 10]}
  - {Controller: Dummy, InstanceId: pal, Player: red, Position: [10, 12]}
  - {Controller: Dummy, InstanceId: foe, Player: blue, Position: [13, 10]}
  - {Controller: Dummy, InstanceId: rock, Position: [10, 6]}
  - {Controller: Dummy, InstanceId: far, Player: blue, Position: [25, 10]}
";
pub const EVERYONE: [&str; 5] = ["ada", "pal", "foe", "rock", "far"];

const COMMON: &str = "
Name: Lab
Victory: None
Players: [{Name: red}, {Name: blue}]
---
$schema: attribute_set.json
Name: Stats
Attributes:
  - {Name: MaxHealth, DefaultBaseValue: 100, Clamping: {Max: 200}}
  - {Name: Health, DefaultBaseValue: 100, Clamping: {Min: 0, Max: MaxHealth}}
  - {Name: Mana, DefaultBaseValue: 50, Clamping: {Min: 0}}
  - {Name: Power, DefaultBaseValue: 100}
  - {Name: Skill, DefaultBaseValue: 50}
  - {Name: MoveSpeed, DefaultBaseValue: 4}
---
{$schema: gameplay_controller.json, OwnerActor: {ActorID: Dummy}, AttributeSets: [{Name: Stats}]}
---
$schema: task_list.json
Name: Note
Parameters: {N: 1}
Tasks: [{Type: SendGameplayEvent, Params: {EventTag: Event.Note, Value: $N}}]
---
$schema: gameplay_effect.json
Name: Hit
DurationPolicy: Instant
Modifiers: [{Attribute: Health, Operation: Add, Magnitude: -10}]
";

pub struct Lab {
    arena: Arena,
    twin: Sim,
    log: Vec<(u32, Event)>,
}

pub fn fx(number: impl Display) -> Fx {
    number.to_string().parse::<Fx>().unwrap().snap()
}

/// One document. In `keys`, `Wait{Timeout: 1}` is short for `{Type: Wait, Params: {Timeout: 1}}`.
pub fn document(kind: &str, keys: &str) -> String {
    let (mut text, mut closers) = (String::new(), Vec::new());
    for letter in keys.chars() {
        let word = text.trim_end_matches(char::is_alphabetic).len();
        match letter {
            '{' if word < text.len() => {
                text.insert_str(word, "{Type: ");
                text += ", Params: {";
                closers.push("}}");
            }
            '{' => {
                text.push(letter);
                closers.push("}");
            }
            '}' => text += closers.pop().unwrap(),
            _ => text.push(letter),
        }
    }
    format!("\n---\n{{$schema: {kind}.json, {text}}}\n")
}

/// `modifiers` is like `Power Add 5; Power Multiply 0.2 @Channel`, and `keys` are any others.
fn effect(name: &str, lifetime: &str, modifiers: &str, keys: &str) -> String {
    let modifier = |text: &str| {
        let (text, channel) = text.split_once(" @").unwrap_or((text, ""));
        let [attribute, operation, magnitude] = text.trim().splitn(3, ' ').collect::<Vec<_>>()[..]
        else {
            panic!("not a modifier: {text}")
        };
        format!(
            "{{Attribute: {attribute}, Operation: {operation}, Magnitude: {magnitude}, Channel: {channel} }}"
        )
    };
    let modifiers: Vec<_> = modifiers.split_terminator(';').map(modifier).collect();
    let modifiers = modifiers.join(", ");
    let keys =
        format!("Name: {name}, DurationPolicy: {lifetime}, Modifiers: [{modifiers}], {keys}");
    document("gameplay_effect", &keys)
}

pub fn instant(name: &str, modifiers: &str, keys: &str) -> String {
    effect(name, "Instant", modifiers, keys)
}

pub fn endless(name: &str, modifiers: &str, keys: &str) -> String {
    effect(name, "Infinite", modifiers, keys)
}

pub fn timed(name: &str, seconds: impl Display, modifiers: &str, keys: &str) -> String {
    effect(name, &format!("HasDuration, Duration: {seconds}"), modifiers, keys)
}

/// An endless effect that grants one tag, and is named after it.
pub fn marker(tag: &str) -> String {
    endless(tag, "", &format!("GrantedTags: [{tag}]"))
}

pub fn ability(name: &str, keys: &str) -> String {
    document("gameplay_ability", &format!("Name: {name}, {keys}"))
}

pub fn scenario(scene: &str, documents: &[String]) -> String {
    let names = documents.iter().filter_map(|text| text.split_once("ability.json, Name: GA_"));
    let grants: Vec<_> = names
        .map(|(_, rest)| format!("{{AbilityClass: GA_{}}}", rest.split(',').next().unwrap()))
        .collect();
    let hero = format!(
        "OwnerActor: {{ActorID: Hero}}, Extends: Dummy, GrantedAbilities: [{}]",
        grants.join(", ")
    );
    format!("{scene}{COMMON}{}{}", document("gameplay_controller", &hero), documents.concat())
}

#[track_caller]
pub fn assert_refused_at_load(documents: &[String], cause: &str) {
    let result = tercio_genres::Game::default().load_str(&scenario(FIELD, documents));
    let error = result.map(drop).expect_err("it should not load").to_string();
    assert!(error.contains(cause), "wanted `{cause}` in:\n{error}");
}

impl Lab {
    pub fn new(documents: &[String]) -> Self {
        Self::on(FIELD, documents)
    }

    pub fn on(scene: &str, documents: &[String]) -> Self {
        Self::load(&scenario(scene, documents))
    }

    pub fn load(yaml: &str) -> Self {
        Self::around(Arena::load(yaml))
    }

    pub fn of(scenario: tercio_genres::Scenario) -> Self {
        Self::around(Arena::of(scenario))
    }

    fn around(arena: Arena) -> Self {
        Self { twin: arena.twin().sim, arena, log: Vec::new() }
    }

    pub fn step(&mut self) {
        let Self { arena, twin, .. } = self;
        twin.restore(&arena.snapshot()).unwrap();
        twin.step(&[arena.scenario.commands_at(arena.tick()), &arena.commands].concat());
        arena.step();
        assert_eq!(arena.hash(), twin.hash(), "a restored twin parts at tick {}", arena.tick());
        assert_eq!(arena.events(), twin.events());
        self.log_events(0);
    }

    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.step());
    }

    pub fn run_to(&mut self, tick: u32) {
        self.run(tick - self.tick());
    }

    /// Steps at least once, and gives the tick on which `is_done` first holds.
    #[track_caller]
    pub fn run_until(&mut self, most_ticks: u32, is_done: impl Fn(&Self) -> bool) -> u32 {
        let is_done = (0..most_ticks).any(|_| {
            self.step();
            is_done(self)
        });
        assert!(is_done, "not done within {most_ticks} ticks");
        self.tick()
    }

    /// Plays one tick with this command, and gives why it was refused, if it was.
    pub fn command(
        &mut self,
        id: &str,
        ability: &str,
        change: impl FnOnce(&mut Command),
    ) -> Option<Refusal> {
        let input = self.rules().names().inputs.id(ability).map(tercio_sim::AbilityRef::Input);
        let (ability, units) = (input.unwrap_or_else(|_| self.ability(ability)), self.all(id));
        let mut command =
            Command::new(self.player_of(units[0]).unwrap(), units, ability, Target::None);
        change(&mut command);
        self.commands.push(command);
        self.step();
        self.refusals().first().copied()
    }

    /// `ada` uses an ability.
    pub fn cast(&mut self, ability: &str) -> Option<Refusal> {
        self.cast_at(ability, Target::None)
    }

    pub fn cast_at(&mut self, ability: &str, target: Target) -> Option<Refusal> {
        self.command("ada", ability, |command| command.target = target)
    }

    pub fn cast_on(&mut self, ability: &str, id: &str) -> Option<Refusal> {
        self.cast_at(ability, self.target(id))
    }

    pub fn cast_as(&mut self, ability: &str, mode: Mode) -> Option<Refusal> {
        self.command("ada", ability, |command| command.mode = mode)
    }

    /// Between ticks, `ada` applies an effect to herself.
    pub fn apply(&mut self, effect: &str) -> Option<EffectHandle> {
        self.apply_between("ada", "ada", effect)
    }

    pub fn apply_between(
        &mut self,
        source: &str,
        target: &str,
        effect: &str,
    ) -> Option<EffectHandle> {
        let (source, target, effect) = (self.unit(source), self.unit(target), self.effect(effect));
        self.change(|world| world.apply_effect(source, target, effect, &[]))
    }

    pub fn remove(&mut self, handle: Option<EffectHandle>) {
        self.change(|world| world.remove_effect(handle.unwrap(), None));
    }

    pub fn change<R>(&mut self, change: impl FnOnce(&mut tercio_sim::WorldMut) -> R) -> R {
        let known = self.events().len();
        let result = self.edit(change);
        self.log_events(known);
        result
    }

    pub fn effect(&self, name: &str) -> EffectId {
        self.rules().names().effects.id(name).unwrap()
    }

    pub fn tag(&self, name: &str) -> TagId {
        self.rules().names().tags.id(name).unwrap()
    }

    pub fn has(&self, id: &str, tag: &str) -> bool {
        self.has_tag(self.unit(id), self.tag(tag))
    }

    pub fn stacks(&self, id: &str, effect: &str) -> u32 {
        self.stacks_of(self.unit(id), self.effect(effect))
    }

    pub fn runs(&self, id: &str, ability: &str) -> bool {
        self.is_running(self.unit(id), self.rules().names().abilities.id(ability).unwrap())
    }

    pub fn base_of(&self, id: &str, attribute: &str) -> Fx {
        self.base(self.unit(id), self.rules().names().attributes.id(attribute).unwrap()).unwrap()
    }

    #[track_caller]
    pub fn expect(&self, id: &str, attribute: &str, current: impl Display) {
        let (found, tick) = (self.value(id, attribute), self.tick());
        assert_eq!(found, fx(current), "{attribute} of {id} at tick {tick}");
    }

    /// Those of [`EVERYONE`] who have lost Health.
    pub fn wounded(&self) -> Vec<&'static str> {
        EVERYONE.into_iter().filter(|id| self.value(id, "Health") < fx(100)).collect()
    }

    /// Each `Note` task so far, as `tick:value`.
    pub fn notes(&self) -> String {
        let note = self.tag("Event.Note");
        let notes = self.log.iter().filter_map(|(tick, event)| match *event {
            Event::Gameplay { tag, value, .. } if tag == note => {
                Some(format!("{tick}:{}", value.snap()))
            }
            _ => None,
        });
        notes.collect::<Vec<_>>().join(" ")
    }

    /// What has happened to a unit, as lines such as `21 ended GA_Bolt`: those that hold `word`.
    pub fn story(&self, id: &str, word: &str) -> Vec<String> {
        let lines = self.log.iter().filter_map(|(tick, event)| {
            let (entity, text) = self.describe(event)?;
            (entity == self.unit(id)).then(|| format!("{tick} {text}"))
        });
        lines.filter(|line| line.contains(word)).collect()
    }

    fn describe(&self, event: &Event) -> Option<(Entity, String)> {
        let names = self.rules().names();
        Some(match *event {
            Event::AbilityStarted { entity, ability, .. } => {
                (entity, format!("started {}", names.abilities.name(ability)))
            }
            Event::AbilityEnded { entity, ability, cancelled, .. } => {
                let how = if cancelled { "cancelled" } else { "ended" };
                (entity, format!("{how} {}", names.abilities.name(ability)))
            }
            Event::EffectApplied { entity, effect, .. } => {
                (entity, format!("applied {}", names.effects.name(effect)))
            }
            Event::EffectRemoved { entity, effect, .. } => {
                (entity, format!("removed {}", names.effects.name(effect)))
            }
            Event::AttributeChanged { entity, attribute, old, new, .. } => (
                entity,
                format!("{} {} to {}", names.attributes.name(attribute), old.snap(), new.snap()),
            ),
            Event::TagChanged { entity, tag, present } => (
                entity,
                format!("{} {}", if present { "gained" } else { "lost" }, names.tags.name(tag)),
            ),
            Event::Cue { entity, tag, kind, .. } => {
                (entity, format!("{kind:?} {}", names.tags.name(tag)))
            }
            Event::Died { entity, .. } => (entity, "died".into()),
            _ => return None,
        })
    }

    fn log_events(&mut self, from: usize) {
        let tick = self.arena.tick();
        self.log.extend(self.arena.events()[from..].iter().map(|&event| (tick, event)));
    }
}

impl Deref for Lab {
    type Target = Arena;
    fn deref(&self) -> &Arena {
        &self.arena
    }
}

impl DerefMut for Lab {
    fn deref_mut(&mut self) -> &mut Arena {
        &mut self.arena
    }
}

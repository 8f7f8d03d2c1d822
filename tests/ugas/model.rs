//! The attribute pipeline beside a plain model in exact fractions, over random effects.

use num_rational::BigRational as Exact;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use tercio_sim::Fx;

use crate::arena::{Arena, seeded};
use crate::lab::{FIELD, document, endless, scenario};

/// `Cap` stays in -50..500, `Pool` in 0..`Cap`, and `Free` within a million. An effect on one can
/// read those before it.
const ATTRIBUTES: [&str; 3] = ["Cap", "Pool", "Free"];
const SET: &str = "Name: Modelled, Attributes: [
    {Name: Cap, DefaultBaseValue: 100, Clamping: {Min: -50, Max: 500}},
    {Name: Pool, DefaultBaseValue: 100, Clamping: {Min: 0, Max: Cap}},
    {Name: Free, DefaultBaseValue: 100, Clamping: {Min: -1000000, Max: 1000000}}]";
const EFFECTS: usize = 6;

#[derive(Clone, Debug)]
struct Modifier {
    attribute: usize,
    operation: &'static str,
    hundredths: i64,
    /// Adds an earlier attribute of the `Source` or the `Target`.
    reads: Option<(&'static str, usize)>,
    channel: Option<&'static str>,
}

#[derive(Clone, Debug)]
struct Effect {
    modifiers: Vec<Modifier>,
    lifetime: &'static str,
    ticks: u32,
    period: Option<(u32, bool)>,
    policy: &'static str,
    max_stacks: Option<usize>,
    priority: i32,
}

#[derive(Clone, Debug)]
enum Step {
    Apply(usize),
    RemoveOldest(usize),
    Tick,
}

#[derive(Clone)]
struct Instance {
    effect: usize,
    source: [Exact; 3],
    stacks: usize,
    /// When it began and when it ends; `None` while it waits its turn.
    span: Option<(u32, u32)>,
}

struct Model {
    effects: Vec<Effect>,
    bases: [Exact; 3],
    instances: Vec<Instance>,
    now: u32,
}

fn exact(numerator: i64, denominator: i64) -> Exact {
    Exact::new(numerator.into(), denominator.into())
}

fn snapped(value: Exact) -> Exact {
    (value * exact(1_000_000, 1)).round() / exact(1_000_000, 1)
}

impl Effect {
    fn yaml(&self, number: usize) -> String {
        let modifiers = self.modifiers.iter().map(|it| {
            let read = it.reads.map(|(who, other)| format!(" + {who}.{}", ATTRIBUTES[other]));
            format!(
                "{{Attribute: {}, Operation: {}, Magnitude: {}{}, Channel: {} }}",
                ATTRIBUTES[it.attribute],
                it.operation,
                it.hundredths as f64 / 100.0,
                read.unwrap_or_default(),
                it.channel.unwrap_or_default()
            )
        });
        let Self { lifetime, policy, priority, .. } = self;
        let mut keys = format!(
            "Name: E{number}, DurationPolicy: {lifetime}, ExecutionPolicy: {policy}, Priority: {priority}, Modifiers: [{}]",
            modifiers.collect::<Vec<_>>().join(", ")
        );
        if self.lifetime == "HasDuration" {
            keys += &format!(", Duration: {} / 20", self.ticks);
        }
        if let Some((ticks, at_once)) = self.period {
            keys += &format!(
                ", Period: {{Period: {}, ExecuteOnApplication: {at_once}}}",
                f64::from(ticks) / 20.0
            );
        }
        if let Some(most) = self.max_stacks {
            keys += &format!(", MaxStacks: {most}");
        }
        document("gameplay_effect", &keys)
    }

    fn writes_base(&self, modifier: &Modifier) -> bool {
        self.lifetime == "Instant" || self.period.is_some() && modifier.operation != "Multiply"
    }
}

impl Model {
    fn magnitude(&self, instance: &Instance, modifier: &Modifier) -> Exact {
        exact(modifier.hundredths, 100)
            + match modifier.reads {
                Some(("Source", other)) => instance.source[other].clone(),
                Some((_, other)) => self.current(other),
                None => exact(0, 1),
            }
    }

    fn clamped(&self, attribute: usize, value: Exact) -> Exact {
        match ATTRIBUTES[attribute] {
            "Cap" => value.clamp(exact(-50, 1), exact(500, 1)),
            "Pool" => value.min(self.current(0)).max(exact(0, 1)),
            _ => value.clamp(exact(-1_000_000, 1), exact(1_000_000, 1)),
        }
    }

    fn current(&self, attribute: usize) -> Exact {
        let mut standing = Vec::new();
        for instance in self.instances.iter().filter(|it| it.span.is_some()) {
            let effect = &self.effects[instance.effect];
            for it in effect
                .modifiers
                .iter()
                .filter(|it| it.attribute == attribute && !effect.writes_base(it))
            {
                standing.push((
                    it.operation,
                    it.channel,
                    effect.priority,
                    self.magnitude(instance, it),
                ));
            }
        }
        let of = |operation| standing.iter().filter(move |it| it.0 == operation);
        let in_channel = |channel| of("Multiply").filter(move |it| it.1 == channel).map(|it| &it.3);
        let factor = |bonus: Exact| exact(1, 1) + bonus;
        let value = (&self.bases[attribute] + of("Add").map(|it| &it.3).sum::<Exact>())
            * ["A", "B"]
                .map(|channel| factor(in_channel(Some(channel)).sum()))
                .iter()
                .product::<Exact>()
            * in_channel(None).cloned().map(factor).product::<Exact>()
            + of("AddPost").map(|it| &it.3).sum::<Exact>();
        let winner = of("Override").max_by_key(|it| it.2).map(|it| it.3.clone());
        self.clamped(attribute, snapped(winner.unwrap_or(value)))
    }

    fn execute(&mut self, instance: &Instance) {
        let (effect, mut written) = (&self.effects[instance.effect], [None, None, None]);
        for modifier in effect.modifiers.iter().filter(|it| effect.writes_base(it)) {
            let base = written[modifier.attribute]
                .take()
                .unwrap_or(self.bases[modifier.attribute].clone());
            let magnitude = self.magnitude(instance, modifier);
            written[modifier.attribute] = Some(match modifier.operation {
                "Override" => magnitude,
                "Multiply" => snapped(base * (exact(1, 1) + magnitude)),
                _ => base + magnitude,
            });
        }
        for (attribute, value) in written.into_iter().enumerate() {
            if let Some(value) = value {
                self.bases[attribute] = self.clamped(attribute, value);
            }
        }
    }

    fn end_of(&self, effect: usize) -> u32 {
        let Effect { lifetime, ticks, .. } = self.effects[effect];
        if lifetime == "Infinite" { u32::MAX } else { self.now + ticks }
    }

    fn begin(&mut self, at: usize) {
        let effect = self.instances[at].effect;
        self.instances[at].span = Some((self.now, self.end_of(effect)));
        if self.effects[effect].period.is_some_and(|(_, at_once)| at_once) {
            self.execute(&self.instances[at].clone());
        }
    }

    fn oldest(&self, effect: usize) -> Option<usize> {
        self.instances.iter().position(|it| it.effect == effect)
    }

    fn end(&mut self, at: usize) {
        let ended = self.instances.remove(at);
        if let Some(next) =
            self.oldest(ended.effect).filter(|&at| self.instances[at].span.is_none())
        {
            self.begin(next);
        }
    }

    fn apply(&mut self, effect: usize) {
        let instance = Instance {
            effect,
            source: [0, 1, 2].map(|at| self.current(at)),
            stacks: 1,
            span: None,
        };
        let Effect { lifetime, policy, max_stacks, .. } = self.effects[effect];
        let most = max_stacks.unwrap_or(usize::MAX);
        let is_full = self.instances.iter().filter(|it| it.effect == effect).count() >= most;
        match (self.oldest(effect), policy) {
            _ if lifetime == "Instant" => return self.execute(&instance),
            (Some(at), "RunInMerge") => {
                let (end, merged) = (self.end_of(effect), &mut self.instances[at]);
                merged.span = merged.span.map(|(began, ends)| (began, ends.max(end)));
                merged.stacks = most.min(merged.stacks + 1);
                return;
            }
            (Some(_), "RunInSequence") => {
                return self.instances.extend((!is_full).then_some(instance));
            }
            (Some(at), _) if is_full => self.end(at),
            _ => {}
        }
        self.instances.push(instance);
        self.begin(self.instances.len() - 1);
    }

    fn remove_oldest(&mut self, effect: usize) {
        match self.oldest(effect) {
            Some(at) if self.instances[at].stacks > 1 => self.instances[at].stacks -= 1,
            Some(at) => self.end(at),
            None => {}
        }
    }

    fn tick(&mut self) {
        self.now += 1;
        let mut at = 0;
        while let Some(instance) = self.instances.get(at).cloned() {
            let (began, ends) = instance.span.unwrap_or((self.now, u32::MAX));
            let period = self.effects[instance.effect].period;
            if self.now > began
                && period.is_some_and(|(ticks, _)| (self.now - began).is_multiple_of(ticks))
            {
                self.execute(&instance);
            }
            if ends == self.now { self.end(at) } else { at += 1 }
        }
    }
}

fn modifiers() -> impl Strategy<Value = Modifier> {
    let operations =
        select(&["Add", "Add", "AddPost", "Multiply", "Multiply", "Multiply", "Override"][..]);
    let reads = proptest::option::weighted(0.3, (select(&["Source", "Target"][..]), 0..3usize));
    let channels = proptest::option::of(select(&["A", "B"][..]));
    (0..3usize, operations, -9000..9000i64, reads, channels).prop_map(
        |(attribute, operation, size, reads, channel)| {
            let scales = operation == "Multiply";
            let reads = reads.filter(|&(_, other)| other < attribute && !scales);
            Modifier {
                attribute,
                operation,
                hundredths: if scales { size / 70 } else { size },
                reads,
                channel,
            }
        },
    )
}

fn effects() -> impl Strategy<Value = Effect> {
    let lifetimes = select(&["Instant", "HasDuration", "HasDuration", "Infinite"][..]);
    let policies = select(&["RunInParallel", "RunInSequence", "RunInMerge"][..]);
    let (periods, caps) =
        (proptest::option::of((1..4u32, any::<bool>())), proptest::option::of(1..4usize));
    (vec(modifiers(), 1..4), lifetimes, 1..9u32, periods, policies, caps, -1..2).prop_map(
        |(modifiers, lifetime, ticks, period, policy, max_stacks, priority)| {
            let (period, max_stacks) =
                if lifetime == "Instant" { (None, None) } else { (period, max_stacks) };
            Effect { modifiers, lifetime, ticks, period, policy, max_stacks, priority }
        },
    )
}

fn steps() -> impl Strategy<Value = Step> {
    prop_oneof![
        4 => (0..EFFECTS).prop_map(Step::Apply),
        1 => (0..EFFECTS).prop_map(Step::RemoveOldest),
        3 => Just(Step::Tick),
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_value_is_the_exact_one_to_the_nearest_millionth(effects in vec(effects(), EFFECTS), steps in vec(steps(), 50), is_crowded: bool) {
        let mut documents: Vec<_> = effects.iter().enumerate().map(|(number, effect)| effect.yaml(number)).collect();
        documents.push(document("attribute_set", SET));
        documents.push(endless("Filler", "", ""));
        documents.push(document("gameplay_controller", "OwnerActor: {ActorID: Subject}, AttributeSets: [{Name: Modelled}]"));
        let mut game = Arena::load(&scenario(&FIELD.replace("Hero", "Subject"), &documents));
        let (ada, rules) = (game.unit("ada"), game.rules().clone());
        let id = |number: usize| rules.names().effects.id(&format!("E{number}")).unwrap();
        // Under many effects the engine keeps running tallies.
        let filler = rules.names().effects.id("Filler").unwrap();
        game.edit(|world| (0..if is_crowded { 22 } else { 0 }).for_each(|_| _ = world.apply_effect(ada, ada, filler, &[])));
        let mut model = Model { effects, bases: [(); 3].map(|()| exact(100, 1)), instances: Vec::new(), now: 0 };
        for (number, step) in steps.into_iter().enumerate() {
            match step {
                Step::Apply(effect) => {
                    game.edit(|world| world.apply_effect(ada, ada, id(effect), &[]));
                    model.apply(effect);
                }
                Step::RemoveOldest(effect) => {
                    game.edit(|world| world.remove_effects(ada, tercio_sim::rules::EffectMatch::Class(id(effect)), Some(1)));
                    model.remove_oldest(effect);
                }
                Step::Tick => {
                    game.step();
                    model.tick();
                }
            }
            for (at, name) in ATTRIBUTES.into_iter().enumerate() {
                let attribute = rules.names().attributes.id(name).unwrap();
                let ours = [game.base(ada, attribute), game.attribute(ada, attribute)].map(Option::unwrap);
                let theirs = [model.bases[at].clone(), model.current(at)]
                    .map(|value| Fx::from_millionths((value * exact(1_000_000, 1)).to_integer().try_into().unwrap()));
                prop_assert_eq!(ours, theirs, "Base and Current of {} after step {}", name, number);
            }
        }
    }
}

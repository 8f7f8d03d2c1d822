//! Splitting and merging.
//!
//! Invariant: neither makes nor loses Health. A task only notes its wish, and a system grants it
//! once the tick's damage has landed, so no hit is dodged or taken twice.

use tercio_sim::extension::{
    Calculation, Calculator, ColumnKey, LatentTask, Progress, TaskContext,
};
use tercio_sim::rules::{
    AttributeId, Blueprint, EffectId, Names, TagId, UnknownName, VariableKind,
};
use tercio_sim::{Entity, Fx, Vec2, World, WorldMut, record};

/// A merge past this is refused, well before a number would saturate.
const MAX_STACK_SIZE: Fx = Fx::from_int(1_000_000_000);

record! {
    /// What a stack has asked for in this tick.
    pub(super) struct Wish {
        merge_into: Entity,
        split_at: Vec2,
        split_count: Fx,
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Regrouping {
    wishes: ColumnKey<Wish>,
    size: AttributeId,
    health: AttributeId,
    max_health: AttributeId,
    regroup: EffectId,
    units_data: TagId,
    wound_data: TagId,
}

/// Sends `Count` unhurt units to `Point`, as a new stack.
#[derive(Debug)]
pub(super) struct SplitStack(pub Regrouping);

/// Joins `Target`.
#[derive(Debug)]
pub(super) struct MergeStack(pub Regrouping);

/// 1 if the source can join the target, else 0.
#[derive(Debug)]
pub(super) struct CanMerge(pub Regrouping);

impl Regrouping {
    pub fn new(names: &Names, wishes: ColumnKey<Wish>) -> Result<Self, UnknownName> {
        Ok(Self {
            wishes,
            size: names.attributes.id("StackSize")?,
            health: names.attributes.id("Health")?,
            max_health: names.attributes.id("MaxHealth")?,
            regroup: names.effects.id("GE_Regroup")?,
            units_data: names.tags.id("Data.Stack.Units")?,
            wound_data: names.tags.id("Data.Stack.Wound")?,
        })
    }

    pub fn run(&self, world: &mut WorldMut) {
        let wish_of = |unit: Entity| (unit, world.column(self.wishes).get(unit.index));
        let wishes: Vec<_> =
            world.units().map(wish_of).filter(|(_, wish)| *wish != Wish::default()).collect();
        for (unit, wish) in wishes {
            world.column_mut(self.wishes).set(unit.index, Wish::default());
            self.split(world, unit, wish.split_count, wish.split_at);
            self.merge(world, unit, wish.merge_into);
        }
    }

    fn split(&self, world: &mut WorldMut, unit: Entity, count: Fx, at: Vec2) {
        let Some(controller) = world.controller_of(unit) else { return };
        if count < Fx::ONE || count >= value(world, unit, self.size) {
            return;
        }
        let bases = world.attributes(unit).filter_map(|(id, _)| Some((id, world.base(unit, id)?)));
        let own = [(self.size, count), (self.health, value(world, unit, self.max_health))];
        let blueprint = Blueprint { overrides: bases.chain(own).collect(), ..controller.into() };
        let player = world.player_of(unit);
        if !world.spawn(&blueprint, player, at).is_none() {
            self.change(world, unit, -count, Fx::ZERO);
        }
    }

    fn merge(&self, world: &mut WorldMut, unit: Entity, into: Entity) {
        if self.can_merge(world, unit, into) {
            let size = value(world, unit, self.size);
            let wound = value(world, unit, self.max_health) - value(world, unit, self.health);
            self.change(world, into, size, wound);
            self.change(world, unit, -size, Fx::ZERO);
            world.destroy(unit, Entity::NONE);
        }
    }

    fn can_merge(&self, world: &World, unit: Entity, into: Entity) -> bool {
        let kind = |unit| {
            (world.controller_of(unit), world.player_of(unit), world.base(unit, self.max_health))
        };
        let sizes = [unit, into].map(|unit| value(world, unit, self.size));
        unit != into
            && world.is_active(into)
            && kind(unit) == kind(into)
            && sizes.iter().all(|&size| size > Fx::ZERO)
            && sizes[0] + sizes[1] <= MAX_STACK_SIZE
    }

    fn change(&self, world: &mut WorldMut, unit: Entity, units: Fx, wound: Fx) {
        let data = [(self.units_data, units), (self.wound_data, wound)];
        world.apply_effect(unit, unit, self.regroup, &data);
    }

    /// Notes the wish, and ends the task on the tick after it is granted.
    fn ask(&self, task: &mut TaskContext, change: impl FnOnce(&mut Wish)) -> Progress {
        if !task.is_first {
            return Progress::Done;
        }
        task.world.column_mut(self.wishes).update(task.owner.index, change);
        Progress::Sleep(1)
    }
}

impl LatentTask for SplitStack {
    fn parameters(&self) -> &[(&str, &str)] {
        &[("Count", "Value")]
    }

    fn saved_state(&self) -> &[(&str, VariableKind)] {
        &[]
    }

    fn resume(&self, task: &mut TaskContext) -> Progress {
        let (count, at) = (task.arguments[0].floor(), task.point);
        self.0.ask(task, |wish| (wish.split_count, wish.split_at) = (count, at))
    }
}

impl LatentTask for MergeStack {
    fn parameters(&self) -> &[(&str, &str)] {
        &[]
    }

    fn saved_state(&self) -> &[(&str, VariableKind)] {
        &[]
    }

    fn resume(&self, task: &mut TaskContext) -> Progress {
        let target = task.target;
        self.0.ask(task, |wish| wish.merge_into = target)
    }
}

impl Calculator for CanMerge {
    fn parameters(&self) -> &[(&str, &str)] {
        &[]
    }

    fn calculate(&self, &Calculation { world, source, target, .. }: &Calculation) -> Fx {
        i32::from(self.0.can_merge(world, source, target)).into()
    }
}

fn value(world: &World, unit: Entity, attribute: AttributeId) -> Fx {
    world.attribute(unit, attribute).unwrap_or_default()
}

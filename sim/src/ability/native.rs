//! Runs a game's own latent tasks.

use smallvec::SmallVec;

use crate::extension::{LatentTask, Progress};
use crate::rules::{Place, Slot, Until, VariableKind, Wait, Who};
use crate::world::Frame;
use crate::{Entity, Fx, Vec2, WorldMut};

/// What a [`LatentTask`] may read and change. Saved values go by their place in
/// [`LatentTask::saved_state`].
pub struct TaskContext<'a, 'w> {
    /// The world.
    pub world: &'a mut WorldMut<'w>,
    /// The ability's owner.
    pub owner: Entity,
    /// The ability's target, or nobody.
    pub target: Entity,
    /// The ability's point.
    pub point: Vec2,
    /// One for each parameter, evaluated anew for this call.
    pub arguments: &'a [Fx],
    /// Whether the task has just started.
    pub is_first: bool,
    saved: &'a [(Slot, VariableKind)],
    main: u32,
}

impl TaskContext<'_, '_> {
    /// A saved number.
    pub fn number(&self, at: usize) -> Fx {
        Fx::from_bits(self.world.slot(self.main, self.slot(at, VariableKind::Number)) as i64)
    }

    /// Saves a number.
    pub fn set_number(&mut self, at: usize, value: Fx) {
        self.world.set_slot(self.main, self.slot(at, VariableKind::Number), value.to_bits() as u64);
    }

    /// A saved entity.
    pub fn entity(&self, at: usize) -> Entity {
        Entity::from_bits(self.world.slot(self.main, self.slot(at, VariableKind::Entity)))
    }

    /// Saves an entity.
    pub fn set_entity(&mut self, at: usize, entity: Entity) {
        self.world.set_slot(self.main, self.slot(at, VariableKind::Entity), entity.to_bits());
    }

    /// A saved point.
    pub fn vector(&self, at: usize) -> Vec2 {
        self.world.point(self.main, self.slot(at, VariableKind::Point))
    }

    /// Saves a point.
    pub fn set_vector(&mut self, at: usize, point: Vec2) {
        self.world.set_point(self.main, self.slot(at, VariableKind::Point), point);
    }

    fn slot(&self, at: usize, kind: VariableKind) -> Slot {
        assert_eq!(self.saved[at].1, kind, "saved value {at} is declared as another kind");
        self.saved[at].0
    }
}

impl WorldMut<'_> {
    /// Gives the ticks to sleep, unless the task is done.
    pub(super) fn run_native(&mut self, wait: &Wait, frame: &Frame, is_first: bool) -> Option<u32> {
        match self.call_native(wait, frame, is_first, |task, context| task.resume(context))? {
            Progress::Sleep(ticks) => Some(ticks.clamp(1, 1 << 30)),
            Progress::Done => None,
        }
    }

    pub(super) fn cancel_native(&mut self, wait: &Wait, frame: &Frame) {
        self.call_native(wait, frame, false, |task, context| task.cancel(context));
    }

    fn call_native<R>(
        &mut self,
        wait: &Wait,
        frame: &Frame,
        is_first: bool,
        call: impl FnOnce(&dyn LatentTask, &mut TaskContext) -> R,
    ) -> Option<R> {
        let Until::Native(task, arguments, Slot(first)) = &wait.until else { return None };
        let (main, mut next) = (frame.coroutine, *first);
        let mut saved: SmallVec<[_; 8]> = SmallVec::new();
        for &(_, kind) in task.saved_state() {
            saved.push((Slot(next), kind));
            next += if kind == VariableKind::Point { 2 } else { 1 };
        }
        if is_first {
            (*first..next).for_each(|slot| self.set_slot(main, Slot(slot), 0));
        }
        let (arguments, target, point) = self.evaluate(frame, |scope| {
            let values: SmallVec<[Fx; 8]> = arguments.iter().map(|num| scope.number(num)).collect();
            (values, scope.who(&Who::Target), scope.place(&Place::Variable(Slot::POINT)))
        });
        let (owner, arguments, saved) = (frame.source, &*arguments, &*saved);
        Some(call(
            &**task,
            &mut TaskContext {
                world: self,
                owner,
                target,
                point,
                arguments,
                is_first,
                saved,
                main,
            },
        ))
    }
}

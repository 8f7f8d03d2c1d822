//! Flattens an ability's task tree into a program.
//!
//! Invariant: step `n` is the `n`th authored task in reading order, and coroutines sleep only at
//! those. So a saved position means the same in every build. Steps that nobody wrote, such as
//! the end of a race, come after them.

use super::{
    AbilityDef, Action, ApplyEffect, Cond, Query, Slot, Task, TaskKind, Until, Wait, Watch,
};

/// The most tasks in one ability, with its task lists written out.
const MAX_TASKS: usize = 16_384;

#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    pub steps: Vec<Step>,
    /// One for each authored task.
    pub labels: Vec<String>,
    pub start: u16,
    pub on_cancel: u16,
    pub on_end: u16,
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub op: Op,
    pub next: u16,
    /// For a wait: the task whose look-out is kept meanwhile. That is its own, or that of the
    /// other branch of a race that needs no coroutine of its own.
    pub watch: Option<u16>,
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Op {
    /// Goes to `then` if the condition holds.
    Branch {
        condition: Cond,
        then: u16,
        loops: bool,
    },
    /// Makes the list that the next step, a `NextPick`, takes from.
    Pick(Box<Query>),
    NextPick {
        pick: u16,
        into: Slot,
        body: u16,
    },
    /// The coroutine goes on with the first branch; new ones start at these.
    Race(Vec<u16>),
    /// Ends the race whose tasks are `race..end`.
    Finish {
        race: u16,
        end: u16,
    },
    Jump,
    End,
    Wait(Box<Wait>),
    Act(Box<Action>),
}

impl Op {
    pub fn effect_task(&self) -> Option<&ApplyEffect> {
        match self {
            Self::Act(action) => match &**action {
                Action::ApplyEffect(task) => Some(task),
                _ => None,
            },
            _ => None,
        }
    }
}

/// A mistake, and the number of the task that has it.
pub(super) type Mistake = (usize, String);

/// Where a list of tasks stands.
#[derive(Clone, Copy, Default)]
struct Context {
    /// The step after the innermost loop.
    loop_exit: Option<u16>,
    /// The outermost race inside that loop.
    race: Option<(u16, u16)>,
    is_clean_up: bool,
}

struct Compiler<'a> {
    program: Program,
    mistakes: &'a mut Vec<Mistake>,
}

impl Program {
    pub(super) fn compile(ability: &AbilityDef, mistakes: &mut Vec<Mistake>) -> Self {
        let sizes = [&ability.tasks, &ability.on_cancel, &ability.on_end].map(|tasks| count(tasks));
        let total: usize = sizes.iter().sum();
        if total > MAX_TASKS {
            mistakes.push((0, format!("it has {total} tasks, and the limit is {MAX_TASKS}")));
            return Self::default();
        }
        let steps = vec![Step { op: Op::End, next: 0, watch: None }; total + 1];
        let program = Self { steps, labels: vec![String::new(); total], ..Self::default() };
        let mut compiler = Compiler { program, mistakes };
        let (end, clean_up) = (total as u16, Context { is_clean_up: true, ..Context::default() });
        let start = compiler.list(&ability.tasks, 0, end, Context::default());
        let on_end = compiler.list(&ability.on_end, sizes[0] + sizes[1], end, clean_up);
        let on_cancel = compiler.list(&ability.on_cancel, sizes[0], on_end, clean_up);
        compiler.program.skip_jumps();
        Self { start, on_cancel, on_end, ..compiler.program }
    }

    /// Leads each step straight to where a jump after it would. Every loop has a branch, so this ends.
    fn skip_jumps(&mut self) {
        let jump = |step: &Step| matches!(step.op, Op::Jump).then_some(step.next);
        let jumps: Vec<_> = self.steps.iter().map(jump).collect();
        let follow = |to: &mut u16| {
            while let Some(further) = jumps[usize::from(*to)] {
                *to = further;
            }
        };
        for step in &mut self.steps {
            follow(&mut step.next);
            if let Op::Branch { then, .. } = &mut step.op {
                follow(then);
            }
        }
    }

    /// The look-out that is kept during the wait at a step, and its own step.
    #[inline]
    pub fn watch_at(&self, step: u16) -> Option<(u16, &Watch)> {
        let at = self.steps[usize::from(step)].watch?;
        match &self.wait_at(at)?.until {
            Until::Target(watch) => Some((at, watch)),
            _ => None,
        }
    }

    /// The wait at an authored step, if it is one.
    #[inline]
    pub fn wait_at(&self, step: u16) -> Option<&Wait> {
        match &self.steps.get(usize::from(step))?.op {
            Op::Wait(wait) => Some(wait),
            _ => None,
        }
    }
}

impl Compiler<'_> {
    /// Lays `tasks` out from step `first`, leading to `after`. Gives the step to enter them by.
    fn list(&mut self, tasks: &[Task], first: usize, after: u16, context: Context) -> u16 {
        let mut at = first;
        for (number, task) in tasks.iter().enumerate() {
            let end = at + count(std::slice::from_ref(task));
            let next = if number + 1 == tasks.len() { after } else { end as u16 };
            self.program.steps[at] = self.step(&task.kind, at, next, context);
            self.program.labels[at].clone_from(&task.label);
            at = end;
        }
        if tasks.is_empty() { after } else { first as u16 }
    }

    fn step(&mut self, kind: &TaskKind, at: usize, next: u16, context: Context) -> Step {
        let in_loop = Context { loop_exit: Some(next), race: None, ..context };
        if context.is_clean_up && matches!(kind, TaskKind::Wait(_) | TaskKind::Race(_)) {
            self.mistakes.push((at, "clean-up tasks cannot wait".into()));
        }
        let (op, next) = match kind {
            TaskKind::If(condition, then, otherwise) => {
                let otherwise = self.list(otherwise, at + 1 + count(then), next, context);
                let then = self.list(then, at + 1, next, context);
                (Op::Branch { condition: condition.clone(), then, loops: false }, otherwise)
            }
            TaskKind::While(condition, body) => {
                if !can_end_loop(condition, body) {
                    self.mistakes.push((at, "this loop never waits, so the tick would never end: add a wait such as WaitDelay".into()));
                }
                let then = self.list(body, at + 1, at as u16, in_loop);
                (Op::Branch { condition: condition.clone(), then, loops: true }, next)
            }
            TaskKind::ForEach(into, query, body) => {
                let again = self.unwritten(Op::End, next);
                let body = self.list(body, at + 1, again, in_loop);
                let op = Op::NextPick { pick: at as u16, into: *into, body };
                self.program.steps[usize::from(again)].op = op;
                (Op::Pick(Box::new(query.clone())), again)
            }
            TaskKind::Race(branches) if is_wait_against_watch(branches) => {
                let own = self.list(&branches[0], at + 1, next, context);
                let rival = self.list(&branches[1], at + 1 + count(&branches[0]), next, context);
                self.program.steps[usize::from(own)].watch = Some(rival);
                (Op::Jump, own)
            }
            TaskKind::Race(branches) => {
                let tasks: usize = branches.iter().map(|branch| count(branch)).sum();
                let (race, end) = (at as u16, (at + 1 + tasks) as u16);
                let finish = self.unwritten(Op::Finish { race, end }, next);
                let context = Context { race: context.race.or(Some((race, end))), ..context };
                let (mut first, mut starts) = (at + 1, Vec::new());
                for branch in branches {
                    starts.push(self.list(branch, first, finish, context));
                    first += count(branch);
                }
                if starts.is_empty() || branches.iter().any(Vec::is_empty) {
                    self.mistakes.push((at, "a race needs branches, each with a task".into()));
                }
                let own = starts.first().copied().unwrap_or(finish);
                (Op::Race(starts.into_iter().skip(1).collect()), own)
            }
            TaskKind::Break => {
                if context.loop_exit.is_none() {
                    self.mistakes.push((at, "Break is not inside a loop".into()));
                }
                let op = context.race.map_or(Op::Jump, |(race, end)| Op::Finish { race, end });
                (op, context.loop_exit.unwrap_or(next))
            }
            TaskKind::End => (Op::End, next),
            TaskKind::Wait(wait) => (Op::Wait(Box::new(wait.clone())), next),
            TaskKind::Act(action) => (Op::Act(Box::new(action.clone())), next),
        };
        let is_watch = matches!(kind, TaskKind::Wait(Wait { until: Until::Target(_), .. }));
        Step { op, next, watch: is_watch.then_some(at as u16) }
    }

    fn unwritten(&mut self, op: Op, next: u16) -> u16 {
        self.program.steps.push(Step { op, next, watch: None });
        (self.program.steps.len() - 1) as u16
    }
}

/// Whether a race is one wait against a look-out, as in "walk until an enemy is near". Nearly
/// every unit in a battle is in one, and a single coroutine can wait for both.
fn is_wait_against_watch(branches: &[Vec<Task>]) -> bool {
    let waits = |kind: &TaskKind| matches!(kind, TaskKind::Wait(_));
    let opening = |branch: &'_ [Task]| match branch.split_first()? {
        (Task { kind: TaskKind::Wait(wait), .. }, rest) if !any_task(rest, &waits) => {
            Some(wait.clone())
        }
        _ => None,
    };
    let [first, second] = branches else { return false };
    opening(first).is_some_and(|wait| {
        !matches!(wait.until, Until::Target(_) | Until::Native(..) | Until::InputRelease(_))
    }) && matches!(
        opening(second),
        Some(Wait { until: Until::Target(_), timeout: None, while_alive: None })
    )
}

/// False only where that is plain at load; other endless loops are stopped when they run.
fn can_end_loop(condition: &Cond, body: &[Task]) -> bool {
    let is_constant = matches!(condition, Cond::Const(_));
    let helps = |kind: &TaskKind| match kind {
        TaskKind::Wait(_) | TaskKind::Break | TaskKind::End => true,
        TaskKind::Act(_) | TaskKind::ForEach(..) => !is_constant,
        _ => false,
    };
    matches!(condition, Cond::Const(false)) || any_task(body, &helps)
}

fn any_task(tasks: &[Task], test: &impl Fn(&TaskKind) -> bool) -> bool {
    tasks.iter().any(|task| test(&task.kind) || lists_in(task).any(|list| any_task(list, test)))
}

fn count(tasks: &[Task]) -> usize {
    tasks.len() + tasks.iter().flat_map(lists_in).map(count).sum::<usize>()
}

fn lists_in(task: &Task) -> impl Iterator<Item = &[Task]> {
    let lists: Vec<&Vec<Task>> = match &task.kind {
        TaskKind::If(_, then, otherwise) => vec![then, otherwise],
        TaskKind::While(_, body) | TaskKind::ForEach(_, _, body) => vec![body],
        TaskKind::Race(branches) => branches.iter().collect(),
        _ => Vec::new(),
    };
    lists.into_iter().map(Vec::as_slice)
}

//! Lists of tasks: control flow, and the inlining of named lists.

use std::sync::Arc;

use tercio_sim::rules::{Cond, Slot, Task, TaskKind, Until, VariableKind};

use super::Compiler;
use super::scope::{Context, Scope, blank_arguments, parameter_names};
use crate::limits::{MAX_CHAIN, MAX_TASKS};
use crate::mistake::{At, with_parameters};
use crate::schema::{Kind, TASKS, parameter_name, task_named};
use crate::yaml::Node;

impl<'a> Compiler<'a> {
    pub(super) fn tasks(&mut self, list: &'a Node) -> Vec<Task> {
        let mut tasks = Vec::new();
        self.with_resolved(list, &mut |this, list| {
            if this.scope.task_depth >= MAX_CHAIN && !list.is_null() {
                return this.fail(list.at, format!("tasks nest more than {MAX_CHAIN} deep"));
            }
            this.scope.task_depth += 1;
            for node in list.items() {
                if this.scope.task_places.len() > MAX_TASKS || this.spend(1, node.at).is_none() {
                    break;
                }
                if parameter_name(node).is_some() {
                    tasks.extend(this.tasks(node));
                } else {
                    this.task(node, &mut tasks);
                }
            }
            this.scope.task_depth -= 1;
            Some(())
        });
        tasks
    }

    /// Checks each task list by itself, used or not.
    pub(super) fn check_task_lists(&mut self) {
        for (name, document) in self.documents(Kind::TaskList) {
            if task_named(name).is_some() {
                self.error(document["Name"].at, format!("`{name}` is a built-in task"));
            }
            self.scope = Scope::new(Context::Unknown);
            let body = |this: &mut Self| Some(this.tasks(&document["Tasks"]));
            self.inline(name, document.at, blank_arguments(document), body);
        }
    }

    /// Makes a task, noting its place before those of the tasks inside it.
    pub(super) fn step(
        &mut self,
        label: &str,
        at: At,
        kind: impl FnOnce(&mut Self) -> Option<TaskKind>,
    ) -> Option<Task> {
        if self.scope.task_places.len() == MAX_TASKS {
            self.error(
                at,
                format!("an ability has at most {MAX_TASKS} tasks, task lists included"),
            );
        }
        self.scope.task_places.push(at);
        Some(Task { label: label.to_owned(), kind: kind(self)? })
    }

    /// The variable that takes a found entity.
    pub(super) fn entity_variable(&mut self, node: &'a Node) -> Option<Slot> {
        if node.is_null() {
            self.scope.has_target = true;
            return Some(Slot::TARGET);
        }
        self.assign(node, VariableKind::Entity)
    }

    fn task(&mut self, node: &'a Node, tasks: &mut Vec<Task>) -> Option<()> {
        let (name, params, at) = (node["Type"].text()?, &node["Params"], node.at);
        if task_named(name).is_none() {
            return self.supplied_task(node, name, tasks);
        } else if name == "PlayMontage" {
            return self.montage(params, at, tasks);
        }
        tasks.push(self.step(name, at, |this| this.built_in_task(name, params, at))?);
        Some(())
    }

    fn built_in_task(&mut self, name: &str, params: &'a Node, at: At) -> Option<TaskKind> {
        Some(match name {
            "If" => {
                let condition = self.read_or(&params["Condition"], Cond::Const(true));
                TaskKind::If(condition, self.tasks(&params["Then"]), self.tasks(&params["Else"]))
            }
            "While" => {
                let condition = self.read_or(&params["Condition"], Cond::Const(true));
                TaskKind::While(condition, self.tasks(&params["Do"]))
            }
            "ForEach" => {
                let (query, each) = (self.query(params), self.entity_variable(&params["As"]));
                let body = self.tasks(&params["Do"]);
                TaskKind::ForEach(each?, query, body)
            }
            "Race" => self.with_resolved(&params["Branches"], &mut |this, branches| {
                this.spend(branches.items().len(), at)?;
                Some(TaskKind::Race(branches.items().iter().map(|list| this.tasks(list)).collect()))
            })?,
            "Break" => TaskKind::Break,
            "End" => TaskKind::End,
            "WaitGameplayEvent" => self.wait_for_events(params, at)?,
            _ if name == "MoveTo" || name.starts_with("Wait") => self.wait(name, params)?,
            _ => TaskKind::Act(self.action(name, params)?),
        })
    }

    /// A task list, which replaces a plugin's task of the same name, or else that task.
    fn supplied_task(
        &mut self,
        node: &'a Node,
        name: &'a str,
        tasks: &mut Vec<Task>,
    ) -> Option<()> {
        let (params, at) = (&node["Params"], node["Type"].at);
        let natives = self.extensions.tasks();
        if let Some(document) = self.library.get(Kind::TaskList, name) {
            let given = self.arguments(params, name, &parameter_names(document))?;
            let arguments = self.bind(document, given, at)?;
            tasks.extend(
                self.inline(name, at, arguments, |this| Some(this.tasks(&document["Tasks"])))?,
            );
        } else if let Some((_, native)) = natives.iter().find(|native| native.0 == name) {
            let own = native.parameters().iter().map(|parameter| parameter.0);
            let known: Vec<_> = own.chain(["Timeout", "WhileAlive"]).collect();
            let given = self.arguments(params, name, &known)?;
            let arguments = self.native_arguments(name, native.parameters(), &given, at)?;
            let state = native.saved_state().iter();
            let slots =
                state.map(|&(part, kind)| self.allocate(&format!("{name}.{part}"), kind, at));
            let first =
                slots.collect::<Option<Vec<_>>>()?.first().copied().unwrap_or(Slot::FIRST_FREE);
            let until = Until::Native(Arc::clone(native), arguments, first);
            tasks.push(self.step(name, node.at, |this| Some(this.waiting(until, params)))?);
        } else {
            let lists = self.library.all(Kind::TaskList).keys().copied();
            let known = TASKS.iter().map(|task| task.name).chain(lists);
            let known = known.chain(natives.iter().map(|native| &*native.0));
            let given = with_parameters(params.entries().map(|entry| entry.0));
            let how = format!("a task_list.json document or a plugin{given}");
            let message = self.log.unsupplied("task", name, known, &how);
            return self.fail(at, message);
        }
        Some(())
    }
}

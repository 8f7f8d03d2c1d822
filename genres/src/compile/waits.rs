//! Tasks that take time.

use tercio_sim::Fx;
use tercio_sim::rules::{
    Action, Aim, ApplyEffect, Binary, Cond, EffectDef, Lifetime, Num, Recipients,
};
use tercio_sim::rules::{Relations, Task, TaskKind, Until, VariableKind, Wait, Watch, Who};

use super::{Compiler, fold};
use crate::mistake::At;
use crate::schema::Kind;
use crate::yaml::{NULL, Node};

impl<'a> Compiler<'a> {
    pub(super) fn wait(&mut self, name: &str, params: &'a Node) -> Option<TaskKind> {
        let until = match name {
            "MoveTo" => Until::Arrived(
                self.aim(&params["To"]).unwrap_or(Aim::Command),
                self.read_or(&params["Within"], Fx::ZERO.into()),
            ),
            "WaitTagAdded" => Until::TagAdded(self.id(&params["WaitTag"])?),
            "WaitTagRemoved" => Until::TagRemoved(self.id(&params["WaitTag"])?),
            "WaitAttributeChanged" => Until::AttributeChanged(self.id(&params["Attribute"])?),
            "WaitInputRelease" => {
                Until::InputRelease(self.assign(&params["HeldInto"], VariableKind::Number))
            }
            "WaitForTarget" | "WaitTargetChanged" => Until::Target(Watch {
                range: self.read_or(&params["Radius"], Fx::ZERO.into()),
                filter: self.filter(params, Relations::OTHERS),
                condition: self.candidate_test(&params["Where"]),
                line_of_sight: self.resolve(&params["LineOfSight"]).flag().unwrap_or(false),
                into: self.entity_variable(&params["Into"])?,
                for_change: name == "WaitTargetChanged",
            }),
            _ => Until::Never,
        };
        let mut wait = self.waiting(until, params);
        if name == "WaitDelay"
            && let TaskKind::Wait(Wait { timeout, .. }) = &mut wait
        {
            let sooner = |delay, limit| fold::binary(Binary::Min, delay, limit);
            *timeout =
                Some(timeout.take().into_iter().fold(self.read(&params["Duration"])?, sooner));
        }
        Some(wait)
    }

    /// A wait with the `Timeout` and `WhileAlive` of `params`.
    pub(super) fn waiting(&mut self, until: Until, params: &'a Node) -> TaskKind {
        let (timeout, while_alive) =
            (self.read(&params["Timeout"]), self.read(&params["WhileAlive"]));
        TaskKind::Wait(Wait { until, timeout, while_alive })
    }

    pub(super) fn wait_for_events(&mut self, params: &'a Node, at: At) -> Option<TaskKind> {
        let sender = self.assign(&params["SenderInto"], VariableKind::Entity);
        let value = self.assign(&params["ValueInto"], VariableKind::Number);
        let event = self.id(&params["EventTag"]).map(|tag| Until::Event { tag, sender, value });
        let is_once = self.resolve(&params["OnlyTriggerOnce"]).flag().unwrap_or(true);
        if is_once && !params["Do"].is_null() {
            return self.fail(params.at, "`Do` goes only with `OnlyTriggerOnce: false`");
        } else if is_once {
            return Some(self.waiting(event?, params));
        }
        // The limits end the whole loop. Inside it, they would pass for an event.
        let label = "WaitGameplayEvent";
        let limit = self.step(label, at, |this| Some(this.waiting(Until::Never, params)))?;
        let each = self.step(label, at, |this| {
            let wait = this.step(label, at, |this| Some(this.waiting(event?, &NULL)));
            let body = this.tasks(&params["Do"]);
            Some(TaskKind::While(Cond::Const(true), [vec![wait?], body].concat()))
        })?;
        Some(TaskKind::Race(vec![vec![limit], vec![each]]))
    }

    /// A cue, then for each of the montage's events a timed effect that sends it on expiry.
    pub(super) fn montage(
        &mut self,
        params: &'a Node,
        at: At,
        tasks: &mut Vec<Task>,
    ) -> Option<()> {
        let name = self.resolve(&params["MontageToPlay"]).text()?;
        let documents = [name, "Default"].map(|name| self.library.get(Kind::Montage, name));
        let document = documents.into_iter().flatten().next().unwrap_or(&NULL);
        self.read::<Num>(&params["PlayRate"]);
        let cue = self.id(&document["Cue"]).or_else(|| self.generated_tag(&cue_name(name), at))?;
        let mut actions = vec![Action::Cue(cue, Aim::Entity(Who::Source))];
        for event in document["Events"].items() {
            let seconds = event["Time"].number().unwrap_or_default();
            let rate = self.read_or(&params["PlayRate"], Num::Const(Fx::ONE));
            self.spend(1, at)?;
            let timer = EffectDef {
                lifetime: Lifetime::Timed(Fx::ZERO.into()),
                expiry_event: Some(self.id(&event["EventTag"])?),
                ..EffectDef::default()
            };
            let purpose = format!("timer of {}", event["EventTag"].string());
            actions.push(Action::ApplyEffect(Box::new(ApplyEffect {
                effect: self.generated_effect(&purpose, timer, event.at)?,
                to: Recipients::One(Who::Source),
                set_by_caller: Vec::new(),
                duration: Some(fold::binary(Binary::Divide, seconds.into(), rate)),
                period: None,
                projectile: None,
            })));
        }
        for action in actions {
            tasks.push(self.step("PlayMontage", at, |_| Some(TaskKind::Act(action)))?);
        }
        Some(())
    }
}

/// `Anim_Slash` plays `GameplayCue.Montage.AnimSlash`.
fn cue_name(montage: &str) -> String {
    let mut word: String = montage.chars().filter(char::is_ascii_alphanumeric).collect();
    if word.starts_with(|first: char| first.is_ascii_alphabetic()) {
        word[..1].make_ascii_uppercase();
    } else {
        word.insert(0, 'M');
    }
    format!("GameplayCue.Montage.{word}")
}

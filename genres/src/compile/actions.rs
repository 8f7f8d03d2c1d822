//! Tasks that take no time.

use tercio_sim::Fx;
use tercio_sim::rules::{Action, Aim, ApplyEffect, EffectMatch, Num, Recipients, Relations};
use tercio_sim::rules::{ProjectileDef, VariableKind, Who};

use super::Compiler;
use super::expressions::Value;
use super::queries::{AT_SOURCE, POINT, circle};
use crate::yaml::Node;

impl<'a> Compiler<'a> {
    pub(super) fn action(&mut self, name: &str, params: &'a Node) -> Option<Action> {
        let who = match name {
            _ if name.ends_with("Commander") => Who::CommanderOf(Box::new(Who::Source)),
            _ if name.ends_with("Target") => Who::Target,
            _ => self.read_or(&params["Who"], Who::Source),
        };
        Some(match name {
            "Set" => self.set(params)?,
            "FindTarget" => {
                let query = self.query(params);
                Action::FindTarget(self.entity_variable(&params["Into"])?, query)
            }
            "Dispel" => {
                let stacks = self.read(&params["Stacks"]);
                Action::RemoveEffect(who, EffectMatch::Tag(self.id(&params["Tag"])?), stacks)
            }
            "ActivateAbility" => {
                let (aim, value) = (self.aim(&params["Target"]), self.read(&params["Value"]));
                Action::Activate(who, self.ability_ref(&params["Ability"])?, aim, value)
            }
            "CancelAbilities" => Action::CancelAbilities(who, self.id(&params["Tag"])?),
            "GrantAbility" => Action::Grant(who, self.grant(params)?),
            "RevokeAbility" => Action::Revoke(who, self.id(&params["AbilityClass"])?),
            "SendGameplayEvent" => {
                let value = self.read_or(&params["Value"], Fx::ZERO.into());
                Action::SendEvent(who, self.id(&params["EventTag"])?, value)
            }
            "PlayCue" => {
                let aim = self.aim(&params["At"]).unwrap_or(Aim::Entity(Who::Source));
                Action::Cue(self.id(&params["CueTag"])?, aim)
            }
            "Spawn" => {
                let place = self.read_or(&params["At"], POINT);
                Action::Spawn(
                    self.id(&params["Controller"])?,
                    place,
                    self.id(&params["FirstAbility"]),
                )
            }
            "KeepCost" => Action::KeepCost,
            "Refund" => Action::Refund,
            "Board" => Action::Board(self.read_or(&params["Carrier"], Who::Target)),
            "Unload" => Action::Unload,
            "Destroy" => Action::Destroy(who),
            "Teleport" => Action::Teleport(who, self.read_or(&params["To"], POINT)),
            "SetEnabled" => Action::SetEnabled(who, self.resolve(&params["Enabled"]).flag()?),
            _ if name.starts_with("RemoveEffect") => {
                let stacks = self.read(&params["Stacks"]);
                let is_own = self.resolve(&params["OnlyOwn"]).flag().unwrap_or(false);
                let which = if is_own { EffectMatch::Own } else { EffectMatch::Class };
                Action::RemoveEffect(who, which(self.id(&params["EffectClass"])?), stacks)
            }
            "ApplyEffectToTarget" => {
                let to = self.target_or_nearest(params);
                self.application(params, to)?
            }
            "ApplyEffectToActorsInRadius" => {
                let to = Recipients::All(self.query(params));
                self.application(params, to)?
            }
            "ApplyEffectAtPoint" => {
                let to = Recipients::At(self.read_or(&params["At"], POINT));
                self.application(params, to)?
            }
            "ApplyEffect" | "ApplyEffectToOwner" | "ApplyEffectToCommander" => {
                self.application(params, Recipients::One(who))?
            }
            _ => unreachable!("the task `{name}` has a table and no compiler"),
        })
    }

    /// An entity, a point, or `Command` for whichever of the two the ability was given.
    pub(super) fn aim(&mut self, node: &'a Node) -> Option<Aim> {
        if self.resolve(node).text() == Some("Command") {
            return Some(Aim::Command);
        }
        match self.read(node)? {
            Value::Who(who) => Some(Aim::Entity(who)),
            Value::Place(place) => Some(Aim::Point(place)),
            other => {
                self.fail(node.at, format!("expected an entity or a point, not {}", other.noun()))
            }
        }
    }

    fn set(&mut self, params: &'a Node) -> Option<Action> {
        let (variable, to) = (&params["Variable"], &params["To"]);
        let is_point = self.resolve(variable).text() == Some("Point");
        Some(match self.read(to) {
            Some(Value::Num(num)) => {
                Action::SetNumber(self.assign(variable, VariableKind::Number)?, num)
            }
            Some(Value::Who(who)) if !is_point => {
                Action::SetEntity(self.assign(variable, VariableKind::Entity)?, who)
            }
            Some(Value::Cond(_)) => {
                self.scope.unsure.extend(variable.text());
                return self.fail(to.at, "a variable cannot hold a condition; write if(..., 1, 0)");
            }
            Some(place) => {
                let place = self.convert(place, to.at)?;
                Action::SetPoint(self.assign(variable, VariableKind::Point)?, place)
            }
            None => {
                self.scope.unsure.extend(variable.text());
                return None;
            }
        })
    }

    fn application(&mut self, params: &'a Node, to: Recipients) -> Option<Action> {
        let mut set_by_caller = Vec::new();
        self.with_resolved(&params["SetByCaller"], &mut |this, values| {
            this.spend(values.entries().count(), values.at)?;
            let entries =
                values.entries().filter_map(|(_, tag, num)| this.id(tag).zip(this.read(num)));
            set_by_caller.extend(entries);
            Some(())
        });
        set_by_caller.sort_by_key(|&(tag, _)| tag);
        let (duration, period) = (self.read(&params["Duration"]), self.read(&params["Period"]));
        let is_homing = self.resolve(&params["Homing"]).flag().unwrap_or(true);
        let speed = self
            .read(&params["ProjectileSpeed"])
            .filter(|speed| !matches!(speed, Num::Const(speed) if *speed == Fx::ZERO));
        let projectile = speed.map(|speed| ProjectileDef { speed, is_homing });
        let effect = self.id(&params["EffectClass"])?;
        Some(Action::ApplyEffect(Box::new(ApplyEffect {
            effect,
            to,
            set_by_caller,
            duration,
            period,
            projectile,
        })))
    }

    fn target_or_nearest(&mut self, params: &'a Node) -> Recipients {
        let filter = self.filter(params, Relations::OTHERS);
        let range = self.read(&params["MaxRange"]);
        let is_filtered = !(filter.require.is_empty()
            && filter.exclude.is_empty()
            && params["Affiliation"].is_null());
        if self.scope.has_target && range.is_none() && !is_filtered {
            return Recipients::One(Who::Target);
        }
        let radius = match (range, self.names.attributes.id("AttackRange")) {
            (None, _) => Fx::MAX.into(),
            (Some(Num::Const(range)), _) if range == Fx::ZERO => Fx::MAX.into(),
            // Published attacks repeat the default range as a literal, which upgrades must reach.
            (Some(Num::Const(range)), Ok(attribute))
                if self.scope.is_attack
                    && self.sets.attack_ranges.binary_search(&range).is_ok() =>
            {
                Num::Attribute(Who::Source, attribute)
            }
            (Some(range), _) => range,
        };
        Recipients::TargetOrNearest(circle(AT_SOURCE, radius, filter))
    }
}

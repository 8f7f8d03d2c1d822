//! The bots of the `skirmish` pack: one way of thinking, in three styles.

mod army;
mod catalogue;
mod economy;
mod labour;
mod sites;
mod styles;
mod survey;

use std::ops::RangeInclusive;

use tercio_sim::rules::{AbilityId, AttributeId};
use tercio_sim::{AbilityRef, Command, Entity, Fx, Pcg32, PlayerView, Target, Vec2};

use self::army::Campaign;
use self::catalogue::Catalogue;
pub(crate) use self::styles::STYLES;
use self::styles::Style;
use self::survey::{Known, Survey};
use super::{Bot, BotSeat};

pub(crate) struct SkirmishBot {
    style: &'static Style,
    /// How many fighters it gathers before it attacks, in this match.
    wave: usize,
    catalogue: Catalogue,
    /// The map's spawn points: where bases and resources may be.
    landmarks: Vec<Vec2>,
    /// Where its first building, or else its first unit, stood.
    home: Option<Vec2>,
    campaign: Campaign,
    dice: Pcg32,
}

/// One round of decisions.
struct Turn<'a> {
    view: PlayerView<'a>,
    style: &'static Style,
    wave: usize,
    catalogue: &'a Catalogue,
    landmarks: &'a [Vec2],
    home: Vec2,
    survey: &'a Survey,
    dice: &'a mut Pcg32,
    commands: &'a mut Vec<Command>,
}

impl SkirmishBot {
    pub fn new(style: &'static Style, BotSeat { scenario, player, seed }: BotSeat) -> Self {
        let mut dice = Pcg32::for_key(seed, player.0.into());
        Self {
            style,
            wave: style.draw_wave(&mut dice),
            catalogue: Catalogue::new(&scenario.rules, &style.draw_plan(&mut dice), style.mix),
            landmarks: scenario.spawn_points.iter().map(|point| point.position).collect(),
            home: None,
            campaign: Campaign::default(),
            dice,
        }
    }
}

impl Bot for SkirmishBot {
    /// It thinks once a second, and all seats on the same tick.
    fn command(&mut self, view: PlayerView<'_>, commands: &mut Vec<Command>) {
        let is_defeated =
            || self.catalogue.defeated.is_some_and(|tag| view.has_tag(view.commander(), tag));
        if !view.tick().is_multiple_of(view.rules().setup().tick_rate) || is_defeated() {
            return;
        }
        let survey = Survey::of(view, &self.catalogue);
        let Some(first) = survey.buildings.iter().chain(&survey.army).chain(&survey.workers).next()
        else {
            return;
        };
        let mut turn = Turn {
            view,
            style: self.style,
            wave: self.wave,
            catalogue: &self.catalogue,
            landmarks: &self.landmarks,
            home: *self.home.get_or_insert(first.position),
            survey: &survey,
            dice: &mut self.dice,
            commands,
        };
        let builder = turn.spend();
        turn.assign_workers(builder);
        turn.lead_army(&mut self.campaign);
    }
}

impl Turn<'_> {
    fn stock(&self, attribute: Option<AttributeId>) -> Fx {
        attribute.and_then(|id| self.view.attribute(self.view.commander(), id)).unwrap_or_default()
    }

    fn is_unfinished(&self, building: &Known) -> bool {
        self.catalogue.unfinished.is_some_and(|tag| self.view.has_tag(building.entity, tag))
    }

    /// Does nothing if there are no units, or the pack has no such ability.
    fn order(
        &mut self,
        units: impl IntoIterator<Item = Entity>,
        ability: Option<AbilityId>,
        target: Target,
    ) {
        let command =
            ability.map(|id| Command::new(self.view.player(), units, AbilityRef::Id(id), target));
        self.commands.extend(command.filter(|command| !command.units.is_empty()));
    }
}

fn roll(dice: &mut Pcg32, range: RangeInclusive<i32>) -> i32 {
    let (low, high) = range.into_inner();
    dice.next_int(low.into(), i64::from(high) + 1).unwrap_or(low)
}

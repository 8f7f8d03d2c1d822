//! The last tick's events, each as one flat record.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use tercio_genres::view::float;
use tercio_sim::rules::Names;
use tercio_sim::{AbilityRef, CueKind, Entity, Event, Outcome};

use crate::borrow::{Texts, lend};
use crate::handle::look;
use crate::values::handle;
use crate::{TERCIO_NONE, TercioAbilityKind, TercioEntity, TercioMatch, TercioPoint, TercioResult};

/// What happened to `entity`.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TercioEventKind {
    /// It came into being.
    Spawned = 0,
    /// `other` killed it.
    Died,
    /// The ability `id`, of the `TercioAbilityKind` in `detail`, did not start because of `text`.
    Refused,
    /// It started the ability `id`.
    AbilityStarted,
    /// Its ability `id` ended; `detail` is 1 if it was cancelled.
    AbilityEnded,
    /// Its ability `id` looped without waiting, and was stopped.
    Runaway,
    /// `other` applied the effect `id`.
    EffectApplied,
    /// It lost the effect `id`.
    EffectRemoved,
    /// `other` took its attribute `id` from `old_value` to `value`, with the effect in `detail`.
    AttributeChanged,
    /// It gained the tag `id` if `detail` is 1, or lost it.
    TagChanged,
    /// `other` sent it the gameplay event `id`, with `value`.
    Gameplay,
    /// `other` caused the cue `id` on it, or at `position`. By `detail` it plays once (0), starts
    /// to loop (1) or stops (2).
    Cue,
    /// The match is over, and the team `id` won.
    Ended,
}

/// One thing that happened. What its kind does not mention is 0, `TERCIO_NONE` or null.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each kind says what the fields hold")]
pub struct TercioEvent {
    pub entity: TercioEntity,
    pub other: TercioEntity,
    pub text: *const c_char,
    pub position: TercioPoint,
    pub kind: TercioEventKind,
    pub id: u32,
    pub detail: u32,
    pub old_value: f32,
    pub value: f32,
}

/// The last tick's events that the viewer witnessed, in order. Read them after every step.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_events(
    game: Option<&mut TercioMatch>,
    events: Option<&mut MaybeUninit<*const TercioEvent>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TercioResult {
    look(game, |sight, lent| {
        let (names, texts) = (sight.sim.rules().names(), lent.event_texts.renewed());
        let flat = |event| flatten(event, names, texts);
        match sight.view {
            Some(view) => lend(&mut lent.events, view.events().map(flat), events, count),
            None => {
                lend(&mut lent.events, sight.sim.events().iter().copied().map(flat), events, count)
            }
        }
    })
}

fn flatten(event: Event, names: &Names, texts: &mut Texts) -> TercioEvent {
    use TercioEventKind as Kind;
    let plain = |kind, entity, other, id: Option<u16>| TercioEvent {
        entity: handle(entity),
        other: handle(other),
        text: std::ptr::null(),
        position: TercioPoint::default(),
        kind,
        id: id.map_or(TERCIO_NONE, u32::from),
        detail: TERCIO_NONE,
        old_value: 0.0,
        value: 0.0,
    };
    let alone = |kind, entity, id| plain(kind, entity, Entity::NONE, Some(id));
    match event {
        Event::Spawned { entity } => plain(Kind::Spawned, entity, Entity::NONE, None),
        Event::Died { entity, killer } => plain(Kind::Died, entity, killer, None),
        Event::Refused { entity, ability, reason, .. } => {
            let (kind, id) = match ability {
                AbilityRef::Tag(tag) => (TercioAbilityKind::Tag, tag.0),
                AbilityRef::Id(id) => (TercioAbilityKind::Id, id.0),
                AbilityRef::Input(input) => (TercioAbilityKind::Input, input.0),
            };
            let text = texts.keep(&reason.describe(names));
            TercioEvent { detail: kind as u32, text, ..alone(Kind::Refused, entity, id) }
        }
        Event::AbilityStarted { entity, ability } => alone(Kind::AbilityStarted, entity, ability.0),
        Event::AbilityEnded { entity, ability, cancelled } => {
            TercioEvent { detail: cancelled.into(), ..alone(Kind::AbilityEnded, entity, ability.0) }
        }
        Event::Runaway { entity, ability } => alone(Kind::Runaway, entity, ability.0),
        Event::EffectApplied { entity, effect, source } => {
            plain(Kind::EffectApplied, entity, source, Some(effect.0))
        }
        Event::EffectRemoved { entity, effect } => alone(Kind::EffectRemoved, entity, effect.0),
        Event::AttributeChanged { entity, attribute, old, new, source, effect } => TercioEvent {
            detail: effect.map_or(TERCIO_NONE, |effect| effect.0.into()),
            old_value: float(old),
            value: float(new),
            ..plain(Kind::AttributeChanged, entity, source, Some(attribute.0))
        },
        Event::TagChanged { entity, tag, present } => {
            TercioEvent { detail: present.into(), ..alone(Kind::TagChanged, entity, tag.0) }
        }
        Event::Gameplay { entity, tag, sender, value } => TercioEvent {
            value: float(value),
            ..plain(Kind::Gameplay, entity, sender, Some(tag.0))
        },
        Event::Cue { tag, kind, entity, source, position } => {
            let detail = match kind {
                CueKind::Execute => 0,
                CueKind::Add => 1,
                CueKind::Remove => 2,
            };
            TercioEvent {
                detail,
                position: position.into(),
                ..plain(Kind::Cue, entity, source, Some(tag.0))
            }
        }
        Event::Ended(outcome) => {
            let winner = if let Outcome::Won(team) = outcome { Some(team.0.into()) } else { None };
            plain(Kind::Ended, Entity::NONE, Entity::NONE, winner)
        }
    }
}

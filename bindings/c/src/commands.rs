//! The one way into a match.

use tercio_sim::rules::PlayerId;
use tercio_sim::{AbilityRef, Command, Entity, Mode, Target, Vec2};

use crate::borrow::{present, slice};
use crate::error::{Outcome, bad_argument};
use crate::handle::{Source, with};
use crate::names::checked;
use crate::values::fixed;
use crate::{TercioEntity, TercioFixed, TercioMatch, TercioResult};

/// How a command picks an ability.
#[repr(u32)]
pub enum TercioAbilityKind {
    /// One with this tag, or a tag below it.
    Tag = 0,
    /// This very ability.
    Id,
    /// One that is bound to this input action.
    Input,
}

/// What a command aims at.
#[repr(u32)]
pub enum TercioTargetKind {
    /// Nothing.
    None = 0,
    /// `x` and `y`.
    Point,
    /// `target`.
    Entity,
}

/// When a command acts.
#[repr(u32)]
pub enum TercioMode {
    /// In its tick.
    Now = 0,
    /// When the unit has finished its earlier orders.
    Queued,
    /// Lets go of the button that started the ability.
    Release,
    /// Stops the ability, or takes it out of the queue.
    Cancel,
}

/// An order. Start from all zeros.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct TercioCommand {
    /// Who carries it out; the player's commander if there are none.
    pub units: *const TercioEntity,
    /// How many.
    pub unit_count: usize,
    /// The point aimed at.
    pub x: TercioFixed,
    /// The point aimed at.
    pub y: TercioFixed,
    /// The entity aimed at.
    pub target: TercioEntity,
    /// An axis, a count or a place in the queue, if `has_value`.
    pub value: TercioFixed,
    /// 0 or 1.
    pub has_value: u32,
    /// Who gives it. A network match uses its own seat.
    pub player: u32,
    /// A `TercioAbilityKind`.
    pub ability_kind: u32,
    /// A tag, an ability or an input action, from `tercio_id`.
    pub ability: u32,
    /// A `TercioTargetKind`.
    pub target_kind: u32,
    /// A `TercioMode`.
    pub mode: u32,
}

/// Gives an order for the next tick, or in a network match for the first that it reaches. An order
/// that the rules refuse is no error: it shows as an event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tercio_command(
    game: Option<&mut TercioMatch>,
    command: Option<&TercioCommand>,
) -> TercioResult {
    with(game, |game| {
        let given = present(command)?;
        // SAFETY: the header's contract.
        let mut command =
            given.read(&game.source, unsafe { slice(given.units, given.unit_count) }?)?;
        let player = game.source.player(given.player);
        match &mut game.source {
            Source::Local(local) => {
                command.player = player?;
                local.driver.queue(command);
                Ok(())
            }
            Source::Replay(_) => {
                Err(TercioResult::Unsupported.because("a replay takes no commands"))
            }
            Source::Network(seat) => {
                seat.session.submit(command).map_err(|it| TercioResult::Network.because(it))
            }
        }
    })
}

impl TercioCommand {
    fn read(&self, source: &Source, units: &[TercioEntity]) -> Outcome<Command> {
        let names = source.sim()?.rules().names();
        let ability = match self.ability_kind {
            0 => AbilityRef::Tag(checked(&names.tags, self.ability)?),
            1 => AbilityRef::Id(checked(&names.abilities, self.ability)?),
            2 => AbilityRef::Input(checked(&names.inputs, self.ability)?),
            _ => return Err(bad_argument("`ability_kind` is no TercioAbilityKind")),
        };
        let point = Target::Point(Vec2::new(fixed(self.x), fixed(self.y)));
        let targets = [Target::None, point, Target::Entity(Entity::from_bits(self.target))];
        let modes = [Mode::Now, Mode::Queued, Mode::Release, Mode::Cancel];
        Ok(Command {
            player: PlayerId::default(),
            units: units.iter().copied().map(Entity::from_bits).collect(),
            ability,
            target: *targets
                .get(self.target_kind as usize)
                .ok_or_else(|| bad_argument("`target_kind` is no TercioTargetKind"))?,
            value: (self.has_value != 0).then(|| fixed(self.value)),
            mode: *modes
                .get(self.mode as usize)
                .ok_or_else(|| bad_argument("`mode` is no TercioMode"))?,
        })
    }
}

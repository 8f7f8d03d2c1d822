//! Commands, packed for the wire, where each is sent three times to every peer.
//!
//! A player mostly orders the same units again, so both ends remember each player's selection.

use tercio_sim::rules::{AbilityId, Id, InputId, PlayerId, TagId};
use tercio_sim::{AbilityRef, Command, Entity, Fx, Mode, Target, Vec2, codec};

use super::selection;
use crate::Reason;
use crate::limits::{MAX_PLAYERS, ORDER_WEIGHT};

/// A point is sent to 1/256 of a cell, so this many bits are cut.
const FINE_BITS: u32 = 24;
/// Every point of the largest map has coordinates of this many bits.
const MAP_BITS: u32 = 20;
const MODES: [Mode; 4] = [Mode::Now, Mode::Queued, Mode::Release, Mode::Cancel];
const HAS_VALUE: u8 = 1 << 6;
const HAS_UNITS: u8 = 1 << 7;

/// Each player's last selection, in one direction of one connection.
#[derive(Default)]
pub struct Selections([Vec<Entity>; MAX_PLAYERS]);

/// What an order counts for, against the limits.
pub fn weight(command: &Command) -> usize {
    ORDER_WEIGHT + command.units.len()
}

impl Selections {
    pub fn pack(&mut self, command: &Command, out: &mut Vec<u8>) {
        let (ability_kind, ability) = match command.ability {
            AbilityRef::Id(id) => (0, id.0),
            AbilityRef::Tag(id) => (1, id.0),
            AbilityRef::Input(id) => (2, id.0),
        };
        let head = out.len();
        codec::encode(&(0u8, command.player, ability), out);
        let target_kind = match command.target {
            Target::None => 0,
            Target::Point(point) => match [point.x, point.y].map(coarse) {
                [x, y] if (x | y) >> MAP_BITS == 0 => {
                    out.extend_from_slice(&(x << MAP_BITS | y).to_le_bytes()[..5]);
                    1
                }
                anywhere => {
                    codec::encode(&anywhere, out);
                    3
                }
            },
            Target::Entity(entity) => {
                codec::encode(&entity, out);
                2
            }
        };
        out[head] = command.mode as u8 | ability_kind << 2 | target_kind << 4;
        if let Some(value) = command.value {
            out[head] |= HAS_VALUE;
            codec::encode(&value, out);
        }
        let last = &mut self.0[command.player.index()];
        if *last != command.units {
            out[head] |= HAS_UNITS;
            last.clone_from(&command.units);
            selection::pack(last, out);
        }
    }

    pub fn unpack(&mut self, rest: &mut &[u8]) -> Result<Command, Reason> {
        let (head, player, id): (u8, PlayerId, u16) = codec::decode::<_, 8>(rest)?;
        let ability = match head >> 2 & 3 {
            0 => AbilityRef::Id(AbilityId(id)),
            1 => AbilityRef::Tag(TagId(id)),
            2 => AbilityRef::Input(InputId(id)),
            _ => return Err(Reason::malformed("an order names no ability")),
        };
        let target = match head >> 4 & 3 {
            0 => Target::None,
            1 => {
                let bytes: [u8; 5] = codec::decode::<_, 8>(rest)?;
                let both = bytes.iter().rfold(0, |both, &byte| both << 8 | i64::from(byte));
                point([both >> MAP_BITS, both % (1 << MAP_BITS)])
            }
            2 => Target::Entity(codec::decode::<_, 16>(rest)?),
            _ => point(codec::decode::<_, 32>(rest)?),
        };
        let value = (head & HAS_VALUE != 0).then(|| codec::decode::<_, 16>(rest)).transpose()?;
        let last = self.0.get_mut(player.index());
        let last = last.ok_or_else(|| Reason::malformed("an order is of no player"))?;
        if head & HAS_UNITS != 0 {
            *last = selection::unpack(rest)?;
        }
        let mode = MODES[usize::from(head & 3)];
        Ok(Command { player, units: last.clone(), ability, target, value, mode })
    }
}

/// Rounds toward zero, so that a point on the map stays on it.
fn coarse(number: Fx) -> i64 {
    number.to_bits() / (1 << FINE_BITS)
}

fn point(coarse: [i64; 2]) -> Target {
    let [x, y] = coarse.map(|steps| Fx::from_bits(steps << FINE_BITS).max(Fx::MIN));
    Target::Point(Vec2::new(x, y))
}

//! Commands, packed for the wire, where each is sent three times to every peer.
//!
//! A player mostly orders the same units again, so both ends remember each player's selection.

use tercio_replay::packing::{deflate, pack_units, unpack_units};
use tercio_sim::rules::{AbilityId, Id, InputId, PlayerId, TagId};
use tercio_sim::{AbilityRef, Command, Entity, Fx, Mode, Target, Vec2, codec};

use crate::Reason;
use crate::limits::{MAX_ORDER_UNITS, MAX_PLAYERS, ORDER_WEIGHT};

/// A selection of more units than this is sorted and deflated.
const FEW_UNITS: usize = 64;
/// A point is sent to 1/256 of a cell, so this many bits are cut.
const FINE_BITS: u32 = 24;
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

/// Puts a large selection in the order that packs best.
pub fn normalise(command: &mut Command) {
    if command.units.len() > FEW_UNITS {
        command.units.sort_unstable();
    }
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
            Target::Point(point) => {
                codec::encode(&[point.x, point.y].map(coarse), out);
                1
            }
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
        let selection = &mut self.0[command.player.index()];
        if *selection != command.units {
            out[head] |= HAS_UNITS;
            selection.clone_from(&command.units);
            pack_selection(selection, out);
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
                let [x, y] = codec::decode::<[(u32, u8); 2], 16>(rest)?.map(fine);
                Target::Point(Vec2::new(x, y))
            }
            2 => Target::Entity(codec::decode::<_, 16>(rest)?),
            _ => return Err(Reason::malformed("an order has no known kind of target")),
        };
        let value = (head & HAS_VALUE != 0).then(|| codec::decode::<_, 16>(rest)).transpose()?;
        let selection = self.0.get_mut(player.index());
        let selection = selection.ok_or_else(|| Reason::malformed("an order is of no player"))?;
        if head & HAS_UNITS != 0 {
            *selection = unpack_selection(rest)?;
        }
        let mode = MODES[usize::from(head & 3)];
        Ok(Command { player, units: selection.clone(), ability, target, value, mode })
    }
}

fn pack_selection(units: &[Entity], out: &mut Vec<u8>) {
    codec::encode(&(units.len() as u32), out);
    if units.len() <= FEW_UNITS {
        return pack_units(units, out);
    }
    let (mut plain, mut deflated) = (Vec::new(), Vec::new());
    pack_units(units, &mut plain);
    deflate::pack(&plain, &mut deflated).expect("memory takes every write");
    codec::encode(&deflated, out);
}

fn unpack_selection(rest: &mut &[u8]) -> Result<Vec<Entity>, Reason> {
    /// A step and a generation, at their longest.
    const UNIT_BYTES: usize = 14;
    let count: u32 = codec::decode::<_, 8>(rest)?;
    let units = if count as usize <= FEW_UNITS {
        unpack_units(rest, count)
    } else if count as usize <= MAX_ORDER_UNITS {
        let deflated: Vec<u8> = codec::decode::<_, { MAX_ORDER_UNITS * UNIT_BYTES }>(rest)?;
        let plain = deflate::unpack(&deflated, count as usize * UNIT_BYTES);
        plain.and_then(|plain| unpack_units(&mut plain.as_slice(), count))
    } else {
        Err(format!("an order has {count} units; the limit is {MAX_ORDER_UNITS}").into())
    };
    units.map_err(Reason::malformed)
}

/// The cell and the 256ths, rounded toward zero so that a point on the map stays on it.
fn coarse(number: Fx) -> (u32, u8) {
    let steps = number.to_bits() / (1 << FINE_BITS);
    ((steps >> 8) as u32, steps as u8)
}

fn fine((cell, steps): (u32, u8)) -> Fx {
    Fx::from_bits(i64::from(cell as i32) << 32 | i64::from(steps) << FINE_BITS)
}

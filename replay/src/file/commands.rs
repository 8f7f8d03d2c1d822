//! Commands, packed.
//!
//! A selection's handles are mostly close together and of one generation, so a unit is stored as
//! its step from the one before: usually one byte.

use tercio_sim::{Command, Entity, codec};

use super::{Malformed, deflate, within};
use crate::Error;
use crate::limits::MAX_COMMAND_BYTES;

/// Fewer bytes than this are not worth deflating.
const SMALL_BYTES: usize = 1024;
const PLAIN: u8 = 0;
const DEFLATED: u8 = 1;
const BEFORE_FIRST: Entity = Entity { index: 0, generation: 1 };

/// Appends one command, with the number that says which tick it belongs to.
pub fn pack(tick: u32, command: &Command, out: &mut Vec<u8>) {
    let Command { player, units, ability, target, value, mode } = command;
    codec::encode(&(tick, player, ability, target, value, mode, units.len() as u32), out);
    pack_units(units, out);
}

/// Appends a selection, without its length.
pub fn pack_units(units: &[Entity], out: &mut Vec<u8>) {
    let mut last = BEFORE_FIRST;
    for &unit in units {
        let is_other_generation = unit.generation != last.generation;
        let step = i64::from(unit.index) - i64::from(last.index);
        codec::encode(&(step * 2 + i64::from(is_other_generation)), out);
        if is_other_generation {
            codec::encode(&unit.generation, out);
        }
        last = unit;
    }
}

/// Appends packed commands as a payload holds them.
pub fn encode(packed: &[u8], out: &mut Vec<u8>) -> Result<(), Error> {
    within(MAX_COMMAND_BYTES, "one tick's commands", packed.len())?;
    if packed.len() < SMALL_BYTES {
        out.push(PLAIN);
        out.extend_from_slice(packed);
        return Ok(());
    }
    out.push(DEFLATED);
    Ok(deflate::pack(packed, out)?)
}

pub fn decode(payload: &[u8]) -> Result<Vec<(u32, Command)>, Malformed> {
    let packed = match payload.split_first() {
        Some((&PLAIN, packed)) if packed.len() < SMALL_BYTES => packed.to_vec(),
        Some((&DEFLATED, deflated)) => deflate::unpack(deflated, MAX_COMMAND_BYTES)?,
        _ => return Err("its commands are packed in no known way".into()),
    };
    let (mut rest, mut commands) = (packed.as_slice(), Vec::new());
    while !rest.is_empty() {
        commands.push(unpack(&mut rest)?);
    }
    Ok(commands)
}

fn unpack(rest: &mut &[u8]) -> Result<(u32, Command), Malformed> {
    let (tick, player, ability, target, value, mode, count) = codec::decode::<_, 128>(rest)?;
    let units = unpack_units(rest, count)?;
    Ok((tick, Command { player, units, ability, target, value, mode }))
}

/// Takes a selection of so many units off the front of `rest`.
pub fn unpack_units(rest: &mut &[u8], count: u32) -> Result<Vec<Entity>, Malformed> {
    let (mut units, mut unit) = (Vec::with_capacity(rest.len().min(count as usize)), BEFORE_FIRST);
    for _ in 0..count {
        let code: i64 = codec::decode::<_, 16>(rest)?;
        unit.index = u32::try_from(i64::from(unit.index) + (code >> 1))?;
        if code & 1 == 1 {
            unit.generation = codec::decode::<_, 16>(rest)?;
        }
        units.push(unit);
    }
    Ok(units)
}

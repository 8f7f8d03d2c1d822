//! The units of an order, packed.
//!
//! A few units keep their order, and each takes only the bits that tell it from the others. Many
//! are sorted by the sender, so the steps between them are small and deflate well.

use tercio_replay::packing::{deflate, pack_units, unpack_units};
use tercio_sim::{Entity, codec};

use crate::Reason;
use crate::limits::MAX_ORDER_UNITS;

const FEW_UNITS: usize = 64;
/// A step and a generation, at their longest.
const UNIT_BYTES: usize = 14;

/// Puts a large selection in the order that packs best.
pub fn normalise(units: &mut [Entity]) {
    if units.len() > FEW_UNITS {
        units.sort_unstable();
    }
}

pub fn pack(units: &[Entity], out: &mut Vec<u8>) {
    codec::encode(&(units.len() as u32), out);
    if units.len() <= FEW_UNITS {
        pack_narrow(units.iter().map(|unit| unit.index), out);
        pack_narrow(units.iter().map(|unit| unit.generation), out);
    } else {
        let (mut plain, mut deflated) = (Vec::new(), Vec::new());
        pack_units(units, &mut plain);
        deflate::pack(&plain, &mut deflated).expect("memory takes every write");
        codec::encode(&deflated, out);
    }
}

pub fn unpack(rest: &mut &[u8]) -> Result<Vec<Entity>, Reason> {
    let count = codec::decode::<u32, 8>(rest)? as usize;
    if count <= FEW_UNITS {
        let units = unpack_narrow(rest, count)?.into_iter().zip(unpack_narrow(rest, count)?);
        Ok(units.map(|(index, generation)| Entity { index, generation }).collect())
    } else if count <= MAX_ORDER_UNITS {
        let deflated: Vec<u8> = codec::decode::<_, { MAX_ORDER_UNITS * UNIT_BYTES }>(rest)?;
        let plain = deflate::unpack(&deflated, count * UNIT_BYTES);
        plain
            .and_then(|it| unpack_units(&mut it.as_slice(), count as u32))
            .map_err(Reason::malformed)
    } else {
        Err(Reason::Malformed(format!(
            "an order has {count} units; the limit is {MAX_ORDER_UNITS}"
        )))
    }
}

/// The least number, a width, and each number's excess in that many bits, lowest first.
fn pack_narrow(numbers: impl Iterator<Item = u32> + Clone, out: &mut Vec<u8>) {
    let least = numbers.clone().min().unwrap_or(0);
    let width = u32::BITS - (numbers.clone().max().unwrap_or(0) - least).leading_zeros();
    codec::encode(&(least, width), out);
    let bits =
        numbers.flat_map(|number| (0..width).map(move |bit| ((number - least) >> bit & 1) as u8));
    let bits: Vec<_> = bits.collect();
    out.extend(bits.chunks(8).map(|bits| bits.iter().rfold(0, |byte, bit| byte << 1 | bit)));
}

fn unpack_narrow(rest: &mut &[u8], count: usize) -> Result<Vec<u32>, Reason> {
    let (least, width): (u32, u8) = codec::decode::<_, 8>(rest)?;
    let width = usize::from(width);
    let bytes = rest.split_off(..(count * width).div_ceil(8));
    let bytes = bytes.ok_or_else(|| Reason::malformed("an order's units are cut short"))?;
    let bit = |at: usize| u32::from(bytes[at / 8] >> (at % 8) & 1);
    let excess =
        |place: usize| (place * width..(place + 1) * width).rfold(0, |sum, at| sum << 1 | bit(at));
    Ok((0..count).map(|place| least.wrapping_add(excess(place))).collect())
}

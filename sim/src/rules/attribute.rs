//! Attributes as authored, and the order in which they depend on one another.

use super::{AttributeId, Id};
use crate::Fx;

/// The limits of an attribute. Default values belong to controllers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AttributeDef {
    /// The lower limit, which wins if the two cross.
    pub min: Option<Bound>,
    /// The upper limit.
    pub max: Option<Bound>,
    /// A commander who has this attribute pays costs in it even for a unit that has it too.
    pub commander_pays: bool,
    /// Views show it to its owner's team alone.
    pub is_private: bool,
}

/// One limit of an attribute.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound {
    /// A fixed number.
    Number(Fx),
    /// Another attribute's Current value; no limit on an entity that lacks it.
    Attribute(AttributeId),
}

/// Which attributes must be computed before which.
#[derive(Clone, Debug, Default)]
pub(crate) struct AttributeOrder {
    /// Every attribute, each after all that it reads.
    pub sorted: Vec<AttributeId>,
    /// Each attribute's place in `sorted`.
    pub rank: Vec<u16>,
    /// All that reads each attribute, directly or not, in `sorted` order.
    pub dependents: Vec<Vec<AttributeId>>,
}

impl AttributeOrder {
    /// `reads[a]` lists what `a` is computed from. A cycle is returned as the error.
    pub fn new(reads: &[Vec<AttributeId>]) -> Result<Self, Vec<AttributeId>> {
        let mut readers = vec![Vec::new(); reads.len()];
        for (reader, sources) in reads.iter().enumerate() {
            for source in sources {
                readers[source.index()].push(AttributeId::from_index(reader));
            }
        }
        let mut unmet: Vec<usize> = reads.iter().map(Vec::len).collect();
        let mut sorted: Vec<AttributeId> =
            (0..reads.len()).filter(|&at| unmet[at] == 0).map(Id::from_index).collect();
        let mut rank = vec![0; reads.len()];
        let mut done = 0;
        while let Some(&attribute) = sorted.get(done) {
            rank[attribute.index()] = done as u16;
            done += 1;
            for reader in &readers[attribute.index()] {
                unmet[reader.index()] -= 1;
                if unmet[reader.index()] == 0 {
                    sorted.push(*reader);
                }
            }
        }
        if let Some(stuck) = unmet.iter().position(|&count| count > 0) {
            return Err(cycle_from(AttributeId::from_index(stuck), reads, &unmet));
        }

        let mut dependents = readers;
        for attribute in sorted.iter().rev() {
            let direct = &dependents[attribute.index()];
            let indirect = direct.iter().flat_map(|reader| &dependents[reader.index()]);
            let mut all: Vec<AttributeId> = direct.iter().chain(indirect).copied().collect();
            all.sort_unstable_by_key(|reader| rank[reader.index()]);
            all.dedup();
            dependents[attribute.index()] = all;
        }
        Ok(Self { sorted, rank, dependents })
    }
}

/// Every unsorted attribute reads another, so following them must come round.
fn cycle_from(start: AttributeId, reads: &[Vec<AttributeId>], unmet: &[usize]) -> Vec<AttributeId> {
    let mut path = vec![start];
    loop {
        let sources = &reads[path[path.len() - 1].index()];
        let next = sources.iter().find(|source| unmet[source.index()] > 0);
        let next = *next.expect("an unsorted attribute reads an unsorted one");
        if let Some(first) = path.iter().position(|&seen| seen == next) {
            return path.split_off(first);
        }
        path.push(next);
    }
}

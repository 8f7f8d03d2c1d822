//! Carries states and commands over from another build, by name.

use std::borrow::Cow;
use std::sync::Arc;

use hashbrown::HashMap;
use tercio_genres::{Game, Scenario};
use tercio_sim::rules::{AbilityId, InputId, TagId};
use tercio_sim::store::{ColumnData, Field, FieldType, Legend};
use tercio_sim::{AbilityRef, Command, Sim, Snapshot};

use crate::header::without_rows;
use crate::limits::MAX_STATE_BYTES;
use crate::{Behaviour, Error, Header};

/// A state in the columns and with the names of `layout`, which is any snapshot of this build.
///
/// Columns and fields are matched by name, and ids by the names that they stand for. A whole
/// number may change its width. What the state lacks is zero, and what the layout lacks is dropped.
pub fn adapt<'a>(state: &'a Snapshot, layout: &Snapshot) -> Result<Cow<'a, Snapshot>, Error> {
    let infos = state.columns.iter().map(|column| &column.info);
    if state.legend == layout.legend && infos.eq(layout.columns.iter().map(|column| &column.info)) {
        return Ok(Cow::Borrowed(state));
    }
    let ids = Ids::between(&state.legend, &layout.legend);
    let old: HashMap<_, _> = state.columns.iter().map(|it| (&it.info.name, it)).collect();
    let (mut columns, mut room) = (Vec::new(), MAX_STATE_BYTES);
    for ColumnData { info, .. } in &layout.columns {
        let mut column = ColumnData { info: Arc::clone(info), bytes: Vec::new() };
        if let Some(old) = old.get(&info.name) {
            let size = (old.bytes.len() / old.info.row_bytes()).saturating_mul(info.row_bytes());
            let too_large = Error::over_bytes("the state", MAX_STATE_BYTES);
            room = room.checked_sub(size).ok_or(too_large)?;
            column.bytes = vec![0; size];
            copy_fields(old, &mut column, &ids);
        }
        columns.push(column);
    }
    Ok(Cow::Owned(Snapshot { legend: Arc::clone(&layout.legend), columns }))
}

/// A simulation of this build that takes the states and commands of a file.
pub(crate) struct Rerun {
    pub scenario: Arc<Scenario>,
    pub sim: Sim,
    pub is_other_version: bool,
    layout: Snapshot,
    /// The file's header, if its ids are not this build's.
    foreign: Option<Header>,
}

impl Rerun {
    /// At tick 0.
    pub fn new(header: &Header, game: &Game) -> Result<Self, Error> {
        Ok(Self::with(header, Arc::new(game.compile(&header.sources)?)))
    }

    pub fn with(header: &Header, scenario: Arc<Scenario>) -> Self {
        let sim = Sim::new(Arc::clone(&scenario.rules), header.metadata.seed);
        let (layout, names) = (without_rows(sim.snapshot()), scenario.rules.names());
        let has_same_ids = header.layout.legend == layout.legend
            && header.tags == names.tags.all()
            && header.inputs == names.inputs.all();
        let is_other_version = header.metadata.behaviour != Behaviour::of(&scenario);
        let foreign = (!has_same_ids).then(|| header.clone());
        Self { scenario, sim, is_other_version, layout, foreign }
    }

    pub fn restore(&mut self, tick: u32, state: &Snapshot) -> Result<(), Error> {
        let state = adapt(state, &self.layout)?;
        self.sim.restore(&state).map_err(|reason| Error::Restore { tick, reason })
    }

    /// Gives commands this build's ids. A name that is gone becomes an id that is refused.
    pub fn translate(&self, commands: &mut [Command]) {
        let Some(header) = &self.foreign else { return };
        let names = self.scenario.rules.names();
        for Command { ability, .. } in commands {
            let name = header.name_of(*ability).unwrap_or_default();
            *ability = match ability {
                AbilityRef::Id(_) => {
                    AbilityRef::Id(names.abilities.id(name).unwrap_or(AbilityId(u16::MAX)))
                }
                AbilityRef::Tag(_) => {
                    AbilityRef::Tag(names.tags.id(name).unwrap_or(TagId(u16::MAX)))
                }
                AbilityRef::Input(_) => {
                    AbilityRef::Input(names.inputs.id(name).unwrap_or(InputId(u16::MAX)))
                }
            };
        }
    }
}

/// A whole number or an id in a row; `None` for the other kinds of field.
pub(crate) fn read_integer(kind: FieldType, bytes: &[u8]) -> Option<i128> {
    use FieldType::*;
    let is_signed = matches!(kind, I8 | I16 | I32 | I64);
    let mut wide = [if is_signed && bytes[kind.size() - 1] >= 128 { 0xff } else { 0 }; 16];
    wide[..kind.size()].copy_from_slice(&bytes[..kind.size()]);
    (!matches!(kind, Fx | Vec2 | Entity)).then_some(i128::from_le_bytes(wide))
}

fn copy_fields(old: &ColumnData, new: &mut ColumnData, ids: &Ids) {
    let fields: HashMap<_, &Field> = old.info.fields.iter().map(|it| (&it.name, it)).collect();
    let (old_size, new_size) = (old.info.row_bytes(), new.info.row_bytes());
    for to in &new.info.fields {
        let Some(from) = fields.get(&to.name) else { continue };
        let rows = old.bytes.chunks_exact(old_size).zip(new.bytes.chunks_exact_mut(new_size));
        // A spare row is all zeros, and its ids stand for nothing.
        for (old, new) in rows.filter(|(old, _)| old.iter().any(|&byte| byte != 0)) {
            let old = &old[from.offset as usize..][..from.kind.size()];
            let new = &mut new[to.offset as usize..][..to.kind.size()];
            match read_integer(from.kind, old).filter(|_| read_integer(to.kind, new).is_some()) {
                Some(number) => {
                    new.copy_from_slice(
                        &ids.renumber(from.kind, number).to_le_bytes()[..new.len()],
                    );
                }
                None if from.kind == to.kind => new.copy_from_slice(old),
                None => {}
            }
        }
    }
}

/// For each kind of id, the new id of each old one.
struct Ids([(FieldType, Vec<Option<usize>>); 4]);

impl Ids {
    fn between(old: &Legend, new: &Legend) -> Self {
        let pair = |old: &[String], new: &[String]| {
            let ids: HashMap<_, _> = new.iter().zip(0..).collect();
            old.iter().map(|name| ids.get(name).copied()).collect()
        };
        let abilities =
            |legend: &Legend| legend.abilities.iter().map(|it| it.name.clone()).collect::<Vec<_>>();
        Self([
            (FieldType::AbilityId, pair(&abilities(old), &abilities(new))),
            (FieldType::EffectId, pair(&old.effects, &new.effects)),
            (FieldType::ControllerId, pair(&old.controllers, &new.controllers)),
            (FieldType::PlayerId, pair(&old.players, &new.players)),
        ])
    }

    /// An id whose name is gone becomes none.
    fn renumber(&self, kind: FieldType, number: i128) -> i128 {
        let ids = self.0.iter().find(|(of, _)| *of == kind);
        let known = ids.and_then(|(_, ids)| ids.get(number as usize));
        known.map_or(number, |id| id.map_or(-1, |id| id as i128))
    }
}

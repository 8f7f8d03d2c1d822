//! Between authored names and ids.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use tercio_genres::document::unknown;
use tercio_sim::rules::{Id, NameTable, Names};

use crate::borrow::{give, lend, text};
use crate::error::{Outcome, bad_argument, c_string};
use crate::handle::{look, with};
use crate::values::handle;
use crate::{TercioEntity, TercioMatch, TercioResult};

/// What a name is of. Ids of each kind count from 0.
#[repr(u32)]
#[expect(missing_docs, reason = "each is named for what it is")]
pub enum TercioNameKind {
    Tag = 0,
    Attribute,
    Effect,
    Ability,
    Controller,
    Input,
    Player,
    Team,
}

/// The id of a name. `kind` is a `TercioNameKind`. Ids are the same on every peer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tercio_id(
    game: Option<&mut TercioMatch>,
    kind: u32,
    name: *const c_char,
    id: Option<&mut MaybeUninit<u32>>,
) -> TercioResult {
    look(game, |sight, _| {
        // SAFETY: the header's contract.
        let (name, (kind, names)) =
            (unsafe { text(name) }?, table(sight.sim.rules().names(), kind)?);
        let found = names.iter().position(|it| it == name);
        give(id, found.ok_or_else(|| bad_argument(unknown(kind, name, names)))? as u32)
    })
}

/// The name of an id, which lasts as long as the match. `kind` is a `TercioNameKind`.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_name(
    game: Option<&mut TercioMatch>,
    kind: u32,
    id: u32,
    name: Option<&mut MaybeUninit<*const c_char>>,
) -> TercioResult {
    look(game, |sight, lent| {
        let (noun, names) = table(sight.sim.rules().names(), kind)?;
        let found = names
            .get(id as usize)
            .ok_or_else(|| bad_argument(format!("there is no {noun} {id}")))?;
        give(name, lent.names.entry((kind, id)).or_insert_with(|| c_string(found)).as_ptr())
    })
}

/// The units that the scenario placed with an `InstanceId`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tercio_instance(
    game: Option<&mut TercioMatch>,
    instance_id: *const c_char,
    units: Option<&mut MaybeUninit<*const TercioEntity>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TercioResult {
    with(game, |game| {
        // SAFETY: the header's contract.
        let name = unsafe { text(instance_id) }?;
        let instances = &game.source.scenario()?.instances;
        let missing = || bad_argument(unknown("instance id", name, instances.keys()));
        let found = instances.get(name).ok_or_else(missing)?;
        lend(&mut game.lent.instance, found.iter().copied().map(handle), units, count)
    })
}

pub(crate) fn checked<I: Id>(table: &NameTable<I>, id: u32) -> Outcome<I> {
    let found = ((id as usize) < table.len()).then(|| I::from_index(id as usize));
    found.ok_or_else(|| bad_argument(format!("there is no {} {id}", I::KIND)))
}

fn table(names: &Names, kind: u32) -> Outcome<(&'static str, &[String])> {
    fn of<I: Id>(table: &NameTable<I>) -> (&'static str, &[String]) {
        (I::KIND, table.all())
    }
    let tables = [
        of(&names.tags),
        of(&names.attributes),
        of(&names.effects),
        of(&names.abilities),
        of(&names.controllers),
        of(&names.inputs),
        of(&names.players),
        of(&names.teams),
    ];
    tables.get(kind as usize).copied().ok_or_else(|| bad_argument("`kind` is no TercioNameKind"))
}

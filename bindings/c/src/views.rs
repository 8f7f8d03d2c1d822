//! What there is to draw, as the viewer may know it.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use tercio_genres::view::{AbilityView, float};
use tercio_sim::{CellSight, Entity, Projectile};

use crate::borrow::{give, lend};
use crate::error::bad_argument;
use crate::handle::{Viewer, look, with};
use crate::names::checked;
use crate::values::{handle, seat};
use crate::{TERCIO_NONE, TercioEntity, TercioFixed, TercioMatch, TercioPoint, TercioResult};

/// A unit on the map.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TercioUnit {
    /// Its handle.
    pub entity: TercioEntity,
    /// Where it is, or was last seen.
    pub position: TercioPoint,
    /// Its kind.
    pub controller: u32,
    /// Its owner, or `TERCIO_NONE`.
    pub player: u32,
    /// 0 for a structure that is only remembered, under the fog.
    pub is_seen: u32,
}

/// One button of an ability bar.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TercioAbility {
    /// For people.
    pub name: *const c_char,
    /// A sentence about it.
    pub description: *const c_char,
    /// An asset's path.
    pub icon: *const c_char,
    /// What it would take now, as in `50 Minerals, 25 Gas`.
    pub cost: *const c_char,
    /// Why it cannot be used now, or null.
    pub unavailable: *const c_char,
    /// What a command calls it.
    pub id: u32,
    /// From 1.
    pub level: u32,
    /// 1 if it starts by itself, and takes no commands.
    pub is_passive: u32,
    /// 1 if it is running.
    pub is_active: u32,
    /// 1 as the cooldown starts, and 0 once it is over.
    pub cooldown_fraction: f32,
    /// What is left of the cooldown.
    pub cooldown_seconds: f32,
}

/// A shot in flight.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TercioProjectile {
    /// Who fired it.
    pub source: TercioEntity,
    /// Where it is.
    pub position: TercioPoint,
    /// Where it is heading.
    pub goal: TercioPoint,
    /// The same throughout its flight.
    pub id: u32,
    /// What it carries.
    pub effect: u32,
}

/// From now on positions, views and events have this player's fog; with `TERCIO_NONE`, none.
/// At first a network player has their own, and other matches none.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_set_viewer(game: Option<&mut TercioMatch>, player: u32) -> TercioResult {
    with(game, |game| {
        game.viewer = Viewer::Chosen(
            (player != TERCIO_NONE).then(|| game.source.player(player)).transpose()?,
        );
        game.trail = None;
        Ok(())
    })
}

/// Every unit in sight, by row, and then the structures that are only remembered.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_units(
    game: Option<&mut TercioMatch>,
    units: Option<&mut MaybeUninit<*const TercioUnit>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TercioResult {
    look(game, |sight, lent| {
        let seen = sight.sim.units().filter(|&unit| sight.sees(unit)).filter_map(|unit| {
            Some(TercioUnit {
                entity: handle(unit),
                position: sight.sim.position(unit)?.into(),
                controller: sight.sim.controller_of(unit)?.0.into(),
                player: seat(sight.sim.player_of(unit)),
                is_seen: 1,
            })
        });
        let remembered = sight.view.into_iter().flat_map(|view| view.remembered());
        let remembered = remembered.filter(|it| !sight.sees(it.entity)).map(|it| TercioUnit {
            entity: handle(it.entity),
            position: it.position.into(),
            controller: it.controller.0.into(),
            player: seat(it.player),
            is_seen: 0,
        });
        lend(&mut lent.units, seen.chain(remembered), units, count)
    })
}

/// The entity that stands for a player, and holds their resources.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_commander(
    game: Option<&mut TercioMatch>,
    player: u32,
    entity: Option<&mut MaybeUninit<TercioEntity>>,
) -> TercioResult {
    with(game, |game| {
        give(entity, handle(game.source.sim()?.commander(game.source.player(player)?)))
    })
}

/// An attribute's exact Current value. It is an error if the entity lacks it, or is out of sight.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_attribute(
    game: Option<&mut TercioMatch>,
    entity: TercioEntity,
    attribute: u32,
    value: Option<&mut MaybeUninit<TercioFixed>>,
) -> TercioResult {
    look(game, |sight, _| {
        let (entity, attribute) =
            (Entity::from_bits(entity), checked(&sight.sim.rules().names().attributes, attribute)?);
        let unseen = || bad_argument(format!("that attribute of {entity} is absent or hidden"));
        give(value, sight.attribute(entity, attribute).ok_or_else(unseen)?.to_bits())
    })
}

/// One attribute of every unit in sight, by row, as for health bars. Other rows are NaN.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_attributes(
    game: Option<&mut TercioMatch>,
    attribute: u32,
    values: Option<&mut MaybeUninit<*const f32>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TercioResult {
    look(game, |sight, lent| {
        let (attribute, mut rows) =
            (checked(&sight.sim.rules().names().attributes, attribute)?, Vec::new());
        for unit in sight.sim.units().filter(|&unit| sight.sees(unit)) {
            rows.resize(unit.index as usize, f32::NAN);
            rows.push(sight.attribute(unit, attribute).map_or(f32::NAN, float));
        }
        rows.resize(rows.len().max(sight.sim.positions().len()), f32::NAN);
        lend(&mut lent.attributes, rows, values, count)
    })
}

/// Gives 1 if the entity is seen to have the tag, or one below it.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_has_tag(
    game: Option<&mut TercioMatch>,
    entity: TercioEntity,
    tag: u32,
    has_tag: Option<&mut MaybeUninit<u32>>,
) -> TercioResult {
    look(game, |sight, _| {
        let (entity, tag) =
            (Entity::from_bits(entity), checked(&sight.sim.rules().names().tags, tag)?);
        give(has_tag, (sight.sim.has_tag(entity, tag) && sight.sees(entity)).into())
    })
}

/// An entity's ability bar. It is empty for one that is not of the viewer's team.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_abilities(
    game: Option<&mut TercioMatch>,
    entity: TercioEntity,
    abilities: Option<&mut MaybeUninit<*const TercioAbility>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TercioResult {
    look(game, |sight, lent| {
        let (entity, texts) = (Entity::from_bits(entity), lent.ability_texts.renewed());
        let grants =
            sight.view.map_or_else(|| sight.sim.abilities(entity), |view| view.abilities(entity));
        let views =
            grants.iter().filter_map(|grant| AbilityView::of(sight.sim, entity, grant.ability));
        let buttons = views.map(|view| {
            let costs: Vec<_> =
                view.cost.iter().map(|(name, amount)| format!("{amount} {name}")).collect();
            TercioAbility {
                name: texts.keep(&view.name),
                description: texts.keep(&view.description),
                icon: texts.keep(&view.icon),
                cost: texts.keep(&costs.join(", ")),
                unavailable: view.unavailable.map_or(std::ptr::null(), |why| texts.keep(&why)),
                id: view.id.0.into(),
                level: view.level.into(),
                is_passive: view.is_passive.into(),
                is_active: view.is_active.into(),
                cooldown_fraction: view.cooldown_fraction,
                cooldown_seconds: view.cooldown_seconds,
            }
        });
        lend(&mut lent.abilities, buttons, abilities, count)
    })
}

/// Every projectile in sight.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_projectiles(
    game: Option<&mut TercioMatch>,
    projectiles: Option<&mut MaybeUninit<*const TercioProjectile>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TercioResult {
    let shot = |shot: Projectile| TercioProjectile {
        source: handle(shot.source),
        position: shot.position.into(),
        goal: shot.goal.into(),
        id: shot.id,
        effect: shot.effect.0.into(),
    };
    look(game, |sight, lent| match sight.view {
        Some(view) => lend(&mut lent.projectiles, view.projectiles().map(shot), projectiles, count),
        None => lend(&mut lent.projectiles, sight.sim.projectiles().map(shot), projectiles, count),
    })
}

/// Every cell, row after row: 0 is ground, 1 water and 2 a wall.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_terrain(
    game: Option<&mut TercioMatch>,
    cells: Option<&mut MaybeUninit<*const u8>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TercioResult {
    look(game, |sight, lent| {
        let map = &sight.sim.rules().setup().map;
        let row = |y| (0..map.width() as i32).map(move |x| map.terrain(x, y) as u8);
        lend(&mut lent.terrain, (0..map.height() as i32).flat_map(row), cells, count)
    })
}

/// Every cell, row after row: 0 has never been seen, 1 has been, and 2 is seen now.
#[unsafe(no_mangle)]
pub extern "C" fn tercio_fog(
    game: Option<&mut TercioMatch>,
    cells: Option<&mut MaybeUninit<*const u8>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TercioResult {
    look(game, |sight, lent| {
        let map = &sight.sim.rules().setup().map;
        let clear = || vec![CellSight::Visible; (map.width() * map.height()) as usize];
        let fog = sight.view.map_or_else(clear, |view| view.fog_map());
        lend(&mut lent.fog, fog.into_iter().map(|cell| cell as u8), cells, count)
    })
}

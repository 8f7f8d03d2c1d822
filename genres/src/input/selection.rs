//! The units that a player has picked.

use tercio_sim::{Entity, Fx, PlayerView, Vec2};

use super::Pointer;

/// A drag shorter than this, in cells, is a click.
const CLICK_SLACK: Fx = Fx::lit("0.3");

/// Any number of the player's own units, or one of someone else's to look at. Sorted.
#[derive(Default)]
pub(super) struct Selection(Vec<Entity>);

impl Selection {
    pub fn units(&self) -> &[Entity] {
        &self.0
    }

    /// Those that take the player's orders.
    pub fn own(&self, view: PlayerView) -> Vec<Entity> {
        self.0.iter().copied().filter(|&unit| is_own(view, unit)).collect()
    }

    pub fn replace(&mut self, view: PlayerView, mut units: Vec<Entity>) {
        units.retain(|&unit| view.is_active(unit));
        if units.iter().any(|&unit| is_own(view, unit)) {
            units.retain(|&unit| is_own(view, unit));
        } else {
            units.truncate(1);
        }
        units.sort_unstable();
        units.dedup();
        self.0 = units;
    }

    /// Drops the dead, and whoever has gone out of sight.
    pub fn prune(&mut self, view: PlayerView) {
        self.0.retain(|&unit| view.is_active(unit));
    }

    /// Ends a click or a drag. When adding, a click on a selected unit drops it.
    pub fn pick(&mut self, view: PlayerView, from: Pointer, to: Vec2, adds: bool) {
        let is_click = (to - from.point).is_within(CLICK_SLACK);
        let mut units = if is_click { Vec::new() } else { boxed(view, from.point, to) };
        if units.is_empty() {
            if adds && self.0.contains(&from.entity) {
                return self.0.retain(|&unit| unit != from.entity);
            }
            units.push(from.entity);
        }
        if adds {
            units.append(&mut self.0);
        }
        self.replace(view, units);
    }
}

fn is_own(view: PlayerView, unit: Entity) -> bool {
    view.player_of(unit) == Some(view.player())
}

/// A box around a base is meant for the units in it, so those that cannot move are a last resort.
fn boxed(view: PlayerView, a: Vec2, b: Vec2) -> Vec<Entity> {
    let (xs, ys) = (a.x.min(b.x)..=a.x.max(b.x), a.y.min(b.y)..=a.y.max(b.y));
    let is_inside = |&unit: &Entity| {
        view.position(unit).is_some_and(|at| xs.contains(&at.x) && ys.contains(&at.y))
    };
    let speed = view.rules().names().attributes.id("MoveSpeed").ok();
    let moves = |&unit: &Entity| speed.and_then(|id| view.attribute(unit, id)) > Some(Fx::ZERO);
    let (mobile, fixed): (Vec<_>, Vec<_>) = view.own_units().filter(is_inside).partition(moves);
    if mobile.is_empty() { fixed } else { mobile }
}

//! What tests of movement watch.

use tercio_sim::rules::{Filter, Relations};
use tercio_sim::{Entity, Fx, Vec2};

use super::Arena;

pub fn places(game: &Arena, id: &str) -> Vec<Vec2> {
    game.all(id).into_iter().map(|unit| game.position(unit).unwrap()).collect()
}

/// The mean depth by which a unit overlaps its nearest neighbour.
pub fn mean_overlap(game: &Arena) -> Fx {
    let depth = |unit: Entity| {
        let position = game.position(unit).unwrap();
        let other = game.find_nearest(unit, position, 2.into(), &Filter::of(Relations::OTHERS))?;
        let radii = game.value_of(unit, "Radius") + game.value_of(other, "Radius");
        Some((radii - (game.position(other)? - position).length()).max(Fx::ZERO))
    };
    game.units().filter_map(depth).sum::<Fx>() / Fx::from(game.units().count() as i32)
}

/// Whether a tick changes nothing but the clock.
pub fn is_at_rest(game: &mut Arena) -> bool {
    let before = game.snapshot();
    game.step();
    before.columns[1..] == game.snapshot().columns[1..]
}

pub fn is_in_a_wall(game: &Arena, unit: Entity) -> bool {
    let (navigator, radius) = (game.navigator(), game.value_of(unit, "Radius"));
    !navigator.fits(navigator.inset(game.position(unit).unwrap(), radius), radius)
}

/// Steps until the groups are idle, with nobody of them ever in a wall, and gives the tick.
#[track_caller]
pub fn march(game: &mut Arena, most_ticks: u32, groups: &[&str]) -> u32 {
    game.run_until(most_ticks, |game| {
        for unit in groups.iter().flat_map(|group| game.all(group)) {
            assert!(!is_in_a_wall(game, unit), "{unit:?} at tick {}", game.tick());
        }
        groups.iter().all(|group| game.is_idle(group))
    })
}

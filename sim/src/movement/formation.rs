//! Gives each unit of a group its own goal, so that the group keeps its shape.

use crate::num::divide_rounded;
use crate::{Fx, Vec2, World};

/// A group is drawn together if its units are on average farther than this from its centre,
/// plus what their number and size need.
const LOOSEST_SPREAD: Fx = Fx::from_int(4);

pub(crate) struct Formation {
    goal: Vec2,
    centre: Vec2,
    scale: Fx,
}

impl Formation {
    /// `None` for fewer than two units.
    pub fn of(world: &World, members: &[u32], goal: Vec2) -> Option<Self> {
        let count = members.len() as i128;
        if count < 2 || !world.rules.setup().map.contains(goal) {
            return None;
        }
        let mean = |part: &dyn Fn(u32) -> Fx| {
            let sum: i128 = members.iter().map(|&index| i128::from(part(index).to_bits())).sum();
            Fx::saturating_from_bits(divide_rounded(sum, count))
        };
        // Measured from the goal, a mirrored group's centre rounds to the mirrored point.
        let from_goal = |index| world.state.positions.get(index) - goal;
        let centre =
            Vec2::new(mean(&|index| from_goal(index).x), mean(&|index| from_goal(index).y));
        let spread =
            mean(&|index| (from_goal(index) - centre).dot(from_goal(index) - centre)).sqrt();
        let room = Fx::from_int(16 * count.min(1 << 22) as i32).sqrt()
            * mean(&|index| world.radius_of(index));
        Some(Self {
            goal,
            centre: goal + centre,
            scale: ((LOOSEST_SPREAD + room) / spread).min(Fx::ONE),
        })
    }

    /// From the group's goal to the unit's, which is drawn in until no wall is between them.
    pub fn offset_of(&self, world: &World, index: u32) -> Vec2 {
        let offset = (world.state.positions.get(index) - self.centre) * self.scale;
        if world.navigator().is_bare() || !world.meets_walls(index) {
            return offset;
        }
        let ground = &world.derived.movement.ground;
        let mut drawn_in =
            (1..=4).rev().map(|quarters| offset * (Fx::from(quarters) * const { Fx::lit("0.25") }));
        let is_clear = |&offset: &Vec2| ground.is_clear(self.goal, self.goal + offset, Fx::ZERO);
        drawn_in.find(is_clear).unwrap_or_default()
    }
}

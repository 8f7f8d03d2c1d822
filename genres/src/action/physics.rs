//! Moves every body, and tells its abilities what it met.
//!
//! Invariant: it remembers nothing. Velocities are attributes, and it alone grants and takes
//! `State.Grounded` and `Status.CoyoteTime`, all through effects.

use tercio_sim::rules::{AttributeId, EffectId, EffectMatch, Filter, Names, Relations, Shape};
use tercio_sim::rules::{TagId, UnknownName};
use tercio_sim::{Entity, Fx, Vec2, World, WorldMut};

use super::body::Body;

/// Speeds are hundredths of a cell a second.
const UNITS_PER_CELL: Fx = Fx::from_int(100);

pub(super) struct Physics {
    size: [AttributeId; 3],
    /// Horizontal, then upward.
    velocity: [AttributeId; 2],
    running: [AttributeId; 4],
    falling: [AttributeId; 3],
    coyote_seconds: AttributeId,
    velocity_data: [TagId; 2],
    set_velocity: EffectId,
    grounded: EffectId,
    coyote_time: EffectId,
    pit_damage: EffectId,
    landed: TagId,
    hit_wall: TagId,
    touched: TagId,
}

impl Physics {
    pub fn new(names: &Names) -> Result<Self, UnknownName> {
        let attribute = |name| names.attributes.id(name);
        let (effect, tag) = (|name| names.effects.id(name), |name| names.tags.id(name));
        Ok(Self {
            size: [attribute("BodyWidth")?, attribute("BodyHeight")?, attribute("Scale")?],
            velocity: [attribute("HorizontalVelocity")?, attribute("VerticalVelocity")?],
            running: [
                attribute("Steering")?,
                attribute("HorizontalSpeed")?,
                attribute("Acceleration")?,
                attribute("AirControl")?,
            ],
            falling: [
                attribute("Gravity")?,
                attribute("GravityScale")?,
                attribute("MaxFallSpeed")?,
            ],
            coyote_seconds: attribute("CoyoteTimeDuration")?,
            velocity_data: [tag("Data.Velocity.Horizontal")?, tag("Data.Velocity.Vertical")?],
            set_velocity: effect("GE_Velocity")?,
            grounded: effect("GE_Grounded")?,
            coyote_time: effect("GE_CoyoteTime")?,
            pit_damage: effect("GE_PitDamage")?,
            landed: tag("Event.Landed")?,
            hit_wall: tag("Event.HitWall")?,
            touched: tag("Event.Touched")?,
        })
    }

    pub fn run(&self, world: &mut WorldMut) {
        let mut bodies: Vec<(Entity, Body)> =
            world.units().filter_map(|unit| Some((unit, self.body_of(world, unit)?))).collect();
        for (unit, body) in &mut bodies {
            if world.attribute(*unit, self.velocity[1]).is_some() {
                self.advance(world, *unit, body);
            }
        }
        self.report_touches(world, &bodies);
    }

    fn body_of(&self, world: &World, unit: Entity) -> Option<Body> {
        let [width, height, scale] = self.size.map(|id| world.attribute(unit, id));
        let (half_width, height) = (width? * Fx::HALF, height? * scale?);
        let body = Body { feet: world.position(unit)?, half_width, height };
        Some(body.ducked(&world.rules().setup().map))
    }

    fn advance(&self, world: &mut WorldMut, unit: Entity, body: &mut Body) {
        let was_grounded = world.stacks_of(unit, self.grounded) > 0;
        let (old, mut new) = self.velocities(world, unit, was_grounded);
        let (map, seconds) = (&world.rules().setup().map, world.rules().seconds(1));
        // The mean of the two velocities makes a jump the same parabola at any tick rate.
        let travel = |old: Fx, new: Fx| (old + new) * Fx::HALF * seconds / UNITS_PER_CELL;
        let hits_wall = body.slide(map, travel(old.x, new.x));
        let is_stopped = body.fall(map, -travel(old.y, new.y));
        let is_in_pit = body.feet.y >= Fx::from(map.height() as i32);
        let is_rising = old.y > Fx::ZERO;
        let is_grounded = !is_rising && !is_in_pit && body.is_supported(map);
        if is_stopped || is_grounded {
            new.y = Fx::ZERO;
        }
        if hits_wall {
            new.x = Fx::ZERO;
            world.send_event(unit, self.hit_wall, unit, Fx::ZERO);
        }
        world.set_position(unit, body.feet);
        if new != old {
            let [x, y] = self.velocity_data;
            world.apply_effect(unit, unit, self.set_velocity, &[(x, new.x), (y, new.y)]);
        }
        self.update_footing(world, unit, was_grounded, is_grounded, is_rising);
        if is_in_pit {
            world.queue_effect(Entity::NONE, unit, self.pit_damage, &[]);
        }
    }

    /// At the tick's start, and at its end if nothing is in the way.
    fn velocities(&self, world: &World, unit: Entity, is_grounded: bool) -> (Vec2, Vec2) {
        let value = |id| world.attribute(unit, id).unwrap_or_default();
        let ([x, y], seconds) = (self.velocity.map(value), world.rules().seconds(1));
        let [steering, speed, acceleration, air_control] = self.running.map(value);
        let [gravity, gravity_scale, max_fall] = self.falling.map(value);
        let grip = acceleration * seconds * if is_grounded { Fx::ONE } else { air_control };
        let new_x = x + (steering * speed - x).min(grip).max(-grip);
        let new_y = (y - gravity * gravity_scale * seconds).max(-max_fall);
        (Vec2::new(x, y), Vec2::new(new_x, new_y))
    }

    fn update_footing(
        &self,
        world: &mut WorldMut,
        unit: Entity,
        was_grounded: bool,
        is_grounded: bool,
        is_rising: bool,
    ) {
        if is_grounded || is_rising {
            world.remove_effects(unit, EffectMatch::Class(self.coyote_time), None);
        }
        if is_grounded && !was_grounded {
            world.apply_effect(unit, unit, self.grounded, &[]);
            world.send_event(unit, self.landed, unit, Fx::ZERO);
        } else if was_grounded && !is_grounded {
            world.remove_effects(unit, EffectMatch::Class(self.grounded), None);
            if !is_rising && world.attribute(unit, self.coyote_seconds) > Some(Fx::ZERO) {
                world.apply_effect(unit, unit, self.coyote_time, &[]);
            }
        }
    }

    /// Each hears of the nearest first, so no seat is first to a pick-up. `bodies` is by index.
    fn report_touches(&self, world: &mut WorldMut, bodies: &[(Entity, Body)]) {
        let extents =
            bodies.iter().map(|(_, body)| body.half_width + body.half_width + body.height);
        let reach = Shape::Circle(extents.max().unwrap_or_default() * 2.into());
        for &(unit, body) in bodies {
            for other in world.find_units(unit, body.feet, &reach, &Filter::of(Relations::OTHERS)) {
                let found = bodies.binary_search_by_key(&other.index, |(unit, _)| unit.index);
                if found.is_ok_and(|at| bodies[at].1.overlaps(&body)) {
                    world.send_event(unit, self.touched, other, Fx::ZERO);
                }
            }
        }
    }
}

//! Ground that burns: a column, a system, a latent task and a calculator.

use tercio_genres::{Game, Pack};
use tercio_sim::extension::{
    Calculation, Calculator, ColumnKey, Extensions, LatentTask, Plugin, Progress, TaskContext,
};
use tercio_sim::rules::{Names, UnknownName, VariableKind};
use tercio_sim::{Entity, Fx, Phase, Terrain, Vec2, World};

/// What ships, and the pack and scenario `wildfire`.
pub fn game() -> Game {
    let files = [("pack.yaml", "Plugins: [wildfire]"), ("fire.yaml", include_str!("fire.yaml"))];
    Game::default()
        .with_plugin(Wildfire)
        .with_pack(Pack::new("wildfire", files))
        .with_scenario("wildfire", include_str!("scenario.yaml"))
}

struct Wildfire;

impl Plugin for Wildfire {
    fn name(&self) -> &str {
        "wildfire"
    }

    fn behaviour_version(&self) -> u32 {
        1
    }

    fn install(&self, names: &Names, extensions: &mut Extensions) -> Result<(), UnknownName> {
        let fire = Fire { burns_until: extensions.add_column("burns_until") };
        extensions.add_task("LayFire", LayFire(fire));
        extensions.add_calculator("FireLeft", FireLeft(fire));

        let ablaze = names.effects.id("GE_Ablaze")?;
        extensions.add_system("catch fire", Phase::Movement, move |world| {
            let is_in_fire = |&unit: &Entity| {
                world.position(unit).is_some_and(|place| fire.ticks_left(world, place) > 0)
            };
            for unit in world.units().filter(is_in_fire).collect::<Vec<_>>() {
                world.queue_effect(Entity::NONE, unit, ablaze, &[]);
            }
        });
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
struct Fire {
    /// A tick for each cell of the map. A deadline, unlike a countdown, is written only once.
    burns_until: ColumnKey<u32>,
}

impl Fire {
    /// The row of the cell at a point, if that can burn.
    fn cell(world: &World, point: Vec2) -> Option<u32> {
        let (map, x, y) = (&world.rules().setup().map, point.x.to_int(), point.y.to_int());
        (map.terrain(x, y) == Terrain::Ground).then(|| y as u32 * map.width() + x as u32)
    }

    fn ticks_left(self, world: &World, point: Vec2) -> u32 {
        let deadline =
            Self::cell(world, point).map(|cell| world.column(self.burns_until).get(cell));
        deadline.unwrap_or(0).saturating_sub(world.tick())
    }
}

/// Runs a line of fire from the owner to `Point`, a cell at a time. Walls and water stop it.
#[derive(Debug)]
struct LayFire(Fire);

impl LayFire {
    const FRONT: usize = 0;
}

impl LatentTask for LayFire {
    fn parameters(&self) -> &[(&str, &str)] {
        &[("SecondsPerCell", "0.1"), ("BurnSeconds", "3")]
    }

    fn saved_state(&self) -> &[(&str, VariableKind)] {
        &[("Front", VariableKind::Point)]
    }

    fn resume(&self, task: &mut TaskContext) -> Progress {
        let start = task.world.position(task.owner).unwrap_or_default();
        let from = if task.is_first { start } else { task.vector(Self::FRONT) };
        let has_arrived = (task.point - from).is_within(Fx::ONE);
        let front =
            if has_arrived { task.point } else { from + (task.point - from).with_length(Fx::ONE) };
        let Some(cell) = Fire::cell(task.world, front) else { return Progress::Done };

        let [pause, burn] = [0, 1].map(|at| task.world.rules().ticks(task.arguments[at]));
        let deadline = task.world.tick().saturating_add(burn);
        task.world.column_mut(self.0.burns_until).set(cell, deadline);
        task.set_vector(Self::FRONT, front);
        if has_arrived { Progress::Done } else { Progress::Sleep(pause) }
    }
}

/// The seconds for which the cell at `X`, `Y` will go on burning.
#[derive(Debug)]
struct FireLeft(Fire);

impl Calculator for FireLeft {
    fn parameters(&self) -> &[(&str, &str)] {
        &[("X", "Target.X"), ("Y", "Target.Y")]
    }

    fn calculate(&self, &Calculation { world, arguments, .. }: &Calculation) -> Fx {
        world.rules().seconds(self.0.ticks_left(world, Vec2::new(arguments[0], arguments[1])))
    }
}

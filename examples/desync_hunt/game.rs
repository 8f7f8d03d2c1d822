//! One rule, written twice: a unit that is wounded for the first time gets a second wind.

use std::collections::BTreeSet;
use std::sync::Mutex;

use tercio_genres::{Game, Pack};
use tercio_sim::extension::{Extensions, Plugin};
use tercio_sim::rules::{Names, UnknownName};
use tercio_sim::{Entity, Fx, Phase, WorldMut};

const SECOND_WIND: &str = "
$schema: gameplay_effect.json
Name: GE_SecondWind
DurationPolicy: Instant
Modifiers: [{Attribute: Health, Operation: Add, Magnitude: 25}]
";

const AMBUSH: &str = "
Name: Ambush
Map: {Width: 32, Height: 32}
Players: [{Name: red}, {Name: blue}]
Placements:
  - {Controller: Soldier, InstanceId: raiders, Player: red, Position: [6, 16], Count: 3}
  - {Controller: Soldier, InstanceId: guards, Player: blue, Position: [24, 16], Count: 2}
Commands:
  - {Tick: 0, Player: red, Units: [raiders], Ability: Ability.Movement.AttackMove, Target: [24, 16]}
";

/// Has the scenarios `ambush`, with the bug, and `ambush-fixed`.
pub fn game() -> Game {
    let game = Game::default().with_plugin(SecondWind).with_plugin(FixedSecondWind);
    [("ambush", "second-wind"), ("ambush-fixed", "second-wind-fixed")].into_iter().fold(
        game,
        |game, (scenario, plugin)| {
            let manifest = format!("Plugins: [{plugin}]");
            let files = [("pack.yaml", manifest.as_str()), ("effects.yaml", SECOND_WIND)];
            game.with_pack(Pack::new(plugin, files))
                .with_scenario(scenario, &format!("Packs: [skirmish, {plugin}]{AMBUSH}"))
        },
    )
}

struct SecondWind;

impl Plugin for SecondWind {
    fn name(&self) -> &str {
        "second-wind"
    }

    fn behaviour_version(&self) -> u32 {
        1
    }

    fn install(&self, names: &Names, extensions: &mut Extensions) -> Result<(), UnknownName> {
        // The bug: this is state, and no hash or snapshot knows of it.
        let spent = Mutex::new(BTreeSet::new());
        add_rule(names, extensions, move |_, unit| spent.lock().unwrap().insert(unit))
    }
}

struct FixedSecondWind;

impl Plugin for FixedSecondWind {
    fn name(&self) -> &str {
        "second-wind-fixed"
    }

    fn behaviour_version(&self) -> u32 {
        1
    }

    fn install(&self, names: &Names, extensions: &mut Extensions) -> Result<(), UnknownName> {
        let spent = extensions.add_entity_column::<u8>("second_wind_spent");
        add_rule(names, extensions, move |world, unit| {
            let is_first_time = world.column(spent).get(unit.index) == 0;
            world.column_mut(spent).set(unit.index, 1);
            is_first_time
        })
    }
}

/// `spend` uses up a unit's second wind, and says whether it still had it.
fn add_rule(
    names: &Names,
    extensions: &mut Extensions,
    spend: impl Fn(&mut WorldMut, Entity) -> bool + Send + Sync + 'static,
) -> Result<(), UnknownName> {
    let (health, heal) = (names.attributes.id("Health")?, names.effects.id("GE_SecondWind")?);
    extensions.add_system("second_wind", Phase::Resolve, move |world| {
        let is_wounded = |&unit: &Entity| world.attribute(unit, health) < Some(Fx::from_int(50));
        for unit in world.units().filter(is_wounded).collect::<Vec<_>>() {
            if spend(world, unit) {
                world.apply_effect(unit, unit, heal, &[]);
            }
        }
    });
    Ok(())
}

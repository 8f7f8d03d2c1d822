//! The `action` genre's native code: platformer bodies on the map's cells. The rest is its pack.

mod body;
mod physics;

use tercio_sim::Phase;
use tercio_sim::extension::{Extensions, Plugin};
use tercio_sim::rules::{Names, UnknownName};

use self::physics::Physics;

pub(crate) struct Action;

impl Plugin for Action {
    fn name(&self) -> &str {
        "action"
    }

    fn behaviour_version(&self) -> u32 {
        1
    }

    fn install(&self, names: &Names, extensions: &mut Extensions) -> Result<(), UnknownName> {
        let physics = Physics::new(names)?;
        extensions
            .add_system("platformer physics", Phase::Movement, move |world| physics.run(world));
        Ok(())
    }
}

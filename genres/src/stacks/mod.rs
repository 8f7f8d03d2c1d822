//! The `stacks` genre's native code: exact damage, splitting and merging, and the order of turns.

mod damage;
mod regroup;
mod turns;

use tercio_sim::Phase;
use tercio_sim::extension::{Extensions, Plugin};
use tercio_sim::rules::{Names, UnknownName};

use self::damage::Division;
use self::regroup::{CanMerge, MergeStack, Regrouping, SplitStack};
use self::turns::Turns;

pub(crate) struct Stacks;

impl Plugin for Stacks {
    fn name(&self) -> &str {
        "stacks"
    }

    fn behaviour_version(&self) -> u32 {
        1
    }

    fn install(&self, names: &Names, extensions: &mut Extensions) -> Result<(), UnknownName> {
        extensions.add_calculator("UnitsSlain", Division::Quotient);
        extensions.add_calculator("DamageLeft", Division::Remainder);

        let regrouping = Regrouping::new(names, extensions.add_entity_column("regrouping"))?;
        extensions.add_calculator("CanMerge", CanMerge(regrouping));
        extensions.add_task("SplitStack", SplitStack(regrouping));
        extensions.add_task("MergeStack", MergeStack(regrouping));
        extensions.add_system("regrouping", Phase::Resolve, move |world| regrouping.run(world));

        let turns = Turns::new(names, extensions.add_column("round"))?;
        extensions.add_system("turns", Phase::PostTick, move |world| turns.run(world));
        Ok(())
    }
}

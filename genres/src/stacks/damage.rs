//! Divides a whole stack's damage among the units of another, in whole millionths.

use tercio_sim::Fx;
use tercio_sim::extension::{Calculation, Calculator};

/// One part of `Damage * Attackers / MaxHealth`. The product can be far too large for an [`Fx`].
#[derive(Debug)]
pub(super) enum Division {
    Quotient,
    Remainder,
}

impl Calculator for Division {
    fn parameters(&self) -> &[(&str, &str)] {
        &[("Damage", "0"), ("Attackers", "Source.StackSize"), ("MaxHealth", "Target.MaxHealth")]
    }

    fn calculate(&self, calculation: &Calculation) -> Fx {
        let [damage, attackers, max_health] =
            [0, 1, 2].map(|at| calculation.arguments[at].max(Fx::ZERO));
        let total = i128::from(damage.to_millionths()) * i128::from(attackers.to_int());
        let each = i128::from(max_health.to_millionths());
        let slain = total.checked_div(each).unwrap_or(0);
        match self {
            Self::Quotient => i32::try_from(slain).unwrap_or(i32::MAX).into(),
            Self::Remainder => {
                i64::try_from(total - slain * each).map_or(Fx::MAX, Fx::from_millionths)
            }
        }
    }
}

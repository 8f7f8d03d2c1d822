//! What tells the bots apart.

use std::ops::RangeInclusive;

use tercio_sim::Pcg32;

use super::roll;

/// Buildings in order, each with how many workers it waits for.
type Plan = &'static [(&'static str, usize)];

pub(crate) struct Style {
    pub name: &'static str,
    /// How many workers it wants, and how many of those on gas.
    pub(super) workers: usize,
    pub(super) gas_workers: usize,
    /// It builds one of these, and then the sequel. It adds depots as needed.
    openings: &'static [Plan],
    sequel: Plan,
    /// Its army's kinds, by weight.
    pub(super) mix: &'static [(&'static str, usize)],
    /// How many fighters it gathers before it attacks.
    wave: RangeInclusive<i32>,
    /// Whether its attacks run past the defences, to the workers.
    pub(super) raids: bool,
}

/// A style varies from match to match, so that no one answer to it is always right.
impl Style {
    pub(super) fn draw_plan(&self, dice: &mut Pcg32) -> Vec<(&'static str, usize)> {
        let opening = roll(dice, 0..=self.openings.len() as i32 - 1);
        [self.openings[opening as usize], self.sequel].concat()
    }

    pub(super) fn draw_wave(&self, dice: &mut Pcg32) -> usize {
        roll(dice, self.wave.clone()) as usize
    }
}

pub(crate) static STYLES: [Style; 3] = [
    Style {
        name: "rush",
        workers: 16,
        gas_workers: 0,
        openings: &[&[("Barracks", 6), ("Barracks", 8), ("Barracks", 10)]],
        sequel: &[("Barracks", 13)],
        mix: &[("Soldier", 1), ("Lancer", 8)],
        wave: 4..=9,
        raids: true,
    },
    Style {
        name: "macro",
        workers: 34,
        gas_workers: 7,
        openings: &[
            &[("Barracks", 11), ("Barracks", 16), ("Factory", 17)],
            &[("Barracks", 11), ("Factory", 16), ("Barracks", 17)],
            &[("Barracks", 12), ("Factory", 17), ("Barracks", 19)],
            &[("Barracks", 11), ("Factory", 15), ("Barracks", 18)],
        ],
        sequel: &[
            ("Barracks", 20),
            ("Lab", 24),
            ("Barracks", 26),
            ("Factory", 28),
            ("Barracks", 32),
        ],
        mix: &[
            ("Soldier", 3),
            ("Ranger", 6),
            ("Lancer", 5),
            ("Gunship", 3),
            ("Medic", 1),
            ("Mystic", 1),
            ("Shade", 1),
        ],
        wave: 36..=48,
        raids: false,
    },
    Style {
        name: "turtle",
        workers: 23,
        gas_workers: 6,
        openings: &[
            &[("Barracks", 8), ("Tower", 10), ("Tower", 12), ("Factory", 15), ("Barracks", 17)],
            &[("Barracks", 8), ("Barracks", 11), ("Tower", 12), ("Tower", 14), ("Factory", 16)],
        ],
        sequel: &[("Tower", 18), ("Lab", 20), ("Factory", 22), ("Tower", 23)],
        mix: &[
            ("Soldier", 5),
            ("Ranger", 5),
            ("Tank", 3),
            ("Lancer", 2),
            ("Medic", 1),
            ("Mystic", 1),
        ],
        wave: 46..=56,
        raids: false,
    },
];

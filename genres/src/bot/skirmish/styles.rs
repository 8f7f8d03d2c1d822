//! What tells the bots apart.

pub(crate) struct Style {
    pub name: &'static str,
    /// How many workers it wants, and how many of those on gas.
    pub(super) workers: (usize, usize),
    /// What it builds, in order, each once it has so many workers. It adds depots as needed.
    pub(super) plan: &'static [(&'static str, usize)],
    /// Its army's kinds, by weight.
    pub(super) mix: &'static [(&'static str, usize)],
    /// How many fighters it gathers before it attacks.
    pub(super) wave: usize,
}

pub(crate) static STYLES: [Style; 3] = [
    Style {
        name: "rush",
        workers: (15, 0),
        plan: &[
            ("Barracks", 6),
            ("Barracks", 8),
            ("Barracks", 10),
            ("Barracks", 13),
            ("Barracks", 15),
        ],
        mix: &[("Soldier", 3), ("Lancer", 1)],
        wave: 10,
    },
    Style {
        name: "macro",
        workers: (28, 6),
        plan: &[
            ("Barracks", 10),
            ("Barracks", 14),
            ("Factory", 17),
            ("Barracks", 19),
            ("Lab", 22),
            ("Barracks", 25),
            ("Factory", 28),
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
        wave: 36,
    },
    Style {
        name: "turtle",
        workers: (24, 6),
        plan: &[
            ("Barracks", 8),
            ("Tower", 10),
            ("Tower", 12),
            ("Barracks", 14),
            ("Factory", 16),
            ("Tower", 18),
            ("Lab", 20),
            ("Factory", 22),
            ("Tower", 24),
            ("Barracks", 24),
        ],
        mix: &[
            ("Soldier", 5),
            ("Ranger", 5),
            ("Tank", 3),
            ("Lancer", 2),
            ("Medic", 1),
            ("Mystic", 1),
        ],
        wave: 52,
    },
];

//! The clash: each 1,000 units get a field of 100 x 100 cells, where two armies of 250 melee and
//! 250 ranged soldiers attack-move through each other for 600 ticks.

use std::fmt::Write;

pub const TICKS: u32 = 600;

/// Name, distance from the field's middle, and range.
const RANKS: [(&str, f64, f64); 2] = [("melee", 12.5, 0.5), ("ranged", 18.75, 6.0)];

/// How a clash differs from the standard one.
#[derive(Clone, Copy)]
pub struct Clash {
    /// A multiple of 1,000.
    pub units: u32,
    /// An even number. Pairs of them take the fields in turn.
    pub players: usize,
    /// Without orders, the armies stand out of each other's sight.
    pub has_orders: bool,
    /// The controller of nine rows in ten, and of the tenth.
    pub controllers: [&'static str; 2],
    /// More keys of the scenario, then maybe more documents.
    pub extra: &'static str,
}

impl Clash {
    pub fn of(units: u32) -> Self {
        Self { units, players: 2, has_orders: true, controllers: ["Soldier"; 2], extra: "" }
    }

    pub fn yaml(&self) -> String {
        let fields = self.units / 1000;
        let per_row = (fields - 1).isqrt() + 1;
        let middle = |field| [field % per_row, field / per_row].map(|at| at as i32 * 100 + 50);
        let map = format!("{{Width: {0}, Height: {0}}}", per_row * 100);
        self.yaml_on(&map, &(0..fields).map(middle).collect::<Vec<_>>())
    }

    /// On another `Map`, with the middle of each field.
    pub fn yaml_on(&self, map: &str, fields: &[[i32; 2]]) -> String {
        let (mut placements, mut commands) = (String::new(), String::new());
        let pairs = (0..self.players / 2)
            .map(|pair| ["red", "blue"].map(|side| format!("{side}{}", "I".repeat(pair))));
        let pairs: Vec<_> = pairs.collect();
        for (field, middle) in fields.iter().enumerate() {
            let [x, y] = middle.map(f64::from);
            let [red, blue] = &pairs[field % pairs.len()];
            for (player, sign, shift) in [(red, -1.0, 0.0), (blue, 1.0, 0.3)] {
                let mut ids = Vec::new();
                for (rank, distance, range) in RANKS {
                    for (controller, rows, offset) in self.blocks() {
                        let (id, count) =
                            (format!("{player}-{rank}-{field}-{}", ids.len()), 5 * rows);
                        let (x, y) = (x + sign * distance, y + shift + offset);
                        writeln!(
                            placements,
                            "  - {{Controller: {controller}, InstanceId: {id}, Player: {player}, \
                             Position: [{x}, {y:.3}], Count: {count}, Columns: 5, Spacing: 1.25, \
                             AttributeOverrides: {{MaxHealth: 200, Health: 200, AttackDamage: 9, \
                             AttackSpeed: 1, MoveSpeed: 3, Radius: 0.5, SightRange: 10, \
                             AttackRange: {range}}}}}"
                        )
                        .unwrap();
                        ids.push(id);
                    }
                }
                let (ids, x) = (ids.join(", "), x - sign * 30.0);
                writeln!(
                    commands,
                    "  - {{Tick: 0, Player: {player}, Units: [{ids}], \
                     Ability: Ability.Movement.AttackMove, Target: [{x}, {y}]}}"
                )
                .unwrap();
            }
        }
        let (units, extra, players) = (self.units, self.extra, pairs.concat().join("}, {Name: "));
        let commands =
            if self.has_orders { format!("Commands:\n{commands}") } else { String::new() };
        format!(
            "Name: Clash{units}\nPacks: [skirmish]\nMap: {map}\n\
             Victory: None\nPlayers: [{{Name: {players}}}]\n\
             Placements:\n{placements}{commands}{extra}"
        )
    }

    /// A rank's 50 rows as blocks: controller, rows, and offset along y.
    fn blocks(&self) -> Vec<(&'static str, u32, f64)> {
        let [common, rare] = self.controllers;
        if common == rare {
            return vec![(common, 50, 0.0)];
        }
        let tens = (-2..=2).map(|ten| f64::from(ten) * 12.5);
        tens.flat_map(|middle| [(common, 9, middle - 0.625), (rare, 1, middle + 5.625)]).collect()
    }
}

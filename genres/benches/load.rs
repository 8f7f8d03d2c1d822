//! Loading, beside the least that any loader must do: scanning the same YAML.

use std::fmt::Write;

use criterion::{Criterion, criterion_group, criterion_main};
use granit_parser::Parser;
use tercio_genres::Game;

/// A scenario with as many effects, abilities and controllers, and one with as many placements.
fn workloads(size: usize) -> [(&'static str, String); 2] {
    let mut definitions = "Name: Large\nPacks: [skirmish]\n".to_owned();
    let mut placements = definitions.clone() + "Placements:\n";
    for number in 0..size {
        let kin = number / 3 * 3;
        definitions += &match number % 3 {
            0 => format!(
                "---\n$schema: gameplay_effect.json\nName: GE_{kin}\nDurationPolicy: HasDuration\n\
                 Duration: 4 / Source.AttackSpeed\nGrantedTags: [State.Hexed{kin}]\nModifiers:\n\
                 - {{Attribute: MoveSpeed, Operation: Multiply, Magnitude: -0.25, Channel: Slows}}\n"
            ),
            1 => format!(
                "---\n$schema: gameplay_ability.json\nName: GA_{kin}\nTargetType: Entity\nTasks:\n\
                 - {{Type: ApplyEffectToTarget, Params: {{EffectClass: GE_{kin}}}}}\n\
                 - {{Type: Fight}}\n"
            ),
            _ => format!(
                "---\n$schema: gameplay_controller.json\nOwnerActor: {{ActorID: Unit{kin}}}\n\
                 Extends: Soldier\nGrantedAbilities: [{{AbilityClass: GA_{kin}}}]\n"
            ),
        };
        let (x, y) = (number % 100, number / 100);
        writeln!(
            placements,
            "- {{Controller: Soldier, InstanceId: u{number}, Position: [{x}, {y}]}}"
        )
        .unwrap();
    }
    [("definitions", definitions), ("placements", placements)]
}

fn load(criterion: &mut Criterion) {
    let game = Game::default();
    for size in [10, 1000, 10_000] {
        for (what, text) in workloads(size) {
            let mut group = criterion.benchmark_group(format!("{size} {what}"));
            group.sample_size(10);
            group
                .bench_function("scan", |bench| bench.iter(|| Parser::new_from_str(&text).count()));
            group.bench_function("load", |bench| bench.iter(|| game.load_str(&text).unwrap()));
        }
    }
}

criterion_group!(benches, load);
criterion_main!(benches);

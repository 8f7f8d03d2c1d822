#![no_main]

use tercio_sim::{Map, Terrain};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Few inputs get the header right, so each is also tried as rows under a true one.
    let rows: Vec<&str> = text.split_whitespace().collect();
    let header =
        format!("height {}\nwidth {}\nmap\n", rows.len(), rows.first().map_or(0, |row| row.len()));
    for text in [text, &(header + text)] {
        if let Ok(map) = tercio_genres::parse_map("fuzz.map", text) {
            cross(&map);
        }
    }
});

fn cross(map: &Map) {
    let letter = |x, y| match map.terrain(x as i32, y as i32) {
        Terrain::Ground => '.',
        Terrain::Water => 'W',
        Terrain::Wall => '@',
    };
    let rows: Vec<String> =
        (0..map.height()).map(|y| (0..map.width()).map(|x| letter(x, y)).collect()).collect();
    let (rows, x, y) = (rows.join(" "), map.width() - 1, map.height() - 1);
    let yaml = format!(
        "{{Name: Map, Map: {{Rows: '{rows}'}}, Fog: true, Players: [{{Name: red}}],
 Placements: [{{Controller: Unit, InstanceId: it, Player: red, Position: [0.5, 0.5]}}],
 Commands: [{{Tick: 0, Player: red, Units: [it], Ability: Go, Target: [{x}.5, {y}.5]}}]}}
---
{{$schema: attribute_set.json, Name: Set, Attributes: [{{Name: MoveSpeed, DefaultBaseValue: 30}}]}}
---
{{$schema: gameplay_controller.json, OwnerActor: {{ActorID: Unit}}, AttributeSets: [{{Name: Set}}],
 GrantedAbilities: [{{AbilityClass: Go}}]}}
---
{{$schema: gameplay_ability.json, Name: Go, Tasks: [{{Type: MoveTo}}]}}"
    );
    tercio_fuzz::load_and_play(&yaml, 6);
}

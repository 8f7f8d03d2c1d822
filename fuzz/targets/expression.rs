#![no_main]

const SCENARIO: &str = "
Name: Expression
Map: {Width: 8, Height: 8}
Players: [{Name: red}]
Placements: [{Controller: Unit, Player: red, Position: [4, 4], Count: 2}]
---
$schema: attribute_set.json
Name: Set
Attributes: [{Name: Health, DefaultBaseValue: 100}, {Name: Armor, DefaultBaseValue: -2.5}, {Name: Result, DefaultBaseValue: 1}]
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Unit}
AttributeSets: [{Name: Set}]
GrantedAbilities: [{AbilityClass: Try}]
---
{$schema: curve.json, Name: Ramp, Points: [[-2000000000, 2000000000], [0, 0], [0.000001, -9]]}
---
$schema: gameplay_ability.json
Name: Try
Tasks:
  - {Type: Set, Params: {Variable: Kept, To: @0}}
  - {Type: ApplyEffect, Params: {Who: Target, EffectClass: Once}}
  - {Type: ApplyEffect, Params: {Who: Target, EffectClass: Lasting}}
---
$schema: gameplay_effect.json
Name: Once
DurationPolicy: Instant
Modifiers: [{Attribute: Armor, Operation: Multiply, Magnitude: @1}]
---
$schema: gameplay_effect.json
Name: Lasting
DurationPolicy: Infinite
Modifiers: [{Attribute: Result, Operation: Multiply, Magnitude: @2}]
";

libfuzzer_sys::fuzz_target!(|input: (u8, &str)| {
    let (place, quoted) = (input.0 % 3, format!("'{}'", input.1.replace('\'', "''")));
    let yaml = (0..3).filter(|&other| other != place);
    let yaml =
        yaml.fold(SCENARIO.to_owned(), |yaml, other| yaml.replace(&format!("@{other}"), "1"));
    tercio_fuzz::load_and_play(&yaml.replace(&format!("@{place}"), &quoted), 4);
});

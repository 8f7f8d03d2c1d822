//! What expressions come to, and which are refused.

use tercio_sim::Fx;

use crate::{Match, assert_one_mistake, document, staged};

fn noting(expression: &str) -> String {
    let documents = document("curve", "Name: Ramp, Points: [[1, 10], [5, 50]]")
        + &document("calculator", "Name: Mix, Parameters: {A: , B: 10}, Value: $A * 100 + $B")
        + &document("calculator", "Name: IsHale, Parameters: {Who: }, Value: $Who.Health > 0")
        + &document("settings", "Constants: {Answer: 42}");
    staged(&format!(r#"[{{Type: Note, Params: {{N: "{expression}"}}}}]"#), &documents)
}

#[test]
fn expressions_come_to_what_a_designer_expects() {
    let cases = [
        ("1 + 2 * 3 - -4 / 8", "7.5"),
        ("10 - 4 - 3 + 7 % 4", "6"),
        ("30 * (1 + 0.15 + 0.15) + 1e2 + .5", "139.5"),
        ("0.2 / Source.AttackSpeed + Target.Base(Health)", "100.2"),
        ("Value + Level + Answer", "52"),
        ("min(5, 2, 9) + max(1, Value) + clamp(99, 0, 10)", "19"),
        ("floor(2.7) + ceil(2.1) + round(2.5) + abs(-1) + sqrt(16)", "13"),
        ("round(100 * (sin(Pi / 2) + cos(0) + atan2(0, 1)))", "200"),
        ("distance(Source, Target) + Point.X + Source.Y", "26"),
        ("((Target - Source).WithLength(5) * 2 + point(0, 1)).X", "10"),
        ("count(Source, 5) + 10 * count(Source, 5, Any, Armor.Class) + count(Source, 2)", "21"),
        ("curve(Ramp, Level) + matrix(DamageMatrix)", "30.75"),
        ("Mix(Mix(0, 2)) + Source.TagCount(DamageType.Siege)", "211"),
        ("if(IsHale(Target), 1, 0) + if(IsHale(Nobody), 2, 0)", "1"),
        ("commanderStacks(Tank, GE_Supply) + commanderStacks(Tank, GE_Kills)", "3"),
        ("randomInt(4, 4) + floor(random())", "4"),
    ];
    for (expression, expected) in cases {
        assert_eq!(
            Match::of(&noting(expression)).after(1).noted(),
            Fx::lit(expected),
            "{expression}"
        );
    }
}

#[test]
fn conditions_hold_when_they_should() {
    let cases = [
        ("true or true and false", true),
        ("TRUE and not False", true),
        ("not 1 > 2 and 0.1 + 0.2 == 0.3", true),
        ("!(Value >= 7) || Value != 7", false),
        ("Target.IsAlive && Target.IsHostile && Target != Source", true),
        ("Target.IsAllied or Nobody.IsAlive or Target.Commander == Commander", false),
        ("Target.HasTag(Armor.Class) and not Target.HasExactTag(Armor.Class)", true),
        ("Target.HasTag(Faction.Hostile) and Source.HasTag(Faction.Friendly)", true),
        ("Source.InRange(Target, 2.3) and not Source.InRange(Target, 2.1)", true),
        ("Ability.HasTag(Ability.Order)", false),
    ];
    for (condition, holds) in cases {
        let noted = Match::of(&noting(&format!("if({condition}, 1, 2)"))).after(1).noted();
        assert_eq!(noted, Fx::from(2 - i32::from(holds)), "{condition}");
    }
}

#[test]
fn a_wrong_expression_gets_its_cause() {
    let cases = [
        ("Source.AtackRange", "unknown attribute `AtackRange`; did you mean `AttackRange`?"),
        ("Sorce.Health", "did you mean `Source`?"),
        ("Health", "Write `Source.Health` or `Target.Health`"),
        ("Target.IsAlive", "expected a number, not a condition"),
        ("1 + Target", "`+` cannot join a number and an entity"),
        ("if(1 < 2 < 3, 0, 1)", "`<` cannot join a condition and a number"),
        ("clamp(1, 2)", "`clamp` is written `clamp(x, low, high)`"),
        ("flor(1)", "did you mean `floor`?"),
        ("Mix()", "`Mix` needs the parameter `A`"),
        ("(1 + 2", "expected `)` at the end"),
        ("1,5", "expected an operator at `,5`"),
        ("2s", "`2s` is not a decimal number"),
        ("Source.TagCount(State.Alvie)", "did you mean `State.Alive`?"),
        ("caller(Data.Note)", "only an effect"),
        ("$N", "unknown parameter `N`"),
    ];
    for (expression, cause) in cases {
        assert_one_mistake(&noting(expression), cause);
    }
}

# Each rank is one more of an effect on the commander, which passes it on to every unit.
$schema: task_list.json
Name: Research
Parameters: {Rank: }
Tasks:
  - {Type: WaitDelay, Params: {Duration: 40}}
  - Type: If
    Params:
      Condition: Commander.EffectStacks($Rank) < 3  # another lab may have finished the last
      Then: [{Type: ApplyEffectToCommander, Params: {EffectClass: $Rank}}]
      Else: [{Type: Refund}]
---
$schema: gameplay_effect.json
Name: GE_ResearchCost
DurationPolicy: Instant
Modifiers:
  - {Attribute: Minerals, Operation: Add, Magnitude: -400}
  - {Attribute: Gas, Operation: Add, Magnitude: -300}
---
$schema: gameplay_ability.json
Name: GA_ResearchWeapons
Tags: {AbilityTags: [Ability.Research.Weapons], ActivationBlockedTags: [State.UnderConstruction]}
TargetType: None
Cost: GE_ResearchCost
Refundable: true
AlwaysQueued: true
Condition: Commander.EffectStacks(GE_WeaponsRank) < 3
Tasks: [{Type: Research, Params: {Rank: GE_WeaponsRank}}]
Metadata: {DisplayName: Weapons, Description: "Adds 15% to all damage, up to three times."}
---
$schema: gameplay_effect.json
Name: GE_WeaponsRank
DurationPolicy: Infinite
UnitEffect: GE_WeaponsUpgrade
---
$schema: gameplay_effect.json
Name: GE_WeaponsUpgrade
DurationPolicy: Infinite
Modifiers: [{Attribute: AttackDamage, Operation: Multiply, Channel: Upgrades, Magnitude: 0.15}]
---
$schema: gameplay_ability.json
Name: GA_ResearchArmor
Tags: {AbilityTags: [Ability.Research.Armor], ActivationBlockedTags: [State.UnderConstruction]}
TargetType: None
Cost: GE_ResearchCost
Refundable: true
AlwaysQueued: true
Condition: Commander.EffectStacks(GE_ArmorRank) < 3
Tasks: [{Type: Research, Params: {Rank: GE_ArmorRank}}]
Metadata: {DisplayName: Armor, Description: "Adds 1 to all armor, up to three times."}
---
$schema: gameplay_effect.json
Name: GE_ArmorRank
DurationPolicy: Infinite
UnitEffect: GE_ArmorUpgrade
---
$schema: gameplay_effect.json
Name: GE_ArmorUpgrade
DurationPolicy: Infinite
Modifiers: [{Attribute: Armor, Operation: Add, Magnitude: 1}]

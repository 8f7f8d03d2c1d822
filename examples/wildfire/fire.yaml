$schema: attribute_set.json
Name: Flammable
Attributes: [{Name: Health, DefaultBaseValue: 100, Clamping: {Min: 0}}]
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Scarecrow}
AttributeSets: [{Name: Flammable}]
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Pyromancer}
Extends: Scarecrow
GrantedAbilities: [{AbilityClass: GA_FireLine}, {AbilityClass: GA_Flare}]
---
$schema: gameplay_ability.json
Name: GA_FireLine
TargetType: Point
Tasks: [{Type: LayFire, Params: {BurnSeconds: 4}}]
---
# The system applies this on every tick in the fire, so it lasts for a second after leaving.
$schema: gameplay_effect.json
Name: GE_Ablaze
DurationPolicy: HasDuration
Duration: 1
ExecutionPolicy: RunInMerge
Period: {Period: 0.5}
Modifiers: [{Attribute: Health, Operation: Add, Magnitude: -5}]
---
$schema: gameplay_ability.json
Name: GA_Flare
TargetType: Entity
Condition: FireLeft() > 0
Tasks: [{Type: ApplyEffectToTarget, Params: {EffectClass: GE_Flare}}]
---
$schema: gameplay_effect.json
Name: GE_Flare
DurationPolicy: Instant
Modifiers: [{Attribute: Health, Operation: Add, Magnitude: -10 * FireLeft()}]

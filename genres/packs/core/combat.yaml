# Loaded before every other pack. Define any of these names again to replace it.
$schema: calculator.json
Name: ExecCalc_ArmorMitigation
Let:
  Damage: max(ChipDamage, Source.AttackDamage * matrix(DamageMatrix) - Target.Armor)
Modifiers:
  - {Attribute: Health, Operation: Add, Magnitude: -Damage}
  - {Attribute: EffectiveDamage, Operation: Override, Magnitude: Damage, Optional: true}
---
# Turns a rate, such as hits a second, into the seconds between two.
$schema: calculator.json
Name: MMC_ReciprocalRate
Parameters:
  Backing: Source.AttackSpeed
Value: 1 / $Backing
---
$schema: matrix.json
Name: DamageMatrix
Columns: [Armor.Class.Light, Armor.Class.Heavy, Armor.Class.Fortified, Armor.Class.Shielded]
Rows:
  DamageType.Normal:   [1,    1,    0.5, 1]
  DamageType.Piercing: [1.5,  1,    0.5, 0.75]
  DamageType.Siege:    [1.25, 0.75, 1.5, 0.5]
  DamageType.Magic:    [0.75, 1,    0.5, 1.5]
---
$schema: gameplay_tag.json
Tags:
  - Armor.Class.Light
  - Armor.Class.Heavy
  - Armor.Class.Fortified
  - Armor.Class.Shielded
  - DamageType.Normal
  - DamageType.Piercing
  - DamageType.Siege
  - DamageType.Magic
---
# Stands in for every montage that has no document of its own.
$schema: montage.json
Name: Default
Events:
  - {EventTag: Event.Montage.HitWindow, Time: 0}

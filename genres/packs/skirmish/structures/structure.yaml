# What every building has. Each kind's file has its numbers, its price and how it is built.
$schema: gameplay_controller.json
OwnerActor: {ActorID: Structure}
AttributeSets: [{Name: StructureSet, Attributes: [{Name: Armor, BaseValue: 1}]}]
OwnedTags: [Unit.Structure, Unit.Mechanical, Armor.Class.Fortified, State.Remembered]
DefaultCommander: Commander
CommanderEffects: [GE_OwnsStructure]
GrantedAbilities: [{AbilityClass: GA_Construction}, {AbilityClass: GA_Stand}]

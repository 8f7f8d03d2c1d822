$schema: presentation.json
Name: Skirmish
Graphs: [{Name: Units}, {Name: Health, Attribute: Health}]

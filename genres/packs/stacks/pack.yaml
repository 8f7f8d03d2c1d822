Packs: [skirmish]
Plugins: [stacks]

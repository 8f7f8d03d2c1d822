$schema: presentation.json
Name: Platformer
Perspective: Side
Width: [BodyWidth]
Height: [BodyHeight, Scale]
GlowTags: [State.PowerUp.Invincible]
Counters:
  - {Name: Lives, Attribute: Lives}
  - {Name: Health, Attribute: Health, OutOf: MaxHealth}
Graphs:
  - {Name: Lives, Attribute: Lives, RequireTags: [Character.Hero]}
Looks:
  - {Tags: [Character.Hero], Shape: Figure}
  - {Controllers: [Walker], Shape: Dome, Color: c98a56}
  - {Controllers: [Spiny], Shape: Star, Color: e0563f}
  - {Controllers: [Spikes], Shape: Spikes, Color: c5ccd6}
  - {Controllers: [Mushroom], Shape: Dome, Color: 7ddc6b}
  - {Controllers: [Star], Shape: Star, Color: ffd84d}
  - {Controllers: [Feather], Shape: Wings, Color: e8f1ff}
  - {Controllers: [Flag], Shape: Flag, Color: ffd84d}

version: 1
name: swu-block-a
description: "Star Wars: Unlimited, sets 4 to 6. The rates are community estimates, there to be edited."
extends: swu-block-0
for:
  sets: [JTL, LOF, SEC]

splits:
  commons:
    belts:
      common-a: { share: 1, aspects: [Vigilance, Command, Villainy] }
      common-b: { share: 1, aspects: [Aggression, Cunning, Heroism, neutral] }

slots:
  - { name: leader, from: leader }
  - { name: base, from: base }
  - { name: common, from: common-a, count: 4 }
  - { name: common, from: middle-common }
  - { name: common, from: common-b, count: 4 }
  - { name: uncommon, from: uncommon, count: 3 }
  - { name: rare, from: rare-or-legendary }
  - { name: foil, from: foil, variant: Foil }

upgrades:
  hyperspace-common: { position: 4 }

sources:
  common-a: { cover: { Vigilance: 4, Command: 4, Aggression: null } }
  common-b: { cover: { Aggression: 4, Cunning: 4 } }
  middle-common: { kind: mix, by: turn, of: { common-a: 1, common-b: 1 } }

  rare-or-legendary:
    of: { rare: 4, legendary: 1 }
  third-uncommon:
    of: { hyperspace-uncommon: 60, hyperspace-rare: 25, hyperspace-special: 10, hyperspace-legendary: 5 }
  foil:
    of: { foil-common: 75, foil-uncommon: 17, foil-rare: 4, foil-special: 4, foil-legendary: 0.3 }
  hyperfoil:
    of: { hyperfoil-common: 75, hyperfoil-uncommon: 17, hyperfoil-rare: 4, hyperfoil-special: 4, hyperfoil-legendary: 0.3 }

version: 1
name: swu-law
description: "Star Wars: Unlimited, set 7. The rates are community estimates from swupod, there to be edited."
extends: swu-block-a
for:
  sets: [LAW]

groups:
  all-leaders: { type: Leader }
  prestige: { variant: [Prestige, Standard Prestige], not: { type: Leader } }

splits:
  commons:
    belts:
      common-a: { aspects: [Vigilance, Aggression, Villainy] }
      common-b: { aspects: [Command, Cunning, Heroism, neutral] }

slots:
  - { name: leader, from: leader }
  - { name: base, from: base }
  - { name: common, from: common-a, count: 4 }
  - { name: common, from: hyperspace-common, variant: Hyperspace }
  - { name: common, from: common-b, count: 4 }
  - { name: foil, from: hyperfoil, variant: Hyperspace Foil }
  - { name: uncommon, from: uncommon, count: 3 }
  - { name: rare, from: rare-or-legendary }

# The Hyperspace common may match a Normal one. Spacing keeps the other eight different.
unique: false

# On a belt, 2/12 is exactly 2 in each boot of 12.
upgrades:
  showcase-leader: { chance: 1/576, by: belt }
  hyperspace-leader: { chance: 2/12, by: belt }
  hyperspace-base: { chance: 2/12, by: belt }
  third-uncommon: { chance: 4/12, by: belt, priority: 1 }
  # 1 in 12 of the two thirds that are not Hyperspace is 1 pack in 18.
  prestige: { slot: uncommon, position: 3, chance: 1/12, by: belt, from: prestige, variant: Prestige }
  hyperspace-common: null
  first-uncommon: null
  second-uncommon: null
  hyperfoil: null

sources:
  common-a: { cover: { Command: null, Aggression: 4 } }
  common-b: { cover: { Aggression: null, Command: 4 } }
  hyperspace-common: { kind: belt, cards: commons }
  showcase-leader: { cards: all-leaders }
  prestige: { kind: belt, cards: prestige, optional: true }

  # In real boxes a base comes again within a few packs.
  base: { spacing: 0 }

  third-uncommon:
    of: { hyperspace-uncommon: 24, hyperspace-rare: 12, hyperspace-special: 3, hyperspace-legendary: 1 }
  hyperfoil:
    of: { hyperfoil-common: 65, hyperfoil-uncommon: 20, hyperfoil-rare: 8, hyperfoil-special: 4, hyperfoil-legendary: 3 }

  middle-common: null
  foil: null
  foil-common: null
  foil-uncommon: null
  foil-rare: null
  foil-special: null
  foil-legendary: null

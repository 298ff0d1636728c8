version: 1
name: swu-block-0
description: "Star Wars: Unlimited, sets 1 to 3. The rates are community estimates, there to be edited."
for:
  sets: [SOR, SHD, TWI]
box: 24
draft: star-wars-unlimited

groups:
  leaders: { type: Leader, rarity: [Common, Rare] }
  bases: { type: Base, rarity: Common }
  commons: { rarity: Common, not: { type: [Leader, Base, Token, Token Unit, Token Upgrade, Force Token, Credit Token] } }
  uncommons: { rarity: Uncommon, not: { type: Leader } }
  rares: { rarity: Rare, not: { type: Leader } } # rare bases too
  specials: { rarity: Special, not: { type: [Leader, Token, Token Unit, Token Upgrade, Force Token, Credit Token] } }
  legendaries: { rarity: Legendary, not: { type: Leader } }

splits:
  commons:
    cards: commons
    colours: [Vigilance, Command, Aggression, Cunning]
    belts:
      common-a: { share: 2, aspects: [Vigilance, Command, Aggression] }
      common-b: { share: 1, aspects: [Cunning, Villainy, Heroism, neutral] }

slots:
  - { name: leader, from: leader }
  - { name: base, from: base }
  - { name: common, from: common-a, count: 6 }
  - { name: common, from: common-b, count: 3 }
  - { name: uncommon, from: uncommon, count: 3 }
  - { name: rare, from: rare-or-legendary }
  - { name: foil, from: foil, variant: Foil }

# Asserted when the recipe is applied to a list; spacing is what keeps it.
unique: [common]

upgrades:
  showcase-leader: { slot: leader, chance: 1/288, from: showcase-leader, variant: Showcase, priority: 1 }
  hyperspace-leader: { slot: leader, chance: 1/6, from: hyperspace-leader, variant: Hyperspace }
  hyperspace-base: { slot: base, chance: 1/6, from: hyperspace-base, variant: Hyperspace }
  hyperspace-common: { slot: common, position: 6, chance: 1/3, variant: Hyperspace }
  first-uncommon: { slot: uncommon, position: 1, chance: 4/60, from: hyperspace-uncommon, variant: Hyperspace }
  second-uncommon: { slot: uncommon, position: 2, chance: 2/60, from: hyperspace-uncommon, variant: Hyperspace }
  third-uncommon: { slot: uncommon, position: 3, chance: 8/60, from: third-uncommon, variant: Hyperspace }
  hyperfoil: { slot: foil, chance: 1/50, from: hyperfoil, variant: Hyperspace Foil }

sources:
  common-a: { kind: belt, cover: { Vigilance: 6, Command: 6, Aggression: 6 } }
  common-b: { kind: belt, cover: { Cunning: 3 } }

  # These belts deal a rarity, and that rarity's belt deals the card.
  rare-or-legendary: { kind: mix, by: belt, of: { rare: 7, legendary: 1 } }
  third-uncommon:
    kind: mix
    by: belt
    of: { hyperspace-uncommon: 64, hyperspace-rare: 31, hyperspace-special: 0, hyperspace-legendary: 5 }
  foil:
    kind: mix
    by: belt
    of: { foil-common: 78, foil-uncommon: 17, foil-rare: 5, foil-special: 0, foil-legendary: 0.3 }
  hyperfoil:
    kind: mix
    by: belt
    of: { hyperfoil-common: 78, hyperfoil-uncommon: 17, hyperfoil-rare: 5, hyperfoil-special: 0, hyperfoil-legendary: 0.3 }

  leader: { kind: belt, cards: leaders, copies: [{ where: { rarity: Common }, copies: 6 }] }
  base: { kind: belt, cards: bases }
  uncommon: { kind: belt, cards: uncommons }
  rare: { kind: belt, cards: rares }
  legendary: { kind: belt, cards: legendaries, optional: true }

  showcase-leader: { kind: belt, cards: leaders }
  hyperspace-leader: { kind: belt, cards: leaders, copies: [{ where: { rarity: Common }, copies: 6 }] }
  hyperspace-base: { kind: belt, cards: bases }
  hyperspace-uncommon: { kind: belt, cards: uncommons }
  hyperspace-rare: { kind: belt, cards: rares }
  hyperspace-special: { kind: belt, cards: specials, optional: true }
  hyperspace-legendary: { kind: belt, cards: legendaries, optional: true }

  foil-common: { kind: belt, cards: commons }
  foil-uncommon: { kind: belt, cards: uncommons }
  foil-rare: { kind: belt, cards: rares }
  foil-special: { kind: belt, cards: specials, optional: true }
  foil-legendary: { kind: belt, cards: legendaries, optional: true }

  hyperfoil-common: { kind: belt, cards: commons }
  hyperfoil-uncommon: { kind: belt, cards: uncommons }
  hyperfoil-rare: { kind: belt, cards: rares }
  hyperfoil-special: { kind: belt, cards: specials, optional: true }
  hyperfoil-legendary: { kind: belt, cards: legendaries, optional: true }

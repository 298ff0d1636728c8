version: 1
name: classic
description: Ten commons, three uncommons and a rare from belts, for any list with those rarities.
box: 36

sources:
  common: { kind: belt, cards: { rarity: Common } }
  uncommon: { kind: belt, cards: { rarity: Uncommon } }
  rare: { kind: belt, cards: { rarity: Rare } }
  mythic: { kind: belt, cards: { rarity: [Mythic, Mythic Rare, Legendary] }, optional: true }
  rare-or-mythic: { kind: mix, by: belt, of: { rare: 7, mythic: 1 } }

slots:
  - { from: common, count: 10 }
  - { from: uncommon, count: 3 }
  - { name: rare, from: rare-or-mythic }

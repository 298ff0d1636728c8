version: 1
name: baseball
description: Twelve players from a season that "dice season --format csv" wrote. One rare in eight is legendary.
for: { sets: [BASEBALL] }
box: 24
draft: baseball

sources:
  common: { kind: belt, cards: { rarity: Common } }
  uncommon: { kind: belt, cards: { rarity: Uncommon } }
  rare: { kind: belt, cards: { rarity: Rare } }
  legendary: { kind: belt, cards: { rarity: Legendary }, optional: true }
  rare-or-legendary: { kind: mix, by: belt, of: { rare: 7, legendary: 1 } }

slots:
  - { from: common, count: 8 }
  - { from: uncommon, count: 3 }
  - { name: rare, from: rare-or-legendary }

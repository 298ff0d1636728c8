# A pack in the style of the pocket-monster games, with a reverse holo and a known number of hits in each box.
#   cardmill packs open examples/packs/critters.csv --recipe examples/packs/pocket.yaml --boxes 1
version: 1
box: 36

sources:
  energy: { kind: sheet, cards: { type: Energy } }
  common: { kind: run, cards: { rarity: Common }, start: each-pack, stripes: { columns: 6, heights: { 2: 1, 3: 1 } } }
  uncommon: { kind: sheet, cards: { rarity: Uncommon } }
  reverse:
    kind: sheet
    cards: { rarity: [Common, Uncommon, Rare] }
    copies:
      - { where: { rarity: Common }, copies: 4 }
      - { where: { rarity: Uncommon }, copies: 3 }
  rare: { kind: belt, cards: { rarity: Rare } }
  holo: { kind: belt, cards: { rarity: Holo Rare }, variant: Holo }
  ultra: { kind: belt, cards: { rarity: Ultra Rare }, variant: Holo }
  secret: { kind: belt, cards: { rarity: Secret Rare }, variant: Holo }
  hit: { kind: mix, by: box, of: { rare: 22, holo: 9, ultra: 4, secret: 1 } }

slots:
  - { from: energy }
  - { from: common, count: 5 }
  - { from: uncommon, count: 3 }
  - { from: reverse, variant: Reverse Holo }
  - { name: rare, from: hit }

# A cube with two of each common: no pack holds a card twice or lacks a colour, and it runs out after 18 packs.
#   cardmill packs open examples/packs/prism.csv --recipe examples/packs/cube.yaml --boxes 1
version: 1
box: 18

sources:
  cube:
    kind: cube
    cards: { not: { rarity: Mythic } }
    copies: [{ where: { rarity: Common }, copies: 2 }]
    balance: [White, Blue, Black, Red, Green]

slots:
  - { name: card, from: cube, count: 15 }

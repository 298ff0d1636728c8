version: 1
name: cube
description: Packs of 15 from the whole list, each copy dealt once.
box: 24

sources:
  cube: { kind: cube }

slots:
  - { name: card, from: cube, count: 15 }

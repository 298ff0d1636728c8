# Five cards around number 50, more tightly gathered than --near deals them.
#   cardmill packs odds examples/packs/prism.csv --recipe examples/packs/near.yaml
version: 1

sources:
  near: { kind: distance, start: 50, spread: 10, radius: 40, tail: 0.01 }

slots:
  - { name: card, from: near, count: 5 }

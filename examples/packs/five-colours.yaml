# Every 10 commons in a row hold all five colours, wherever a pack begins.
#   cardmill packs open examples/packs/prism.csv --recipe examples/packs/five-colours.yaml
version: 1
extends: classic
unique: true

sources:
  common:
    cover: { White: 10, Blue: 10, Black: 10, Red: 10, Green: 10 }

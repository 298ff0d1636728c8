# yaml-language-server: $schema=../../schemas/game.schema.json
# A small game to make your own. Every YAML or JSON file in this folder is read, and any section may stand in
# any file. After a change, run `cardmill game check` on the folder; cardmill's docs/game-content.md has the rest.
version: 1
title: Pond and Pyre

# Leave out any rule to get its default.
rules:
  hp: 30
  draw: 3 # cards a round
  generationCap: 5 # channelling raises generation this far
  startingNudges: 2 # free turns of the monster's dice

deck: { least: 30, most: 60, relicSlots: 2 }

# The letter stands for the colour in costs. Icons are names from game-icons.net.
colours:
  - { id: fire, name: Fire, letter: F, icon: flame, hex: "#d9532c", blurb: Burns it all down. }
  - { id: water, name: Water, letter: W, icon: water-drop, hex: "#2f8fd0", blurb: Bends the dice. }

# A card's colour follows from its number. `power` is the budget of a range's shallowest and deepest
# generated cards, in percent.
ranges:
  - { from: 00001, to: 00100, colours: [fire], power: [100, 120] }
  - { from: 00101, to: 00200, colours: [water], power: [100, 120] }
  - { from: 00201, to: 00250, colours: [fire, water], power: [115, 130] }

# A new player's collection and deck.
starter:
  - { from: 00001, to: 00004, copies: 4 }
  - { from: 00101, to: 00104, copies: 4 }

# These never come in packs, though a player who owns one can still play it.
unavailable:
  - { from: 00241, to: 00250 }

shop:
  currency: Pebbles
  salvage: 1 # paid for each spare card
  offers:
    - { pack: lucky-dip, price: 6 }

# A pack is an ordinary pack recipe. This one takes two cards from each colour's belt.
packs:
  - name: Lucky Dip # its id is lucky-dip
    recipe:
      version: 1
      sources:
        fire: { kind: belt, cards: { number: { from: 1, to: 100 } } }
        water: { kind: belt, cards: { number: { from: 101, to: 200 } } }
      slots:
        - { from: fire, count: 2 }
        - { from: water, count: 2 }

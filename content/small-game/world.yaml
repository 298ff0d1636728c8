# yaml-language-server: $schema=../../schemas/game.schema.json
regions:
  - name: The Pond
    blurb: It is deeper than it looks, and somebody has set fire to the far bank.
    hex: "#3f8a7a"
    scenery: marsh
    motifs: [reed, lily-pads, dragonfly]

# A contract says which rows of the dice card each kind of move would like. It changes no odds, only
# whether a Nudge gets the player out of trouble. `cardmill game stages STAGE` shows the card.
contracts:
  - name: bold
    description: Its worst blows crowd the middle rows.
    maxSplits: 1
    plays:
      - { category: heavy, rows: [7, 6, 8] }
      - { category: idle, rows: [2, 12, 3, 11] }
  - name: shy
    description: Higher rolls hit harder, except in column 3.
    maxSplits: 1 # cells in a column that a d20 may split between two moves
    mirror: 3 # turns that column top to bottom, which gives a Shift somewhere to go
    plays:
      - { category: heavy, rows: [12, 11, 10, 9] }
      - { category: idle, rows: [2, 3, 4, 5] }

monsters:
  - name: Bullfrog # its id is bullfrog
    icon: frog
    blurb: Mostly noise.
    hp: 70
    contract: shy
    moves: # chances are shares of the card, so they needn't sum to anything
      - { name: Tongue, chances: 3, does: damage 5 }
      - { name: Belly Flop, chances: 1, does: damage 11, kind: heavy }
      - { name: Croak, chances: 2, does: nothing }
  - name: Old Heron
    icon: heron
    boss: true
    blurb: It has stood there all year, waiting for you.
    hp: 110
    contract: bold
    starts: hide 1
    traits: when half -> might 2
    moves:
      - { name: Stab, chances: 40, does: damage 9 }
      - { name: Swallow, chances: 25, does: damage 15; mill 2, kind: heavy }
      - { name: Fold Its Wings, chances: 20, does: block 8 }
      - { name: Stand Still, chances: 15, does: nothing }

# A win at any stage in `after` opens a stage. `pack` is the number that its five cards fall around.
stages:
  - { name: The Bank, monster: bullfrog, pack: 00030 }
  - { name: The Reeds, after: the-bank, monster: bullfrog, hp: 100, power: 150, pack: 00140, relics: warm-stone }
  - { name: The Island, after: the-reeds, monster: old-heron, pack: 00215, relics: herons-feather }

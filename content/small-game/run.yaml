# yaml-language-server: $schema=../../schemas/game.schema.json
# Runs: a series of fights in which HP is carried and one loss is the end. All that they use stands under "run:",
# and changing it never changes the campaign. Delete this file for a game without runs.
# `cardmill game simulate --runs 100 --game FOLDER` shows how hard they are.
run:
  version: 1
  rules:
    battle: { hp: 45, startingNudges: 1 } # changes to the game's own rules
    sealedPacks: 2

  # Cards of the game that the packs below deal.
  commons:
    - { from: 00005, to: 00030 }
    - { from: 00105, to: 00130 }

  archetypes:
    - { name: Embers, colour: fire, icon: burning-dot, blurb: "Scorch a move, and steer the monster onto it." }
    - { name: Eddies, colour: water, icon: swirl-ring, blurb: Swap its worst blows away. }

  # A rare has its archetype's colour, and a number that no range of the game has.
  rares:
    - { number: 901, name: Hot Stone, archetype: embers, cost: F, icon: burning-dot, does: scorch 5 }
    - { number: 902, name: Flare, archetype: embers, cost: 1F, icon: fireball, does: damage 8; damage 2 per scorch }
    - { number: 903, name: Whirl, archetype: eddies, cost: 1W, icon: swirl-ring, does: swap; draw 1 }
    - { number: 904, name: Still Water, archetype: eddies, cost: W, icon: water-drop, does: damage 3; damage 10 if calm }

  packs:
    - name: Pond pack # what a won fight pays
      recipe: &five-cards
        version: 1
        description: Four commons and a rare.
        sources:
          common: { kind: belt, cards: { rarity: Common } }
          rare: { kind: belt, cards: { rarity: Rare } }
        slots: [{ from: common, count: 4 }, { from: rare }]
    - { name: Fire starter, use: sealed, colour: fire, recipe: *five-cards }
    - { name: Water starter, use: sealed, colour: water, recipe: *five-cards }

  relics:
    - { name: Flat Pebble, icon: rock, does: when etching -> block 4 }

  contracts:
    - { name: shy, description: Higher rolls hit harder., plays: [{ category: heavy, rows: [12, 11, 10, 9] }] }
    - { name: bold, description: Its worst blows crowd the middle rows., plays: [{ category: heavy, rows: [7, 6, 8] }] }

  monsters:
    - name: Pike
      icon: piranha
      hp: 60
      contract: shy
      moves: &bites
        - { name: Nip, chances: 33, does: damage 6 }
        - { name: Lunge, chances: 21, does: damage 13, kind: heavy }
        - { name: Thrash, chances: 17, does: damage 3 x2 }
        - { name: Dive, chances: 16, does: block 6 }
        - { name: Lurk, chances: 13, does: nothing }
    - { name: Otter, icon: beaver, hp: 80, contract: shy, traits: when etching -> jostle, moves: *bites }
    - name: Swan
      icon: swan
      hp: 120
      contract: shy
      moves: *bites
      wounded: { contract: bold, moves: *bites } # the side that it turns to at half HP

  # `pays` names packs of the game; near-00215 is the pack of its last stage.
  acts:
    - { name: Across the Pond, hex: "#3f8a7a", scenery: marsh, fights: 2, monsters: [pike], elites: [otter], bosses: [swan], pays: [near-00215] }

  # From stake 0. Each keeps the rules of those before it.
  stakes:
    - { name: Paddling, power: 80 }
    - { name: Swimming, traits: when half -> might 2, pays: [near-00215] }

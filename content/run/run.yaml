# yaml-language-server: $schema=../../schemas/game.schema.json
# The built-in runs. docs/runs.md explains the rules, and docs/game-content.md every section.
run:
  version: 1

  rules:
    battle: { hp: 70, startingNudges: 1 }
    deck: { copies: 4 }
    nudgesPerRound: 1
    healAfterFight: 6
    healAfterBoss: 50
    rest: 15
    rowCosts: [999, 5, 4, 3, 2, 2, 2, 3, 4, 5, 999] # rows 2 to 12
    sealedPacks: 6
    rareCopies: 2
    choices: 3
    growth: 6

  # Fifty of each colour’s first cards. Those left out cost HP, which is dear in a run, or are too weak or too strong
  # where a Nudge comes every round, or give a card or energy for nothing: a deck of those can win on its first turn.
  commons:
    - { from: 00008, to: 00009 }
    - { from: 00011, to: 00013 }
    - { from: 00015, to: 00027 }
    - { from: 00029, to: 00037 }
    - { from: 00039, to: 00052 }
    - { from: 00054, to: 00062 }
    - { from: 02009, to: 02012 }
    - { from: 02014, to: 02016 }
    - { from: 02018, to: 02018 }
    - { from: 02020, to: 02022 }
    - { from: 02024, to: 02024 }
    - { from: 02026, to: 02032 }
    - { from: 02034, to: 02034 }
    - { from: 02036, to: 02039 }
    - { from: 02041, to: 02053 }
    - { from: 02055, to: 02060 }
    - { from: 02062, to: 02065 }
    - { from: 02068, to: 02069 }
    - { from: 02079, to: 02079 }
    - { from: 04008, to: 04008 }
    - { from: 04010, to: 04014 }
    - { from: 04017, to: 04027 }
    - { from: 04029, to: 04034 }
    - { from: 04036, to: 04036 }
    - { from: 04038, to: 04045 }
    - { from: 04047, to: 04051 }
    - { from: 04053, to: 04065 }
    - { from: 06008, to: 06030 }
    - { from: 06032, to: 06057 }
    - { from: 06060, to: 06060 }
    - { from: 08008, to: 08008 }
    - { from: 08010, to: 08015 }
    - { from: 08017, to: 08018 }
    - { from: 08020, to: 08057 }
    - { from: 08059, to: 08060 }
    - { from: 08063, to: 08063 }

  packs:
    - name: Draft pack
      use: draft
      recipe:
        version: 1
        description: Five commons, one of each colour, and three rares.
        sources:
          common: { kind: belt, cards: { rarity: Common }, cover: { cinder: 5, brine: 5, moss: 5, gilt: 5, wane: 5 } }
          rare: { kind: belt, cards: { rarity: Rare } }
        slots: [{ from: common, count: 5 }, { from: rare, count: 3 }]

  # From stake 0. Each keeps the rules of those before it, and sets its own "hp" and "power".
  stakes:
    - { name: Matchsticks, hp: 62, power: 53, pays: [pedlars-five] }
    - { name: Pennies, hp: 102, power: 112, traits: when half -> might 1 }
    - { name: Shillings, hp: 104, power: 116, tokenLimit: 2, pays: [pedlars-five] }
    - { name: Crowns, hp: 105, power: 121, forcedElite: true }
    - { name: Guineas, hp: 106, power: 126, traits: when round -> might 1 if late, pays: [smugglers-five] }
    - { name: Your Horse, hp: 108, power: 131, traits: when half -> smudge 1, for: [elite, boss] }
    - { name: Your House, hp: 110, power: 131, traits: when battle -> ward 1; veil 1, pays: [smugglers-five] }
    - { name: Your Name, hp: 112, power: 131, closedRows: [7] }
    - { name: Your Shadow, hp: 114, power: 131, traits: when bend -> damage 2 if twisted, pays: [smugglers-five] }
    - { name: Your Years, hp: 116, power: 131, restless: true }
    - { name: Everything, hp: 118, power: 131, bossesTurned: true, pays: [smugglers-five, smugglers-five] }

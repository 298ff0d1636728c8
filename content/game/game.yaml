# yaml-language-server: $schema=../../schemas/game.schema.json
# The built-in game. docs/game-content.md explains every section.
version: 1
title: The Crooked Die

rules:
  hp: 50
  openingHand: 2
  draw: 3
  handLimit: 8
  startingGeneration: 3
  generationCap: 7
  carryOver: 2
  startingNudges: 2
  tokenLimit: 4
  playsPerTurn: 20
  roundLimit: 50

deck: { least: 40, most: 100, relicSlots: 3 }

colours:
  - { id: cinder, name: Cinder, letter: C, icon: flame, hex: "#e2572b", blurb: "Wins the race: quick hits, Burn and Might, paid for in its own blood." }
  - { id: brine, name: Brine, letter: B, icon: big-wave, hex: "#2f8fd0", blurb: "Rigs the dice, draws deep, and cashes in long turns and the roll itself." }
  - { id: moss, name: Moss, letter: M, icon: oak-leaf, hex: "#4f9e45", blurb: "Grows its energy and lets Poison and Thorns do the work." }
  - { id: gilt, name: Gilt, letter: G, icon: crown, hex: "#d9a521", blurb: "Builds a wall of Block, then drops it on the monster." }
  - { id: wane, name: Wane, letter: W, icon: moon, hex: "#8d63c9", blurb: "Spends its own deck to feed Bleed, Doom and the discard pile." }

ranges:
  - { from: 00001, to: 02000, colours: [cinder], power: [100, 120] }
  - { from: 02001, to: 04000, colours: [brine], power: [100, 120] }
  - { from: 04001, to: 06000, colours: [moss], power: [100, 120] }
  - { from: 06001, to: 08000, colours: [gilt], power: [100, 120] }
  - { from: 08001, to: 10000, colours: [wane], power: [100, 120] }
  - { from: 10001, to: 11000, colours: [cinder, brine], power: [110, 126] }
  - { from: 11001, to: 12000, colours: [cinder, moss], power: [110, 126] }
  - { from: 12001, to: 13000, colours: [cinder, gilt], power: [110, 126] }
  - { from: 13001, to: 14000, colours: [cinder, wane], power: [110, 126] }
  - { from: 14001, to: 15000, colours: [brine, moss], power: [110, 126] }
  - { from: 15001, to: 16000, colours: [brine, gilt], power: [110, 126] }
  - { from: 16001, to: 17000, colours: [brine, wane], power: [110, 126] }
  - { from: 17001, to: 18000, colours: [moss, gilt], power: [110, 126] }
  - { from: 18001, to: 19000, colours: [moss, wane], power: [110, 126] }
  - { from: 19001, to: 20000, colours: [gilt, wane], power: [110, 126] }

starter:
  - { from: 00001, to: 00002, copies: 2 }
  - { from: 00003, to: 00007 }
  - { from: 02001, to: 02002, copies: 2 }
  - { from: 02003, to: 02007 }
  - { from: 04001, to: 04002, copies: 2 }
  - { from: 04003, to: 04007 }
  - { from: 06001, to: 06002, copies: 2 }
  - { from: 06003, to: 06007 }
  - { from: 08001, to: 08002, copies: 2 }
  - { from: 08003, to: 08007 }

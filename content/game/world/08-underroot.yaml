regions:
  - name: Underroot
    blurb: Where the forest keeps what it has eaten.
    hex: "#7d8a3a"
    scenery: caves
    motifs: [stalactites, tree-roots, crystal-cluster, mushroom]

monsters:
  - name: Hundredfoot
    icon: centipede
    blurb: A great many small kicks. Thorns and Hide make it regret each one.
    hp: 100
    contract: brawler
    moves:
      - { name: Scuttle, chances: 48, does: damage 2 x4 }
      - { name: Every Foot, chances: 27, does: damage 2 x7; poison 1, kind: heavy }
      - { name: Moult, chances: 24, does: cleanse; block 7 }
      - { name: Count Its Legs, chances: 9, does: nothing }
  - name: Blind Miner
    icon: mole
    blurb: It tunnels through your deck and comes up under your Block.
    hp: 110
    contract: lurker
    moves:
      - { name: Pick, chances: 42, does: damage 8 }
      - { name: Undermine, chances: 27, does: shatter; damage 14, kind: heavy }
      - { name: Tunnel, chances: 30, does: mill 4; block 6 }
      - { name: Sniff, chances: 9, does: nothing }
  - name: Mother of Slimes
    icon: slime
    blurb: She closes over every hit. Let Poison, Burn and Doom do it.
    hp: 120
    contract: ambusher
    traits: when hurt -> heal 1
    moves:
      - { name: Slop, chances: 48, does: damage 8; poison 1 }
      - { name: Engulf, chances: 27, does: damage 14; sap 1, kind: heavy }
      - { name: Divide, chances: 24, does: regrowth 4 }
      - { name: Wobble, chances: 9, does: nothing }
  - name: The Mycelium
    icon: mushrooms-cluster
    boss: true
    blurb: It hears everything. A spell late in a long turn breathes in its spores.
    hp: 160
    contract: schemer
    traits: when spell -> poison 1 if combo
    moves:
      - { name: Thread, chances: 39, does: damage 8 }
      - { name: Bloom, chances: 33, does: poison 3; regrowth 3 }
      - { name: Fruit, chances: 27, does: damage 8; damage 2 per poison, kind: heavy }
      - { name: Dream, chances: 9, does: nothing }
  - name: The World Worm
    icon: worm-mouth
    boss: true
    blurb: It swallows a card a round, and it is very long.
    hp: 200
    contract: climber
    traits: when round -> mill 1
    moves:
      - { name: Heave, chances: 42, does: damage 9 }
      - { name: Swallow, chances: 24, does: damage 16; discard 1, kind: heavy }
      - { name: Burrow, chances: 27, does: veil 1; mill 3 }
      - { name: Digest, chances: 15, does: heal 8 }

stages:
  - { name: The Sinkhole, after: the-ice-palace, monster: hundredfoot, hp: 295, power: 220, pack: 11130 }
  - { name: Old Workings, after: the-sinkhole, monster: blind-miner, hp: 275, power: 235, pack: 18130 }
  - { name: Drip Chamber, after: the-sinkhole, monster: mother-of-slimes, hp: 205, power: 235, pack: 17130 }
  - { name: Root Cellar, after: the-sinkhole, monster: slag-beetle, hp: 245, power: 235, pack: 11380 }
  - { name: The Listening Dark, after: [old-workings, drip-chamber, root-cellar], monster: the-mycelium, hp: 390, power: 240, pack: 18380, relics: [briar-crown] }
  - { name: Silk Shaft, after: the-listening-dark, monster: widow-weaver, hp: 255, power: 245, pack: 17380 }
  - { name: Crawlway, after: the-listening-dark, monster: hundredfoot, hp: 285, power: 225, pack: 11620 }
  - { name: The Deep Seam, after: the-listening-dark, monster: blind-miner, hp: 275, power: 245, pack: 18620 }
  - { name: Slime Falls, after: [silk-shaft, crawlway], monster: mother-of-slimes, hp: 210, power: 245, pack: 17620 }
  - { name: Troll’s Pantry, after: [crawlway, the-deep-seam], monster: bog-troll, hp: 240, power: 235, pack: 11850 }
  - { name: Glow Garden, after: [slime-falls, trolls-pantry], monster: puffball, hp: 260, power: 255, pack: 18850 }
  - { name: The Gullet, after: glow-garden, monster: the-world-worm, hp: 350, power: 255, pack: 17850, relics: [leech-jar, moth-cloak] }

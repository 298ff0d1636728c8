regions:
  - name: The Kilnlands
    blurb: Potters dug here for clay and found the fire underneath. Nothing in these hills has patience.
    hex: "#d4552b"
    scenery: volcano
    motifs: [volcano, anvil, flame, amphora]

monsters:
  - name: Ash Imp
    icon: imp-laugh
    blurb: Frail, quick and always alight. End it before the Burn piles up.
    hp: 90
    contract: trickster
    moves:
      - { name: Flick Sparks, chances: 42, does: damage 5; burn 4 }
      - { name: Hot Foot, chances: 30, does: damage 8; burn 6, kind: heavy }
      - { name: Caper, chances: 27, does: veil 1 }
      - { name: Giggle, chances: 9, does: nothing }
  - name: Slag Beetle
    icon: scarab-beetle
    blurb: Small hits skate off its shell. Bring big ones, or Poison.
    hp: 90
    contract: brawler
    starts: hide 2
    moves:
      - { name: Mandibles, chances: 48, does: damage 8 }
      - { name: Trundle, chances: 24, does: damage 16, kind: heavy }
      - { name: Cool and Harden, chances: 27, does: block 10 }
      - { name: Tick Over, chances: 9, does: nothing }
  - name: Bellows Hound
    icon: hound
    blurb: It bites in flurries, and each breath makes them worse. Thorns will teach it.
    hp: 100
    contract: climber
    moves:
      - { name: Snap, chances: 45, does: damage 3 x2 }
      - { name: Worry, chances: 27, does: damage 3 x4, kind: heavy }
      - { name: Inhale, chances: 27, does: might 1; block 4 }
      - { name: Pant, chances: 9, does: nothing }
  - name: Glaze Dancer
    icon: fire-silhouette
    blurb: Too hot to touch. Every attack you play costs you.
    hp: 100
    contract: ambusher
    traits: when attack -> damage 1
    moves:
      - { name: Pirouette, chances: 45, does: damage 7 }
      - { name: Shatterstep, chances: 27, does: damage 11; exposed 2, kind: heavy }
      - { name: Fresh Glaze, chances: 27, does: block 7; cleanse }
      - { name: Bow, chances: 9, does: nothing }
  - name: The Kiln Mother
    icon: furnace
    boss: true
    blurb: She fires her children by the hundred, and thinks you underdone.
    hp: 140
    contract: lurker
    starts: plating 3
    moves:
      - { name: Ladle, chances: 45, does: damage 9 }
      - { name: Open the Door, chances: 30, does: damage 9; burn 8, kind: heavy }
      - { name: Bank the Fire, chances: 24, does: block 10; might 1 }
      - { name: Hum, chances: 9, does: nothing }
  - name: Caldera Wyrm
    icon: spiked-dragon-head
    boss: true
    blurb: It gets hotter every round. There is no outlasting it.
    hp: 170
    contract: climber
    traits: when round -> might 1
    moves:
      - { name: Tail, chances: 39, does: damage 7 }
      - { name: Firestorm, chances: 27, does: damage 5 x2; burn 5, kind: heavy }
      - { name: Coil, chances: 24, does: block 12 }
      - { name: Smoulder, chances: 18, does: burn 2 }

stages:
  - { name: Clay Pits, after: the-grinding-floor, monster: ash-imp, hp: 110, power: 140, pack: 00090 }
  - { name: Slag Heap, after: clay-pits, monster: slag-beetle, hp: 95, power: 165, pack: 00260 }
  - { name: Bellows Row, after: clay-pits, monster: bellows-hound, hp: 125, power: 175, pack: 00440 }
  - { name: The Great Kiln, after: [slag-heap, bellows-row], monster: the-kiln-mother, hp: 180, power: 165, pack: 00640, relics: [everlasting-coal] }
  - { name: Glaze Works, after: the-great-kiln, monster: glaze-dancer, hp: 110, power: 195, pack: 00850 }
  - { name: Cinder Path, after: the-great-kiln, monster: ash-imp, hp: 140, power: 195, pack: 01050 }
  - { name: Clinker Field, after: the-great-kiln, monster: slag-beetle, hp: 115, power: 190, pack: 01250 }
  - { name: Smoke Stair, after: [glaze-works, cinder-path], monster: bellows-hound, hp: 160, power: 195, pack: 01450 }
  - { name: Obsidian Hall, after: [cinder-path, clinker-field], monster: glaze-dancer, hp: 110, power: 195, pack: 01630 }
  - { name: The Caldera, after: [smoke-stair, obsidian-hall], monster: caldera-wyrm, hp: 280, power: 185, pack: 01810, relics: [wyrm-tooth] }

regions:
  - name: The Wrack Coast
    blurb: Every tide brings in a ship, and every ship a crew that would like to win its money back.
    hex: "#2f86b8"
    scenery: coast
    motifs: [lighthouse, ship-wreck, anchor, seagull]

monsters:
  - name: Bailiff Crab
    icon: crab
    blurb: It never lowers its guard. Pierce it, break it, or seep underneath.
    hp: 90
    contract: brawler
    starts: plating 3
    moves:
      - { name: Pinch, chances: 48, does: damage 8 }
      - { name: Distrain, chances: 24, does: shatter; damage 13, kind: heavy }
      - { name: Dig In, chances: 27, does: block 9 }
      - { name: Blow Bubbles, chances: 9, does: nothing }
  - name: Wrecker Gull
    icon: seagull
    blurb: It snatches cards out of your hand. Play them while you have them.
    hp: 90
    contract: schemer
    moves:
      - { name: Beak, chances: 39, does: damage 8 }
      - { name: Snatch, chances: 33, does: discard 1; damage 7 }
      - { name: Mob, chances: 27, does: damage 3 x4, kind: heavy }
      - { name: Squabble, chances: 9, does: nothing }
  - name: Drowned Gambler
    icon: pirate-skull
    blurb: He knows a cheat when he sees one. Bend the dice only when it counts.
    hp: 100
    contract: trickster
    traits: when bend -> might 1
    moves:
      - { name: Cutlass, chances: 42, does: damage 7 }
      - { name: Double or Nothing, chances: 33, does: damage 2 per roll, kind: heavy }
      - { name: Palm the Dice, chances: 24, does: jinx 1; block 6 }
      - { name: Drip, chances: 9, does: nothing }
  - name: Lantern Eel
    icon: eel
    blurb: It drinks your energy. Cheap cards still work in the dark.
    hp: 100
    contract: lurker
    moves:
      - { name: Bite, chances: 42, does: damage 8 }
      - { name: Discharge, chances: 27, does: damage 12; sap 1, kind: heavy }
      - { name: Dim the Light, chances: 30, does: sap 2; damage 4 }
      - { name: Drift, chances: 9, does: nothing }
  - name: The Harbour Siren
    icon: mermaid
    boss: true
    blurb: Listen, and your deck walks into the sea. Bring a longer one.
    hp: 140
    contract: schemer
    traits: when half -> veil 2
    moves:
      - { name: Cold Hands, chances: 33, does: damage 8; chill 1 }
      - { name: Song, chances: 36, does: mill 4; damage 3 }
      - { name: High Note, chances: 24, does: damage 17, kind: heavy }
      - { name: Comb Her Hair, chances: 15, does: heal 5 }
  - name: Admiral Kraken
    icon: giant-squid
    boss: true
    blurb: Eight arms and a commission. Chill or Thorns count against every one.
    hp: 170
    contract: brawler
    traits: when half -> might 1; jinx 2
    moves:
      - { name: Broadside, chances: 45, does: damage 3 x3 }
      - { name: All Hands, chances: 30, does: damage 2 x8, kind: heavy }
      - { name: Ink, chances: 24, does: veil 1; chill 2 }
      - { name: Consult the Charts, chances: 9, does: nothing }

stages:
  - { name: The Shingle, after: the-grinding-floor, monster: bailiff-crab, hp: 90, power: 145, pack: 02090 }
  - { name: Gull Rock, after: the-shingle, monster: wrecker-gull, hp: 135, power: 175, pack: 02260 }
  - { name: Dead Man’s Table, after: the-shingle, monster: drowned-gambler, hp: 120, power: 175, pack: 02440 }
  - { name: Harbour Mouth, after: [gull-rock, dead-mans-table], monster: the-harbour-siren, hp: 160, power: 180, pack: 02640, relics: [whalebone-die] }
  - { name: Eel Grass, after: harbour-mouth, monster: lantern-eel, hp: 145, power: 195, pack: 02850 }
  - { name: Customs House, after: harbour-mouth, monster: bailiff-crab, hp: 115, power: 195, pack: 03050 }
  - { name: The Stacks, after: harbour-mouth, monster: wrecker-gull, hp: 165, power: 195, pack: 03250 }
  - { name: Hulk of the Fortune, after: [eel-grass, customs-house], monster: drowned-gambler, hp: 150, power: 195, pack: 03450 }
  - { name: Blue Hole, after: [customs-house, the-stacks], monster: lantern-eel, hp: 145, power: 195, pack: 03630 }
  - { name: The Flagship, after: [hulk-of-the-fortune, blue-hole], monster: admiral-kraken, hp: 260, power: 170, pack: 03810, relics: [drowned-compass] }

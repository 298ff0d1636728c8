regions:
  - name: Barrowmoor
    blurb: The moon is always going down here, and never gets there.
    hex: "#7657ad"
    scenery: marsh
    motifs: [tombstone, dead-wood, moon, dolmen]

monsters:
  - name: Corpse Candle
    icon: candle-skull
    blurb: It hardly touches you. It only brings your Doom closer.
    hp: 90
    contract: lurker
    moves:
      - { name: Flicker, chances: 42, does: damage 8; doom 2 }
      - { name: Beckon, chances: 33, does: doom 8; damage 8, kind: heavy }
      - { name: Gutter Out, chances: 24, does: veil 1 }
      - { name: Hover, chances: 9, does: nothing }
  - name: Page Moth
    icon: butterfly
    blurb: It eats decks from the top. Forty cards may not be enough.
    hp: 100
    contract: schemer
    moves:
      - { name: Flutter, chances: 36, does: damage 9 }
      - { name: Devour, chances: 42, does: mill 4; damage 5 }
      - { name: Dust, chances: 21, does: damage 15; chill 1, kind: heavy }
      - { name: Circle the Lamp, chances: 9, does: nothing }
  - name: Barrow Bat
    icon: swamp-bat
    blurb: Its bites keep bleeding until you heal.
    hp: 90
    contract: trickster
    moves:
      - { name: Nip, chances: 42, does: damage 7; bleed 1 }
      - { name: Drink Deep, chances: 33, does: damage 16; heal 5, kind: heavy }
      - { name: Flit, chances: 24, does: veil 1 }
      - { name: Hang, chances: 9, does: nothing }
  - name: Bone Collector
    icon: skeleton
    blurb: It throws your own discard pile at you. Win early, or Restore.
    hp: 100
    contract: ambusher
    moves:
      - { name: Femur, chances: 42, does: damage 7 }
      - { name: Empty the Sack, chances: 27, does: damage 5; damage 1 per 2 discard, kind: heavy }
      - { name: Rummage, chances: 30, does: mill 3; block 6; damage 3 }
      - { name: Rattle, chances: 9, does: nothing }
  - name: The Sexton
    icon: plague-doctor-profile
    boss: true
    blurb: He has measured you already. Keep your HP above your Doom.
    hp: 140
    contract: climber
    traits: when round -> doom 2
    moves:
      - { name: Spade, chances: 45, does: damage 7 }
      - { name: Six Feet, chances: 27, does: damage 12; doom 4, kind: heavy }
      - { name: Dig, chances: 27, does: mill 3; block 8 }
      - { name: Lean on the Spade, chances: 9, does: nothing }
  - name: The Pale Countess
    icon: female-vampire
    boss: true
    blurb: Open with a small hit, because the first one never finds her.
    hp: 160
    contract: lurker
    starts: veil 1
    traits: when half -> veil 2; bleed 2
    moves:
      - { name: Fingernail, chances: 45, does: damage 6; bleed 1 }
      - { name: Dine, chances: 30, does: damage 15; heal 10, kind: heavy }
      - { name: Mist, chances: 24, does: veil 1; discard 1 }
      - { name: Reminisce, chances: 9, does: nothing }

stages:
  - { name: Lych Gate, after: the-grinding-floor, monster: corpse-candle, hp: 120, power: 120, pack: 08090 }
  - { name: The Mouldy Library, after: lych-gate, monster: page-moth, hp: 135, power: 175, pack: 08260 }
  - { name: Bat Hollow, after: lych-gate, monster: barrow-bat, hp: 120, power: 175, pack: 08440 }
  - { name: The Open Grave, after: [the-mouldy-library, bat-hollow], monster: the-sexton, hp: 205, power: 180, pack: 08640, relics: [sextons-spade] }
  - { name: Charnel Ditch, after: the-open-grave, monster: bone-collector, hp: 140, power: 190, pack: 08850 }
  - { name: Wisp Marsh, after: the-open-grave, monster: corpse-candle, hp: 145, power: 160, pack: 09050 }
  - { name: The Last Chapter, after: the-open-grave, monster: page-moth, hp: 170, power: 195, pack: 09250 }
  - { name: Long Barrow, after: [charnel-ditch, wisp-marsh], monster: barrow-bat, hp: 140, power: 195, pack: 09450 }
  - { name: The Bone Orchard, after: [wisp-marsh, the-last-chapter], monster: bone-collector, hp: 145, power: 195, pack: 09630 }
  - { name: Moonset House, after: [long-barrow, the-bone-orchard], monster: the-pale-countess, hp: 210, power: 200, pack: 09810, relics: [stopped-watch] }

regions:
  - name: The Steaming Shelf
    blurb: Hot springs under old ice. Five roads meet here, and all of them are slippery.
    hex: "#62b5c4"
    scenery: ice
    motifs: [iceberg, steam, igloo, snowflake-2]

monsters:
  - name: Geyser Sprite
    icon: spark-spirit
    blurb: Scalding on odd rolls and harmless on even ones.
    hp: 90
    contract: trickster
    moves:
      - { name: Spit, chances: 36, does: damage 5; burn 3 }
      - { name: Erupt, chances: 36, does: damage 20, kind: heavy }
      - { name: Simmer, chances: 27, does: might 1; block 5 }
      - { name: Gurgle, chances: 9, does: nothing }
  - name: Tusked Ferryman
    icon: walrus-head
    blurb: Thick-skinned and slow to anger, until he is Wounded.
    hp: 110
    contract: brawler
    starts: hide 2
    moves:
      - { name: Oar, chances: 51, does: damage 7; damage 4 if wounded }
      - { name: Capsize, chances: 24, does: damage 14; discard 1, kind: heavy }
      - { name: Blubber, chances: 24, does: block 8; heal 4 }
      - { name: Yawn, chances: 9, does: nothing }
  - name: Rime Wolf
    icon: direwolf
    blurb: It goes for the weak. Stay above half.
    hp: 100
    contract: climber
    moves:
      - { name: Bite, chances: 45, does: damage 7; chill 1 }
      - { name: Throat, chances: 27, does: damage 12; damage 9 if finishing, kind: heavy }
      - { name: Howl, chances: 27, does: might 2 }
      - { name: Circle, chances: 9, does: nothing }
  - name: The Thawing Mammoth
    icon: mammoth
    boss: true
    blurb: Half of it is still ice. The other half wakes up angry.
    hp: 160
    contract: ambusher
    starts: hide 3
    traits: when half -> fury 1
    moves:
      - { name: Trunk, chances: 48, does: damage 8 }
      - { name: Stampede, chances: 27, does: damage 7 x3, kind: heavy }
      - { name: Shake Off the Ice, chances: 24, does: cleanse; block 8 }
      - { name: Doze, chances: 9, does: nothing }
  - name: Queen of the Floes
    icon: ice-golem
    boss: true
    blurb: She freezes the dice to the table, and resents your touching them.
    hp: 170
    contract: schemer
    starts: ward 1
    traits: when bend -> chill 1; block 4
    moves:
      - { name: Hail, chances: 39, does: damage 3 x3 }
      - { name: Deep Freeze, chances: 30, does: jinx 1; sap 1; damage 5 }
      - { name: Calve, chances: 30, does: damage 19, kind: heavy }
      - { name: Glitter, chances: 9, does: nothing }

stages:
  - { name: Five Roads, after: [the-caldera, the-flagship, the-oldest-tree, the-throne-room, moonset-house], monster: geyser-sprite, hp: 260, power: 185, pack: 10130 }
  - { name: The Ferry, after: five-roads, monster: tusked-ferryman, hp: 230, power: 165, pack: 14130 }
  - { name: Wolf Ice, after: five-roads, monster: rime-wolf, hp: 250, power: 150, pack: 15130 }
  - { name: Kettle Pools, after: five-roads, monster: lantern-eel, hp: 250, power: 175, pack: 10380 }
  - { name: The Blue Wall, after: [the-ferry, wolf-ice, kettle-pools], monster: the-thawing-mammoth, hp: 265, power: 190, pack: 14380, relics: [smugglers-pocket] }
  - { name: Frozen Fleet, after: the-blue-wall, monster: drowned-gambler, hp: 250, power: 205, pack: 15380 }
  - { name: Old Faithless, after: the-blue-wall, monster: geyser-sprite, hp: 265, power: 200, pack: 10620 }
  - { name: Walrus Landing, after: the-blue-wall, monster: tusked-ferryman, hp: 235, power: 200, pack: 14620 }
  - { name: White Silence, after: [frozen-fleet, old-faithless], monster: rime-wolf, hp: 270, power: 220, pack: 15620 }
  - { name: Mist Gallery, after: [old-faithless, walrus-landing], monster: corpse-candle, hp: 270, power: 220, pack: 10850 }
  - { name: The Last Floe, after: [white-silence, mist-gallery], monster: bailiff-crab, hp: 250, power: 220, pack: 14850 }
  - { name: The Ice Palace, after: the-last-floe, monster: queen-of-the-floes, hp: 350, power: 180, pack: 15850, relics: [copper-kettle, gamblers-cup] }

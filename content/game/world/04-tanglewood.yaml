regions:
  - name: Tanglewood
    blurb: The path was here this morning. The trees say they haven’t seen it.
    hex: "#3f8a46"
    scenery: forest
    motifs: [oak, mushrooms, fern, spider-web]

monsters:
  - name: Puffball
    icon: grass-mushroom
    blurb: It bursts when it is half beaten. Have a Ward ready, or finish fast.
    hp: 90
    contract: ambusher
    traits: when half -> poison 4
    moves:
      - { name: Bump, chances: 45, does: damage 7 }
      - { name: Spore Burst, chances: 24, does: damage 6; poison 4, kind: heavy }
      - { name: Swell, chances: 30, does: regrowth 3 }
      - { name: Sit There, chances: 9, does: nothing }
  - name: Bramble Boar
    icon: boar
    blurb: Each hit on it pricks you. One big blow beats four small ones.
    hp: 100
    contract: climber
    starts: thorns 1
    moves:
      - { name: Tusk, chances: 48, does: damage 8 }
      - { name: Charge, chances: 27, does: damage 17, kind: heavy }
      - { name: Roll in Briars, chances: 24, does: thorns 1; block 5 }
      - { name: Root About, chances: 9, does: nothing }
  - name: Widow Weaver
    icon: long-legged-spider
    blurb: She ties up the dice, and then takes her time.
    hp: 90
    contract: schemer
    moves:
      - { name: Fangs, chances: 36, does: damage 5; poison 2 }
      - { name: Web, chances: 33, does: jinx 1; chill 1; damage 3 }
      - { name: Drop, chances: 24, does: damage 16, kind: heavy }
      - { name: Mend the Web, chances: 15, does: block 6 }
  - name: Bog Troll
    icon: troll
    blurb: It heals as you watch, and that closes Bleed. Hit it all at once.
    hp: 110
    contract: lurker
    traits: when round -> heal 2
    moves:
      - { name: Slap, chances: 48, does: damage 8 }
      - { name: Uproot a Tree, chances: 30, does: damage 17, kind: heavy }
      - { name: Wallow, chances: 21, does: cleanse; heal 4 }
      - { name: Think, chances: 9, does: nothing }
  - name: The Antlered King
    icon: stag-head
    boss: true
    blurb: He has no time for tricks, and each one you play stiffens his neck.
    hp: 140
    contract: trickster
    traits: when spell -> block 2
    moves:
      - { name: Hooves, chances: 42, does: damage 4 x2 }
      - { name: Gore, chances: 30, does: damage 12; bleed 1, kind: heavy }
      - { name: Bellow, chances: 27, does: might 2 }
      - { name: Stand in a Sunbeam, chances: 9, does: nothing }
  - name: Grandmother Yew
    icon: evil-tree
    boss: true
    blurb: Every part of her is poisonous, and she has all the time in the world.
    hp: 180
    contract: schemer
    starts: hide 1
    traits: when half -> regrowth 7
    moves:
      - { name: Root, chances: 36, does: damage 9 }
      - { name: Berries, chances: 33, does: poison 4 }
      - { name: Deadfall, chances: 24, does: damage 18, kind: heavy }
      - { name: Sleep a Season, chances: 15, does: cleanse }

stages:
  - { name: Wood’s Edge, after: the-grinding-floor, monster: puffball, hp: 120, power: 115, pack: 04090 }
  - { name: Boar Run, after: woods-edge, monster: bramble-boar, hp: 120, power: 105, pack: 04260 }
  - { name: Gossamer Dell, after: woods-edge, monster: widow-weaver, hp: 120, power: 175, pack: 04440 }
  - { name: The King’s Ride, after: [boar-run, gossamer-dell], monster: the-antlered-king, hp: 205, power: 165, pack: 04640, relics: [adder-stone] }
  - { name: Troll Bridge, after: the-kings-ride, monster: bog-troll, hp: 115, power: 180, pack: 04850 }
  - { name: Toadstool Court, after: the-kings-ride, monster: puffball, hp: 130, power: 195, pack: 05050 }
  - { name: Briar Maze, after: the-kings-ride, monster: bramble-boar, hp: 160, power: 130, pack: 05250 }
  - { name: The Hanging Larder, after: [troll-bridge, toadstool-court], monster: widow-weaver, hp: 150, power: 195, pack: 05450 }
  - { name: Black Bog, after: [toadstool-court, briar-maze], monster: bog-troll, hp: 125, power: 190, pack: 05630 }
  - { name: The Oldest Tree, after: [the-hanging-larder, black-bog], monster: grandmother-yew, hp: 220, power: 145, pack: 05810, relics: [first-acorn] }

regions:
  - name: The High Table
    blurb: Above the clouds, somebody has been throwing the dice all along.
    hex: "#8f9be0"
    scenery: sky
    motifs: [floating-platforms, rolling-dices, fluffy-cloud, orrery]

monsters:
  - name: Storm Harpy
    icon: harpy
    blurb: She strips your hand and then your guard.
    hp: 100
    contract: climber
    moves:
      - { name: Rake, chances: 42, does: damage 5 x2 }
      - { name: Thunderclap, chances: 27, does: damage 15; exposed 2, kind: heavy }
      - { name: Gale, chances: 24, does: discard 2; damage 4 }
      - { name: Ride the Wind, chances: 15, does: veil 1 }
  - name: Wheel of Eyes
    icon: ophanim
    blurb: It has seen every curse before. Plain blows surprise it.
    hp: 110
    contract: ambusher
    starts: ward 1
    traits: when round -> ward 1 if even
    moves:
      - { name: Glare, chances: 45, does: damage 6; burn 3 }
      - { name: Behold, chances: 27, does: damage 19, kind: heavy }
      - { name: Revolve, chances: 27, does: block 10; cleanse }
      - { name: Blink, chances: 9, does: nothing }
  - name: The Croupier
    icon: card-joker
    blurb: It remembers each time you have bent the dice, and sends the bill.
    hp: 110
    contract: schemer
    moves:
      - { name: Rake In, chances: 39, does: damage 8; mill 1 }
      - { name: No More Bets, chances: 30, does: jinx 1; damage 5 }
      - { name: Settle Up, chances: 30, does: damage 9; damage 2 per bends, kind: heavy }
      - { name: Shuffle, chances: 9, does: nothing }
  - name: Lady Luck
    icon: tarot-10-wheel-of-fortune
    boss: true
    blurb: Half her card is mercy and half is ruin, one row apart.
    hp: 170
    contract: trickster
    traits: when round -> veil 1 if seven; might 1 if high
    moves:
      - { name: Frown, chances: 42, does: damage 20, kind: heavy }
      - { name: Shrug, chances: 18, does: damage 6 }
      - { name: Smile, chances: 30, does: nothing }
      - { name: Turn Her Back, chances: 18, does: block 14 }
  - name: The House
    icon: evil-tower
    boss: true
    blurb: It always wins. Save something for the second half.
    hp: 220
    contract: brawler
    starts: hide 1; ward 2
    traits: when half -> cleanse; jinx 2; fury 1
    moves:
      - { name: Take a Cut, chances: 36, does: damage 8; mill 2 }
      - { name: Break the Bank, chances: 27, does: damage 7 x3, kind: heavy }
      - { name: Raise the Stakes, chances: 24, does: might 1; block 12 }
      - { name: Free Drinks, chances: 21, does: chill 1 }

stages:
  - { name: Cloud Stair, after: [the-gullet, the-great-pyramid], monster: storm-harpy, hp: 295, power: 260, pack: 16130 }
  - { name: The Watchers, after: cloud-stair, monster: wheel-of-eyes, hp: 270, power: 265, pack: 16380 }
  - { name: The Cloakroom, after: cloud-stair, monster: the-croupier, hp: 350, power: 190, pack: 11700 }
  - { name: Fortune’s Wheel, after: [the-watchers, the-cloakroom], monster: lady-luck, hp: 485, power: 270, pack: 16620, relics: [zealots-torc, duellists-glove] }
  - { name: Eye of the Storm, after: fortunes-wheel, monster: storm-harpy, hp: 325, power: 220, pack: 12700 }
  - { name: The Gallery, after: fortunes-wheel, monster: wheel-of-eyes, hp: 280, power: 240, pack: 17700 }
  - { name: The Back Room, after: [eye-of-the-storm, the-gallery], monster: the-croupier, hp: 360, power: 180, pack: 16850 }
  - { name: The Last Throw, after: the-back-room, monster: the-house, hp: 440, power: 255, pack: 15700, relics: [the-crooked-die] }

regions:
  - name: Aurum
    blurb: A city so well run that it carried on when the people left. Your papers are not in order.
    hex: "#d2a32e"
    scenery: city
    motifs: [clock-tower, greek-temple, ringing-bell, crown]

monsters:
  - name: Toll Gargoyle
    icon: gargoyle
    blurb: Curses slide off it, at first. Lead with your cheapest.
    hp: 90
    contract: ambusher
    starts: ward 2
    moves:
      - { name: Claw, chances: 45, does: damage 8 }
      - { name: Plummet, chances: 24, does: damage 18, kind: heavy }
      - { name: Turn to Stone, chances: 30, does: block 10; ward 1 }
      - { name: Gutter, chances: 9, does: nothing }
  - name: Clockwork Clerk
    icon: vintage-robot
    blurb: It fines you by the card. Short turns come cheaper.
    hp: 90
    contract: schemer
    moves:
      - { name: Stamp, chances: 39, does: damage 10 }
      - { name: Itemise, chances: 30, does: damage 5; damage 4 per played, kind: heavy }
      - { name: Red Tape, chances: 30, does: sap 1; mill 2; block 4 }
      - { name: Wind Down, chances: 9, does: nothing }
  - name: Empty Knight
    icon: black-knight-helm
    blurb: It hits with whatever Block it has just raised. Chill it, or be elsewhere.
    hp: 100
    contract: brawler
    moves:
      - { name: Longsword, chances: 48, does: damage 8 }
      - { name: Shield Charge, chances: 27, does: block 12; damage 1 per block, kind: heavy }
      - { name: Close Ranks, chances: 24, does: plating 2 }
      - { name: Salute, chances: 9, does: nothing }
  - name: Coin Mimic
    icon: mimic-chest
    blurb: It punishes a full hand. Spend your cards.
    hp: 100
    contract: trickster
    moves:
      - { name: Lid, chances: 39, does: damage 8 }
      - { name: Greedy Gulp, chances: 33, does: damage 4; damage 3 per hand, kind: heavy }
      - { name: Glitter, chances: 27, does: exposed 2; block 5 }
      - { name: Play Dead, chances: 9, does: nothing }
  - name: The Bell Warden
    icon: ringing-bell
    boss: true
    blurb: On every seven it tolls the hour, and the hour is getting late.
    hp: 140
    contract: climber
    traits: when round -> damage 2 per round if seven
    moves:
      - { name: Clapper, chances: 45, does: damage 8 }
      - { name: Full Peal, chances: 27, does: damage 6 x3, kind: heavy }
      - { name: Bronze Skin, chances: 27, does: block 12 }
      - { name: Fall Silent, chances: 9, does: nothing }
  - name: The Gilded Regent
    icon: throne-king
    boss: true
    blurb: He is keeping the throne warm for someone, and will not be moved.
    hp: 160
    contract: brawler
    starts: plating 4; ward 2
    traits: when half -> cleanse; plating 3
    moves:
      - { name: Sceptre, chances: 45, does: damage 9 }
      - { name: Royal Displeasure, chances: 30, does: shatter; damage 15, kind: heavy }
      - { name: Decree, chances: 24, does: jinx 2; sap 1 }
      - { name: Hold Court, chances: 9, does: nothing }

stages:
  - { name: The Toll Gate, after: the-grinding-floor, monster: toll-gargoyle, hp: 90, power: 150, pack: 06090 }
  - { name: Counting House, after: the-toll-gate, monster: clockwork-clerk, hp: 120, power: 170, pack: 06260 }
  - { name: Parade Ground, after: the-toll-gate, monster: empty-knight, hp: 115, power: 175, pack: 06440 }
  - { name: The Belfry, after: [counting-house, parade-ground], monster: the-bell-warden, hp: 205, power: 120, pack: 06640, relics: [pilgrims-badge] }
  - { name: The Mint, after: the-belfry, monster: coin-mimic, hp: 145, power: 195, pack: 06850 }
  - { name: Cathedral Roof, after: the-belfry, monster: toll-gargoyle, hp: 115, power: 195, pack: 07050 }
  - { name: Hall of Records, after: the-belfry, monster: clockwork-clerk, hp: 145, power: 190, pack: 07250 }
  - { name: The Armoury, after: [the-mint, cathedral-roof], monster: empty-knight, hp: 145, power: 195, pack: 07450 }
  - { name: The Treasury, after: [cathedral-roof, hall-of-records], monster: coin-mimic, hp: 145, power: 195, pack: 07630 }
  - { name: The Throne Room, after: [the-armoury, the-treasury], monster: the-gilded-regent, hp: 215, power: 150, pack: 07810, relics: [sun-disc] }

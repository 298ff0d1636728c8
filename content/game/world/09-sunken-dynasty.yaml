regions:
  - name: The Sunken Dynasty
    blurb: Forty kings lie under this sand, and each believes that he is still in charge.
    hex: "#c98a4b"
    scenery: desert
    motifs: [great-pyramid, obelisk, egyptian-sphinx, desert-skull]

monsters:
  - name: Tomb Scorpion
    icon: scorpion
    blurb: The claws are a distraction. Nudge away from the tail.
    hp: 100
    contract: trickster
    starts: hide 1
    moves:
      - { name: Claws, chances: 42, does: damage 5 x2 }
      - { name: Tail, chances: 30, does: damage 9; poison 5, kind: heavy }
      - { name: Bury Itself, chances: 27, does: block 11 }
      - { name: Bask, chances: 9, does: nothing }
  - name: Unwound King
    icon: mummy-head
    blurb: He curses whoever first wounds him. Be healthy when you do.
    hp: 110
    contract: lurker
    traits: when half -> doom 12
    moves:
      - { name: Backhand, chances: 45, does: damage 8 }
      - { name: Royal Curse, chances: 27, does: damage 9; doom 6, kind: heavy }
      - { name: Rewrap, chances: 27, does: heal 6; ward 1 }
      - { name: Forget His Name, chances: 9, does: nothing }
  - name: Dust Djinn
    icon: djinn
    blurb: It grants every wish about the dice, at a price.
    hp: 100
    contract: ambusher
    traits: when bend -> damage 3
    moves:
      - { name: Sandblast, chances: 48, does: damage 3 x3 }
      - { name: Whirlwind, chances: 27, does: damage 15; mill 3, kind: heavy }
      - { name: Scatter, chances: 24, does: veil 2 }
      - { name: Gloat, chances: 9, does: nothing }
  - name: The Sphinx
    icon: egyptian-sphinx
    boss: true
    blurb: Her riddle is the roll itself. The answer is usually an even number.
    hp: 160
    contract: trickster
    starts: ward 2
    traits: when round -> might 1 if odd
    moves:
      - { name: Paw, chances: 39, does: damage 8 }
      - { name: Wrong Answer, chances: 33, does: damage 2 per roll; discard 1, kind: heavy }
      - { name: Riddle, chances: 27, does: sap 1; block 10 }
      - { name: Wait, chances: 9, does: nothing }
  - name: The Last Pharaoh
    icon: pharoah
    boss: true
    blurb: He has died once already, and gets up from it quickly.
    hp: 180
    contract: brawler
    starts: plating 3
    traits: when half -> cleanse; heal 15; might 2
    moves:
      - { name: Crook and Flail, chances: 45, does: damage 5 x2 }
      - { name: Ten Plagues, chances: 30, does: damage 8; burn 4; poison 2; bleed 1, kind: heavy }
      - { name: Monument, chances: 24, does: block 14 }
      - { name: Lie in State, chances: 9, does: nothing }

stages:
  - { name: Dune Gate, after: the-ice-palace, monster: tomb-scorpion, hp: 255, power: 235, pack: 12130 }
  - { name: First Tomb, after: dune-gate, monster: unwound-king, hp: 255, power: 235, pack: 13130 }
  - { name: The Dry Well, after: dune-gate, monster: dust-djinn, hp: 255, power: 185, pack: 19130 }
  - { name: Brass Bazaar, after: dune-gate, monster: ash-imp, hp: 280, power: 235, pack: 12380 }
  - { name: Avenue of Riddles, after: [first-tomb, the-dry-well, brass-bazaar], monster: the-sphinx, hp: 360, power: 240, pack: 13380, relics: [saints-knuckle] }
  - { name: Hall of Jars, after: avenue-of-riddles, monster: bone-collector, hp: 290, power: 245, pack: 19380 }
  - { name: Scorpion Stair, after: avenue-of-riddles, monster: tomb-scorpion, hp: 265, power: 245, pack: 12620 }
  - { name: Fortieth Tomb, after: avenue-of-riddles, monster: unwound-king, hp: 255, power: 245, pack: 13620 }
  - { name: The Lamp Room, after: [hall-of-jars, scorpion-stair], monster: dust-djinn, hp: 270, power: 170, pack: 19620 }
  - { name: False Treasury, after: [scorpion-stair, fortieth-tomb], monster: coin-mimic, hp: 285, power: 250, pack: 12850 }
  - { name: Honour Guard, after: [the-lamp-room, false-treasury], monster: empty-knight, hp: 290, power: 250, pack: 13850 }
  - { name: The Great Pyramid, after: honour-guard, monster: the-last-pharaoh, hp: 285, power: 250, pack: 19850, relics: [cracked-hourglass, fools-motley] }

# yaml-language-server: $schema=../../schemas/game.schema.json
# Act 1 of a run. Elites meddle with the player’s column, and bosses turn their card over at half HP.
run:
  acts:
    - name: The Low Road
      blurb: It is a long walk to the tables, and everything on the way has heard that you have money.
      hex: "#7a9a45"
      scenery: fields
      motifs: [windmill, wheat, direction-signs, dead-wood]
      monsters: [toll-goblin, hedge-witch, dice-rat, milestone-golem, highway-crow, scarecrow, ditch-toad]
      elites: [bill-sticker, poacher, runaway-cart]
      bosses: [the-innkeeper, gallows-oak, the-beggar-king]
      pays: [pedlars-five]

  monsters:
    - name: Toll Goblin
      icon: goblin-head
      blurb: It wants a coin for the bridge, and it is not particular about whose.
      hp: 90
      contract: trickster
      moves:
        - { name: Cudgel, chances: 29, does: damage 14 }
        - { name: Shakedown, chances: 14, does: damage 10; discard 1 }
        - { name: Low Blow, chances: 21, does: damage 27, kind: heavy }
        - { name: Hide Under the Bridge, chances: 16, does: block 16 }
        - { name: Count the Takings, chances: 12, does: might 3 }
        - { name: Bite a Coin, chances: 8, does: nothing }
    - name: Hedge Witch
      icon: witch-face
      blurb: Her curses are small, and she has a great many.
      hp: 80
      contract: schemer
      moves:
        - { name: Broom, chances: 25, does: damage 14 }
        - { name: Evil Eye, chances: 19, does: damage 24; exposed 1, kind: heavy }
        - { name: Nettle Tea, chances: 22, does: poison 4; damage 5 }
        - { name: Knot a String, chances: 13, does: jinx 1; damage 8 }
        - { name: Poultice, chances: 14, does: heal 10; cleanse }
        - { name: Mutter, chances: 7, does: nothing }
    - name: Dice Rat
      icon: rat
      blurb: It nests in gaming tables, and bites as hard as the roll.
      hp: 80
      contract: climber
      moves:
        - { name: Gnaw, chances: 31, does: damage 2 per roll }
        - { name: Swarm Up, chances: 19, does: damage 6 x4, kind: heavy }
        - { name: Filthy Nip, chances: 17, does: damage 8; poison 3 }
        - { name: Shred, chances: 11, does: mill 2; damage 6 }
        - { name: Scurry, chances: 14, does: veil 1 }
        - { name: Wash, chances: 8, does: nothing }
    - name: Milestone Golem
      icon: rock-golem
      blurb: Slow, deaf and very hard. Small hits only polish it.
      hp: 85
      contract: brawler
      starts: hide 1
      moves:
        - { name: Shove, chances: 28, does: damage 14 }
        - { name: Topple Over, chances: 22, does: shatter; damage 22, kind: heavy }
        - { name: Grit, chances: 13, does: damage 6; chill 1 }
        - { name: Settle, chances: 17, does: block 18 }
        - { name: Gather Moss, chances: 9, does: plating 3 }
        - { name: Point the Way, chances: 11, does: nothing }
    - name: Highway Crow
      icon: crow-nest
      blurb: It goes for anything that shines, such as your eyes.
      hp: 80
      contract: ambusher
      moves:
        - { name: Peck, chances: 30, does: damage 6 x2 }
        - { name: Stoop, chances: 21, does: damage 32, kind: heavy }
        - { name: Rake, chances: 17, does: damage 6; bleed 1 }
        - { name: Snatch, chances: 11, does: discard 1; damage 10 }
        - { name: Flap Off, chances: 13, does: veil 1 }
        - { name: Preen, chances: 8, does: nothing }
    - name: Scarecrow
      icon: scarecrow
      blurb: It has had all summer to get angry. Don’t give it longer.
      hp: 95
      contract: lurker
      traits: when round -> might 1 if late
      moves:
        - { name: Swat, chances: 31, does: damage 13 }
        - { name: Reap, chances: 20, does: damage 13 x2, kind: heavy }
        - { name: Chaff, chances: 14, does: damage 8; sap 1 }
        - { name: Restuff, chances: 15, does: block 10; heal 6 }
        - { name: Loom, chances: 11, does: might 3 }
        - { name: Creak, chances: 9, does: nothing }
    - name: Ditch Toad
      icon: toad-teeth
      blurb: It swells on even rolls and bursts out on odd ones.
      hp: 100
      contract: trickster
      moves:
        - { name: Tongue, chances: 27, does: damage 13 }
        - { name: Belly Flop, chances: 21, does: damage 26, kind: heavy }
        - { name: Weep, chances: 19, does: poison 5 }
        - { name: Puff Up, chances: 15, does: block 11; thorns 1 }
        - { name: Gulp, chances: 10, does: mill 2; damage 10 }
        - { name: Blink, chances: 8, does: nothing }
    - name: Bill Sticker
      icon: paint-roller
      blurb: He pastes over anything that stands still, your column included.
      hp: 115
      contract: brawler
      moves:
        - { name: Brush, chances: 24, does: damage 22 }
        - { name: Ladder Swing, chances: 21, does: damage 37, kind: heavy }
        - { name: Paste Over, chances: 21, does: smudge 1; damage 14 }
        - { name: Bucket, chances: 12, does: damage 12; chill 1 }
        - { name: Hoarding, chances: 15, does: block 23 }
        - { name: Admire It, chances: 7, does: nothing }
    - name: Poacher
      icon: bowman
      blurb: He has been at your column in the night, with wire.
      hp: 110
      contract: ambusher
      traits: when battle -> snare 6
      moves:
        - { name: Arrow, chances: 27, does: damage 17 }
        - { name: Both Barrels, chances: 20, does: damage 16 x2, kind: heavy }
        - { name: Set a Wire, chances: 21, does: snare 8; damage 9 }
        - { name: Gut Hook, chances: 13, does: damage 8; bleed 1 }
        - { name: Go to Ground, chances: 12, does: veil 1; block 6 }
        - { name: Listen, chances: 7, does: nothing }
    - name: Runaway Cart
      icon: old-wagon
      blurb: Nothing stays where you put it once this has gone by.
      hp: 120
      contract: climber
      moves:
        - { name: Sideswipe, chances: 26, does: damage 19 }
        - { name: Downhill, chances: 20, does: shatter; damage 27, kind: heavy }
        - { name: Pothole, chances: 23, does: jostle; damage 14 }
        - { name: Shed a Load, chances: 11, does: damage 5 x3 }
        - { name: Gather Speed, chances: 13, does: might 3 }
        - { name: Wobble, chances: 7, does: nothing }
    - name: The Innkeeper
      icon: tavern-sign
      boss: true
      blurb: Every drink is on the house until he is wounded. Then he brings the bill.
      hp: 170
      contract: trickster
      moves:
        - { name: Tankard, chances: 28, does: damage 23 }
        - { name: Barrel Roll, chances: 18, does: damage 40, kind: heavy }
        - { name: Watered Ale, chances: 17, does: damage 10; chill 1 }
        - { name: One More Round, chances: 14, does: sap 1; damage 13 }
        - { name: Behind the Bar, chances: 15, does: block 25 }
        - { name: Polish a Glass, chances: 8, does: nothing }
      wounded:
        contract: brawler
        moves:
          - { name: Itemise, chances: 28, does: damage 10 x3 }
          - { name: The Bill, chances: 23, does: damage 23; damage 4 per round, kind: heavy }
          - { name: Bar the Door, chances: 17, does: jinx 1; damage 19 }
          - { name: Call the Cook, chances: 13, does: might 3; block 13 }
          - { name: Breakages, chances: 13, does: discard 1; damage 21 }
          - { name: Catch His Breath, chances: 6, does: nothing }
    - name: Gallows Oak
      icon: dead-wood
      boss: true
      blurb: It strikes from the high branches, and when those are gone, from the roots.
      hp: 185
      contract: climber
      moves:
        - { name: Bough, chances: 29, does: damage 23 }
        - { name: The Drop, chances: 19, does: shatter; damage 34, kind: heavy }
        - { name: Noose, chances: 15, does: damage 10; sap 1 }
        - { name: Bark Over, chances: 17, does: block 25 }
        - { name: Put Out Twigs, chances: 11, does: thorns 2; block 8 }
        - { name: Sway, chances: 9, does: nothing }
      wounded:
        contract: lurker
        moves:
          - { name: Root, chances: 29, does: damage 15 x2 }
          - { name: Uproot, chances: 22, does: damage 52, kind: heavy }
          - { name: Grave Soil, chances: 19, does: poison 5; damage 13 }
          - { name: Heave, chances: 14, does: jostle; damage 19 }
          - { name: Drink Deep, chances: 10, does: heal 17 }
          - { name: Groan, chances: 6, does: nothing }
    - name: The Beggar King
      icon: old-king
      boss: true
      blurb: He asks nicely first. What he asks for is your cards.
      hp: 165
      contract: schemer
      moves:
        - { name: Crutch, chances: 26, does: damage 23 }
        - { name: Rabble, chances: 19, does: damage 10 x4, kind: heavy }
        - { name: Alms, chances: 19, does: discard 1; damage 15 }
        - { name: Fleas, chances: 14, does: poison 5 }
        - { name: Rags, chances: 14, does: block 23 }
        - { name: Hold Court, chances: 8, does: nothing }
      wounded:
        contract: ambusher
        moves:
          - { name: Sceptre, chances: 29, does: damage 29 }
          - { name: Divine Right, chances: 22, does: damage 57, kind: heavy }
          - { name: Tax, chances: 18, does: damage 4 per hand }
          - { name: Proclaim, chances: 13, does: might 3 }
          - { name: Banish, chances: 12, does: exposed 2; damage 13 }
          - { name: Wave, chances: 6, does: nothing }

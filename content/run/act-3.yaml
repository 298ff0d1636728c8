# yaml-language-server: $schema=../../schemas/game.schema.json
# Act 3 of a run. Elites meddle with the player’s column, and bosses turn their card over at half HP.
run:
  acts:
    - name: The Gilded Rooms
      blurb: No windows and no clocks. Somewhere upstairs, someone is holding your dice.
      hex: "#c9972b"
      scenery: ruins
      motifs: [ionic-column, rolling-dices, coins-pile, chalice-drops]
      monsters: [croupier, bouncer, chip-swarm, loan-shark, ruined-duke, vault-door, lady-lucks-cat]
      elites: [pit-boss, auditor, tilting-table]
      bosses: [the-house, lady-luck, the-crooked-die]
      pays: [smugglers-five, smugglers-five]

  monsters:
    - name: Croupier
      icon: card-random
      blurb: The rake takes a little from everyone, every time.
      hp: 195
      contract: trickster
      traits: when round -> damage 3
      moves:
        - { name: Rake, chances: 29, does: damage 26 }
        - { name: No More Bets, chances: 21, does: damage 46; jinx 1, kind: heavy }
        - { name: Burn a Card, chances: 15, does: mill 2; damage 17 }
        - { name: Short Stack, chances: 13, does: sap 1; damage 17 }
        - { name: Square the Deck, chances: 14, does: block 29 }
        - { name: Smile, chances: 8, does: nothing }
    - name: Bouncer
      icon: brute
      blurb: He is paid by the pound, and there are a great many.
      hp: 215
      contract: brawler
      starts: hide 1
      moves:
        - { name: Shove, chances: 29, does: damage 26 }
        - { name: Show You Out, chances: 22, does: damage 55, kind: heavy }
        - { name: Collar, chances: 14, does: damage 17; chill 1 }
        - { name: Frisk, chances: 12, does: discard 1; damage 17 }
        - { name: Fold Arms, chances: 14, does: block 35 }
        - { name: Check the List, chances: 9, does: nothing }
    - name: Chip Swarm
      icon: token
      blurb: Thousands of them, and each one was somebody’s rent.
      hp: 180
      contract: gambler
      moves:
        - { name: Clatter, chances: 30, does: damage 9 x3 }
        - { name: Landslide, chances: 20, does: damage 9 x6, kind: heavy }
        - { name: Get Everywhere, chances: 15, does: damage 6 x2; sap 1 }
        - { name: Stack Up, chances: 15, does: block 26 }
        - { name: Colour Up, chances: 12, does: might 2 }
        - { name: Settle, chances: 8, does: nothing }
    - name: Loan Shark
      icon: shark-jaws
      blurb: The first bite is free. The Bleed is the interest.
      hp: 190
      contract: ambusher
      moves:
        - { name: Nibble, chances: 27, does: damage 23 }
        - { name: Foreclose, chances: 21, does: damage 46; damage 6 per bleed, kind: heavy }
        - { name: Easy Terms, chances: 20, does: bleed 2; damage 12 }
        - { name: Smell Blood, chances: 12, does: damage 17; damage 17 if finishing }
        - { name: Circle, chances: 12, does: veil 1 }
        - { name: Grin, chances: 8, does: nothing }
    - name: Ruined Duke
      icon: ghost
      blurb: He lost it all on one throw, and would like company.
      hp: 185
      contract: lurker
      moves:
        - { name: Cold Hand, chances: 28, does: damage 26 }
        - { name: Double or Quits, chances: 20, does: damage 41; damage 29 if even, kind: heavy }
        - { name: Despair, chances: 18, does: doom 17; damage 12 }
        - { name: Old Debts, chances: 13, does: damage 14; damage 3 per 4 discard }
        - { name: Fade, chances: 13, does: veil 1 }
        - { name: Reminisce, chances: 8, does: nothing }
    - name: Vault Door
      icon: bank
      blurb: It isn’t attacking, exactly. It is closing.
      hp: 205
      contract: climber
      starts: plating 4
      moves:
        - { name: Bolt, chances: 28, does: damage 26 }
        - { name: Slam, chances: 22, does: damage 58, kind: heavy }
        - { name: Time Lock, chances: 14, does: jinx 1; damage 17 }
        - { name: Alarm, chances: 13, does: might 4 }
        - { name: Tumblers, chances: 15, does: block 26; thorns 2 }
        - { name: Click, chances: 8, does: nothing }
    - name: Lady Luck’s Cat
      icon: cat
      blurb: It has nine lives and no loyalty.
      hp: 170
      contract: schemer
      starts: veil 2
      moves:
        - { name: Swipe, chances: 27, does: damage 14 x2 }
        - { name: Pounce, chances: 21, does: damage 55, kind: heavy }
        - { name: Cross Your Path, chances: 17, does: exposed 2; damage 12 }
        - { name: Knock It Off the Table, chances: 14, does: discard 1; damage 20 }
        - { name: Another Life, chances: 13, does: veil 1; heal 12 }
        - { name: Sleep on the Cards, chances: 8, does: nothing }
    - name: Pit Boss
      icon: spy
      blurb: He has been watching your column, and has some questions.
      hp: 265
      contract: brawler
      traits: when etching -> damage 6
      moves:
        - { name: Heavy Hand, chances: 26, does: damage 33 }
        - { name: Back Room, chances: 21, does: shatter; damage 46, kind: heavy }
        - { name: Confiscate, chances: 19, does: smudge 2; damage 18 }
        - { name: New Dice, chances: 14, does: jinx 1; damage 24 }
        - { name: Call Security, chances: 13, does: block 27; might 2 }
        - { name: Watch, chances: 7, does: nothing }
    - name: Auditor
      icon: abacus
      blurb: Every etching is an asset, and assets are taxed.
      hp: 255
      contract: schemer
      traits: when battle -> snare 10
      moves:
        - { name: Red Ink, chances: 25, does: damage 36 }
        - { name: Final Demand, chances: 20, does: damage 33; damage 3 per ready, kind: heavy }
        - { name: Lien, chances: 21, does: snare 13; damage 20 }
        - { name: Write Off, chances: 15, does: smudge 1; damage 23 }
        - { name: Paperwork, chances: 12, does: block 36; ward 1 }
        - { name: Carry the One, chances: 7, does: nothing }
    - name: Tilting Table
      icon: round-table
      blurb: The floor is level. It is everything else that leans.
      hp: 280
      contract: gambler
      traits: when round -> jostle if even
      moves:
        - { name: Corner, chances: 28, does: damage 42 }
        - { name: Overturn, chances: 21, does: shatter; damage 61, kind: heavy }
        - { name: Lurch, chances: 17, does: jostle; damage 30 }
        - { name: Spill, chances: 14, does: smudge 1; damage 11 x2 }
        - { name: Baize, chances: 13, does: block 46 }
        - { name: Creak, chances: 7, does: nothing }
    - name: The House
      icon: greek-temple
      boss: true
      blurb: It always wins. It is only a matter of how long you stay.
      hp: 400
      contract: trickster
      traits: when round -> might 2 if late
      moves:
        - { name: The Edge, chances: 28, does: damage 35 }
        - { name: Zero, chances: 19, does: shatter; damage 48, kind: heavy }
        - { name: No Clocks, chances: 16, does: sap 1; damage 23 }
        - { name: Free Drinks, chances: 14, does: chill 1; damage 19 }
        - { name: Deep Pockets, chances: 15, does: block 39 }
        - { name: Soft Music, chances: 8, does: nothing }
      wounded:
        contract: brawler
        moves:
          - { name: Raise the Limit, chances: 28, does: damage 45 }
          - { name: Break You, chances: 22, does: shatter; damage 64, kind: heavy }
          - { name: Change the Rules, chances: 17, does: jostle; damage 32 }
          - { name: Call In Markers, chances: 15, does: damage 16; damage 3 per bends }
          - { name: Shutters, chances: 12, does: block 45 }
          - { name: Lights Flicker, chances: 6, does: nothing }
    - name: Lady Luck
      icon: queen-crown
      boss: true
      blurb: She smiles on high rolls. When she stops smiling, it is the other way about.
      hp: 370
      contract: lurker
      starts: ward 1
      moves:
        - { name: Slight, chances: 28, does: damage 42 }
        - { name: Cold Streak, chances: 20, does: damage 79, kind: heavy }
        - { name: Look Away, chances: 16, does: exposed 2; damage 19 }
        - { name: Fickle, chances: 14, does: damage 19; damage 34 if odd }
        - { name: Charmed Life, chances: 14, does: veil 1; block 26 }
        - { name: Smile, chances: 8, does: nothing }
      wounded:
        contract: climber
        moves:
          - { name: Scorn, chances: 29, does: damage 26 x2 }
          - { name: Reversal, chances: 22, does: damage 106, kind: heavy }
          - { name: Jilt, chances: 16, does: jinx 1; damage 38 }
          - { name: Bad Penny, chances: 15, does: doom 23; damage 26 }
          - { name: New Favourite, chances: 12, does: might 5 }
          - { name: Relent, chances: 6, does: nothing }
    - name: The Crooked Die
      icon: perspective-dice-six-faces-random
      boss: true
      blurb: Six faces, all of them lying. It hits by the pip, and cracks along its edges.
      hp: 385
      contract: gambler
      moves:
        - { name: Tumble, chances: 28, does: damage 7; damage 7 per die }
        - { name: Boxcars, chances: 19, does: shatter; damage 28 x2, kind: heavy }
        - { name: Snake Eyes, chances: 16, does: poison 7; damage 14 }
        - { name: Shave a Corner, chances: 14, does: snare 14; damage 24 }
        - { name: Bone Hard, chances: 15, does: block 42 }
        - { name: Teeter, chances: 8, does: nothing }
      wounded:
        contract: ambusher
        moves:
          - { name: Shards, chances: 29, does: damage 18 x3 }
          - { name: The Last Throw, chances: 23, does: damage 60; damage 10 per distance, kind: heavy }
          - { name: Seventh Face, chances: 16, does: smudge 1; damage 35 }
          - { name: Mercury, chances: 14, does: poison 7; damage 24 }
          - { name: Weighted, chances: 12, does: might 4 }
          - { name: Spin, chances: 6, does: nothing }

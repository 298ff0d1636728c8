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
      hp: 205
      contract: trickster
      traits: when round -> damage 4
      moves:
        - { name: Rake, chances: 29, does: damage 32 }
        - { name: No More Bets, chances: 21, does: damage 57; jinx 1, kind: heavy }
        - { name: Burn a Card, chances: 15, does: mill 2; damage 21 }
        - { name: Short Stack, chances: 13, does: sap 1; damage 21 }
        - { name: Square the Deck, chances: 14, does: block 36 }
        - { name: Smile, chances: 8, does: nothing }
    - name: Bouncer
      icon: brute
      blurb: He is paid by the pound, and there are a great many.
      hp: 230
      contract: brawler
      starts: hide 1
      moves:
        - { name: Shove, chances: 29, does: damage 32 }
        - { name: Show You Out, chances: 22, does: damage 67, kind: heavy }
        - { name: Collar, chances: 14, does: damage 21; chill 1 }
        - { name: Frisk, chances: 12, does: discard 1; damage 21 }
        - { name: Fold Arms, chances: 14, does: block 43 }
        - { name: Check the List, chances: 9, does: nothing }
    - name: Chip Swarm
      icon: token
      blurb: Thousands of them, and each one was somebody’s rent.
      hp: 195
      contract: gambler
      moves:
        - { name: Clatter, chances: 30, does: damage 11 x3 }
        - { name: Landslide, chances: 20, does: damage 11 x6, kind: heavy }
        - { name: Get Everywhere, chances: 15, does: damage 7 x2; sap 1 }
        - { name: Stack Up, chances: 15, does: block 32 }
        - { name: Colour Up, chances: 12, does: might 2 }
        - { name: Settle, chances: 8, does: nothing }
    - name: Loan Shark
      icon: shark-jaws
      blurb: The first bite is free. The Bleed is the interest.
      hp: 200
      contract: ambusher
      moves:
        - { name: Nibble, chances: 27, does: damage 28 }
        - { name: Foreclose, chances: 21, does: damage 57; damage 7 per bleed, kind: heavy }
        - { name: Easy Terms, chances: 20, does: bleed 2; damage 14 }
        - { name: Smell Blood, chances: 12, does: damage 21; damage 21 if finishing }
        - { name: Circle, chances: 12, does: veil 1 }
        - { name: Grin, chances: 8, does: nothing }
    - name: Ruined Duke
      icon: ghost
      blurb: He lost it all on one throw, and would like company.
      hp: 200
      contract: lurker
      moves:
        - { name: Cold Hand, chances: 28, does: damage 32 }
        - { name: Double or Quits, chances: 20, does: damage 50; damage 36 if even, kind: heavy }
        - { name: Despair, chances: 18, does: doom 21; damage 14 }
        - { name: Old Debts, chances: 13, does: damage 18; damage 4 per 4 discard }
        - { name: Fade, chances: 13, does: veil 1 }
        - { name: Reminisce, chances: 8, does: nothing }
    - name: Vault Door
      icon: bank
      blurb: It isn’t attacking, exactly. It is closing.
      hp: 220
      contract: climber
      starts: plating 5
      moves:
        - { name: Bolt, chances: 28, does: damage 32 }
        - { name: Slam, chances: 22, does: damage 71, kind: heavy }
        - { name: Time Lock, chances: 14, does: jinx 1; damage 21 }
        - { name: Alarm, chances: 13, does: might 5 }
        - { name: Tumblers, chances: 15, does: block 32; thorns 2 }
        - { name: Click, chances: 8, does: nothing }
    - name: Lady Luck’s Cat
      icon: cat
      blurb: It has nine lives and no loyalty.
      hp: 180
      contract: schemer
      starts: veil 2
      moves:
        - { name: Swipe, chances: 27, does: damage 18 x2 }
        - { name: Pounce, chances: 21, does: damage 67, kind: heavy }
        - { name: Cross Your Path, chances: 17, does: exposed 2; damage 14 }
        - { name: Knock It Off the Table, chances: 14, does: discard 1; damage 25 }
        - { name: Another Life, chances: 13, does: veil 1; heal 14 }
        - { name: Sleep on the Cards, chances: 8, does: nothing }
    - name: Pit Boss
      icon: spy
      blurb: He has been watching your column, and has some questions.
      hp: 275
      contract: brawler
      traits: when etching -> damage 7
      moves:
        - { name: Heavy Hand, chances: 26, does: damage 39 }
        - { name: Back Room, chances: 21, does: shatter; damage 53, kind: heavy }
        - { name: Confiscate, chances: 19, does: smudge 2; damage 21 }
        - { name: New Dice, chances: 14, does: jinx 1; damage 28 }
        - { name: Call Security, chances: 13, does: block 32; might 2 }
        - { name: Watch, chances: 7, does: nothing }
    - name: Auditor
      icon: abacus
      blurb: Every etching is an asset, and assets are taxed.
      hp: 270
      contract: schemer
      traits: when battle -> snare 12
      moves:
        - { name: Red Ink, chances: 25, does: damage 42 }
        - { name: Final Demand, chances: 20, does: damage 38; damage 4 per ready, kind: heavy }
        - { name: Lien, chances: 21, does: snare 15; damage 23 }
        - { name: Write Off, chances: 15, does: smudge 1; damage 27 }
        - { name: Paperwork, chances: 12, does: block 42; ward 1 }
        - { name: Carry the One, chances: 7, does: nothing }
    - name: Tilting Table
      icon: round-table
      blurb: The floor is level. It is everything else that leans.
      hp: 290
      contract: gambler
      traits: when round -> jostle if even
      moves:
        - { name: Corner, chances: 28, does: damage 49 }
        - { name: Overturn, chances: 21, does: shatter; damage 71, kind: heavy }
        - { name: Lurch, chances: 17, does: jostle; damage 35 }
        - { name: Spill, chances: 14, does: smudge 1; damage 13 x2 }
        - { name: Baize, chances: 13, does: block 53 }
        - { name: Creak, chances: 7, does: nothing }
    - name: The House
      icon: greek-temple
      boss: true
      blurb: It always wins. It is only a matter of how long you stay.
      hp: 420
      contract: trickster
      traits: when round -> might 2 if late
      moves:
        - { name: The Edge, chances: 28, does: damage 40 }
        - { name: Zero, chances: 19, does: shatter; damage 55, kind: heavy }
        - { name: No Clocks, chances: 16, does: sap 1; damage 26 }
        - { name: Free Drinks, chances: 14, does: chill 1; damage 22 }
        - { name: Deep Pockets, chances: 15, does: block 44 }
        - { name: Soft Music, chances: 8, does: nothing }
      wounded:
        contract: brawler
        moves:
          - { name: Raise the Limit, chances: 28, does: damage 52 }
          - { name: Break You, chances: 22, does: shatter; damage 74, kind: heavy }
          - { name: Change the Rules, chances: 17, does: jostle; damage 37 }
          - { name: Call In Markers, chances: 15, does: damage 18; damage 4 per bends }
          - { name: Shutters, chances: 12, does: block 52 }
          - { name: Lights Flicker, chances: 6, does: nothing }
    - name: Lady Luck
      icon: queen-crown
      boss: true
      blurb: She smiles on high rolls. When she stops smiling, it is the other way about.
      hp: 390
      contract: lurker
      starts: ward 1
      moves:
        - { name: Slight, chances: 28, does: damage 48 }
        - { name: Cold Streak, chances: 20, does: damage 91, kind: heavy }
        - { name: Look Away, chances: 16, does: exposed 2; damage 22 }
        - { name: Fickle, chances: 14, does: damage 22; damage 39 if odd }
        - { name: Charmed Life, chances: 14, does: veil 1; block 30 }
        - { name: Smile, chances: 8, does: nothing }
      wounded:
        contract: climber
        moves:
          - { name: Scorn, chances: 29, does: damage 30 x2 }
          - { name: Reversal, chances: 22, does: damage 121, kind: heavy }
          - { name: Jilt, chances: 16, does: jinx 1; damage 43 }
          - { name: Bad Penny, chances: 15, does: doom 26; damage 30 }
          - { name: New Favourite, chances: 12, does: might 5 }
          - { name: Relent, chances: 6, does: nothing }
    - name: The Crooked Die
      icon: perspective-dice-six-faces-random
      boss: true
      blurb: Six faces, all of them lying. It hits by the pip, and cracks along its edges.
      hp: 405
      contract: gambler
      moves:
        - { name: Tumble, chances: 28, does: damage 8; damage 8 per die }
        - { name: Boxcars, chances: 19, does: shatter; damage 32 x2, kind: heavy }
        - { name: Snake Eyes, chances: 16, does: poison 8; damage 16 }
        - { name: Shave a Corner, chances: 14, does: snare 16; damage 28 }
        - { name: Bone Hard, chances: 15, does: block 48 }
        - { name: Teeter, chances: 8, does: nothing }
      wounded:
        contract: ambusher
        moves:
          - { name: Shards, chances: 29, does: damage 20 x3 }
          - { name: The Last Throw, chances: 23, does: damage 68; damage 12 per distance, kind: heavy }
          - { name: Seventh Face, chances: 16, does: smudge 1; damage 40 }
          - { name: Mercury, chances: 14, does: poison 8; damage 28 }
          - { name: Weighted, chances: 12, does: might 5 }
          - { name: Spin, chances: 6, does: nothing }

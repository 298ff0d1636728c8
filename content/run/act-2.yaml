# yaml-language-server: $schema=../../schemas/game.schema.json
# Act 2 of a run. Elites meddle with the player’s column, and bosses turn their card over at half HP.
run:
  acts:
    - name: The Night Fair
      blurb: Every stall is rigged, and the stallholders take it personally when you win.
      hex: "#b0508f"
      scenery: city
      motifs: [camping-tent, lantern, carousel, juggler]
      monsters: [card-mimic, strongman, fire-eater, mirror-twin, fortune-teller, carousel-horse, knife-thrower]
      elites: [quick-change-artist, tattooed-lady, rain-maker]
      bosses: [the-ringmaster, the-great-wheel, madame-marionette]
      pays: [pedlars-five, smugglers-five]

  monsters:
    - name: Card Mimic
      icon: mimic-chest
      blurb: It looks like an unopened pack. So did the last three.
      hp: 150
      contract: ambusher
      moves:
        - { name: Snap, chances: 28, does: damage 24 }
        - { name: Swallow, chances: 22, does: damage 50, kind: heavy }
        - { name: Chew the Corners, chances: 15, does: mill 2; damage 16 }
        - { name: Paper Cuts, chances: 14, does: damage 5 x2; bleed 2 }
        - { name: Shut Tight, chances: 13, does: block 32 }
        - { name: Lie Very Still, chances: 8, does: nothing }
    - name: Strongman
      icon: strong-man
      blurb: Every bell that he rings makes the next swing worse.
      hp: 170
      contract: brawler
      moves:
        - { name: Mallet, chances: 29, does: damage 24 }
        - { name: Ring the Bell, chances: 21, does: shatter; damage 32; might 2, kind: heavy }
        - { name: Bear Hug, chances: 14, does: damage 16; sap 1 }
        - { name: Flex, chances: 15, does: might 4 }
        - { name: Brace, chances: 12, does: block 26 }
        - { name: Pose, chances: 9, does: nothing }
    - name: Fire Eater
      icon: fire-breath
      blurb: The Burn is the act. The rest is patter.
      hp: 150
      contract: climber
      moves:
        - { name: Torch, chances: 26, does: damage 16; burn 5 }
        - { name: Dragon’s Breath, chances: 21, does: damage 24; burn 21, kind: heavy }
        - { name: Spit Sparks, chances: 19, does: burn 16 }
        - { name: Juggle, chances: 14, does: damage 8 x3 }
        - { name: Swig, chances: 12, does: cleanse; heal 13 }
        - { name: Take a Bow, chances: 8, does: nothing }
    - name: Mirror Twin
      icon: mirror-mirror
      blurb: It answers each bend of the dice with one of its own.
      hp: 150
      contract: trickster
      traits: when bend -> damage 3
      moves:
        - { name: Mimic, chances: 29, does: damage 24 }
        - { name: Seven Years, chances: 20, does: damage 16 x3, kind: heavy }
        - { name: Turn It Back, chances: 14, does: damage 11; damage 3 per 2 block }
        - { name: Glare, chances: 14, does: chill 1; damage 13 }
        - { name: Step Behind, chances: 15, does: veil 1; block 11 }
        - { name: Reflect, chances: 8, does: nothing }
    - name: Fortune Teller
      icon: crystal-ball
      blurb: She has seen how this ends, and is only hurrying it along.
      hp: 150
      contract: schemer
      moves:
        - { name: The Tower, chances: 25, does: damage 26 }
        - { name: Death Reversed, chances: 20, does: damage 37; doom 11, kind: heavy }
        - { name: A Dark Stranger, chances: 19, does: doom 16; damage 11 }
        - { name: The Hanged Man, chances: 14, does: jinx 1; damage 16 }
        - { name: The Star, chances: 14, does: ward 1; block 21 }
        - { name: Shuffle, chances: 8, does: nothing }
    - name: Carousel Horse
      icon: horse-head
      blurb: It comes round again, a little faster each time.
      hp: 155
      contract: lurker
      moves:
        - { name: Trample, chances: 29, does: damage 13; damage 3 per round }
        - { name: Break Loose, chances: 21, does: damage 48, kind: heavy }
        - { name: Brass Pole, chances: 15, does: damage 13; exposed 1 }
        - { name: Up and Down, chances: 13, does: damage 11 x2 }
        - { name: Fresh Paint, chances: 14, does: block 24; cleanse }
        - { name: Grin, chances: 8, does: nothing }
    - name: Knife Thrower
      icon: thrown-daggers
      blurb: He never misses on doubles, and is rarely trying to.
      hp: 145
      contract: gambler
      moves:
        - { name: Near Thing, chances: 29, does: damage 11 x2 }
        - { name: Blindfold, chances: 20, does: damage 13 x4, kind: heavy }
        - { name: Nick, chances: 17, does: damage 11; bleed 2 }
        - { name: Trick Shot, chances: 13, does: damage 16; damage 21 if doubles }
        - { name: Whet, chances: 13, does: might 2; block 13 }
        - { name: Drumroll, chances: 8, does: nothing }
    - name: Quick-Change Artist
      icon: duality-mask
      blurb: Watch the hands. No, the other ones. Now look at your column.
      hp: 200
      contract: trickster
      traits: when etching -> jostle
      moves:
        - { name: Cane, chances: 27, does: damage 33 }
        - { name: Prestige, chances: 21, does: shatter; damage 45, kind: heavy }
        - { name: Shuffle You, chances: 17, does: jostle; damage 24 }
        - { name: Sleeve, chances: 12, does: discard 1; damage 21 }
        - { name: Vanish, chances: 16, does: veil 1; block 15 }
        - { name: Flourish, chances: 7, does: nothing }
    - name: Tattooed Lady
      icon: spiral-bloom
      blurb: Each etching that you play turns up on her arm.
      hp: 205
      contract: climber
      traits: when etching -> might 2
      moves:
        - { name: Slap, chances: 27, does: damage 26 }
        - { name: The Serpent, chances: 20, does: damage 23 x2, kind: heavy }
        - { name: Needle, chances: 18, does: snare 10; damage 15 }
        - { name: Wet Ink, chances: 15, does: smudge 1; damage 15 }
        - { name: Anchor, chances: 13, does: block 31 }
        - { name: Show You Around, chances: 7, does: nothing }
    - name: Rain-Maker
      icon: raining
      blurb: Chalk, ink and good intentions all run.
      hp: 205
      contract: lurker
      traits: when battle -> smudge 1
      moves:
        - { name: Hail, chances: 27, does: damage 13 x3 }
        - { name: Cloudburst, chances: 20, does: damage 63, kind: heavy }
        - { name: Drizzle, chances: 21, does: smudge 1; damage 22 }
        - { name: Soak, chances: 13, does: chill 2; damage 16 }
        - { name: Umbrella, chances: 12, does: block 34; ward 1 }
        - { name: Check the Sky, chances: 7, does: nothing }
    - name: The Ringmaster
      icon: top-hat
      boss: true
      blurb: First the acts. When those have failed, the lions.
      hp: 285
      contract: schemer
      moves:
        - { name: Whip, chances: 27, does: damage 32 }
        - { name: Human Cannonball, chances: 19, does: shatter; damage 44, kind: heavy }
        - { name: Send In the Clowns, chances: 16, does: discard 1; damage 20 }
        - { name: Spotlight, chances: 15, does: exposed 2; damage 12 }
        - { name: Safety Net, chances: 15, does: block 35 }
        - { name: Announce, chances: 8, does: nothing }
      wounded:
        contract: gambler
        moves:
          - { name: Claws, chances: 29, does: damage 20 x2 }
          - { name: The Lions, chances: 22, does: damage 26 x3, kind: heavy }
          - { name: Maul, chances: 17, does: damage 23; bleed 2 }
          - { name: Ring of Fire, chances: 14, does: burn 20 }
          - { name: Crack the Whip, chances: 12, does: might 4 }
          - { name: Applause, chances: 6, does: nothing }
    - name: The Great Wheel
      icon: cartwheel
      boss: true
      blurb: It pays out by the pip. Break it, and it runs backward.
      hp: 305
      contract: climber
      moves:
        - { name: Spoke, chances: 29, does: damage 12; damage 3 per roll }
        - { name: Jackpot, chances: 19, does: damage 6 per roll, kind: heavy }
        - { name: Ratchet, chances: 16, does: damage 9 x3 }
        - { name: Spin You, chances: 13, does: jostle; damage 20 }
        - { name: Flywheel, chances: 15, does: block 26; might 2 }
        - { name: Tick, chances: 8, does: nothing }
      wounded:
        contract: lurker
        moves:
          - { name: Loose Bolt, chances: 29, does: damage 38 }
          - { name: Off the Axle, chances: 22, does: shatter; damage 58, kind: heavy }
          - { name: Wobble, chances: 18, does: damage 17; damage 9 per distance }
          - { name: Grind, chances: 13, does: mill 2; damage 26 }
          - { name: Sparks, chances: 12, does: burn 17 }
          - { name: Tock, chances: 6, does: nothing }
    - name: Madame Marionette
      icon: puppet
      boss: true
      blurb: While she has her strings she pulls yours. Cut them, and she has nothing to lose.
      hp: 280
      contract: trickster
      starts: ward 1
      moves:
        - { name: Wooden Hand, chances: 27, does: damage 30 }
        - { name: Curtain Down, chances: 19, does: damage 52, kind: heavy }
        - { name: Tangle, chances: 18, does: jinx 1; damage 19 }
        - { name: Tug, chances: 14, does: sap 1; damage 19 }
        - { name: Understudy, chances: 14, does: veil 1; block 19 }
        - { name: Curtsey, chances: 8, does: nothing }
      wounded:
        contract: ambusher
        moves:
          - { name: Flail, chances: 30, does: damage 14 x3 }
          - { name: No Strings, chances: 22, does: damage 77, kind: heavy }
          - { name: Splinters, chances: 17, does: damage 17; bleed 4 }
          - { name: Shriek, chances: 13, does: exposed 2; damage 17 }
          - { name: Frenzy, chances: 12, does: might 4 }
          - { name: Collapse, chances: 6, does: nothing }

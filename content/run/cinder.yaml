# yaml-language-server: $schema=../../schemas/game.schema.json
# Cinder in runs: its three archetypes, ten rares for each, and its packs.
run:
  archetypes:
    - name: Scorched Earth
      colour: cinder
      icon: burning-forest
      blurb: Set fire to one of its moves, then steer it there again and again. Its own card becomes your weapon.
    - name: Hot Hand
      colour: cinder
      icon: dice-fire
      blurb: Ride high rolls and doubles with flurries of small hits, and let Might make them large.
    - name: Pyre
      colour: cinder
      icon: pyre
      blurb: Spend your own blood to pile up Burn, then make it all go off at once.

  rares:
    - { number: 90001, name: Brand, archetype: scorched-earth, cost: C, icon: burning-dot, does: scorch 6; block 8, flavour: "Mark the spot. It will be back." }
    - { number: 90002, name: Hot Coals, archetype: scorched-earth, cost: 1C, icon: thrown-charcoal, does: scorch 6; block 17 if attacking }
    - { number: 90003, name: Firewalk, archetype: scorched-earth, cost: C, icon: barefoot, does: nudge 1; burn 7 if scorched; block 5; draw 1, flavour: "After you." }
    - { number: 90004, name: Salt and Pitch, archetype: scorched-earth, cost: 2C, icon: fire-zone, does: scorch 2; scorch 14 if calm, flavour: "Best laid while it is looking elsewhere." }
    - { number: 90005, name: Rake the Ashes, archetype: scorched-earth, cost: 1C, icon: rake, does: damage 11; damage 2 per scorch }
    - { number: 90006, name: Firebreak, archetype: scorched-earth, cost: C, icon: fire-shield, does: block 11; block 1 per scorch, flavour: "What has burned once is safe to stand behind." }
    - { number: 90007, name: Crown Fire, archetype: scorched-earth, cost: C, icon: wildfires, does: scorch 7; scorch 1 per 2 scorch; block 3, flavour: "It doubles while you watch." }
    - { number: 90008, name: Smouldering Map, archetype: scorched-earth, cost: 1C, icon: treasure-map, does: scorch 4; block 9; when bend -> scorch 2, flavour: "Every road on it leads somewhere warm." }
    - { number: 90009, name: Charcoal Burner, archetype: scorched-earth, cost: 2C, icon: campfire, does: scorch 7; when end -> block 8 if scorched }
    - { number: 90010, name: Field of Cinders, archetype: scorched-earth, cost: 3CC, icon: burning-forest, does: scorch 14; nudge 2; block 16 }

    - { number: 90011, name: Let It Ride, archetype: hot-hand, cost: C, icon: dice-fire, does: damage 6; damage 3 x3 if high }
    - { number: 90012, name: Double Down, archetype: hot-hand, cost: 1C, icon: double-shot, does: damage 10; block 11; damage 4 x3 if doubles }
    - { number: 90013, name: Blow on Them, archetype: hot-hand, cost: 0, icon: wind-hole, does: load; damage 4; block 2; draw 1 if doubles, flavour: "For luck, and a little for heat." }
    - { number: 90014, name: Heat Check, archetype: hot-hand, cost: C, icon: thermometer-hot, does: block 1 per die; block 2; might 1 if high; draw 1 }
    - { number: 90015, name: Boxcar Brawl, archetype: hot-hand, cost: 2C, icon: punch-blast, does: damage 2 x2; damage 4 x6 if edge }
    - { number: 90016, name: Running Hot, archetype: hot-hand, cost: 1C, icon: fire-dash, does: block 11; when end -> might 1 if high, flavour: "Nobody leaves a table like this one." }
    - { number: 90017, name: All In, archetype: hot-hand, cost: 1C, icon: coins-pile, does: load; damage 2 per roll; block 7 }
    - { number: 90018, name: Sparks Off the Table, archetype: hot-hand, cost: 1C, icon: circle-sparks, does: damage 3 x4; might 1 if bent; block 7 }
    - { number: 90019, name: Victory Lap, archetype: hot-hand, cost: 1C, icon: flame-spin, does: damage 5 x3; block 8 if high; might 2 if etched }
    - { number: 90020, name: Twelve Hammers, archetype: hot-hand, cost: 3CC, icon: hammer-drop, does: damage 5 x6; damage 4 x6 if edge, flavour: "One for each pip, on a good night." }

    - { number: 90021, name: Feed the Fire, archetype: pyre, cost: 0, icon: fire-bowl, does: lose 1; burn 5; energy 1 if first }
    - { number: 90022, name: Flashover, archetype: pyre, cost: 1C, icon: bright-explosion, does: burn 7; fester; block 6; draw 1 }
    - { number: 90023, name: Blood Bellows, archetype: pyre, cost: C, icon: bellows, does: lose 1; burn 6; burn 1 per burn }
    - { number: 90024, name: Smoke Eater, archetype: pyre, cost: 1C, icon: smoking-volcano, does: burn 5; block 11; block 1 per burn }
    - { number: 90025, name: Eternal Flame, archetype: pyre, cost: 2C, icon: lantern-flame, does: burn 5; when round -> burn 1 per 2 burn, flavour: "It halves, they say. Not this one." }
    - { number: 90026, name: Fever, archetype: pyre, cost: C, icon: fire-silhouette, does: leech; damage 5; damage 1 per 5 wounds }
    - { number: 90027, name: Phoenix Down, archetype: pyre, cost: 1C, icon: feathered-wing, does: burn 10; block 5; heal 12 if wounded }
    - { number: 90028, name: Bonfire Night, archetype: pyre, cost: 1C, icon: pyre, does: discard 1; burn 13; block 10, flavour: "Bring something you won’t miss." }
    - { number: 90029, name: Branded Word, archetype: pyre, cost: 1C, icon: burning-book, does: burn 2; block 7; when etching -> burn 4 }
    - { number: 90030, name: Ashfall, archetype: pyre, cost: 3CC, icon: eruption, does: burn 20; fester; block 13 }

  packs:
    - name: Scorched Earth pack
      archetype: scorched-earth
      recipe:
        version: 1
        description: Three Cinder commons, a common of another colour, and one Scorched Earth rare, which gives two copies.
        sources:
          common: &common { kind: belt, cards: { rarity: Common, aspect: cinder } }
          guest: &guest { kind: belt, cards: { rarity: Common, not: { aspect: cinder } } }
          rare: { kind: belt, cards: { columns: { archetype: scorched-earth } } }
        slots: &slots [{ from: common, count: 3 }, { from: guest }, { from: rare }]
    - name: Hot Hand pack
      archetype: hot-hand
      recipe:
        version: 1
        description: Three Cinder commons, a common of another colour, and one Hot Hand rare, which gives two copies.
        sources:
          common: *common
          guest: *guest
          rare: { kind: belt, cards: { columns: { archetype: hot-hand } } }
        slots: *slots
    - name: Pyre pack
      archetype: pyre
      recipe:
        version: 1
        description: Three Cinder commons, a common of another colour, and one Pyre rare, which gives two copies.
        sources:
          common: *common
          guest: *guest
          rare: { kind: belt, cards: { columns: { archetype: pyre } } }
        slots: *slots
    - name: Cinder hoard
      use: hoard
      colour: cinder
      recipe:
        version: 1
        description: Three Cinder commons and two Cinder rares, each of which gives two copies.
        sources: &whole-colour
          common: *common
          rare: { kind: belt, cards: { rarity: Rare, aspect: cinder } }
        slots: [{ from: common, count: 3 }, { from: rare, count: 2 }]
    - name: Sealed Cinder pack
      use: sealed
      colour: cinder
      recipe:
        version: 1
        description: Four Cinder commons and one Cinder rare.
        sources: *whole-colour
        slots: [{ from: common, count: 4 }, { from: rare }]

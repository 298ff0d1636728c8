# yaml-language-server: $schema=../../schemas/game.schema.json
# Brine in runs: its three archetypes, ten rares for each, and its packs.
run:
  archetypes:
    - name: Shell Game
      colour: brine
      icon: card-exchange
      blurb: Swap its worst blows away to rows that never come, and profit from the calm that you leave behind.
    - name: Helmsman
      colour: brine
      icon: ship-wheel
      blurb: Hoard bends and spend them in bursts. Every turn of the dice pays you something.
    - name: Spring Tide
      colour: brine
      icon: high-tide
      blurb: Chain cheap cards into one enormous turn, and say the last of them twice.

  rares:
    - { number: 90031, name: Find the Lady, archetype: shell-game, cost: 1B, icon: card-exchange, does: damage 7; swap if odd, flavour: "She was never under any of them." }
    - { number: 90032, name: Bait and Switch, archetype: shell-game, cost: 1B, icon: fishing-hook, does: swap if even; damage 11 if calm }
    - { number: 90033, name: Palmed Card, archetype: shell-game, cost: B, icon: card-play, does: swap; lose 5; draw 1 }
    - { number: 90034, name: Becalmed, archetype: shell-game, cost: B, icon: sailboat, does: damage 3; damage 10 if calm }
    - { number: 90035, name: Short Change, archetype: shell-game, cost: 1B, icon: pay-money, does: damage 7; damage 5 per swaps }
    - { number: 90036, name: Confidence Trick, archetype: shell-game, cost: 1B, icon: domino-mask, does: block 4; when end -> damage 5 if calm }
    - { number: 90037, name: Changeling Tide, archetype: shell-game, cost: 1BB, icon: wave-crest, does: swap if low; exposed 1; damage 7 }
    - { number: 90038, name: Smuggler’s Cove, archetype: shell-game, cost: B, icon: cave-entrance, does: block 4; block 3 per swaps }
    - { number: 90039, name: Forged Papers, archetype: shell-game, cost: 1B, icon: scroll-quill, does: damage 13; swap if etched; lose 3 if etched }
    - { number: 90040, name: Sea Change, archetype: shell-game, cost: 3BB, icon: whirlpool-shuriken, does: swap; lose 4; damage 12; damage 10 per swaps, flavour: "Rich, and strange, and yours." }

    - { number: 90041, name: Hard to Port, archetype: helmsman, cost: B, icon: ship-wheel, does: nudge 1; damage 9 if twisted }
    - { number: 90042, name: Tacking, archetype: helmsman, cost: 1B, icon: sail, does: nudge 2; block 7 }
    - { number: 90043, name: Come About, archetype: helmsman, cost: 0, icon: anticlockwise-rotation, does: flip; nudge 1 if edge }
    - { number: 90044, name: Ballast, archetype: helmsman, cost: B, icon: anchor, does: block 4; block 2 per nudges }
    - { number: 90045, name: Log Line, archetype: helmsman, cost: 1B, icon: rope-coil, does: damage 7; damage 3 per bends }
    - { number: 90046, name: Following Wind, archetype: helmsman, cost: 1B, icon: windy-stripes, does: nudge 1; damage 3; when bend -> damage 3 }
    - { number: 90047, name: Dead Reckoner, archetype: helmsman, cost: 1B, icon: sextant, does: block 5; when etching -> nudge 1 }
    - { number: 90048, name: Rogue Wave, archetype: helmsman, cost: 2B, icon: big-wave, does: nudge 1; damage 5; damage 3 per distance, flavour: "It comes from well off the chart." }
    - { number: 90049, name: Bilge Pump, archetype: helmsman, cost: 1B, icon: water-drop, does: shift 1; damage 4; when bend -> block 2 }
    - { number: 90050, name: Round the Horn, archetype: helmsman, cost: 3BB, icon: galleon, does: nudge 3; damage 12; damage 4 per bends }

    - { number: 90051, name: Say It Twice, archetype: spring-tide, cost: 1B, icon: echo-ripples, does: echo 1; block 9, flavour: "Say it twice." }
    - { number: 90052, name: Minnow, archetype: spring-tide, cost: 0, icon: fish-escape, does: damage 3; draw 1 if first }
    - { number: 90053, name: Seventh Wave, archetype: spring-tide, cost: 1B, icon: wave-strike, does: damage 9; damage 4 per played }
    - { number: 90054, name: Flood Tide, archetype: spring-tide, cost: B, icon: high-tide, does: draw 2; block 9 if combo }
    - { number: 90055, name: Spindrift, archetype: spring-tide, cost: B, icon: water-splash, does: block 6; block 2 per played }
    - { number: 90056, name: Conch, archetype: spring-tide, cost: 2B, icon: spiral-shell, does: block 2; when etching -> echo 1 if even, flavour: "Hold it to your ear. Again." }
    - { number: 90057, name: Running Sea, archetype: spring-tide, cost: 1B, icon: waves, does: draw 1; block 7; when spell -> damage 1 per played }
    - { number: 90058, name: Tide Pool, archetype: spring-tide, cost: B, icon: sea-star, does: damage 5; draw 1 if odd; energy 1 if even }
    - { number: 90059, name: Mermaid’s Purse, archetype: spring-tide, cost: 1B, icon: mermaid, does: block 9; draw 2; echo 1 if etched }
    - { number: 90060, name: Hundred-Year Wave, archetype: spring-tide, cost: 2BB, icon: wave-surfer, does: damage 5 x3; damage 3 per played; block 1 per played }

  packs:
    - name: Shell Game pack
      archetype: shell-game
      recipe:
        version: 1
        description: Three Brine commons, a common of another colour, and one Shell Game rare, which gives two copies.
        sources:
          common: &common { kind: belt, cards: { rarity: Common, aspect: brine } }
          guest: &guest { kind: belt, cards: { rarity: Common, not: { aspect: brine } } }
          rare: { kind: belt, cards: { columns: { archetype: shell-game } } }
        slots: &slots [{ from: common, count: 3 }, { from: guest }, { from: rare }]
    - name: Helmsman pack
      archetype: helmsman
      recipe:
        version: 1
        description: Three Brine commons, a common of another colour, and one Helmsman rare, which gives two copies.
        sources:
          common: *common
          guest: *guest
          rare: { kind: belt, cards: { columns: { archetype: helmsman } } }
        slots: *slots
    - name: Spring Tide pack
      archetype: spring-tide
      recipe:
        version: 1
        description: Three Brine commons, a common of another colour, and one Spring Tide rare, which gives two copies.
        sources:
          common: *common
          guest: *guest
          rare: { kind: belt, cards: { columns: { archetype: spring-tide } } }
        slots: *slots
    - name: Brine hoard
      use: hoard
      colour: brine
      recipe:
        version: 1
        description: Three Brine commons and two Brine rares, each of which gives two copies.
        sources: &whole-colour
          common: *common
          rare: { kind: belt, cards: { rarity: Rare, aspect: brine } }
        slots: [{ from: common, count: 3 }, { from: rare, count: 2 }]
    - name: Sealed Brine pack
      use: sealed
      colour: brine
      recipe:
        version: 1
        description: Four Brine commons and one Brine rare.
        sources: *whole-colour
        slots: [{ from: common, count: 4 }, { from: rare }]

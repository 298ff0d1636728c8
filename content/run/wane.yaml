# yaml-language-server: $schema=../../schemas/game.schema.json
# Wane in runs: its three archetypes, ten rares for each, and its packs.
run:
  archetypes:
    - name: Erasure
      colour: wane
      icon: cross-mark
      blurb: Strike out the middle rows. Their etchings play as they go, and the dice have nowhere left but the edges.
    - name: Ill Omens
      colour: wane
      icon: raven
      blurb: Court the low rolls. Doom never fades, and nothing that it does will matter once there is enough.
    - name: Boneyard
      colour: wane
      icon: graveyard
      blurb: Bury your own deck to feed what lives in the discard pile, and let the Bleed finish before the cards do.

  rares:
    - { number: 90121, name: Strike Through, archetype: erasure, cost: W, icon: cross-mark, does: strike; block 6 }
    - { number: 90122, name: Redact, archetype: erasure, cost: 1W, icon: blindfold, does: strike; damage 8 }
    - { number: 90123, name: Missing Page, archetype: erasure, cost: W, icon: tied-scroll, does: damage 7; damage 4 per struck }
    - { number: 90124, name: Unperson, archetype: erasure, cost: 2W, icon: invisible, does: strike; doom 14, flavour: "There was never a seven." }
    - { number: 90125, name: Lacuna, archetype: erasure, cost: W, icon: hole, does: block 8; block 3 per struck }
    - { number: 90126, name: Palimpsest, archetype: erasure, cost: 1W, icon: scroll-unfurled, does: strike; nudge 1; block 6; draw 1 }
    - { number: 90127, name: Brink, archetype: erasure, cost: 1W, icon: cliff-crossing, does: damage 9; damage 17 if edge }
    - { number: 90128, name: Silence Spreads, archetype: erasure, cost: 1W, icon: silence, does: strike; block 7; when round -> doom 2 per struck }
    - { number: 90129, name: Moth-Eaten, archetype: erasure, cost: 1W, icon: butterfly-warning, does: bleed 2; bleed 1 per struck; block 9 }
    - { number: 90130, name: Oblivion, archetype: erasure, cost: 2WW, icon: black-hole-bolas, does: strike; strike; bleed 2 per struck; block 8 }

    - { number: 90131, name: Turn of Fortune, archetype: ill-omens, cost: W, icon: vertical-flip, does: flip; doom 12 if low }
    - { number: 90132, name: One for Sorrow, archetype: ill-omens, cost: W, icon: raven, does: doom 4; doom 3 per distance }
    - { number: 90133, name: Passing Bell, archetype: ill-omens, cost: 1W, icon: bell-shield, does: doom 8; block 3; when end -> doom 7 if low }
    - { number: 90134, name: Black Spot, archetype: ill-omens, cost: 1W, icon: pirate-grave, does: doom 13; doom 1 per 2 doom }
    - { number: 90135, name: Cold Shiver, archetype: ill-omens, cost: W, icon: frozen-body, does: block 5; chill 2 if low }
    - { number: 90136, name: Fatalist, archetype: ill-omens, cost: 1W, icon: hooded-figure, does: block 11; block 1 per 3 doom }
    - { number: 90137, name: Broken Mirror, archetype: ill-omens, cost: 0, icon: mirror-mirror, does: flip; doom 2, flavour: "Seven years, payable now." }
    - { number: 90138, name: Writing on the Wall, archetype: ill-omens, cost: 1W, icon: spectre, does: doom 5; block 8; when etching -> doom 6 }
    - { number: 90139, name: Two for Joy, archetype: ill-omens, cost: 1W, icon: crow-dive, does: doom 17; veil 1 if doubles; draw 1 }
    - { number: 90140, name: Appointed Hour, archetype: ill-omens, cost: 3WW, icon: grim-reaper, does: doom 34; doom 26 if low; block 11 }

    - { number: 90141, name: Gravedigger, archetype: boneyard, cost: W, icon: spade-skull, does: mill 3; draw 2; block 7 }
    - { number: 90142, name: Bone Meal, archetype: boneyard, cost: W, icon: crossed-bones, does: mill 2; damage 5; damage 1 per 2 discard }
    - { number: 90143, name: Exsanguinate, archetype: boneyard, cost: 1W, icon: bleeding-heart, does: bleed 3; fester; block 2 }
    - { number: 90144, name: Open Grave, archetype: boneyard, cost: 1W, icon: hasty-grave, does: mill 2; block 14; block 1 per 2 discard }
    - { number: 90145, name: Red Thread, archetype: boneyard, cost: 1W, icon: sewing-needle, does: bleed 2; block 4; when attack -> bleed 1 if odd }
    - { number: 90146, name: Vampire’s Toast, archetype: boneyard, cost: 1W, icon: vampire-dracula, does: leech; damage 10; damage 2 per bleed }
    - { number: 90147, name: Danse Macabre, archetype: boneyard, cost: 2W, icon: skeleton, does: mill 3; when round -> damage 1 per 4 discard; restore 1 }
    - { number: 90148, name: Rattle the Bones, archetype: boneyard, cost: W, icon: dread-skull, does: mill 1; bleed 2; bleed 3 if doubles }
    - { number: 90149, name: Not Dead Yet, archetype: boneyard, cost: 1W, icon: raise-zombie, does: damage 12; restore 4; echo 1 if deep }
    - { number: 90150, name: All Souls, archetype: boneyard, cost: 3WW, icon: ghost-ally, does: mill 4; damage 2 per discard; restore 8; block 10 }

  packs:
    - name: Erasure pack
      archetype: erasure
      recipe:
        version: 1
        description: Three Wane commons, a common of another colour, and one Erasure rare, which gives two copies.
        sources:
          common: &common { kind: belt, cards: { rarity: Common, aspect: wane } }
          guest: &guest { kind: belt, cards: { rarity: Common, not: { aspect: wane } } }
          rare: { kind: belt, cards: { columns: { archetype: erasure } } }
        slots: &slots [{ from: common, count: 3 }, { from: guest }, { from: rare }]
    - name: Ill Omens pack
      archetype: ill-omens
      recipe:
        version: 1
        description: Three Wane commons, a common of another colour, and one Ill Omens rare, which gives two copies.
        sources:
          common: *common
          guest: *guest
          rare: { kind: belt, cards: { columns: { archetype: ill-omens } } }
        slots: *slots
    - name: Boneyard pack
      archetype: boneyard
      recipe:
        version: 1
        description: Three Wane commons, a common of another colour, and one Boneyard rare, which gives two copies.
        sources:
          common: *common
          guest: *guest
          rare: { kind: belt, cards: { columns: { archetype: boneyard } } }
        slots: *slots
    - name: Wane hoard
      use: hoard
      colour: wane
      recipe:
        version: 1
        description: Three Wane commons and two Wane rares, each of which gives two copies.
        sources: &whole-colour
          common: *common
          rare: { kind: belt, cards: { rarity: Rare, aspect: wane } }
        slots: [{ from: common, count: 3 }, { from: rare, count: 2 }]
    - name: Sealed Wane pack
      use: sealed
      colour: wane
      recipe:
        version: 1
        description: Four Wane commons and one Wane rare.
        sources: *whole-colour
        slots: [{ from: common, count: 4 }, { from: rare }]

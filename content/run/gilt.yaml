# yaml-language-server: $schema=../../schemas/game.schema.json
# Gilt in runs: its three archetypes, ten rares for each, and its packs.
run:
  archetypes:
    - name: Weighted Die
      colour: gilt
      icon: locked-chest
      blurb: Lock a high die in place. The rare rows stop being rare, and your dearest etchings come up again and again.
    - name: Rampart
      colour: gilt
      icon: stone-tower
      blurb: Keep your Block from turn to turn, build it higher than any blow, and then drop it on them.
    - name: Scripture
      colour: gilt
      icon: stone-tablet
      blurb: Trust the column. Call etchings down without waiting for the roll, and be paid each time that one plays.

  rares:
    - { number: 90091, name: Lead in the Six, archetype: weighted-die, cost: G, icon: weight, does: load; lock 3; block 6 }
    - { number: 90092, name: Hold Fast, archetype: weighted-die, cost: 1G, icon: locked-chest, does: lock 3; block 5; block 2 per die }
    - { number: 90093, name: Matched Pair, archetype: weighted-die, cost: G, icon: two-coins, does: match; block 7 }
    - { number: 90094, name: Assay, archetype: weighted-die, cost: G, icon: scales, does: damage 6; damage 8 if locked }
    - { number: 90095, name: Coin Press, archetype: weighted-die, cost: 1G, icon: coinflip, does: lock 3; damage 3 per die }
    - { number: 90096, name: Double Sovereign, archetype: weighted-die, cost: 2G, icon: crown-coin, does: match; damage 12; block 14 if doubles }
    - { number: 90097, name: Fixed Interest, archetype: weighted-die, cost: G, icon: bank, does: lock 3; block 5; when round -> energy 1 if locked }
    - { number: 90098, name: Under Seal, archetype: weighted-die, cost: 1G, icon: wax-seal, does: lock 4; block 8; when end -> damage 7 if locked }
    - { number: 90099, name: Top Table, archetype: weighted-die, cost: 1G, icon: throne-king, does: block 9; damage 16 if edge }
    - { number: 90100, name: Crown Jewels, archetype: weighted-die, cost: 3GG, icon: jewel-crown, does: load; lock 4; damage 3 per roll; block 13 }

    - { number: 90101, name: Mortar, archetype: rampart, cost: G, icon: brick-wall, does: block 6; bastion 1 }
    - { number: 90102, name: Curtain Wall, archetype: rampart, cost: 2G, icon: defensive-wall, does: block 13; bastion 2 }
    - { number: 90103, name: Topple, archetype: rampart, cost: 1G, icon: falling-rocks, does: block 5; damage 1 per block }
    - { number: 90104, name: Second Course, archetype: rampart, cost: 1G, icon: brick-pile, does: block 7; block 1 per block }
    - { number: 90105, name: Murder Hole, archetype: rampart, cost: 1G, icon: castle, does: block 3; when end -> damage 1 per 3 block }
    - { number: 90106, name: Even Footing, archetype: rampart, cost: G, icon: checked-shield, does: block 6; plating 2 if even }
    - { number: 90107, name: Take It on the Shield, archetype: rampart, cost: 1G, icon: shield-reflect, does: block 11; damage 9 if attacking }
    - { number: 90108, name: Citadel, archetype: rampart, cost: 2GG, icon: locked-fortress, does: block 10; when round -> bastion 1; block 1 }
    - { number: 90109, name: Sortie, archetype: rampart, cost: G, icon: mounted-knight, does: damage 4; damage 6 if guarded }
    - { number: 90110, name: Bring Down the House, archetype: rampart, cost: 3GG, icon: demolish, does: block 14; damage 2 per block }

    - { number: 90111, name: Chapter and Verse, archetype: scripture, cost: 1G, icon: open-book, does: invoke; block 8 }
    - { number: 90112, name: It Is Written, archetype: scripture, cost: G, icon: stone-tablet, does: block 4; damage 8 if marked }
    - { number: 90113, name: Illuminate, archetype: scripture, cost: 1G, icon: book-aura, does: block 6; when etching -> block 4 }
    - { number: 90114, name: Let It Stand, archetype: scripture, cost: G, icon: prayer, does: damage 5; block 7 if unbent }
    - { number: 90115, name: Responsory, archetype: scripture, cost: 2G, icon: ringing-bell, does: when etching -> damage 6 }
    - { number: 90116, name: Litany, archetype: scripture, cost: 1G, icon: prayer-beads, does: block 9; block 2 per ready }
    - { number: 90117, name: Marginalia, archetype: scripture, cost: 0, icon: quill-ink, does: block 2; nudge 1 if blank }
    - { number: 90118, name: Epitaph, archetype: scripture, cost: 2G, icon: chisel, does: pierce; damage 13; damage 9 if etched; block 6 if etched, flavour: "It reads better in stone." }
    - { number: 90119, name: Second Reading, archetype: scripture, cost: 2G, icon: bookmarklet, does: renew 1; invoke; block 5 }
    - { number: 90120, name: Revelation, archetype: scripture, cost: 3GG, icon: angel-wings, does: invoke; invoke; block 21 }

  packs:
    - name: Weighted Die pack
      archetype: weighted-die
      recipe:
        version: 1
        description: Three Gilt commons, a common of another colour, and one Weighted Die rare, which gives two copies.
        sources:
          common: &common { kind: belt, cards: { rarity: Common, aspect: gilt } }
          guest: &guest { kind: belt, cards: { rarity: Common, not: { aspect: gilt } } }
          rare: { kind: belt, cards: { columns: { archetype: weighted-die } } }
        slots: &slots [{ from: common, count: 3 }, { from: guest }, { from: rare }]
    - name: Rampart pack
      archetype: rampart
      recipe:
        version: 1
        description: Three Gilt commons, a common of another colour, and one Rampart rare, which gives two copies.
        sources:
          common: *common
          guest: *guest
          rare: { kind: belt, cards: { columns: { archetype: rampart } } }
        slots: *slots
    - name: Scripture pack
      archetype: scripture
      recipe:
        version: 1
        description: Three Gilt commons, a common of another colour, and one Scripture rare, which gives two copies.
        sources:
          common: *common
          guest: *guest
          rare: { kind: belt, cards: { columns: { archetype: scripture } } }
        slots: *slots
    - name: Gilt hoard
      use: hoard
      colour: gilt
      recipe:
        version: 1
        description: Three Gilt commons and two Gilt rares, each of which gives two copies.
        sources: &whole-colour
          common: *common
          rare: { kind: belt, cards: { rarity: Rare, aspect: gilt } }
        slots: [{ from: common, count: 3 }, { from: rare, count: 2 }]
    - name: Sealed Gilt pack
      use: sealed
      colour: gilt
      recipe:
        version: 1
        description: Four Gilt commons and one Gilt rare.
        sources: *whole-colour
        slots: [{ from: common, count: 4 }, { from: rare }]

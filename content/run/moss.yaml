# yaml-language-server: $schema=../../schemas/game.schema.json
# Moss in runs: its three archetypes, ten rares for each, and its packs.
run:
  archetypes:
    - name: Overgrowth
      colour: moss
      icon: vines
      blurb: Grow your best etching over the rows around it, and bring spent ones back, until every roll is yours.
    - name: Blight
      colour: moss
      icon: mushroom-gills
      blurb: Keep the Poison rising on odd rolls, stay alive, and make it Fester.
    - name: Old Growth
      colour: moss
      icon: oak
      blurb: Out-grow it. Make more energy than you can spend, and let it break itself on your Thorns.

  rares:
    - { number: 90061, name: Runner, archetype: overgrowth, cost: M, icon: vines, does: spread 2; block 7; draw 1, flavour: "Turn your back for one week." }
    - { number: 90062, name: Second Growth, archetype: overgrowth, cost: M, icon: new-shoot, does: renew 1; block 11 }
    - { number: 90063, name: Ivy Wall, archetype: overgrowth, cost: 1M, icon: vine-leaf, does: spread 1; block 18 }
    - { number: 90064, name: Kudzu, archetype: overgrowth, cost: 2M, icon: curling-vines, does: spread 2; damage 4 per spent }
    - { number: 90065, name: Perennial, archetype: overgrowth, cost: 1M, icon: flower-pot, does: damage 17; renew 1; block 3, flavour: "Etch it, and it comes up every year." }
    - { number: 90066, name: Root and Branch, archetype: overgrowth, cost: 1M, icon: tree-roots, does: damage 11; damage 2 per ready; block 6 }
    - { number: 90067, name: Pollinate, archetype: overgrowth, cost: M, icon: bee, does: poison 1; poison 3 if marked; block 3; draw 1 }
    - { number: 90068, name: Green Fingers, archetype: overgrowth, cost: 1M, icon: gardening-shears, does: block 11; when round -> spread 1 }
    - { number: 90069, name: Harvest Moon, archetype: overgrowth, cost: 1M, icon: sickle, does: damage 10; damage 5 per spent; heal 3 }
    - { number: 90070, name: Reclaimed, archetype: overgrowth, cost: 3MM, icon: ancient-ruins, does: spread 5; damage 20; block 14, flavour: "The ruin was a mill once. Or a king." }

    - { number: 90071, name: Odd Mushroom, archetype: blight, cost: M, icon: spotted-mushroom, does: poison 2; poison 3 if odd; block 5 }
    - { number: 90072, name: Ripen, archetype: blight, cost: 1M, icon: grapes, does: poison 3; fester; block 7; draw 1 }
    - { number: 90073, name: Spore Cloud, archetype: blight, cost: 1M, icon: pollen-dust, does: poison 6; chill 2 }
    - { number: 90074, name: Mycelium, archetype: blight, cost: 1M, icon: mushrooms-cluster, does: poison 3; block 7; when end -> poison 2 if odd, flavour: "It was all one mushroom." }
    - { number: 90075, name: Antidote Trade, archetype: blight, cost: M, icon: round-potion, does: block 9; block 1 per poison }
    - { number: 90076, name: Black Bloom, archetype: blight, cost: 2M, icon: carnivorous-plant, does: poison 1 per poison }
    - { number: 90077, name: Witch’s Butter, archetype: blight, cost: 0, icon: dripping-goo, does: poison 3 if blank; block 2 }
    - { number: 90078, name: Rot in the Grain, archetype: blight, cost: 1M, icon: wheat, does: poison 2; block 7; when etching -> poison 2 }
    - { number: 90079, name: Adder’s Fork, archetype: blight, cost: 1M, icon: snake-tongue, does: damage 4 x2; poison 5; poison 3 if etched }
    - { number: 90080, name: Plague Year, archetype: blight, cost: 3MM, icon: plague-doctor-profile, does: poison 11; fester; block 15 }

    - { number: 90081, name: Taproot, archetype: old-growth, cost: M, icon: plant-roots, does: opener; grow 1; block 6; draw 1 }
    - { number: 90082, name: Hawthorn, archetype: old-growth, cost: 1M, icon: thorny-vine, does: thorns 4; block 19 }
    - { number: 90083, name: Stand Still, archetype: old-growth, cost: M, icon: oak, does: block 11; thorns 2 if unbent, flavour: "It is the one thing that trees are good at." }
    - { number: 90084, name: Stored Sunlight, archetype: old-growth, cost: 0, icon: sunbeams, does: damage 1 per energy; block 1 per energy }
    - { number: 90085, name: Year Rings, archetype: old-growth, cost: 1M, icon: log, does: block 15; block 2 per round }
    - { number: 90086, name: Quickthorn, archetype: old-growth, cost: M, icon: spiked-tentacle, does: thorns 2; damage 2 per thorns; block 8 }
    - { number: 90087, name: Sacred Grove, archetype: old-growth, cost: 2M, icon: holy-oak, does: block 3; when end -> block 2 per energy }
    - { number: 90088, name: Mast Year, archetype: old-growth, cost: 1M, icon: acorn, does: grow 1; draw 2; block 14 }
    - { number: 90089, name: Timber, archetype: old-growth, cost: 2MM, icon: axe-in-stump, does: damage 5 per devotion }
    - { number: 90090, name: Elder of the Wood, archetype: old-growth, cost: 4MM, icon: evil-tree, does: damage 32; block 32; thorns 4 }

  packs:
    - name: Overgrowth pack
      archetype: overgrowth
      recipe:
        version: 1
        description: Three Moss commons, a common of another colour, and one Overgrowth rare, which gives two copies.
        sources:
          common: &common { kind: belt, cards: { rarity: Common, aspect: moss } }
          guest: &guest { kind: belt, cards: { rarity: Common, not: { aspect: moss } } }
          rare: { kind: belt, cards: { columns: { archetype: overgrowth } } }
        slots: &slots [{ from: common, count: 3 }, { from: guest }, { from: rare }]
    - name: Blight pack
      archetype: blight
      recipe:
        version: 1
        description: Three Moss commons, a common of another colour, and one Blight rare, which gives two copies.
        sources:
          common: *common
          guest: *guest
          rare: { kind: belt, cards: { columns: { archetype: blight } } }
        slots: *slots
    - name: Old Growth pack
      archetype: old-growth
      recipe:
        version: 1
        description: Three Moss commons, a common of another colour, and one Old Growth rare, which gives two copies.
        sources:
          common: *common
          guest: *guest
          rare: { kind: belt, cards: { columns: { archetype: old-growth } } }
        slots: *slots
    - name: Moss hoard
      use: hoard
      colour: moss
      recipe:
        version: 1
        description: Three Moss commons and two Moss rares, each of which gives two copies.
        sources: &whole-colour
          common: *common
          rare: { kind: belt, cards: { rarity: Rare, aspect: moss } }
        slots: [{ from: common, count: 3 }, { from: rare, count: 2 }]
    - name: Sealed Moss pack
      use: sealed
      colour: moss
      recipe:
        version: 1
        description: Four Moss commons and one Moss rare.
        sources: *whole-colour
        slots: [{ from: common, count: 4 }, { from: rare }]

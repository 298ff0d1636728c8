# What the generator makes every other card from. Players keep those cards for good: once a game is in play,
# any change here, or to the ranges, rewrites the cards in their collections.
themes:
  - colour: cinder
    leads: { damage 1: 8, damage 1 x2: 4, damage 1 x3: 3, burn 1: 6, block 1: 4, might 1: 1, draw 1: 1 }
    specials:
      { damage 1 x4: 3, damage 1 per burn: 3, burn 1 per 2 burn: 2, damage 1 per 2 wounds: 2, damage 1 per devotion: 2,
        damage 1 x2 if high: 1, block 1 per burn: 1, fury 1: 1, when attack -> burn 1: 1, when attack -> damage 1: 1,
        when round -> burn 1: 1, when hurt -> burn 1: 1 }
    riders: { burn 1: 7, damage 1: 4, block 1: 4, might 1: 2, exposed 1: 2, energy 1: 1, draw 1: 1, shatter: 1, nudge 1: 1 }
    drawbacks: [lose 2, lose 3, lose 4, burn 2 on self, burn 3 on self, exposed 1 on self, discard 1]
    conditions: [high, high, burning, burning, first, wounded, finishing, devoted, combo, calm]
    keywords: [fleeting, fleeting, pierce, opener]
    adjectives:
      [Ashen, Blazing, Searing, Molten, Sooty, Charred, Fiery, Smoking, Red, Scarlet, Crimson, Angry, Rash, Hasty, Wild,
       Roaring, Glowing, Scorched, Singed, Flaring, Torrid, Fervent, Brazen, Forged, Kindled, Hot, Raging, Ruddy, Ardent,
       Fuming, Hissing, Flinty, Lurid, Livid, Sudden, Savage, Parched, Baked, Coppery, Volcanic, Feverish, Reckless]
    realms:
      [Ash, Embers, Soot, Coals, Sparks, Slag, Smoke, Wrath, Rage, Pitch, Tinder, Lava, Flame, Flint, Heat, Drought,
       Summer, Sulphur, Spite, Haste, Kilns, War]
  - colour: brine
    leads: { damage 1: 8, damage 1 x2: 2, block 1: 5, draw 1: 3, nudge 1: 2, chill 1: 1, damage 1 per roll: 2, shift 1: 1 }
    specials:
      { damage 1 per played: 4, damage 1 per bends: 4, damage 1 per hand: 3, block 1 per roll: 1, block 1 per hand: 1,
        block 1 per bends: 1, damage 1 if bent: 1, veil 1: 1, when bend -> damage 1: 2, when bend -> block 1: 1,
        when spell -> damage 1: 1, when round -> nudge 1: 1 }
    riders: { nudge 1: 5, draw 1: 4, damage 1: 5, block 1: 4, chill 1: 2, shift 1: 2, reroll 1: 2, energy 1: 1, restore 1: 1 }
    drawbacks: [discard 1, mill 2, sap 1 on self, chill 1 on self]
    conditions: [bent, bent, combo, combo, seven, even, odd, high, low, calm]
    keywords: [rebound, rebound, fleeting, pierce, opener]
    adjectives:
      [Tidal, Salty, Briny, Misty, Frozen, Icy, Azure, Blue, Drowned, Sunken, Foaming, Rolling, Lucky, Sly, Fickle, Fluid,
       Glassy, Pearly, Coral, Stormy, Rainy, Drifting, Swirling, Slippery, Crafty, Loaded, Wily, Wintry, Polar, Surging,
       Cold, Damp, Shifty, Nimble, Cunning, Brisk, Limpid, Choppy, Rimed, Sleek, Wayward, Abyssal]
    realms:
      [Tides, Salt, Foam, Mist, Rain, Frost, Ice, Luck, Chance, Waves, Reefs, Pearls, Storms, Sleet, Guile, Odds, Spray,
       Winter, Shoals, Gulls, Kelp, Fog]
  - colour: moss
    leads: { poison 1: 8, damage 1: 6, block 1: 5, thorns 1: 2, regrowth 1: 1, heal 1: 1, grow 1: 1, damage 1 x2: 1 }
    specials:
      { damage 1 per poison: 3, damage 1 per 2 poison: 1, poison 1 per 3 poison: 2, damage 1 per thorns: 2, damage 1 per round: 3,
        block 1 per poison: 1, block 1 per round: 1, poison 1 per devotion: 1, damage 1 per colours: 1, hide 1: 1,
        when round -> poison 1: 1, when spell -> poison 1: 1, when hurt -> poison 1: 1, when round -> heal 1: 1 }
    riders: { poison 1: 6, block 1: 5, damage 1: 3, thorns 1: 3, regrowth 1: 2, heal 1: 2, grow 1: 1, energy 1: 1, draw 1: 1, cleanse: 1, nudge 1: 1 }
    drawbacks: [poison 1 on self, poison 2 on self, sap 1 on self, discard 1]
    conditions: [poisoned, poisoned, even, even, devoted, devoted, attacking, calm, guarded, first]
    keywords: [rebound, opener, opener, leech]
    adjectives:
      [Mossy, Verdant, Green, Thorny, Tangled, Rooted, Leafy, Budding, Bitter, Venomous, Toxic, Fungal, Rank, Lush, Feral,
       Gnarled, Oaken, Elder, Creeping, Twining, Sappy, Loamy, Marshy, Boggy, Dewy, Ripe, Rotten, Prickly, Barbed, Sylvan,
       Vernal, Hardy, Patient, Knotted, Woven, Seeded, Weedy, Musky, Earthy, Shaggy, Stinging, Ancient]
    realms:
      [Roots, Spores, Ferns, Briars, Oak, Yew, Ivy, Loam, Weeds, Venom, Spring, Seeds, Bark, Reeds, Peat, Nettles, Adders,
       Toads, Leaves, Holly, Gorse, Rot]
  - colour: gilt
    leads: { block 1: 10, damage 1: 8, plating 1: 2, heal 1: 2, damage 1 per block: 2, damage 1 per 2 block: 2, damage 1 x2: 1 }
    specials:
      { damage 1 per block: 4, block 1 per 2 block: 2, block 1 per devotion: 2, damage 1 per devotion: 2, block 1 if attacking: 1,
        damage 1 if guarded: 2, veil 1: 1, when spell -> block 1: 1, when attack -> block 1: 1, when round -> damage 1: 1,
        when hurt -> damage 1: 1 }
    riders: { block 1: 8, damage 1: 5, heal 1: 3, plating 1: 2, ward 1: 2, chill 1: 1, thorns 1: 1, draw 1: 1, cleanse: 1, shift 1: 1, might 1: 1, shatter: 1 }
    drawbacks: [sap 1 on self, jinx 1 on self, chill 1 on self, discard 1]
    conditions: [guarded, guarded, attacking, attacking, seven, first, devoted, calm, wounded, high]
    keywords: [opener, pierce, pierce, rebound]
    adjectives:
      [Golden, Gilded, Radiant, Bright, Shining, Solar, Holy, Sworn, Royal, Noble, Stout, Steady, Loyal, Valiant, Burnished,
       Polished, Amber, Ivory, Marble, Bronze, Blessed, Hallowed, Just, Trusty, Proud, Stately, Regal, Lofty, Gleaming,
       Sunlit, Staunch, Sturdy, Solemn, Honest, Pious, Crowned, Grand, Stern, Tawny, Saintly, Faithful, Lordly]
    realms:
      [Dawn, Noon, Gold, Kings, Queens, Saints, Oaths, Valour, Honour, Law, Light, Glory, Faith, Grace, Mercy, Bells, Brass,
       Lions, Truth, Duty, Towers, Hymns]
  - colour: wane
    leads: { damage 1: 7, doom 1: 6, bleed 1: 4, block 1: 5, damage 1 x2: 1, draw 1: 1, damage 1 per 2 discard: 1 }
    specials:
      { damage 1 per discard: 2, damage 1 per 2 discard: 2, damage 1 per 3 discard: 1, block 1 per 2 discard: 2, damage 1 per bleed: 3,
        doom 1 per discard: 2, doom 1 per 3 doom: 2, damage 1 per 3 doom: 1, doom 1 per devotion: 1, when round -> doom 1: 1,
        when spell -> doom 1: 1, when attack -> doom 1: 1, when round -> bleed 1: 1 }
    riders: { doom 1: 5, bleed 1: 4, damage 1: 3, block 1: 4, restore 1: 2, heal 1: 2, draw 1: 1, chill 1: 1, reroll 1: 1, energy 1: 1, exposed 1: 1 }
    drawbacks: [mill 2, mill 3, mill 4, lose 2, lose 3, discard 1]
    conditions: [low, low, deep, deep, bleeding, bleeding, finishing, wounded, odd, devoted]
    keywords: [leech, leech, leech, rebound, fleeting]
    adjectives:
      [Pale, Hollow, Grim, Dusky, Waning, Lunar, Shadowy, Ghostly, Gaunt, Bleak, Black, Sable, Violet, Cursed, Haunted, Silent,
       Mournful, Sombre, Dread, Fell, Wan, Buried, Bony, Deathly, Eerie, Faded, Fated, Gloomy, Lost, Lonely, Morbid, Murky,
       Nightly, Spectral, Starless, Veiled, Weeping, Wicked, Withered, Dismal, Unquiet, Final]
    realms:
      [Dusk, Night, Bones, Graves, Ghosts, Crows, Sorrow, Grief, Dust, Tombs, Omens, Fate, Shades, Moths, Ruin, Woe, Sleep,
       Regret, Bats, Gloom, Tears, Autumn]

# A generated card takes its noun and picture from a motif that suits its main effect.
motifs:
  - for: [damage]
    nouns:
      { Blade: broadsword, Axe: battle-axe, Spear: barbed-spear, Hammer: warhammer, Arrow: broadhead-arrow, Dagger: plain-dagger,
        Fist: punch, Claw: claw-slashes, Fang: bestial-fangs, Sabre: saber-slash, Flail: flail, Pike: pikeman, Glaive: glaive,
        Bolt: crossbow, Club: wood-club, Dart: dart, Sling: sling, Cleaver: meat-cleaver, Volley: arrow-cluster, Lash: whip,
        Kick: boot-kick, Halberd: halberd, Pick: war-pick, Talon: bird-claw }
  - { for: [damage], colour: cinder, nouns: { Blast: blast, Comet: burning-meteor, Brand: torch, Cannon: cannon-shot, Drake: dragon-breath, Bomb: fire-bomb, Ram: ram, Imp: imp } }
  - { for: [damage], colour: brine, nouns: { Wave: wave-strike, Trident: trident, Shark: shark-jaws, Eel: eel, Squall: tornado, Icicle: ice-spear, Hook: fishing-hook, Pincer: crab-claw } }
  - { for: [damage], colour: moss, nouns: { Boar: boar, Bear: bear-head, Wolf: wolf-head, Antler: deer-head, Bough: tree-branch, Boulder: falling-boulder, Mantis: praying-mantis, Badger: badger } }
  - { for: [damage], colour: gilt, nouns: { Lance: mounted-knight, Gavel: gavel, Ray: sunbeams, Lion: lion, Griffin: griffin-symbol, Sceptre: winged-scepter, Eagle: eagle-head, Charge: cavalry } }
  - { for: [damage], colour: wane, nouns: { Scythe: scythe, Sickle: sickle, Bat: evil-bat, Wraith: spectre, Grasp: shadow-grasp, Hound: hound, Ghoul: shambling-zombie, Stake: heart-stake } }
  - for: [block]
    nouns:
      { Shield: shield, Wall: stone-wall, Helm: visored-helm, Guard: guards, Ward: magic-shield, Gate: gate, Tower: stone-tower,
        Shell: turtle-shell, Mail: chain-mail, Targe: viking-shield, Rampart: defensive-wall, Fort: hill-fort, Fence: palisade,
        Parry: sword-clash, Aegis: bordered-shield, Bracer: bracers, Barrier: barrier, Mantle: cape-armor, Cuirass: chest-armor, Door: closed-doors }
  - for: [burn]
    nouns:
      { Flame: flame, Torch: primitive-torch, Blaze: fire-zone, Brazier: brasero, Bonfire: campfire, Flare: fire-ray, Wick: candle-flame,
        Breath: fire-breath, Ring: fire-ring, Flask: fire-bottle, Inferno: wildfires, Ember: burning-embers, Fuse: sparky-bomb, Lantern: lantern-flame }
  - for: [poison]
    nouns:
      { Spore: pollen-dust, Viper: snake, Sting: scorpion-tail, Brew: cauldron, Vial: poison-bottle, Fumes: poison-gas, Fungus: mushrooms,
        Spider: hanging-spider, Toad: frog, Berry: elderberry, Ooze: dripping-goo, Cobra: cobra, Bloom: evil-bud, Hornet: wasp-sting, Miasma: poison-cloud, Slug: grasping-slug }
  - { for: [bleed], nouns: { Razor: razor, Gash: ragged-wound, Barb: barbed-arrow, Wound: bleeding-wound, Needle: sewing-needle, Scar: scar-wound, Lancet: scalpel, Leech: leeching-worm, Shard: shattered-glass, Nail: coiled-nail } }
  - for: [doom]
    nouns:
      { Omen: raven, Knell: ringing-bell, Curse: cursed-star, Skull: death-skull, Hour: hourglass, Dirge: lyre, Grave: tombstone, Eye: evil-eyes,
        Effigy: voodoo-doll, Decree: tied-scroll, Gallows: gibbet, Owl: barn-owl, Mask: skull-mask, Tarot: tarot-13-death }
  - { for: [heal, regrowth], nouns: { Balm: covered-jar, Tonic: health-potion, Herb: herbs-bundle, Well: well, Chalice: jeweled-chalice, Lotus: lotus, Feast: hot-meal, Nectar: honeypot, Apple: shiny-apple } }
  - { for: [thorns], nouns: { Spines: spikes, Hedge: spiked-fence, Thistle: spiky-field, Cactus: cactus, Quills: porcupine, Rose: rose, Burr: spikeball, Caltrop: caltrops } }
  - { for: [plating, hide], nouns: { Plate: breastplate, Scales: scale-mail, Greaves: greaves, Harness: layered-armor, Pelt: animal-hide, Carapace: beetle-shell, Pauldron: pauldrons } }
  - { for: [might, fury], nouns: { Roar: shouting, Drum: drum, Horn: hunting-horn, Sinew: biceps, Anvil: anvil, Bull: charging-bull } }
  - { for: [draw], nouns: { Map: treasure-map, Tome: spell-book, Scroll: scroll-unfurled, Lens: spyglass, Quill: quill-ink, Vision: crystal-ball, Letter: envelope, Key: skeleton-key, Riddle: maze } }
  - { for: [nudge, shift], nouns: { Dice: rolling-dices, Wager: coinflip, Charm: horseshoe, Rudder: ship-wheel, Gambit: chess-knight, Feint: misdirection, Trick: magick-trick, Top: spinning-top, Ace: ace } }
  - { for: [chill, veil], nouns: { Flurry: snowing, Cloud: fluffy-cloud, Haze: fog, Cloak: cloak, Mirage: two-shadows, Floe: icebergs } }
  - { for: [grow], nouns: { Seed: plant-seed, Sapling: seedling, Bulb: bulb, Orchard: fruit-tree, Furrow: plow, Bud: bud } }
  - for: [rite]
    nouns:
      { Altar: star-altar, Shrine: crystal-shrine, Banner: vertical-banner, Totem: totem, Idol: moai, Circle: dolmen, Pact: scroll-quill,
        Obelisk: obelisk, Sigil: pentacle, Vow: prayer, Temple: greek-temple, Rune: rune-stone }

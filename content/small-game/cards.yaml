# yaml-language-server: $schema=../../schemas/game.schema.json
# A cost is the energy of any colour, then a letter for each coloured one: 1F is two in all.
# `does` lists effects, parted by semicolons. The card's text is written from them.
# For a picture of your own, add `image: art/ember.png`.
cards:
  - { number: 00001, name: Ember, cost: F, icon: burning-embers, does: damage 6, flavour: "Small, but keen." }
  - { number: 00002, name: Singe, cost: 1F, icon: small-fire, does: damage 4; burn 4 }
  - { number: 00003, name: Leaping Flame, cost: 1F, icon: fire-ray, does: damage 4 x2; burn 3 if high }
  - { number: 00004, name: Smoke, cost: 1, icon: dust-cloud, does: block 5 }
  # With a `when`, a card stays in play.
  - { number: 00005, name: Beacon, cost: 1F, icon: campfire, does: opener; when round -> burn 2 }

  - { number: 00101, name: Splash, cost: W, icon: water-splash, does: damage 3; block 3 }
  - { number: 00102, name: Eddy, cost: W, icon: swirl-ring, does: nudge 1; block 2 }
  - { number: 00103, name: Deep Pool, cost: 1W, icon: well, does: block 8; draw 1 }
  - { number: 00104, name: Skimming Stone, cost: 1W, icon: rock, does: damage 1 per roll; damage 6 if bent }

relics:
  - { name: Heron’s Feather, icon: feather, does: when battle -> shift 2; when bend -> heal 2 }
  - { name: Warm Stone, icon: stone-sphere, does: when round -> block 2 }

# Every number in a range that has no card above is generated from its colour's theme. Remove the themes to
# have only your own cards. Settle them before anyone plays: a change rewrites the cards that players own.
themes:
  - colour: fire
    leads: { damage 1: 4, damage 1 x2: 2, burn 1: 3, block 1: 1 } # a card's main effect: how often
    specials: { damage 1 per burn: 2, when attack -> burn 1: 1 } # commoner in deeper numbers
    riders: { burn 1: 3, damage 1: 2, block 1: 2, might 1: 1 }
    drawbacks: [lose 2]
    conditions: [high, burning, wounded]
    keywords: [fleeting, pierce]
    adjectives: [Ashen, Blazing, Hot, Red, Smoking, Sooty, Wild, Angry]
    realms: [Ash, Coals, Summer, Sparks]
  - colour: water
    leads: { damage 1: 4, block 1: 4, nudge 1: 1 }
    specials: { damage 1 per bends: 2, when bend -> damage 1: 1 }
    riders: { nudge 1: 2, draw 1: 2, block 1: 2, damage 1: 2, chill 1: 1 }
    conditions: [bent, low, even]
    keywords: [rebound]
    adjectives: [Blue, Cold, Damp, Misty, Muddy, Still, Swift, Clear]
    realms: [Rain, Reeds, Frost, Frogs]

# Nouns and icons for generated cards, by main effect.
motifs:
  - { for: [damage], nouns: { Blade: broadsword, Axe: battle-axe, Dart: dart, Fist: punch, Spear: barbed-spear, Sling: sling } }
  - { for: [block], nouns: { Shield: shield, Wall: stone-wall, Shell: turtle-shell, Helm: visored-helm } }
  - { for: [burn], nouns: { Torch: primitive-torch, Wick: candle-flame, Flask: fire-bottle } }
  - { for: [nudge], nouns: { Dice: rolling-dices, Charm: horseshoe } }
  - { for: [rite], nouns: { Totem: totem, Altar: star-altar } }

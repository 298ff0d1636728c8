# Changes to a built-in Star Wars: Unlimited recipe: blue and red in common slots 1 to 4, a Hyperspace card in slot 5,
# green and yellow in 6 to 9, and always a hyperfoil.
#   cardmill packs open content/sets/ember.csv --recipe examples/packs/swu-later.yaml
version: 1
extends: swu-block-b

splits:
  commons:
    belts:
      common-a: { aspects: [Vigilance, Aggression, Villainy] }
      common-b: { aspects: [Command, Cunning, Heroism, neutral] }

sources:
  common-a: { cover: { Command: null, Aggression: 4 } }
  common-b: { cover: { Aggression: null, Command: 4 } }

upgrades:
  hyperspace-common: { position: 5, chance: 1 }
  hyperfoil: { chance: 1 }

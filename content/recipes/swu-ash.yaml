version: 1
name: swu-ash
description: "Star Wars: Unlimited, set 8. The rates are community estimates from swupod, there to be edited."
extends: swu-law
for:
  sets: [ASH]

upgrades:
  # 3 in 44 of the two thirds that are not Hyperspace is 1 pack in 22.
  prestige: { chance: 3/44 }

sources:
  hyperfoil:
    of: { hyperfoil-common: 83, hyperfoil-uncommon: 10, hyperfoil-rare: 3, hyperfoil-special: 2, hyperfoil-legendary: 2 }

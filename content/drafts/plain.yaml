# The rules for any list that no other rules claim. All other rules are changes to these.
title: Any game
packs: 3
sealedPacks: 6
rounds:
  - { pass: left }
  - { pass: right }
deck:
  size: 30
bots:
  colours: 2
  curve:
    - { upTo: 2, share: 0.3 }
    - { upTo: 4, share: 0.45 }
    - { share: 0.25 }

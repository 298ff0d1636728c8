regions:
  - name: Millrace
    blurb: The wheel has turned by itself since midsummer, and everything that lives on the flour has grown bold.
    hex: "#c9a24a"
    scenery: fields
    motifs: [windmill, wheat, round-straw-bale, wooden-fence]

monsters:
  - name: Chaff Rat
    icon: rat
    blurb: All teeth and no plan. Nudge its roll and it forgets what it was doing.
    hp: 60
    contract: trickster
    moves:
      - { name: Nibble, chances: 36, does: damage 5 }
      - { name: Go for the Ankles, chances: 21, does: damage 10, kind: heavy }
      - { name: Hide in the Sacks, chances: 21, does: block 4 }
      - { name: Wash Whiskers, chances: 30, does: nothing }
  - name: Scarecrow
    icon: scarecrow
    blurb: It winds up slowly, and swings hardest on high rolls.
    hp: 70
    contract: climber
    moves:
      - { name: Flap, chances: 42, does: damage 6 }
      - { name: Pole Swing, chances: 24, does: damage 14, kind: heavy }
      - { name: Stuff Itself, chances: 24, does: heal 4; might 1 }
      - { name: Stare at Nothing, chances: 18, does: nothing }
  - name: Sluice Toad
    icon: frog
    blurb: Its Poison gets past Block, so don’t dawdle.
    hp: 70
    contract: lurker
    moves:
      - { name: Tongue, chances: 39, does: damage 6 }
      - { name: Belly Flop, chances: 21, does: damage 13, kind: heavy }
      - { name: Sweat, chances: 30, does: poison 3 }
      - { name: Croak, chances: 18, does: nothing }
  - name: Tithe Crow
    icon: raven
    blurb: It takes a tenth of everything, starting with your deck.
    hp: 80
    contract: schemer
    moves:
      - { name: Peck, chances: 36, does: damage 3 x2 }
      - { name: Take Its Share, chances: 36, does: mill 3; damage 3 }
      - { name: Dive, chances: 21, does: damage 13, kind: heavy }
      - { name: Preen, chances: 15, does: veil 1 }
  - name: Sack Goblin
    icon: goblin-head
    blurb: It hides behind stolen flour. Burn and Poison don’t care.
    hp: 80
    contract: ambusher
    moves:
      - { name: Jab, chances: 39, does: damage 7 }
      - { name: Swing the Sack, chances: 21, does: damage 15, kind: heavy }
      - { name: Barricade, chances: 33, does: block 10 }
      - { name: Count the Loot, chances: 15, does: nothing }
  - name: Old Grist
    icon: rock-golem
    boss: true
    blurb: The millstone got up one night. It grinds harder once it is cracked.
    hp: 150
    contract: brawler
    traits: when half -> might 2
    moves:
      - { name: Roll Over, chances: 39, does: damage 8 }
      - { name: Grind, chances: 27, does: damage 6 x3, kind: heavy }
      - { name: Flour Cloud, chances: 21, does: chill 2; block 8 }
      - { name: Creak, chances: 21, does: nothing }

stages:
  - { name: The Granary, monster: chaff-rat, hp: 66, power: 150, pack: 00033 }
  - { name: Long Acre, after: the-granary, monster: scarecrow, hp: 80, power: 130, pack: 02033 }
  - { name: The Sluice, after: the-granary, monster: sluice-toad, hp: 80, power: 135, pack: 04033 }
  - { name: Tithe Barn, after: long-acre, monster: tithe-crow, hp: 90, power: 145, pack: 08033 }
  - { name: Sack Loft, after: the-sluice, monster: sack-goblin, hp: 85, power: 130, pack: 06033 }
  - { name: The Grinding Floor, after: [tithe-barn, sack-loft], monster: old-grist, hp: 165, power: 150, pack: 10010, relics: [millers-thumb, flour-sack] }

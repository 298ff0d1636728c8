# yaml-language-server: $schema=../../schemas/game.schema.json
# Where each kind of move sits on a monster’s dice card. Up to three cells in a column are split by the d20.
run:
  contracts:
    - name: brawler
      description: Its worst blows fill the middle rows. From a 7 no Shift helps, and a Nudge only softens it.
      maxSplits: 3
      mirror: 2
      plays:
        - { category: heavy, rows: [7, 8] }
        - { category: attack, rows: [8, 6, 9, 10] }
        - { category: idle, rows: [2, 3, 4, 12] }
    - name: ambusher
      description: Its worst blows wait at the edges of the card. Nudge toward 7, or Shift.
      maxSplits: 3
      mirror: 2
      plays:
        - { category: heavy, rows: [12, 11, 10, 9] }
        - { category: attack, rows: [8, 9, 5, 7] }
    - name: climber
      description: Higher rolls hit harder, except in column 3. Nudge lower, or Shift there.
      maxSplits: 3
      mirror: 3
      plays:
        - { category: heavy, rows: [9, 10, 11, 12] }
        - { category: idle, rows: [2, 3, 4, 5] }
        - { category: attack, rows: [8, 7, 12, 11, 6] }
    - name: lurker
      description: Lower rolls hit harder, except in column 1. Nudge higher, or Shift there.
      maxSplits: 3
      mirror: 1
      plays:
        - { category: heavy, rows: [6, 5, 4] }
        - { category: idle, rows: [12, 11, 10, 9] }
        - { category: attack, rows: [7, 4, 3, 2, 5] }
    - name: trickster
      description: It strikes on odd rolls and bides on even ones. One Nudge changes everything.
      maxSplits: 3
      mirror: 2
      plays:
        - { category: heavy, rows: [9, 11, 7] }
        - { category: attack, rows: [5, 7, 3] }
        - { category: idle, rows: [8, 10, 12] }
    - name: schemer
      description: Curses and thefts lie on one side of 7, and blows on the other. Choose which you can bear.
      maxSplits: 3
      mirror: 2
      plays:
        - { category: heavy, rows: [8, 9] }
        - { category: deck, rows: [6, 7, 5] }
        - { category: debuff, rows: [6, 7, 5] }
        - { category: idle, rows: [2, 12, 3, 11] }
    - name: gambler
      description: Its worst blows sit on even rows, where the doubles are. One Nudge gets you off them.
      maxSplits: 3
      mirror: 3
      plays:
        - { category: heavy, rows: [8, 10, 6, 12] }
        - { category: attack, rows: [6, 4, 7, 2] }
        - { category: idle, rows: [9, 11, 3] }

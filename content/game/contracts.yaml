# A contract decides where a monster's moves sit on its dice card. The odds stay the same; what changes is
# whether a Nudge gets you out of trouble. Its description is shown to the player.
contracts:
  - name: brawler
    description: Its worst blows crowd the middle rows. One Nudge is seldom enough from a 7.
    maxSplits: 1
    plays:
      - { category: heavy, rows: [7, 6, 8] }
      - { category: attack, rows: [6, 8, 7, 5, 9] }
      - { category: idle, rows: [2, 12, 3, 11, 4, 10] }
  - name: ambusher
    description: Its worst blows wait at the edges. Nudge toward 7.
    maxSplits: 1
    plays:
      - { category: heavy, rows: [2, 12, 3, 11, 4, 10] }
      - { category: idle, rows: [7, 6, 8] }
      - { category: attack, rows: [5, 9, 4, 10, 6, 8] }
  - name: climber
    description: The higher it rolls, the harder it hits. Nudge down.
    maxSplits: 1
    plays:
      - { category: heavy, rows: [12, 11, 10, 9, 8] }
      - { category: idle, rows: [2, 3, 4, 5] }
      - { category: attack, rows: [8, 7, 9, 6] }
  - name: lurker
    description: The lower it rolls, the harder it hits. Nudge up.
    maxSplits: 1
    plays:
      - { category: heavy, rows: [2, 3, 4, 5, 6] }
      - { category: idle, rows: [12, 11, 10, 9] }
      - { category: attack, rows: [6, 7, 5, 8] }
  - name: trickster
    description: It strikes on odd rows and bides on even ones. One Nudge changes everything.
    maxSplits: 1
    plays:
      - { category: heavy, rows: [7, 5, 9] }
      - { category: attack, rows: [5, 9, 3, 11, 7] }
      - { category: idle, rows: [6, 8, 4, 10] }
  - name: schemer
    description: Its curses and thefts fill the middle rows, with blows on either side. Pick your poison.
    maxSplits: 1
    plays:
      - { category: deck, rows: [7, 6, 8] }
      - { category: debuff, rows: [7, 8, 6] }
      - { category: heavy, rows: [5, 9, 4, 10] }
      - { category: idle, rows: [2, 12, 3, 11] }

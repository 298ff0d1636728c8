# Seconds. Each list runs from the first pick of a pack, and its last entry repeats.
# "first" is for the cards that are drafted first, such as leaders. "turn" is for Grid and Winston.
tournament:
  picks: [60, 40, 40, 30, 30, 25, 25, 20, 15, 10, 10, 5, 5]
  first: [15, 10]
  turn: 30
  review: 30
relaxed:
  picks: [150, 120, 120, 90, 90, 75, 75, 60, 45, 30]
  first: [60, 45]
  turn: 90
  review: 60

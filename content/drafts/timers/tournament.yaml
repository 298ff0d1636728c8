# Seconds. Each list runs from the first pick of a pack, and its last entry repeats.
picks: [60, 40, 40, 30, 30, 25, 25, 20, 15, 10, 10, 5, 5]
first: [15, 10] # for cards that are drafted first, such as leaders
turn: 30 # in Grid and Winston
review: 30 # between rounds

# Seconds, as in tournament.yaml.
picks: [150, 120, 120, 90, 90, 75, 75, 60, 45, 30]
first: [60, 45]
turn: 90
review: 60

title: Baseball
caption: [position, avg, obp, slg]
deck:
  size: 25
bots:
  ratingColumn: runs
  types: { Batter: 0.56, Pitcher: 0.44 }

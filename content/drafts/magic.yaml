title: "Magic: The Gathering"
deck:
  size: 40
  lands:
    type: Land
    count: 17
    basics:
      Plains: [W, White]
      Island: [U, Blue]
      Swamp: [B, Black]
      Mountain: [R, Red]
      Forest: [G, Green]
bots:
  types: { Creature: 0.65 }

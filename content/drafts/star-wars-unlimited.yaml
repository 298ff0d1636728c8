title: "Star Wars: Unlimited"
first: { name: Leaders, cards: { type: Leader }, pass: right }
setAside: { type: Base, rarity: Common }
deck:
  size: 30
  # A seat can end a Grid or Winston draft without a leader, and may then use a common one.
  leader: { cards: { type: Leader }, fallback: { rarity: Common } }
  base: { cards: { type: Base }, free: { rarity: Common } }
bots:
  types: { Unit: 0.8 }

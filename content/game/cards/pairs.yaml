# The first cards of each two-colour range show what the pair is for.
cards:
  # Cinder and Brine: long turns of small hits.
  - { number: 10001, name: Scald, cost: CB, icon: steam-blast, does: damage 6; burn 1; burn 1 per roll if bent }
  - { number: 10002, name: Steam Engine, cost: 1CB, icon: steam-locomotive, does: nudge 1; when bend -> burn 3 }
  - { number: 10003, name: Geyser, cost: 2CB, icon: waterfall, does: damage 3 x4; draw 1; damage 8 if combo }
  # Cinder and Moss: every kind of slow harm at once.
  - { number: 11001, name: Wildfire, cost: CM, icon: wildfires, does: burn 3; burn 1 per 2 poison; poison 1 }
  - { number: 11002, name: Pepper Patch, cost: 1CM, icon: chili-pepper, does: thorns 2; burn 5; block 4 }
  - { number: 11003, name: Slash and Burn, cost: 2CM, icon: burning-tree, does: damage 1 per burn; damage 1 per poison; grow 1 }
  # Cinder and Gilt: hit, and be armoured by it.
  - { number: 12001, name: Quench, cost: CG, icon: sword-mold, does: might 1; block 7 }
  - { number: 12002, name: Red-Hot Rampart, cost: 1CG, icon: fire-shield, does: block 10; burn 1 per 2 block }
  - { number: 12003, name: War Forge, cost: 2CG, icon: blacksmith, does: when attack -> block 3; damage 2 }
  # Cinder and Wane: spend blood and drink it back.
  - { number: 13001, name: Blood Price, cost: CW, icon: bloody-sword, does: leech; damage 13; lose 3 }
  - { number: 13002, name: Funeral Pyre, cost: 1CW, icon: pyre, does: mill 4; burn 5; burn 1 per 2 discard }
  - { number: 13003, name: Nothing to Lose, cost: 2CW, icon: burning-skull, does: leech; damage 1 per wounds; damage 2 }
  # Brine and Moss: spells that seep.
  - { number: 14001, name: Red Tide, cost: BM, icon: algae, does: poison 2 per played }
  - { number: 14002, name: Lily Pad Hop, cost: 1BM, icon: lily-pads, does: nudge 1; draw 2; poison 2; block 1 }
  - { number: 14003, name: Mangrove, cost: 2BM, icon: tree-roots, does: nudge 2; when bend -> poison 2 }
  # Brine and Gilt: nothing gets through.
  - { number: 15001, name: Sea Wall, cost: BG, icon: dam, does: block 1 per roll; block 6 }
  - { number: 15002, name: Lighthouse, cost: 1BG, icon: lighthouse, does: shift 1; plating 2; block 6 }
  - { number: 15003, name: Admiralty, cost: 2BG, icon: galleon, does: block 6; damage 1 per block; nudge 2 }
  # Brine and Wane: through the deck at speed.
  - { number: 16001, name: Drowned Bell, cost: BW, icon: drowning, does: doom 2 per roll; mill 1 }
  - { number: 16002, name: Wrecker’s Lamp, cost: 1BW, icon: ship-wreck, does: draw 2; mill 3; damage 1 per 2 discard; block 4 }
  - { number: 16003, name: Ferryman, cost: 2BW, icon: canoe, does: reroll 2; when bend -> doom 7 }
  # Moss and Gilt: let it break itself on you.
  - { number: 17001, name: Rose Bulwark, cost: MG, icon: rosa-shield, does: block 7; thorns 2 }
  - { number: 17002, name: Harvest Home, cost: 1MG, icon: cornucopia, does: grow 1; heal 4; block 5 }
  - { number: 17003, name: Iron Orchard, cost: 2MG, icon: fruit-tree, does: plating 2; thorns 2; damage 2 per thorns }
  # Moss and Wane: rot.
  - { number: 18001, name: Grave Mould, cost: MW, icon: grave-flowers, does: poison 2; bleed 2 }
  - { number: 18002, name: Worm’s Share, cost: 1MW, icon: worm-mouth, does: leech; damage 1 per poison; damage 3 }
  - { number: 18003, name: Blight, cost: 2MW, icon: death-juice, does: poison 3; doom 2 per poison }
  # Gilt and Wane: wait behind a wall for the end.
  - { number: 19001, name: Gilded Tomb, cost: GW, icon: egyptian-urns, does: block 6; doom 1 per block }
  - { number: 19002, name: Eclipse Mass, cost: 1GW, icon: eclipse-flare, does: veil 1; doom 11 }
  - { number: 19003, name: Long Vigil, cost: 2GW, icon: lit-candelabra, does: when round -> block 3; doom 3 }

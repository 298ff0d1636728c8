# yaml-language-server: $schema=../../schemas/contract.schema.json
version: 1
name: small-ball
description: Singles and walks down the middle, and the long ball only on the low rolls.
# Fewer splits make a plainer card, and cost some accuracy. The built-in contracts allow 6.
maxSplits: 4
# Where two plays want a row, the earlier has it. Rows are listed best first.
plays:
  - { category: single, rows: [7, 6, 8] }
  # With split: false, walks take whole cells and their chances are rounded.
  - { category: walk, rows: [8, 6, 9, 5], split: false }
  - { category: homerun, rows: [2, 3, 4] }
  - { category: strikeout, rows: [12, 11, 10, 9] }

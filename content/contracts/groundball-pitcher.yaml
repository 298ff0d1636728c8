# yaml-language-server: $schema=../../schemas/contract.schema.json
version: 1
name: groundball-pitcher
description: Groundouts in the middle rows.
maxSplits: 6
plays:
  - { category: groundout, rows: [7, 6, 8] }
  - { category: flyout, rows: [2, 12, 3, 11, 4, 10] }

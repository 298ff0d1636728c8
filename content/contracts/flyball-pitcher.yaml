# yaml-language-server: $schema=../../schemas/contract.schema.json
version: 1
name: flyball-pitcher
description: Strikeouts and flyouts in the middle rows.
maxSplits: 6
plays:
  - { category: flyout, rows: [7, 6, 8] }
  - { category: strikeout, rows: [7, 6, 8] }
  - { category: groundout, rows: [2, 12, 3, 11, 4, 10] }

# yaml-language-server: $schema=../../schemas/contract.schema.json
version: 1
name: clutch
description: On-base results on the long shots, rows 2 to 4 and 10 to 12.
maxSplits: 6
plays:
  - { category: homerun, rows: [2, 12, 3, 11, 4, 10] }
  - { category: triple, rows: [2, 12, 3, 11, 4, 10] }
  - { category: double, rows: [2, 12, 3, 11, 4, 10] }
  - { category: single, rows: [2, 12, 3, 11, 4, 10] }
  - { category: walk, rows: [2, 12, 3, 11, 4, 10] }
  - { category: hbp, rows: [2, 12, 3, 11, 4, 10] }

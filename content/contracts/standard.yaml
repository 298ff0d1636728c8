# yaml-language-server: $schema=../../schemas/contract.schema.json
version: 1
name: standard
description: On-base results in the middle rows, 6 to 8.
maxSplits: 6
plays:
  - { category: homerun, rows: [7, 6, 8] }
  - { category: triple, rows: [7, 6, 8] }
  - { category: double, rows: [7, 6, 8] }
  - { category: single, rows: [7, 6, 8] }
  - { category: walk, rows: [7, 6, 8] }
  - { category: hbp, rows: [7, 6, 8] }

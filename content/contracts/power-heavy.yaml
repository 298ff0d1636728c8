# yaml-language-server: $schema=../../schemas/contract.schema.json
version: 1
name: power-heavy
description: Home runs, triples and doubles in the prime rows, singles on the edges.
maxSplits: 6
plays:
  - { category: homerun, rows: [7, 6, 8] }
  - { category: triple, rows: [7, 6, 8] }
  - { category: double, rows: [7, 6, 8] }
  - { category: single, rows: [12, 2, 11, 3, 10, 4] }

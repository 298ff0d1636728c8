# yaml-language-server: $schema=../../schemas/contract.schema.json
version: 1
name: contact-first
description: Singles in the prime rows, home runs, triples and doubles on the edges.
maxSplits: 6
plays:
  - { category: single, rows: [7, 6, 8] }
  - { category: homerun, rows: [12, 2, 11, 3, 10, 4] }
  - { category: triple, rows: [2, 12, 3, 11, 4, 10] }
  - { category: double, rows: [2, 12, 3, 11, 4, 10] }

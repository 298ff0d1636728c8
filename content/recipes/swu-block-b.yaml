version: 1
name: swu-block-b
description: "Star Wars: Unlimited, every later set. It is the same as swu-block-a."
extends: swu-block-a
for:
  listsWith: [{ type: Leader }, { type: Base }]

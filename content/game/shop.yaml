# Each shop pack takes one card from each colour's belt, so it holds every colour and no card twice.
# If the host leaves a belt with no available card, its place is filled from whatever is available.
shop:
  currency: Grist
  salvage: 1
  offers:
    - { pack: pedlars-five, price: 8 }
    - { pack: smugglers-five, price: 20 }

packs:
  - name: Pedlar’s Five
    recipe:
      version: 1
      description: One card of each colour, from the first 100 numbers of each.
      sources:
        any: { kind: sheet, unique: false }
        cinder: { kind: belt, optional: true, cards: { number: { from: 00008, to: 00100 } } }
        brine: { kind: belt, optional: true, cards: { number: { from: 02008, to: 02100 } } }
        moss: { kind: belt, optional: true, cards: { number: { from: 04008, to: 04100 } } }
        gilt: { kind: belt, optional: true, cards: { number: { from: 06008, to: 06100 } } }
        wane: { kind: belt, optional: true, cards: { number: { from: 08008, to: 08100 } } }
      slots: [{ name: card, from: any, count: 5 }]
      upgrades: &every-colour
        cinder: { slot: card, position: 1, chance: 1, from: cinder }
        brine: { slot: card, position: 2, chance: 1, from: brine }
        moss: { slot: card, position: 3, chance: 1, from: moss }
        gilt: { slot: card, position: 4, chance: 1, from: gilt }
        wane: { slot: card, position: 5, chance: 1, from: wane }

  - name: Smuggler’s Five
    recipe:
      version: 1
      description: One card of each colour, from the deepest 200 numbers of each.
      sources:
        any: { kind: sheet, unique: false }
        cinder: { kind: belt, optional: true, cards: { number: { from: 01551, to: 01750 } } }
        brine: { kind: belt, optional: true, cards: { number: { from: 03551, to: 03750 } } }
        moss: { kind: belt, optional: true, cards: { number: { from: 05551, to: 05750 } } }
        gilt: { kind: belt, optional: true, cards: { number: { from: 07551, to: 07750 } } }
        wane: { kind: belt, optional: true, cards: { number: { from: 09551, to: 09750 } } }
      slots: [{ name: card, from: any, count: 5 }]
      upgrades: *every-colour

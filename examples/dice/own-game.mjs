// A dice card for a game that isn't baseball. Run it with: node examples/dice/own-game.mjs
import { CardBuilder, Random, rollCard } from 'cardmill/dice';

const builder = new CardBuilder({
  kinds: [
    {
      name: 'weather',
      outcomes: [
        { id: 'gale', category: 'storm', text: 'GALE', bold: true },
        { id: 'squall', category: 'storm', text: 'Squall' },
        { id: 'fog', category: 'calm', text: 'Fog' },
        { id: 'fair', category: 'calm', text: 'Fair', absorbsError: true },
      ],
    },
  ],
  pairs: [['squall', 'fog']],
});

const card = builder.build(
  { name: 'The Narrows', kind: 'weather', chances: { gale: 4.78, squall: 13.1, fog: 20.25, fair: 69.87 } },
  { name: 'storms-on-high-rolls', plays: [{ category: 'storm', rows: [12, 11, 10] }] },
);
console.log(card.fitted);

const { roll, d20, result } = rollCard(card, Random.fromSeed('friday'));
console.log(`2d6 ${roll}, d20 ${d20}: ${result.text}`);

import { describe, expect, it } from 'vitest';
import { createCollator, parseRecipe } from '../packs/index.ts';
import { applyPick, isPickingOver, Random, setupDraft, simulateDraft, viewDraft } from './index.ts';
import { begin, cube, emberList, ids, keys, magicCube } from './testing/drafts.ts';
import { timeForPick } from './timers.ts';

const refusal = (code) => expect.objectContaining({ code });

/** Seats move in a random order and pick at random. `watch` sees every state. */
function playAtRandom(start, seed, watch = (_state) => {}) {
  const random = Random.fromSeed(seed);
  let state = start;
  while (!isPickingOver(state)) {
    watch(state);
    const view = random.pick(state.seats.map((_, at) => viewDraft(state, at + 1)).filter(({ pack }) => pack));
    const shuffled = random.shuffle(keys(view.pack));
    const cards = view.choices ? random.pick(view.choices) : shuffled.splice(0, view.take);
    state = applyPick(state, view.seat, { cards, burn: shuffled.slice(0, view.burn) });
  }
  return state;
}

const takeFirst = (state, seat) => applyPick(state, seat, { cards: [viewDraft(state, seat).pack[0].key] });

describe('a booster draft', () => {
  it.each([2, 3, 8, 12])('passes left, right and left among %i seats', (seats) => {
    const { state } = begin(cube(540), { seats });
    const end = playAtRandom(state, 'passes');
    for (const [at, { picks }] of end.seats.entries()) {
      expect(picks.map(({ saw }) => saw.length)).toEqual(
        Array.from({ length: 45 }, (_, step) => 15 - (step % 15)),
      );
      for (const [step, { saw, took }] of picks.entries()) {
        if (step % 15 === 14) continue;
        const next = end.seats.at((at + (step >= 15 && step < 30 ? -1 : 1)) % seats);
        expect(next.picks[step + 1].saw).toEqual(saw.filter((card) => card !== took[0]));
      }
    }
  });

  it('deals the packs of one run, round by round', () => {
    const box = createCollator(emberList, { seed: 'friday' }).take(24);
    expect(begin(emberList, {}, 'friday').packs.map(ids)).toEqual(box.map(({ cards }) => ids(cards)));
  });

  it('lets packs queue at a slow seat while the others go on', () => {
    let { state } = begin(magicCube, { seats: 4 });
    for (const seat of [2, 3, 3, 4, 4, 4]) state = takeFirst(state, seat);
    expect(viewDraft(state, 1)).toMatchObject({ step: 0, queues: [4, 0, 0, 0] });
    expect(viewDraft(state, 4)).toMatchObject({ step: 3, pack: null });
    expect(() => applyPick(state, 4, { cards: [0] })).toThrow(refusal('no-pack'));
  });

  it('takes and burns what the rules say, and what is left at the end of a pack', () => {
    const rules = {
      packs: 2,
      rounds: [
        { take: 2, burn: 2 },
        { take: [3, 1], burn: [0, 4] },
      ],
    };
    const end = playAtRandom(begin(magicCube, { seats: 3, rules }).state, 'burn');
    expect(
      end.seats[0].picks.map(({ saw, took, burned = [] }) => [saw.length, took.length, burned.length]),
    ).toEqual([
      ...[
        [15, 2, 2],
        [11, 2, 2],
        [7, 2, 2],
        [3, 2, 1],
      ],
      ...[
        [15, 3, 0],
        [12, 1, 4],
        [7, 1, 4],
        [2, 1, 1],
      ],
    ]);
  });

  it('refuses any other pick, and changes no state that it is given', () => {
    const { state } = begin(magicCube, { seats: 2, burn: 1 });
    const before = structuredClone(state);
    const wrong = [
      [[], [1]],
      [[0, 1], [2]],
      [[0], []],
      [[0], [0]],
      [[15], [1]],
      [[0], [15]],
    ];
    for (const [cards, burn] of wrong)
      expect(() => applyPick(state, 1, { cards, burn })).toThrow(refusal('illegal-pick'));
    playAtRandom(state, 'pure');
    expect(state).toEqual(before);
  });

  it('takes a list for each round, and goes on with the same cube where one comes back', () => {
    const rounds = [undefined, { list: cube(30, undefined, 'x'), recipe: 'cube' }];
    const { packs } = begin(cube(60), { seats: 2, rounds });
    expect(packs.map((pack) => pack[0].id[0]).join('')).toBe('ccxxcc');
    expect(new Set(ids(packs.flat())).size).toBe(90);
  });

  it('gives every seat the layout of its round', () => {
    const layout = (count) => ({ slots: [{ from: 'all', count }] });
    const recipe = {
      version: 1,
      sources: { all: { kind: 'cube' } },
      layouts: { a: layout(2), b: layout(3) },
      rounds: ['a', 'b'],
    };
    expect(begin(cube(60), { seats: 3, recipe }).packs.map(({ length }) => length)).toEqual([
      2, 2, 2, 3, 3, 3, 2, 2, 2,
    ]);
  });

  it('drafts the leaders first, to the right, and sets the common bases aside', () => {
    const { packs, state } = begin(emberList);
    const cardOf = new Map(emberList.cards.map((card) => [card.id, card]));
    expect(viewDraft(state, 1)).toMatchObject({
      roundName: 'Leaders',
      pack: [packs[0][0], packs[8][0], packs[16][0]],
    });
    expect(viewDraft(takeFirst(state, 1), 1).queues).toEqual([0, 1, 1, 1, 1, 1, 1, 2]);
    const { picks, pool } = playAtRandom(state, 'leaders').seats[0];
    expect(picks.map(({ saw }) => saw.length).slice(0, 5)).toEqual([3, 2, 1, 14, 13]);
    expect(pool).toHaveLength(45);
    expect(
      pool
        .map(({ id }) => cardOf.get(id))
        .filter(({ type, rarity }) => type === 'Base' && rarity === 'Common'),
    ).toEqual([]);
  });

  it('times the picks as a tournament does', () => {
    let { state } = begin(emberList, { seats: 2 });
    const times = [];
    for (let step = 0; step < 18; step++) {
      const { review, seconds } = timeForPick('tournament', viewDraft(state, 1));
      times.push(review ? `${review}+${seconds}` : seconds);
      state = takeFirst(takeFirst(state, 1), 2);
    }
    expect(times.join(' ')).toBe('15 10 10 30+60 40 40 30 30 25 25 20 15 10 10 5 5 5 30+60');
    expect(timeForPick('off', viewDraft(state, 1))).toBeNull();
  });
});

describe('the other modes', () => {
  it('gives each sealed seat six packs, with nothing to pick', () => {
    const { state } = begin(emberList, { mode: 'sealed', seats: 3 });
    expect(viewDraft(state, 3)).toMatchObject({ status: 'building', pack: null, pool: { length: 96 } });
  });

  it('offers the rows and columns of 18 grids, and alternates the first pick', () => {
    const { state } = begin(magicCube, { mode: 'grid' });
    expect(viewDraft(state, 1).choices.join(' ')).toBe('0,1,2 3,4,5 6,7,8 0,3,6 1,4,7 2,5,8');
    expect(() => applyPick(state, 1, { cards: [0, 4, 8] })).toThrow(refusal('illegal-pick'));
    const second = applyPick(state, 1, { cards: [5, 3, 4] });
    expect(viewDraft(second, 2).choices.join(' ')).toBe('0,1,2 6,7,8 0,6 1,7 2,8');
    const end = playAtRandom(state, 'grid');
    expect(end.seats.map(({ picks }) => picks.map(({ saw }) => saw.length).join(''))).toEqual([
      '96'.repeat(9),
      '69'.repeat(9),
    ]);
  });

  it('adds to each Winston pile that is left, and then gives the top card', () => {
    let { state } = begin(magicCube, { mode: 'winston' });
    for (const key of [0, 1, 2]) {
      expect(keys(viewDraft(state, 1).pack)).toEqual([key]);
      state = applyPick(state, 1, { cards: [] });
    }
    expect(keys(viewDraft(state, 1).pool)).toEqual([6]);
    expect(keys(viewDraft(state, 2).pack)).toEqual([0, 3]);
    state = applyPick(state, 2, { cards: [0, 3] });
    expect(viewDraft(state, 1)).toMatchObject({
      pack: [{ key: 7 }],
      winston: { piles: [1, 2, 2], stack: 82 },
    });
  });

  it('shares out all 90 cards of a Winston draft, however it is played', () => {
    const { state } = begin(magicCube, { mode: 'winston' });
    for (let seed = 0; seed < 50; seed++) {
      const taken = playAtRandom(state, seed).seats.flatMap(({ pool }) => keys(pool));
      expect(taken.sort((one, other) => one - other)).toEqual([...Array(90).keys()]);
    }
  });
});

it.each(['booster', 'winston'])('shows a %s seat only its pool and the cards in its hand', (mode) => {
  const { state } = begin(magicCube, { mode, seats: mode === 'booster' ? 4 : 2 });
  const shown = state.seats.map(() => []);
  const end = playAtRandom(state, 'secret', (now) => {
    expect(JSON.stringify(viewDraft(now, null))).not.toMatch(/c\d{3}/);
    for (const [at, list] of shown.entries()) {
      list.push([
        now.seats[at].picks.length,
        JSON.stringify(viewDraft(now, at + 1)).match(/c\d{3}(?=","name)/g) ?? [],
      ]);
    }
  });
  for (const [at, { picks }] of end.seats.entries()) {
    for (const [step, found] of shown[at]) {
      const inHand = picks[step]?.saw.slice(0, picks[step].blind && -1) ?? [];
      const allowed = ids([...picks.slice(0, step).flatMap(({ took }) => took), ...inHand]);
      expect(found.filter((id) => !allowed.includes(id))).toEqual([]);
    }
  }
});

describe('a setup', () => {
  it.each([
    ['too-few-cards', cube(359), {}],
    ['too-few-cards', cube(150), { mode: 'grid' }],
    ['bad-option', magicCube, { seats: 1 }],
    ['bad-option', magicCube, { seats: 13 }],
    ['bad-option', magicCube, { mode: 'winston', seats: 3 }],
    ['unknown-rules', magicCube, { rules: 'magik' }],
    ['shared-id', magicCube, { rounds: [{ list: cube(200, () => ({ name: 'Other' })), recipe: 'cube' }] }],
  ])('is refused with %s', (code, list, options) => {
    expect(() => setupDraft(list, { recipe: 'cube', ...options })).toThrow(refusal(code));
  });

  it("takes its rules from the recipe, and names a fault's line there", async () => {
    const read = (size) =>
      parseRecipe(`version: 1\nextends: cube\ndraft:\n  extends: magic\n  deck:\n    size: ${size}\n`, {
        file: 'r.yaml',
      });
    expect(setupDraft(magicCube, { recipe: await read(60) }).setup.rules.deck).toMatchObject({
      size: 60,
      lands: { type: 'Land' },
    });
    const recipe = await read(0);
    expect(() => setupDraft(magicCube, { recipe })).toThrow(/^r\.yaml:6: /);
  });

  it('warns when the pools will be too small for a deck', () => {
    expect(setupDraft(magicCube, { recipe: 'cube', burn: 2 }).warnings).toEqual([refusal('small-pool')]);
  });

  it('plays the same after a trip through JSON', () => {
    const { setup } = begin(emberList);
    expect(simulateDraft(JSON.parse(JSON.stringify(setup)), 'trip')).toEqual(simulateDraft(setup, 'trip'));
  });
});

import type { Signal } from '@preact/signals';
import { useState } from 'preact/hooks';
import { GLOSSARY } from '../../../game/glossary.ts';
import { Button } from '../../ui/button.tsx';
import { Credits } from '../../ui/credits.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Icon } from '../../ui/icon.tsx';
import { Tabs } from '../../ui/tabs.tsx';
import { Pip } from '../art/card.tsx';
import { finishedLessons, quickPlay, shortcuts, sound } from '../state/preferences.ts';
import { world } from '../state/world.ts';

const KEYS = [
  ['1 to 9', 'Play that card'],
  ['A S D F G', 'Channel a colour, left to right'],
  ['− and +', 'Nudge the roll'],
  ['[ and ]', 'Shift the column'],
  ['R', 'Reroll'],
  ['E', 'End the turn'],
  ['Esc', 'Skip an animation'],
  ['Z, X, M, L', 'Deck, discard pile, the monster’s moves, log'],
  ['Arrows, Enter, Delete', 'In the deck editor: move, add, remove'],
  ['Ctrl+S', 'In the deck editor: save'],
];

function Rules() {
  const { rules, deckRules, colours } = world();
  return (
    <>
      <p>
        <b>Win</b> by bringing the monster to 0 HP. You <b>lose</b> at 0 HP, or when you must draw from an
        empty deck: there is no reshuffle. A deck holds {deckRules.least} to {deckRules.most} cards.
      </p>
      <p>
        <b>Each round</b> relics act, damage over time bites, you draw {rules.draw} cards and play, and then
        the monster moves. You keep your hand, up to {rules.handLimit} cards, and {rules.carryOver} unspent
        energy.
      </p>
      <p>
        <b>Channel</b> a colour once a turn to get one more of it now and in every later round, up to{' '}
        {rules.generationCap} in all. A deck of one or two colours makes the most of that.
      </p>
      <p>
        <b>The dice</b> pick the monster’s move from its card: the gold die gives the column, the two white
        dice the row, and the d20 settles a split cell. Spend tokens to bend the roll, either to dodge a blow
        or to switch on a card’s bonus.
      </p>
      <p>
        <b>In a run</b> your HP carries from fight to fight, and you have a column of your own beside the
        monster’s. End a turn on a row where you have etched a card, and that card plays free, once a battle,
        before the monster moves.
      </p>
      <ul class="moves">
        {colours.map(({ id, name, blurb }) => (
          <li key={id}>
            <Pip colour={id} />
            <p>
              <b>{name}.</b> {blurb}
            </p>
          </li>
        ))}
      </ul>
    </>
  );
}

function Keywords() {
  return (
    <ul class="moves">
      {GLOSSARY.map(({ id, name, text, icon }) => (
        <li key={id}>
          <span class="move-mark">
            <Icon name={icon} />
          </span>
          <p>
            <b>{name}.</b> {text}
          </p>
        </li>
      ))}
    </ul>
  );
}

function Switch({ setting, label }: { setting: Signal<boolean>; label: string }) {
  const flip = () => {
    setting.value = !setting.value;
  };
  return (
    <label class="row">
      <input type="checkbox" checked={setting.value} onChange={flip} /> {label}
    </label>
  );
}

function Settings() {
  const forget = () => {
    finishedLessons.value = [];
  };
  return (
    <>
      <Switch setting={sound} label="Sound" />
      <Switch setting={quickPlay} label="Quicker turns" />
      <Switch setting={shortcuts} label="Single-key shortcuts in battle" />
      <div>
        <Button disabled={finishedLessons.value.length === 0} onClick={forget}>
          Show the tips again
        </Button>
      </div>
      <table class="table small" aria-label="Keys">
        <tbody>
          {KEYS.map(([keys, does]) => (
            <tr key={keys}>
              <th scope="row">{keys}</th>
              <td>{does}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

const PAGES = [
  { id: 'rules', label: 'How to play', Page: Rules },
  { id: 'keywords', label: 'Keywords', Page: Keywords },
  { id: 'settings', label: 'Settings', Page: Settings },
];

export function Help({ onClose }: { onClose(): void }) {
  const [selected, select] = useState('rules');
  const { Page } = PAGES.find(({ id }) => id === selected)!;
  return (
    <Dialog title="Help and settings" onClose={onClose}>
      <Tabs label="Help" tabs={PAGES} selected={selected} onSelect={select}>
        <Page />
      </Tabs>
      <Credits />
    </Dialog>
  );
}

// moved
export * from './playtest-cards.ts';

// moved
export * from './cards.ts';

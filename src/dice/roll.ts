// moved
export * from './card.ts';

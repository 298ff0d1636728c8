// moved
export * from './odds.ts';

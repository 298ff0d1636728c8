// moved
export * from './stats.ts';

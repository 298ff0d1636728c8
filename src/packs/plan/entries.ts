// moved
export * from './sources.ts';

// moved
export * from './engine.ts';

// moved
export * from './card-store.ts';

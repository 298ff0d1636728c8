// moved
export * from './model.ts';

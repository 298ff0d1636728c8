// moved
export * from './schema.ts';

// moved
export * from './account.ts';

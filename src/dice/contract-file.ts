// moved
export * from './contract.ts';

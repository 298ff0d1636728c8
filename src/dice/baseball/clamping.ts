// moved
export * from './chances.ts';

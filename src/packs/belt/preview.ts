// moved
export * from '../deal/belt.ts';

// moved
export * from './dice.tsx';

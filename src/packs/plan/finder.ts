// moved
export * from '../finder.ts';

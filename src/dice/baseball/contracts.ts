// moved
export * from './build.ts';

// moved
export * from './header.ts';

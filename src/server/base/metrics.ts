// moved
export * from './monitoring.ts';

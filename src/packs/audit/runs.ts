// moved
export * from './audit.ts';

// moved
export * from './assignment.ts';

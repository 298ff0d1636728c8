// moved
export * from './records.ts';

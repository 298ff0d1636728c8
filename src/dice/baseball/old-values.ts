// moved
export * from './record-file.ts';

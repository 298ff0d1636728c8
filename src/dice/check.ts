// moved
export * from './card-file.ts';

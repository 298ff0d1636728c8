// moved
export * from './pack-lines.ts';

// moved
export * from './report.ts';

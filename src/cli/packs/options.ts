// moved
export * from './commands.ts';

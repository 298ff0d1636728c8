// moved
export * from './socket.ts';

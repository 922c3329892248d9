export * from './command.ts';
export { createDatabase, onPostgres } from './database.ts';
export * from './eventually.ts';
export * from './http.ts';
export * from './project.ts';
export * from './server-process.ts';
export * from './stack.ts';
export * from './user.ts';
export { wholeLog } from './whole-log.ts';

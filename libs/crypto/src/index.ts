export * from './compression.ts';
export * from './key-ring.ts';
export * from './passwords.ts';
export * from './tokens.ts';

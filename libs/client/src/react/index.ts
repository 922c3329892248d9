export * from './gangway-transport.ts';
export * from './messages.ts';
export * from './turn-cards.tsx';
export * from './use-card.ts';
export * from './use-connect.ts';
export * from './use-turn.ts';
export * from './use-when-connected.ts';

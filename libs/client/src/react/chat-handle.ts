import type { GangwayMessage } from './messages.ts';

/** What `useTurn` needs of `useChat`'s result. */
export interface ChatHandle {
  id: string;
  messages: GangwayMessage[];
  status: 'submitted' | 'streaming' | 'ready' | 'error';
  error: Error | undefined;
  regenerate(options?: { body: object }): Promise<void>;
  setMessages(change: (messages: GangwayMessage[]) => GangwayMessage[]): void;
  clearError?(): void;
  stop(): Promise<void>;
}

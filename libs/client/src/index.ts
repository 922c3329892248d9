export { GangwayError, isExactNumber, readJson } from '#contracts';
export type {
  AccountSummary,
  Allowance,
  Approval,
  ApprovalAnswer,
  Card,
  CardAnswer,
  ErrorCode,
  ExactNumber,
  ServerSummary,
  TokenReply,
  TokenRequest,
  ToolList,
  ToolResult,
} from '#contracts';
export * from './approval-words.ts';
export * from './approver-words.ts';
export * from './consent-popup.ts';
export * from './frame-messages.ts';
export * from './mount-chat.ts';
export * from './encode.ts';
export * from './exact-json.ts';
export * from './http.ts';
export * from './runtime-client.ts';
export * from './server-client.ts';
export type { TokenSource } from './token-cache.ts';

export type {
  CallAttempt,
  CallOwner,
  LogLevel,
  LogReader,
  ToolCall,
  ViewedResult,
} from './common/calls.ts';
export type { Driver, Endpoint } from './common/driver.ts';
export type { Listing, ListingFailure, ListingOutcome } from './common/listings.ts';
export { Drivers } from './drivers.ts';
export { readRoots } from './mcp/calling/roots.ts';
export { readCompletion } from './mcp/calling/sampling.ts';
export { McpDriver } from './mcp/mcp-driver.ts';
export { fetchDocument } from './openapi/fetch-document.ts';

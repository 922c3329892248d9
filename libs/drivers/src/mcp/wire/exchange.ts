import type { JsonObject } from '#contracts';
import type { Endpoint } from '../../common/driver.ts';

/** One request with its reply stream, and whoever takes what else arrives on that stream. */
export interface Exchange {
  endpoint: Endpoint;
  signal: AbortSignal;
  headers?: Record<string, string>;
  /** The stream stays open for good, so its events are limited in size and the whole is not. */
  endless?: boolean;
  onNotification?(method: string, params: JsonObject): void;
  /** Gives the result of a 2025 server's request for input, or nothing to turn it down. */
  onInputRequest?(method: string, params: JsonObject): Promise<object | undefined>;
  /** Set by the session as it sends the request. */
  requestId?: string | number;
}

export const toolsChanged = 'notifications/tools/list_changed';
export const elicit = 'elicitation/create';
export const listRoots = 'roots/list';
export const sample = 'sampling/createMessage';

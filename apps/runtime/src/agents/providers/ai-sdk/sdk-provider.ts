import type {
  LanguageModelV4,
  LanguageModelV4CallOptions,
  SharedV4ProviderOptions,
} from '@ai-sdk/provider';
import type { RuntimeModel } from '#contracts/internal';
import type { SchemaDialect } from '#mcp';
import type { ModelAdapter, ModelEndpoint, ModelRequest } from '../../models/model-request.ts';

interface Connection {
  apiKey: string;
  baseURL: string;
  headers: Record<string, string>;
  fetch: typeof fetch;
}

/** How one of the providers that go through the AI SDK differs from the others. */
export interface SdkProvider {
  dialect: SchemaDialect;
  /** The default `base_url`. */
  url(model: RuntimeModel): string;
  load(connection: Connection, model: RuntimeModel): Promise<LanguageModelV4>;
  strict?: boolean;
  /** Marks a message as the end of what to cache, where caching is not automatic. */
  cachePoint?: SharedV4ProviderOptions;
  options?(endpoint: ModelEndpoint, request: ModelRequest): Partial<LanguageModelV4CallOptions>;
}

/** The AI SDK is large, so it is loaded by the first request that needs it. */
export function throughSdk(provider: SdkProvider): ModelAdapter {
  return async (endpoint, request) =>
    (await import('./ask.ts')).askThroughSdk(provider, endpoint, request);
}

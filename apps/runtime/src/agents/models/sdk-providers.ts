import type {
  LanguageModelV4,
  LanguageModelV4CallOptions,
  SharedV4ProviderOptions,
} from '@ai-sdk/provider';
import type { RuntimeModel } from '#contracts/internal';
import { withArgumentsAsText } from './gemini-arguments.ts';
import { takes } from './lessons.ts';
import type { ModelEndpoint, ModelRequest } from './model-request.ts';

interface Connection {
  apiKey: string;
  baseURL: string;
  headers: Record<string, string>;
  fetch: typeof fetch;
}

/** How one of the providers that go through the AI SDK differs from the others. */
interface SdkProvider {
  /** The default `base_url`. */
  url(model: RuntimeModel): string;
  load(connection: Connection, model: RuntimeModel): Promise<LanguageModelV4>;
  strict?: boolean;
  /** Marks a message as the end of what to cache, where caching is not automatic. */
  cachePoint?: SharedV4ProviderOptions;
  options?(endpoint: ModelEndpoint, request: ModelRequest): Partial<LanguageModelV4CallOptions>;
}

export type SdkName = 'openai' | 'google' | 'bedrock';

const regionOf = ({ region }: RuntimeModel): string => region ?? 'us-east-1';

export const sdkProviders: Record<SdkName, SdkProvider> = {
  openai: {
    url: () => 'https://api.openai.com/v1',
    load: async (connection, { model }) =>
      (await import('@ai-sdk/openai')).createOpenAI(connection)(model),
    // In strict mode OpenAI's models fill every optional argument, which servers then refuse.
    strict: false,
    options: ({ model, lessons }) => ({
      providerOptions: {
        openai: {
          // The conversation is stored here, so OpenAI need not keep a copy.
          store: false,
          // The SDK tells a reasoning model by its name, which an Azure deployment does not show.
          include: takes(lessons, 'reasoning') ? ['reasoning.encrypted_content'] : undefined,
          forceReasoning: model.reasoningEffort ? true : undefined,
          // A summary of the reasoning is only given to organisations that OpenAI has verified.
          reasoningSummary: null,
        },
      },
    }),
  },
  google: {
    url: () => 'https://generativelanguage.googleapis.com/v1beta',
    load: async ({ fetch: send, ...connection }, { model }) => {
      const { createGoogle } = await import('@ai-sdk/google');
      return createGoogle({
        ...connection,
        fetch: (url, init) => send(url, init).then(withArgumentsAsText),
      })(model);
    },
  },
  bedrock: {
    url: (model) => `https://bedrock-runtime.${regionOf(model)}.amazonaws.com`,
    load: async (connection, model) => {
      const { createAmazonBedrock } = await import('@ai-sdk/amazon-bedrock');
      return createAmazonBedrock({ ...connection, region: regionOf(model) })(model.model);
    },
    cachePoint: { bedrock: { cachePoint: { type: 'default' } } },
    options: (_endpoint, { outputTokens }) => ({
      // Without a limit, Bedrock reserves the model's whole maximum from the account's quota.
      maxOutputTokens: outputTokens,
      // Converse has no such choice, and the SDK would drop the results from the history.
      toolChoice: undefined,
    }),
  },
};

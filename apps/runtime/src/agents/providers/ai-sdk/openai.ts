import { takes } from '../../models/lessons.ts';
import { throughSdk } from './sdk-provider.ts';

export const openai = throughSdk({
  dialect: 'openai',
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
});

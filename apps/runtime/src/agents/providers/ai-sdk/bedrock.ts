import type { RuntimeModel } from '#contracts/internal';
import { throughSdk } from './sdk-provider.ts';

const regionOf = ({ region }: RuntimeModel): string => region ?? 'us-east-1';

export const bedrock = throughSdk({
  dialect: 'bedrock',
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
});

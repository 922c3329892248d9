import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogle } from '@ai-sdk/google';
import { createMCPClient } from '@ai-sdk/mcp';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { isStepCount, streamText } from 'ai';
import { defaultModels } from '../../libs/project/src/default-models.ts';
import { fetch, format, mcpUrl, serveChat, system, upstream } from './serve-chat.ts';

const client = await createMCPClient({
  transport: { type: 'http', url: mcpUrl, fetch },
});
const tools = await client.tools();

// Always an instance: a bare model id would go to a hosted gateway.
const settings = { baseURL: `${upstream}/v1`, apiKey: 'bench', fetch };
const model = {
  openai_compatible: () => createOpenAICompatible({ name: 'bench', ...settings })('bench'),
  anthropic: () => createAnthropic(settings)(defaultModels.anthropic),
  openai: () => createOpenAI(settings)('bench'),
  google: () => createGoogle(settings)('bench'),
  bedrock: () => createAmazonBedrock({ ...settings, region: 'us-east-1' })('bench'),
}[format]();

await serveChat(async (prompt, onText) => {
  const result = streamText({ model, system, prompt, tools, stopWhen: isStepCount(40) });
  for await (const text of result.textStream) onText(text);
});

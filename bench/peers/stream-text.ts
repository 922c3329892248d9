import { createAnthropic } from '@ai-sdk/anthropic';
import { createMCPClient } from '@ai-sdk/mcp';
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
const model =
  format === 'anthropic'
    ? createAnthropic(settings)(defaultModels.anthropic)
    : createOpenAICompatible({ name: 'bench', ...settings })('bench');

await serveChat(async (prompt, onText) => {
  const result = streamText({ model, system, prompt, tools, stopWhen: isStepCount(40) });
  for await (const text of result.textStream) onText(text);
});

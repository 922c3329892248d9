import { createAnthropic } from '@ai-sdk/anthropic';
import {
  Agent,
  getAllMcpTools,
  MCPServerStreamableHttp,
  OpenAIChatCompletionsModel,
  Runner,
  setTracingDisabled,
} from '@openai/agents';
import { aisdk } from '@openai/agents-extensions/ai-sdk';
import OpenAI from 'openai';
import { defaultModels } from '../../libs/project/src/default-models.ts';
import { fetch, format, mcpUrl, serveChat, system, upstream } from './serve-chat.ts';

// By default it exports traces to OpenAI.
setTracingDisabled(true);

const server = new MCPServerStreamableHttp({ url: mcpUrl, cacheToolsList: true, fetch });
await server.connect();

const settings = { baseURL: `${upstream}/v1`, apiKey: 'bench', fetch };
const agent = new Agent({
  name: 'bench',
  instructions: system,
  // Converted once, which is cheaper than naming the server.
  tools: await getAllMcpTools([server]),
  model:
    format === 'anthropic'
      ? aisdk(createAnthropic(settings)(defaultModels.anthropic))
      : new OpenAIChatCompletionsModel(new OpenAI(settings), 'bench'),
});
const runner = new Runner({ tracingDisabled: true });

await serveChat(async (prompt, onText) => {
  const result = await runner.run(agent, prompt, { stream: true });
  for await (const event of result) {
    if (event.type !== 'raw_model_stream_event') continue;
    if (event.data.type === 'output_text_delta') onText(event.data.delta);
  }
  await result.completed;
});

import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { listen } from '../../../examples/loopback.ts';
import {
  type ChatBody,
  readConversation,
} from '../../../examples/stand-in-model/chat-completions.ts';
import { modelRequest } from '../../../examples/stand-in-model/model-request.ts';

/**
 * A model this small does not call a tool by itself. So while one of `wanted` is offered and not
 * yet called, this proxy hides the other tools and opens the call. The model writes the call under
 * llama.cpp's grammar, and at last the answer. Responses pass unchanged.
 */
export async function startSteering(llamaUrl: string, wanted: string[]) {
  const server = await listen(async (incoming, response) => {
    const body = (await json(incoming)) as ChatBody;
    const { tools, called } = modelRequest(readConversation(body));
    const name = wanted.find((name) => tools.includes(name) && !called.includes(name));
    if (name) {
      body.tools = [body.tools![tools.indexOf(name)]!];
      body.messages.push({ role: 'assistant', content: '<tool_call>\n' });
      Object.assign(body, { tool_choice: 'required', parallel_tool_calls: false });
    }
    const reply = await fetch(`${llamaUrl}/chat/completions`, {
      method: 'POST',
      body: JSON.stringify(body),
    });
    response.writeHead(reply.status, { 'content-type': reply.headers.get('content-type')! });
    await pipeline(reply.body!, response);
  });
  return { url: `${server.origin}/v1`, close: server.close };
}

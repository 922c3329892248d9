import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { listen } from '../../../examples/loopback.ts';
import {
  type ChatBody,
  readConversation,
} from '../../../examples/stand-in-model/chat-completions.ts';
import { modelRequest } from '../../../examples/stand-in-model/model-request.ts';

/**
 * A model this small calls no tool by itself, and once it has seen a call it repeats it for ever. So
 * while one of `wanted` is offered and not yet called, this proxy hides the other tools and opens
 * the call, which the model writes under llama.cpp's grammar. Then it hides all tools and opens the
 * answer. Responses pass unchanged, and do not hold the opening.
 */
export async function startSteering(llamaUrl: string, wanted: string[], answerOpening: string) {
  const server = await listen(async (incoming, response) => {
    // Another date in the prompt could tip the model into other words.
    const sent = (await text(incoming)).replace(/Today is [\d-]+/, 'Today is 2027-01-04');
    const body = JSON.parse(sent) as ChatBody;
    const { tools, called } = modelRequest(readConversation(body));
    const name = wanted.find((name) => tools.includes(name) && !called.includes(name));
    body.tools = name ? [body.tools![tools.indexOf(name)]!] : undefined;
    body.messages.push({ role: 'assistant', content: name ? '<tool_call>\n' : answerOpening });
    if (name) Object.assign(body, { tool_choice: 'required', parallel_tool_calls: false });
    const reply = await fetch(`${llamaUrl}/chat/completions`, {
      method: 'POST',
      body: JSON.stringify(body),
    });
    response.writeHead(reply.status, { 'content-type': reply.headers.get('content-type')! });
    await pipeline(reply.body!, response);
  });
  return { url: `${server.origin}/v1`, close: server.close };
}

import { type EventSourceMessage, EventSourceParserStream } from 'eventsource-parser/stream';
import { isJsonObject } from '#contracts';
import { parseJson } from '#mcp';

interface Chunk {
  candidates?: { content?: { parts?: { functionCall?: { args?: unknown } }[] } }[];
}

function quoteArguments(data: string): string {
  const chunk = data.includes('"functionCall"') && (parseJson(data) as Chunk | undefined);
  if (!chunk) return data;
  for (const { functionCall } of chunk.candidates?.[0]?.content?.parts ?? []) {
    if (isJsonObject(functionCall?.args)) functionCall.args = JSON.stringify(functionCall.args);
  }
  return JSON.stringify(chunk);
}

/**
 * Gemini gives a call's arguments as an object, whose long numbers the SDK would round, and whose
 * `__proto__` it would fail on. Arguments that are JSON text it passes on as they are.
 */
export function withArgumentsAsText(response: Response): Response {
  if (!response.ok || !response.body) return response;
  const rewrite = new TransformStream<EventSourceMessage, string>({
    transform({ data }, events) {
      events.enqueue(`data: ${quoteArguments(data).replaceAll('\n', '\ndata: ')}\n\n`);
    },
  });
  const body = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .pipeThrough(rewrite)
    .pipeThrough(new TextEncoderStream());
  return new Response(body, response);
}

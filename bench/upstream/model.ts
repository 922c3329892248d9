import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { sendJson } from '../../examples/loopback.ts';
import { formatAt, isConverse } from './formats.ts';
import {
  answer,
  briefPrefix,
  calledTool,
  heldPrompt,
  inJson,
  promptOf,
  record,
  workload,
} from './workload.ts';

interface Message {
  role?: string;
  content?: string | { text?: string }[];
  parts?: { text?: string }[];
}

interface Tool {
  name?: string;
  function?: Tool;
  toolSpec?: Tool;
  functionDeclarations?: Tool[];
}

/** A request in any of the wire formats. */
export interface ModelBody {
  tools?: Tool[];
  toolConfig?: { tools?: Tool[] };
  messages?: Message[];
  input?: Message[];
  contents?: Message[];
}

function namesOf(tool: Tool): string[] {
  const inner = tool.functionDeclarations ?? [tool.function ?? tool.toolSpec ?? tool];
  return inner.flatMap(({ name }) => name ?? []);
}

/** Some contenders serialise a result once, and some twice. */
function unescaped(json: string): string {
  return json.replaceAll('\\', '');
}

function textOf({ role, parts, content = parts! }: Message): string | undefined {
  if (role !== 'user') return undefined;
  return typeof content === 'string' ? content : content.findLast(({ text }) => text)?.text;
}

function joined(...events: (string | Buffer)[]): Buffer {
  return Buffer.concat(events.map((event) => Buffer.from(event)));
}

const foundTool = new RegExp(`"name":"(\\w*${calledTool})"`);

/** A tool that is not offered is searched for once in each message. */
function nextCall(offered: string[], since: string[], input: object): [string, object] {
  const direct = offered.find((name) => name.endsWith(calledTool));
  if (direct) return [direct, input];
  const name = foundTool.exec(unescaped(since[1] ?? ''))?.[1];
  return name ? ['call_tool', { name, arguments: input }] : ['search_tools', { query: calledTool }];
}

/** How many requests asked for a summary, which are those that offer no tools. */
export let summaries = 0;

export async function serveModel(
  path: string,
  body: ModelBody,
  response: ServerResponse,
): Promise<void> {
  const format = formatAt(path);
  const messages = body.messages ?? body.input ?? body.contents!;
  const promptAt = messages.findLastIndex(textOf);
  const prompt = promptOf(textOf(messages[promptAt]!)!);
  const isBrief = prompt.startsWith(briefPrefix);
  const since = messages.slice(promptAt + 1).map((message) => JSON.stringify(message));
  const calls = since.filter((message) => /Record [\da-f]{40}/.test(message)).length;
  const names = (body.tools ?? body.toolConfig?.tools ?? []).flatMap(namesOf);
  if (names.length === 0) {
    summaries++;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    return void response.end(
      joined(format.start(), format.text(record(prompt)), format.end(false)),
    );
  }
  const lacksResult =
    calls > 0 &&
    !unescaped(since.at(-1)!).includes(unescaped(inJson(record(`${prompt} ${calls - 1}`))));
  const onDemand = names.includes('call_tool');
  if (
    lacksResult ||
    since.length > 2 * (workload.calls + Number(onDemand)) ||
    (!isBrief && !onDemand && names.length < workload.tools)
  ) {
    return sendJson(response, 400, { error: { message: 'A tool or a result is missing.' } });
  }
  const type = isConverse(path) ? 'application/vnd.amazon.eventstream' : 'text/event-stream';
  response.writeHead(200, { 'content-type': type });
  if (prompt === heldPrompt)
    return void response.write(joined(format.start(), format.text(heldPrompt)));
  const send = async (events: string | Buffer): Promise<void> => {
    response.write(events);
    if (!isBrief) await sleep(workload.deltaMs);
  };
  if (calls < (isBrief ? 1 : workload.calls)) {
    const [name, input] = nextCall(names, since, { key: `${prompt} ${calls}` });
    await send(format.start({ id: `call_${messages.length}`, name }));
    return void response.end(joined(format.arguments(JSON.stringify(input)), format.end(true)));
  }
  await send(format.start());
  for (const delta of answer(prompt)) await send(format.text(delta));
  response.end(format.end(false));
}

import { randomUUID } from 'node:crypto';
import { TestChat } from '../chat/chat-client.ts';
import type { Files, TestUser } from '../harness/index.ts';
import type { ScriptedModel } from '../servers/model.ts';
import {
  flow,
  flowReaches,
  fn,
  legacyClient,
  mcpServer,
  modernClient,
  runFlow,
} from './support.ts';

/** What any door tells its caller: the tool's text, a refusal's code, or a card and a way to go on. */
export interface Answer {
  text?: string;
  code?: string;
  cardId?: string;
  goOn?: () => Promise<Answer>;
  /** All that the caller got. */
  whole?: unknown;
}

interface Tool {
  path: string;
  name: string;
}

type Door = (user: TestUser, tool: Tool, args: { mode: string }) => Promise<Answer>;

/** What a project needs, beside a model, for these tools to be reached through every door. */
export function doorFiles(tools: Tool[]): Files {
  return Object.assign(
    fn(
      'app/relay',
      `export default ({ path, args }) => gangway.functions.execute(path, args).then(
      (whole) => (whole.truncated ? { code: 'too_large' } : { text: whole.content[0].text, whole }),
      ({ code, message }) => ({ code, whole: message }))`,
    ),
    mcpServer(
      'all',
      tools.map(({ path }) => path),
    ),
    ...tools.map(({ name, path }) =>
      flow(name, [{ id: 'only', tool: path, arguments: { mode: '{{ .input.mode }}' } }]),
    ),
  );
}

function resultAnswer(whole, truncated = whole.truncated): Answer {
  return truncated ? { code: 'too_large' } : { text: whole.content[0].text, whole };
}

async function invoke(user: TestUser, path: string, args: object, headers = {}): Promise<Answer> {
  const { body } = await user.invoke(path, args, { headers });
  if (!body.error) return resultAnswer(body);
  return { ...body.error, whole: body, goOn: () => invoke(user, path, args, headers) };
}

async function chat(user: TestUser): Promise<Answer> {
  const conversation = new TestChat(user);
  const read = ({ status, calls: [call], data }): Answer => {
    if (status === 'waiting') {
      return {
        code: 'approval_required',
        cardId: data('approval')[0].id,
        goOn: () => conversation.resume().then(read),
      };
    }
    return call.output
      ? resultAnswer(call.output)
      : { code: /no tool/.test(call.errorText) ? 'not_found' : call.errorText };
  };
  return { ...read(await conversation.say('Go.')), whole: conversation.chat.messages };
}

const flowDoor: Door = async (user, { name }, args) => {
  const run = await runFlow(user, name, args);
  if (run.status !== 'waiting') return { text: run.output, code: run.error?.code, whole: run };
  const goOn = async () => ({ text: (await flowReaches(user, run, 'done')).output });
  return { code: 'approval_required', cardId: run.cards[0].id, goOn };
};

const execute: Door = async (user, { path }, args) => {
  const read = ({ text, goOn, ...rest }: Answer): Answer =>
    text ? JSON.parse(text) : { ...rest, goOn: () => goOn!().then(read) };
  return read(await invoke(user, '/lib/app/relay', { path, args }));
};

function reexport(connect: typeof modernClient | typeof legacyClient): Door {
  const door: Door = async (user, tool, args) => {
    const client = await connect(`${user.runtimeUrl}/mcp/all`, user.token);
    try {
      const whole = await client.callTool({ name: tool.name, arguments: args });
      const error = whole._meta?.['gangway/error'];
      if (error) return { ...error, whole, goOn: () => door(user, tool, args) };
      return resultAnswer(whole, whole._meta?.['gangway/truncated']);
    } catch (error) {
      return { code: /Unknown tool/.test(error.message) ? 'not_found' : error.message };
    } finally {
      await client.close();
    }
  };
  return door;
}

/** Every way to call a tool. `model` gives the project's model, once that has started. */
export function doorsWith(model: () => ScriptedModel) {
  return {
    chat: (user, { name }, args) => {
      model().script = ({ step, tool }) =>
        step ? 'Done.' : { calls: [{ name: tool(name), arguments: args }] };
      return chat(user);
    },
    flow: flowDoor,
    function: execute,
    invoke: (user, { path }, args) => invoke(user, path, args),
    'invoke with a key': (user, { path }, args) =>
      invoke(user, path, args, { 'idempotency-key': randomUUID() }),
    're-export': reexport(modernClient),
    're-export of 2025': reexport(legacyClient),
  } satisfies Record<string, Door>;
}

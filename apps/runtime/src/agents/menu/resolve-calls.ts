import type {
  CallOutcome,
  CallPart,
  CallTarget,
  JsonObject,
  StepCall,
  ToolResult,
} from '#contracts';
import { mendArguments } from '#mcp';
import { accountArgument } from '../../tools/toolbox/account-argument.ts';
import type { OfferedTool } from '../models/model-request.ts';
import type { PastCall } from '../history/history.ts';
import { callTool, readTool, searchTool } from './agent-tools.ts';
import { linkedResource } from './linked-resources.ts';
import { type Reading, readResult } from './read-result.ts';
import { definitionOf, searchTools } from './search-tools.ts';
import type { ToolMenu } from './tool-menu.ts';

export interface CallContext {
  menu: ToolMenu;
  /** How much of this call's result the model will be sent. */
  resultBytes: number;
  pastCall?(id: string): PastCall | undefined;
  /** All the text of an earlier call's result, or of an attached text file. */
  wholeResult(id: string): Promise<string | undefined>;
}

type Meant = NonNullable<StepCall['meant']>;
type Resolved = Meant & { target: CallTarget };

/** Room for the lines that go around what is read. */
const marginBytes = 600;

export function notRun(message: string, definition?: string): CallTarget {
  return { kind: 'not_run', outcome: { error: { code: 'invalid_request', message } }, definition };
}

function found(text: string): CallOutcome {
  return { result: { content: [{ type: 'text', text }], isError: false } };
}

function unfit(problems: string[], definition?: string): CallTarget {
  const list = problems.slice(0, 10).join('; ').slice(0, 1000);
  return notRun(`The call was not made: ${list}.`, definition);
}

async function read(given: JsonObject, context: CallContext): Promise<CallTarget> {
  const reading: Reading = given;
  const text = await context.wholeResult(given.id as string);
  if (text === undefined) return notRun('No result with that id is kept in this conversation.');
  const most = Math.max(context.resultBytes - marginBytes, marginBytes);
  return { kind: 'read', outcome: found(readResult(text, reading, most)) };
}

/** The read is a call at the server that gave the link, as the account that it was given to. */
function follow(call: Meant, { id, uri }: JsonObject, context: CallContext): Resolved {
  const past = context.pastCall?.(id as string);
  const target = linkedResource(past, uri as string);
  if (!target) return { ...call, target: notRun('The result with that id has no such link.') };
  const { account } = (past!.outcome as { result: ToolResult }).result;
  return { ...call, arguments: { uri, ...(account && { [accountArgument]: account }) }, target };
}

async function ownTool(tool: OfferedTool, call: Meant, context: CallContext): Promise<Resolved> {
  const { arguments: given, problems } = mendArguments(call.arguments, tool.definition.inputSchema);
  if (problems.length > 0) return { ...call, target: unfit(problems) };
  if (tool === readTool && given.uri) return follow(call, given, context);
  if (tool === readTool) return { ...call, target: await read(given, context) };
  if (tool === searchTool) {
    const text = await searchTools(context.menu, given.query as string, context.resultBytes);
    return { ...call, target: { kind: 'search', outcome: found(text) } };
  }
  const inner = { alias: given.name as string, arguments: (given.arguments ?? {}) as JsonObject };
  return resolve({ ...inner, alias: inner.alias.slice(0, 200) }, context);
}

async function resolve(call: Meant, context: CallContext): Promise<Resolved> {
  const { menu } = context;
  const own = [searchTool, callTool, readTool].find(({ alias }) => alias === call.alias);
  if (own && menu.offered.includes(own)) return ownTool(own, call, context);
  const tool = menu.find(call.alias);
  if (!tool) return { ...call, target: { kind: 'not_offered' } };
  const { arguments: given, problems } = mendArguments(call.arguments, tool.definition.inputSchema);
  // The model may never have read a definition that is not in the array.
  // Another account's may differ from it, and the executor knows which accounts there are.
  if (problems.length > 0 && !menu.offered.includes(tool) && given[accountArgument] == null) {
    return { ...call, target: unfit(problems, definitionOf(tool)) };
  }
  return { alias: call.alias, arguments: given, target: tool.target };
}

/** What a model's call stands for. Its own words are kept, since they go back to it unchanged. */
export async function resolveCall(call: CallPart, context: CallContext): Promise<StepCall> {
  if (call.malformed)
    return { ...call, target: notRun(`The call was not made. ${call.malformed}`) };
  const { target, alias, arguments: given } = await resolve(call, context);
  const same = alias === call.alias && given === call.arguments;
  return { ...call, target, meant: same ? undefined : { alias, arguments: given } };
}

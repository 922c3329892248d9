import { hash } from 'node:crypto';
import { GangwayError } from '#contracts';
import type { OfferedTool } from '../models/model-request.ts';
import { weakMemo } from '../models/weak-memo.ts';
import type { RuntimeAgent } from '../../tools/toolbox/tool.ts';
import type { Offer } from '../../tools/toolbox/offer.ts';
import { bytesPerToken, fairShare, sum } from '../models/sizes.ts';
import { isBuiltIn } from '../history/step.ts';
import {
  agentTool,
  type AgentTool,
  callTool,
  connectTool,
  needsConnectTool,
  readTool,
  searchTool,
} from './agent-tools.ts';

/** About 10,000 tokens of definitions, or a quarter of a small window. */
const mostBytesOffered = 40_000;
const windowShare = 1 / 4;
const ownServer = 'functions and built-in tools';

const listedTools = weakMemo((tools: Offer['tools']) => tools.map((tool) => agentTool(tool)));

const byAlias = weakMemo(
  (tools: readonly AgentTool[]) => new Map(tools.map((tool) => [tool.alias, tool])),
);

const builtIns = weakMemo((tools: readonly AgentTool[]) =>
  tools.filter(({ target }) => target.kind === 'tool' && isBuiltIn(target.path)),
);

const measured = weakMemo(({ alias, definition: { description, inputSchema } }: OfferedTool) => {
  const json = JSON.stringify([alias, description, inputSchema]);
  return { bytes: Buffer.byteLength(json), digest: hash('sha256', json, 'base64url').slice(0, 12) };
});

const bytesOf = (tools: readonly OfferedTool[]): number =>
  sum(tools, (tool) => measured(tool).bytes);

function byServer(tools: readonly AgentTool[]): [string, AgentTool[]][] {
  return [...Map.groupBy(tools, ({ server }) => server ?? ownServer)];
}

/** Each server gets a fair share of the room, so that a large one hides no other. */
const namesOf = weakMemo((tools: readonly AgentTool[], bytes: number): string => {
  const groups = byServer(tools.filter((tool) => !builtIns(tools).includes(tool)));
  const lists = groups.map(([, own]) => own.map(({ alias }) => alias).join(' '));
  const share = fairShare(
    lists.map(({ length }) => length),
    bytes,
  );
  const lines = groups.map(([server, own], index) => {
    const list = lists[index]!;
    if (list.length <= share) return `${server}: ${list}`;
    const shown = list
      .slice(0, share + 1)
      .split(' ')
      .slice(0, -1);
    return `${server}: ${shown.join(' ')} (and ${own.length - shown.length} more)`;
  });
  return lines.join('\n');
});

function connectTools({ servers }: Offer): AgentTool[] {
  return servers.filter(needsConnectTool).map(({ connector }) => connectTool(connector));
}

export function assertWithinLimit(
  offer: Offer,
  { toolOverflow }: Pick<RuntimeAgent, 'toolOverflow'>,
  limit: number,
): void {
  if (toolOverflow !== 'fail') return;
  const tools = [...listedTools(offer.tools), ...connectTools(offer)];
  if (tools.length <= limit) return;
  const counts = byServer(tools)
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([server, own]) => `${server}: ${own.length}`);
  throw new GangwayError(
    'too_many_tools',
    `This agent has ${tools.length} tools, and a model takes at most ${limit} ` +
      `(${counts.slice(0, 20).join(', ')}). Disconnect a server, or ask an admin to narrow its ` +
      'tools with security.include or to set tool_overflow: search.',
  );
}

/** The tools of one request: all that the user is offered, or the few that load the others. */
export class ToolMenu {
  /** The request's `tools` array. */
  readonly offered: readonly OfferedTool[];
  readonly onDemand: boolean;
  /** The same array for all users who have the same tools. It lacks the connect tools. */
  readonly listed: readonly AgentTool[];
  private readonly connects: AgentTool[];

  constructor(
    offer: Offer,
    agent: Pick<RuntimeAgent, 'toolLoading' | 'toolOverflow'>,
    { limit, window, onDemand }: { limit: number; window: number; onDemand?: boolean },
  ) {
    assertWithinLimit(offer, agent, limit);
    const listed = (this.listed = listedTools(offer.tools));
    const connects = (this.connects = connectTools(offer));
    const count = listed.length + connects.length;
    const room = Math.min(mostBytesOffered, window * windowShare * bytesPerToken);
    const canDefer = agent.toolLoading === 'auto' && listed.length > builtIns(listed).length;
    this.onDemand = count > limit || (canDefer && (onDemand === true || bytesOf(listed) > room));
    const wanted = this.onDemand
      ? [searchTool, callTool, readTool, ...builtIns(listed), ...connects]
      : [...listed, ...connects, ...(count > 0 ? [readTool] : [])];
    this.offered = wanted.slice(0, limit);
  }

  get canRead(): boolean {
    return this.offered.includes(readTool);
  }

  get tokens(): number {
    return bytesOf(this.offered) / bytesPerToken;
  }

  get digest(): string {
    return this.offered.map((tool) => measured(tool).digest).join();
  }

  /** The tools that are not in the array, by server. */
  names(bytes: number): string {
    return namesOf(this.listed, bytes);
  }

  /** A tool that policy and the agent's list permit, in the array or not. */
  find(alias: string): AgentTool | undefined {
    return byAlias(this.listed).get(alias) ?? this.connects.find((tool) => tool.alias === alias);
  }
}

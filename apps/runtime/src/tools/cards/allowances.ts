import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import {
  type Allowance,
  type AllowanceTerms,
  attachmentSource,
  canonicalJson,
  type Decision,
} from '#contracts';
import type { Caller } from '../../platform/callers/caller.ts';
import { ControlPlane } from '../../platform/control-plane/control-plane.ts';
import { accountName } from '../toolbox/server.ts';
import type { Tool } from '../toolbox/tool.ts';
import { type Toolbox, Toolboxes } from '../toolbox/toolboxes.ts';

const digest = (value: unknown): string => hash('sha256', canonicalJson(value), 'base64url');

function versionOf(tool: Tool): string {
  return digest([
    tool.definition,
    tool.kind === 'function' ? tool.source.code : tool.connector?.id,
  ]);
}

export function sourceName({ connectors }: Toolbox, source: string): string {
  if (source === attachmentSource) return 'your attachments';
  return connectors.get(source)?.displayName ?? source;
}

/** What would have to be allowed for a call to need no card. Nothing if no allowance can do that. */
export function termsOf(tool: Tool, { grounds }: Decision): AllowanceTerms[] | undefined {
  if (!grounds || grounds.eachTime) return undefined;
  const connector = tool.connector?.slug;
  const ofTool = { connector, path: tool.path, version: versionOf(tool) };
  // One answer covers all reads at a server, unless the tool can reach beyond that server.
  const anyRead = tool.policy.readOnly && !tool.policy.openWorld;
  const held = anyRead ? { connector, version: digest(tool.connector!.id) } : ofTool;
  return [
    ...(grounds.rule ? [ofTool] : []),
    ...grounds.sources.map((source) => ({ ...held, source })),
  ];
}

/** A user's approvals that last. They are read afresh for each call, so a withdrawal holds at once. */
@Injectable()
export class Allowances {
  constructor(
    private readonly controlPlane: ControlPlane,
    private readonly toolboxes: Toolboxes,
  ) {}

  async cover(
    caller: Caller,
    runId: string,
    needed: AllowanceTerms[],
    accountId?: string,
  ): Promise<boolean> {
    const { allowances } = await this.controlPlane.call('allowances.list', { runId }, caller);
    const keys = ['connector', 'path', 'source', 'version'] as const;
    return needed.every((need) =>
      allowances.some(
        (given) => given.accountId === accountId && keys.every((key) => given[key] === need[key]),
      ),
    );
  }

  /** Leaves out those that have lapsed. One whose tool cannot be seen just now may still hold. */
  async list(caller: Caller): Promise<Allowance[]> {
    const toolbox = await this.toolboxes.for(caller);
    const { allowances } = await this.controlPlane.call('allowances.list', {}, caller);
    const shown: Allowance[] = [];
    for (const { connector: slug, path, source, version, accountId, ...rest } of allowances) {
      const connector = toolbox.connectors.get(slug ?? '');
      const tool = path ? await this.toolboxes.find(caller, toolbox, path, accountId) : undefined;
      const current = path ? tool && versionOf(tool) : connector && digest(connector.id);
      if (current && current !== version) continue;
      shown.push({
        ...rest,
        tool: tool?.definition.name ?? path,
        server: connector?.displayName ?? slug,
        account: accountName(toolbox.servers.get(slug ?? ''), accountId),
        source: source && sourceName(toolbox, source),
      });
    }
    return shown;
  }

  async withdraw(caller: Caller, id: string): Promise<void> {
    await this.controlPlane.call('allowances.delete', { id }, caller);
  }
}

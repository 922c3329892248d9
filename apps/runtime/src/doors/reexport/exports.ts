import {
  type CallToolResult,
  isSpecType,
  MissingRequiredClientCapabilityError,
  ProtocolError,
  ProtocolErrorCode,
} from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import {
  coversPath,
  type ErrorBody,
  GangwayError,
  isJsonObject,
  type JsonObject,
  type Progress,
  remoteToolPath,
  type ToolResult,
} from '#contracts';
import type { ProjectSnapshot } from '#contracts/internal';
import type { LogReader } from '#drivers';
import { closedRoute, mcpServerRoute, type Route } from '#policy';
import { parse, publicError } from '#server';
import type { Caller } from '../../platform/callers/caller.ts';
import { jsonObject } from '../../tools/calls/arguments.ts';
import type { Asker } from '../../tools/calls/call.ts';
import { sessionLostNote } from '../../tools/calls/tool-result.ts';
import type { Offer } from '../../tools/toolbox/offer.ts';
import { Toolboxes } from '../../tools/toolbox/toolboxes.ts';
import { Invocations, type InvocationScope } from '../invoke/invocations.ts';
import {
  exportedTools,
  type ExportedTools,
  maxHops,
  serverId,
  viaHeader,
} from './exported-tools.ts';

type ServerSpec = ProjectSnapshot['mcpServers'][number];

/** An `mcp_server` resource as one caller finds it. */
export interface Export {
  id: string;
  caller: Caller;
  spec: ServerSpec;
  route: Route;
  offer: Offer;
  tools: ExportedTools;
}

export interface ExportedCall {
  name: string;
  arguments?: JsonObject;
  /** The request's `Gangway-Via` header. */
  via?: string;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  logs?: LogReader;
  ask?: Asker;
  samples?: boolean;
  /** Whether the client speaks 2026-07-28. */
  modern?: boolean;
}

/** Lists and calls the tools of `mcp_server` resources, whatever the wire looks like. */
@Injectable()
export class Exports {
  private readonly servers = new WeakMap<ServerSpec, Pick<Export, 'id' | 'route'>>();

  constructor(
    private readonly toolboxes: Toolboxes,
    private readonly invocations: Invocations,
  ) {}

  async open(caller: Caller, name: string): Promise<Export> {
    const { project, access } = await this.toolboxes.for(caller);
    const spec = project.mcpServers.find((server) => server.name === name);
    const server = spec && this.serverOf(project.id, spec);
    if (!spec || !server || closedRoute(access.rules, server.route)) {
      throw new GangwayError('not_found', `There is no MCP server "${name}" that you can use.`);
    }
    const offer = await this.toolboxes.offer(caller, server.route);
    return { ...server, caller, spec, offer, tools: exportedTools(offer, server.id) };
  }

  private serverOf(projectId: string, spec: ServerSpec): Pick<Export, 'id' | 'route'> {
    let server = this.servers.get(spec);
    if (!server) {
      server = { id: serverId(projectId, spec.name), route: mcpServerRoute(spec.name, spec) };
      this.servers.set(spec, server);
    }
    return server;
  }

  /** With a consent that was given a moment ago. */
  async currentTools({ caller, route, id }: Export): Promise<ExportedTools> {
    return exportedTools(await this.toolboxes.currentOffer(caller, route), id);
  }

  /** A refusal is a failed result, which the client's model can read. Protocol errors throw. */
  async call(exported: Export, call: ExportedCall): Promise<CallToolResult> {
    try {
      return wireResult(await this.perform(exported, call));
    } catch (cause) {
      const error = publicError(cause, exported.caller.requestId).toJSON();
      if (error.code === 'not_found') {
        throw new ProtocolError(
          ProtocolErrorCode.InvalidParams,
          `Unknown tool: ${call.name.slice(0, 200)}`,
        );
      }
      if (error.capability && call.modern) {
        const requiredCapabilities = { [error.capability]: {} };
        throw new MissingRequiredClientCapabilityError({ requiredCapabilities }, error.message);
      }
      return failedResult(error);
    }
  }

  private async perform(exported: Export, call: ExportedCall): Promise<ToolResult> {
    const { id, caller, route, spec } = exported;
    const { name, signal, onProgress, logs, ask, samples } = call;
    const hops = call.via?.split(',') ?? [];
    const headers = { [viaHeader]: [...hops, id].join() };
    const scope: InvocationScope = {
      caller,
      route,
      door: 'reexport',
      signal,
      headers,
      ask,
      samples,
    };
    const tool = exported.tools.get(name) ?? (await this.currentTools(exported)).get(name);
    const path = tool?.path ?? (await this.unlistedPath(exported, name));

    if (hops.includes(id) || hops.length >= maxHops) {
      const message = `The call came back to the MCP server "${spec.name}", or passed through ${maxHops} servers, and was cut off. Remove the connector that closes the loop.`;
      return this.invocations.refuse(scope, path ?? name, new GangwayError('call_limit', message));
    }
    if (!path) return this.invocations.refuse(scope, name);
    if (tool?.connect) return this.invocations.connect(scope, tool.connect);
    return this.invocations.invoke(scope, {
      path,
      arguments: parse(jsonObject, call.arguments ?? {}),
      onProgress,
      logs,
    });
  }

  /**
   * The path that a name which is not listed would have, so that the executor gives the true
   * answer and record: connect first, denied, or gone upstream. It is never that of a listed tool.
   */
  private async unlistedPath(
    { caller, spec, offer, route }: Export,
    name: string,
  ): Promise<string | undefined> {
    const toolbox = await this.toolboxes.for(caller);
    const listed = (path: string): boolean => spec.tools.some((entry) => coversPath(entry, path));
    const unreached = offer.servers.filter(({ toolSet }) => !toolSet);
    const waiting = unreached.map(({ connector }) => remoteToolPath(connector, name)).find(listed);
    if (waiting) return waiting;

    const { tools: offered } = await this.toolboxes.offer(caller, route);
    const remote = [...toolbox.servers.values()].map(({ connector }) =>
      remoteToolPath(connector, name),
    );
    for (const path of [...toolbox.functions.keys(), ...remote].filter(listed)) {
      const tool = await this.toolboxes.find(caller, toolbox, path);
      if (tool?.definition.name === name && !offered.some((other) => other.path === path))
        return path;
    }
    return undefined;
  }
}

export function failedResult(error: ErrorBody): CallToolResult {
  return {
    content: [{ type: 'text', text: error.message }],
    isError: true,
    _meta: { 'gangway/error': error },
  };
}

/** Clients reject a whole result for one block, or a kind of structured content, that they don't know. */
function wireResult({
  content,
  structuredContent,
  isError,
  truncated,
  sessionLost,
  account,
}: ToolResult): CallToolResult {
  const result: CallToolResult = {
    content: content.map((block) =>
      block.type === 'text' && !block.annotations
        ? { type: 'text', text: String(block.text) }
        : isSpecType.ContentBlock(block)
          ? block
          : { type: 'text', text: JSON.stringify(block) },
    ),
    isError,
  };
  if (structuredContent !== undefined) {
    result.structuredContent = isJsonObject(structuredContent)
      ? structuredContent
      : { result: structuredContent };
  }
  if (truncated) result._meta = { 'gangway/truncated': true };
  if (account) result._meta = { ...result._meta, 'gangway/account': account };
  if (sessionLost) {
    result.content.push({ type: 'text', text: `[${sessionLostNote}]` });
    result._meta = { ...result._meta, 'gangway/sessionLost': true };
  }
  return result;
}

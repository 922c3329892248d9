import {
  type CallToolResult,
  MissingRequiredClientCapabilityError,
  ProtocolError,
  ProtocolErrorCode,
} from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import {
  coversPath,
  GangwayError,
  type JsonObject,
  parseRemotePath,
  type Progress,
  remoteToolPath,
  type ToolResult,
} from '#contracts';
import type { ProjectSnapshot } from '#contracts/internal';
import type { LogReader } from '#drivers';
import { closedRoute, mcpServerRoute, type Route } from '#policy';
import { parse, publicError } from '#server';
import { callAlias, searchAlias } from '../../agents/menu/agent-tools.ts';
import type { Caller } from '../../platform/callers/caller.ts';
import { jsonObject } from '../../tools/calls/arguments.ts';
import type { Asker } from '../../tools/calls/call.ts';
import type { Offer } from '../../tools/toolbox/offer.ts';
import { Toolboxes } from '../../tools/toolbox/toolboxes.ts';
import { Invocations, type InvocationScope } from '../invoke/invocations.ts';
import { Addresses } from './addresses.ts';
import type { OfferingMethod } from './call-request.ts';
import {
  type ExportedServer,
  exportedTools,
  type ExportedTools,
  maxHops,
  serverId,
  viaHeader,
} from './exported-tools.ts';
import { innerCall, search } from './tool-search.ts';
import { failedResult, wireResult } from './wire-results.ts';

type ServerSpec = ProjectSnapshot['mcpServers'][number];

const afterConnecting = `Its tools can be used now. If you have neither them nor ${searchAlias}, ask the user to reload this MCP server in their client.`;

interface Served extends ExportedServer {
  spec: ServerSpec;
  route: Route;
}

/** An `mcp_server` resource as one caller finds it. */
export interface Export extends Served {
  caller: Caller;
  offer: Offer;
  tools: ExportedTools;
}

export interface ExportedCall {
  /** Set if it is no call of a tool. Then `arguments` are the request's parameters. */
  offering?: OfferingMethod;
  name: string;
  arguments?: JsonObject;
  /** The request's `Gangway-Via` header. */
  via?: string;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  logs?: LogReader;
  ask?: Asker;
  samples?: boolean;
  roots?: readonly string[];
  /** The request's `Mcp-Session-Id`. */
  sessionId?: string;
  /** Whether the client speaks 2026-07-28. */
  modern?: boolean;
}

/** Lists and calls the tools of `mcp_server` resources, whatever the wire looks like. */
@Injectable()
export class Exports {
  private readonly servers = new WeakMap<ServerSpec, Served>();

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
    return { ...server, caller, offer, tools: exportedTools(offer, server) };
  }

  private serverOf(projectId: string, spec: ServerSpec): Served {
    let server = this.servers.get(spec);
    if (!server) {
      server = {
        id: serverId(projectId, spec.name),
        spec,
        route: mcpServerRoute(spec.name, spec),
        addresses: new Addresses(spec),
      };
      this.servers.set(spec, server);
    }
    return server;
  }

  /** With a consent that was given a moment ago. */
  currentOffer({ caller, route }: Export): Promise<Offer> {
    return this.toolboxes.currentOffer(caller, route);
  }

  async currentTools(exported: Export): Promise<ExportedTools> {
    return exportedTools(await this.currentOffer(exported), this.servers.get(exported.spec)!);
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
    const { name } = call;
    let tool = exported.tools.get(name);
    if (!tool) {
      // These two answer even when they are not listed, since a client's list may be an old one.
      if (name === callAlias) return this.performInner(exported, call);
      const current = await this.currentTools(exported);
      if (name === searchAlias) return search(current.searchable, call.arguments);
      tool = current.get(name);
    }
    return this.invoke(exported, call, tool ?? { path: await this.unlistedPath(exported, name) });
  }

  /** The call that a `call_tool` stands for is made as if the client had made it. */
  private async performInner(exported: Export, outer: ExportedCall): Promise<ToolResult> {
    const call = { ...outer, ...innerCall(outer.arguments) };
    const { name } = call;
    const tool = exported.tools.get(name) ?? (await this.currentTools(exported)).get(name);
    const target = tool ?? { path: await this.unlistedPath(exported, name) };
    // Only an app may call its own tools, and it does so by their names.
    return this.invoke(exported, call, tool && !tool.forModel ? {} : target).catch((error) => {
      if (!(error instanceof GangwayError) || error.code !== 'not_found') throw error;
      const message = `There is no tool "${name.slice(0, 200)}". Find its name with ${searchAlias}.`;
      throw new GangwayError('invalid_request', message);
    });
  }

  /** With no path, the call is recorded and refused. */
  async invoke(
    { id, caller, route, spec, addresses }: Export,
    call: ExportedCall,
    { path, connect }: { path?: string; connect?: string },
  ): Promise<ToolResult> {
    const { name, signal, onProgress, logs, ask, samples, roots } = call;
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
      roots,
    };
    if (hops.includes(id) || hops.length >= maxHops) {
      const message = `The call came back to the MCP server "${spec.name}", or passed through ${maxHops} servers, and was cut off. Remove the connector that closes the loop.`;
      return this.invocations.refuse(scope, path ?? name, new GangwayError('call_limit', message));
    }
    if (!path) return this.invocations.refuse(scope, name);
    if (connect) {
      const { content, ...result } = await this.invocations.connect(scope, connect);
      return { ...result, content: [...content, { type: 'text', text: afterConnecting }] };
    }
    const result = await this.invocations.invoke(scope, {
      path,
      arguments: parse(jsonObject, call.arguments ?? {}),
      onProgress,
      logs,
    });
    const slug = addresses.resources.length > 0 && !call.offering && parseRemotePath(path)?.slug;
    if (!slug) return result;
    return { ...result, content: result.content.map((block) => addresses.block(slug, block)) };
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

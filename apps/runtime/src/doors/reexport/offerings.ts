import { isSpecType, UriTemplate } from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import {
  type ContentBlock,
  GangwayError,
  isJsonObject,
  type JsonObject,
  requestPath,
  type ServerRequest,
  type ToolResult,
} from '#contracts';
import { parseJson, readResult } from '#mcp';
import { decideTool, policyRequest } from '#policy';
import { publicError } from '#server';
import { textOf } from '../../tools/calls/tool-result.ts';
import { needsConnecting } from '../../tools/toolbox/server.ts';
import type { OfferingMethod } from './call-request.ts';
import { type Export, type ExportedCall, Exports } from './exports.ts';
import { sessionKey, Subscriptions } from './subscriptions.ts';
import { failedResult, wireBlock } from './wire-results.ts';

/** Each list: the member of its result, the key that names an item, and what an item must be. */
const lists = {
  'resources/list': { member: 'resources', key: 'uri', fits: isSpecType.Resource },
  'resources/templates/list': {
    member: 'resourceTemplates',
    key: 'uriTemplate',
    fits: isSpecType.ResourceTemplate,
  },
  'prompts/list': { member: 'prompts', key: 'name', fits: isSpecType.Prompt },
} as const;

type List = keyof typeof lists;

/** The server's own cursor, for each connector that has more. */
const cursors = z.array(z.tuple([z.string(), z.string()]));
const mostCompletions = 100;

function unknown(): never {
  throw new GangwayError('not_found', 'There is no such resource or prompt.');
}

/** Servers write absent members as null, for which clients reject a whole result. */
function withoutNulls(value: unknown): JsonObject {
  const members = Object.entries(isJsonObject(value) ? value : {});
  return Object.fromEntries(members.filter(([, member]) => member !== null));
}

function itemsOf(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.map(withoutNulls) : [];
}

function permits(
  { offer, route }: Export,
  slug: string,
  request: ServerRequest,
  args?: JsonObject,
): boolean {
  return (
    decideTool(offer.access.rules, route, policyRequest(slug, request), args).decision !== 'deny'
  );
}

/** Serves connectors' resources and prompts. Each request to a server is a call like a tool's. */
@Injectable()
export class Offerings {
  constructor(
    private readonly exports: Exports,
    private readonly subscriptions: Subscriptions,
  ) {}

  /** `call.arguments` are the request's parameters. A refusal is a failed result, as a tool's is. */
  async answer(exported: Export, method: OfferingMethod, call: ExportedCall): Promise<JsonObject> {
    try {
      if (method === 'resources/read') return await this.read(exported, call);
      if (method === 'prompts/get') return await this.prompt(exported, call);
      if (method === 'resources/subscribe' || method === 'resources/unsubscribe') {
        return this.subscribe(exported, call, method === 'resources/subscribe');
      }
      // The protocol lets no other request ask questions.
      const silent = { ...call, ask: undefined, samples: false, roots: [] };
      if (method === 'completion/complete') return await this.complete(exported, silent);
      return await this.list(exported, method, silent);
    } catch (cause) {
      return failedResult(publicError(cause, exported.caller.requestId).toJSON());
    }
  }

  private async send(
    exported: Export,
    call: ExportedCall,
    [slug, request]: [string, ServerRequest],
    params: JsonObject,
  ): Promise<ToolResult> {
    const path = requestPath(slug, request);
    const result = await this.exports.invoke(exported, { ...call, arguments: params }, { path });
    if (!result.isError) return result;
    throw new GangwayError('unreachable', `${slug} answered with an error: ${textOf(result)}`);
  }

  private async read(exported: Export, call: ExportedCall): Promise<JsonObject> {
    const { addresses } = exported;
    const { slug, own } = addresses.findUri(call.arguments!.uri as string) ?? unknown();
    const { content } = await this.send(exported, call, [slug, 'resources/read'], { uri: own });
    const contents = content
      .map(({ resource }) => withoutNulls(resource))
      .map((item) => ({ ...item, uri: typeof item.uri === 'string' ? item.uri : own }))
      // A server may give more than was asked for, such as the files of a folder.
      .filter(({ uri }) => permits(exported, slug, 'resources/read', { uri }))
      .map((item) => ({ ...item, uri: addresses.uri(slug, item.uri) }))
      .filter(
        (item) => isSpecType.TextResourceContents(item) || isSpecType.BlobResourceContents(item),
      );
    return contents.length > 0 ? { contents } : unknown();
  }

  /** The stream of the client's session does the listening. */
  private subscribe(exported: Export, call: ExportedCall, wanted: boolean): JsonObject {
    const uri = call.arguments!.uri as string;
    if (!call.sessionId) {
      throw new GangwayError('invalid_request', 'Send the Mcp-Session-Id that initialize gave.');
    }
    if (wanted) {
      const { slug, own } = exported.addresses.findUri(uri) ?? unknown();
      if (!permits(exported, slug, 'resources/subscribe', { uri: own })) unknown();
    }
    this.subscriptions.set(sessionKey(exported, call.sessionId), uri, wanted);
    return {};
  }

  private async prompt(exported: Export, call: ExportedCall): Promise<JsonObject> {
    const { addresses } = exported;
    const { name, arguments: given } = call.arguments!;
    const { slug, own } = addresses.findPrompt(name as string) ?? unknown();
    const params = { name: own, ...(isJsonObject(given) && { arguments: given }) };
    const result = await this.send(exported, call, [slug, 'prompts/get'], params);
    const { description, messages } = withoutNulls(result.structuredContent);
    const blocksOf = (content: unknown): ContentBlock[] => readResult({ content }).content;
    return {
      description: typeof description === 'string' ? description : undefined,
      messages: itemsOf(messages).flatMap(({ role, content }) =>
        blocksOf(content).map((block) => ({
          role: role === 'assistant' ? role : 'user',
          content: wireBlock(addresses.block(slug, block)),
        })),
      ),
    };
  }

  private async complete(exported: Export, call: ExportedCall): Promise<JsonObject> {
    const { ref, argument, context } = call.arguments as {
      ref: { type: 'ref/prompt'; name: string } | { type: 'ref/resource'; uri: string };
      argument: { name: string };
      context?: { arguments?: Record<string, string> };
    };
    const { addresses } = exported;
    const ofPrompt = ref.type === 'ref/prompt';
    const found = ofPrompt ? addresses.findPrompt(ref.name) : addresses.findUri(ref.uri);
    const { slug, own } = found ?? unknown();
    if (ofPrompt && !permits(exported, slug, 'prompts/get', { name: own })) unknown();
    const result = await this.send(
      exported,
      call,
      [slug, ofPrompt ? 'prompts/complete' : 'resources/complete'],
      { ref: { type: ref.type, [ofPrompt ? 'name' : 'uri']: own }, argument, context },
    ).catch((error: unknown) => {
      // Many servers complete nothing, and the client cannot know which.
      if (!(error instanceof GangwayError) || error.code !== 'not_found') throw error;
    });
    const { values, hasMore } = withoutNulls(withoutNulls(result?.structuredContent).completion);
    const template = ofPrompt ? undefined : new UriTemplate(own);
    const offered = (Array.isArray(values) ? values : []).filter(
      (value) => typeof value === 'string',
    );
    // A suggestion must not name what policy keeps from this user.
    const permitted = offered.slice(0, mostCompletions).filter((value) => {
      const chosen = { ...context?.arguments, [argument.name]: value };
      return template
        ? permits(exported, slug, 'resources/read', { uri: template.expand(chosen) })
        : permits(exported, slug, 'prompts/get', { name: own, arguments: chosen });
    });
    const more = hasMore === true || offered.length > mostCompletions;
    return { completion: { values: permitted, hasMore: more } };
  }

  /** A page holds one of each connector's, since many clients read only the first. */
  private async list(exported: Export, method: List, call: ExportedCall): Promise<JsonObject> {
    const { member } = lists[method];
    const wanted = await this.wantedPages(exported, method, call.arguments?.cursor);
    const pages = await Promise.allSettled(
      wanted.map(async ([slug, cursor]) => {
        const result = await this.send(exported, call, [slug, method], cursor ? { cursor } : {});
        const { [member]: items, nextCursor } = withoutNulls(result.structuredContent);
        const goesOn = typeof nextCursor === 'string' && nextCursor && nextCursor !== cursor;
        return {
          items: itemsOf(items).flatMap((item) => this.listed(exported, method, slug, item)),
          next: goesOn ? [[slug, nextCursor]] : [],
        };
      }),
    );
    const read = pages.flatMap((page) => (page.status === 'fulfilled' ? page.value : []));
    // One server's failure hides no other's list, but an empty list must not pass for the truth.
    const failure = pages
      .flatMap((page) => (page.status === 'rejected' ? publicError(page.reason) : []))
      .find(({ code }) => code !== 'not_found' && code !== 'authorization_required');
    if (failure && read.length === 0) throw failure;
    const next = read.flatMap((page) => page.next);
    return {
      [member]: read.flatMap((page) => page.items),
      nextCursor:
        next.length > 0 ? Buffer.from(JSON.stringify(next)).toString('base64url') : undefined,
    };
  }

  private async wantedPages(
    exported: Export,
    method: List,
    cursor: unknown,
  ): Promise<[slug: string, cursor?: string][]> {
    const { servers } = await this.exports.currentOffer(exported);
    const served = exported.addresses[method === 'prompts/list' ? 'prompts' : 'resources'];
    const open = served.filter(
      (slug) =>
        servers.some((server) => server.slug === slug && !needsConnecting(server)) &&
        permits(exported, slug, method),
    );
    if (typeof cursor !== 'string') return open.map((slug) => [slug]);
    const { data } = cursors.safeParse(parseJson(Buffer.from(cursor, 'base64url').toString()));
    if (data) return [...new Map(data)].filter(([slug]) => open.includes(slug));
    throw new GangwayError(
      'invalid_request',
      'This cursor names no page of the list. List again from the start.',
    );
  }

  /** The item as the client sees it, or none if it is malformed or not for this user. */
  private listed(exported: Export, method: List, slug: string, item: JsonObject): JsonObject[] {
    const { addresses } = exported;
    const { key, fits } = lists[method];
    const own = item[key];
    if (typeof own !== 'string') return [];
    if (key !== 'uriTemplate' && !permits(exported, slug, method, { [key]: own })) return [];
    const shown = key === 'name' ? addresses.prompt(slug, own) : addresses.uri(slug, own);
    if (key === 'name' && addresses.findPrompt(shown)?.slug !== slug) return [];
    const listed: JsonObject = { ...item, [key]: shown };
    if (key === 'name' && item.arguments) listed.arguments = itemsOf(item.arguments);
    return fits(listed) ? [listed] : [];
  }
}

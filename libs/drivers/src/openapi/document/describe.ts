import type { DescribedOAuth, ToolDefinition } from '#contracts';
import { cleanText } from '#mcp';
import { Definitions } from '../../common/definitions.ts';
import type { Listing, ListingLimits } from '../../common/listings.ts';
import { ApiDocument, objectOf, Unusable, wordOf } from './api-document.ts';
import { type Operation, operationsOf, selectedBy } from './operations.ts';
import { slotOf } from './parameters.ts';
import { Rivals } from './rivals.ts';
import { hasSchemes, keyPlacesOf, oauthOf } from './security.ts';
import { serversOf } from './servers.ts';
import { type Setting, toolOf } from './tools.ts';

/** What a connector says of how its document is to be read. It holds no secret. */
export interface Reading {
  limits: ListingLimits;
  /** The address that the document came from. */
  location?: string;
  /** The API's base. */
  url?: string;
  operations?: string[];
  /** The names of the headers and query parameters that the connector sends itself. */
  headers?: string[];
  query?: string[];
}

export interface ApiDescription {
  listing: Listing;
  oauth: { consent?: DescribedOAuth; machine?: DescribedOAuth };
}

/** What an admin needs to set a connector up. */
export interface ApiOutline {
  title?: string;
  format: string;
  servers: string[];
  auth: 'oauth' | 'client_credentials' | 'token' | 'none';
  /** For an API key that does not go in `Authorization`. */
  tokenHeader?: string;
  operations: (Pick<Operation, 'name' | 'method' | 'path' | 'tags'> & {
    summary?: string;
    selected: boolean;
    /** Why it would be set aside. */
    problem?: string;
  })[];
}

function settingOf(document: ApiDocument, all: Operation[], reading: Reading): Setting {
  const { url, headers = [], query = [] } = reading;
  const keys = keyPlacesOf(document);
  const filled = new Set([
    ...keys.map((key) => slotOf(key.in, key.name)),
    ...headers.map((name) => slotOf('header', name)),
    ...query.map((name) => slotOf('query', name)),
  ]);
  const reserved = keys.filter((key) => key.in === 'query').map(({ name }) => name);
  return { document, url, rivals: new Rivals(all), filled, reserved };
}

function toolOrReason(operation: Operation, setting: Setting): ToolDefinition | string {
  try {
    return toolOf(operation, setting);
  } catch (error) {
    if (!(error instanceof Unusable)) throw error;
    return cleanText(`${operation.method} ${operation.path.slice(0, 200)}: ${error.message}`)!;
  }
}

/** The chosen operations as tools. It can take seconds, so a server runs it on a worker thread. */
export function describeApi(bytes: Uint8Array, reading: Reading): ApiDescription {
  const { limits, location, url, operations: entries } = reading;
  const document = new ApiDocument(bytes, location);
  const definitions = new Definitions(limits);
  const all = operationsOf(document, limits.tools_per_server, (note) => definitions.note(note));

  const chosen = new Set(entries ? [] : all);
  for (const entry of entries ?? []) {
    const selected = selectedBy(entry, all);
    for (const operation of selected) chosen.add(operation);
    if (selected.length > 0) continue;
    const reason = 'It is under operations, but the document has no such operation or tag.';
    definitions.note({ tool: cleanText(entry, 200), setAside: true, reason });
  }
  const setting = settingOf(document, all, reading);
  const served = all.filter((operation) => {
    if (!chosen.has(operation)) return false;
    const tool = toolOrReason(operation, setting);
    if (typeof tool === 'string') {
      definitions.note({ tool: operation.name, setAside: true, reason: tool });
    } else definitions.add(tool, tool.request);
    return typeof tool !== 'string';
  });

  const { title, version } = objectOf(document.root.info);
  const name = wordOf(title, 200);
  const listing: Listing = {
    protocolVersion: document.format,
    server: name ? { name, version: wordOf(version, 100) } : undefined,
    announcesChanges: false,
    outdated: false,
    tools: definitions.tools,
    notes: definitions.notes,
    handshake: {},
  };
  return { listing, oauth: oauthOf(document, served, url) };
}

/** Every operation in a few words, and the settings that the document suggests. */
export function outlineApi(bytes: Uint8Array, reading: Reading): ApiOutline {
  const document = new ApiDocument(bytes, reading.location);
  const all = operationsOf(document, reading.limits.tools_per_server, () => undefined);
  const servers = serversOf(document).slice(0, 20);
  const url = reading.url ?? servers[0];
  const setting = settingOf(document, all, { ...reading, url });
  const { consent, machine } = oauthOf(document, [], url ?? 'https://api.invalid');
  const headers = keyPlacesOf(document).filter((key) => key.in === 'header');
  const usual = headers.some(({ name }) => name.toLowerCase() === 'authorization');
  const chosen = new Set(reading.operations?.flatMap((entry) => selectedBy(entry, all)) ?? all);
  const withoutOAuth = hasSchemes(document) ? 'token' : 'none';
  return {
    title: wordOf(objectOf(document.root.info).title, 200),
    format: document.format,
    servers,
    auth: consent ? 'oauth' : machine ? 'client_credentials' : withoutOAuth,
    tokenHeader: usual ? undefined : headers[0]?.name,
    operations: all.map((operation) => {
      const { name, method, path, tags, own } = operation;
      const tool = toolOrReason(operation, setting);
      const problem = typeof tool === 'string' ? tool : undefined;
      const summary = cleanText(own.summary ?? own.description, 160);
      return {
        name,
        method,
        path: cleanText(path, 500) ?? '',
        tags,
        summary,
        problem,
        selected: chosen.has(operation),
      };
    }),
  };
}

import { readFileSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { parseEnv } from 'node:util';
import { isJsonObject, type JsonObject } from '#contracts';
import { isLoopbackHost } from '#server/settings';
import type { ClientServer } from './client-file.ts';
import { LeftOut } from './env-file.ts';
import { unwrapMcpRemote } from './mcp-remote.ts';
import { isSecretName, type Values } from './values.ts';

export interface Conversion {
  server: ClientServer;
  values: Values;
  projectFolder: string;
  /** Takes what the person should know about this connector. */
  notes: string[];
}

const transports = /^(?:stdio|local|sse|http|streamable[-_]?http)$/i;

function templatesOf(
  what: string,
  map: unknown,
  values: Values,
  secret?: true,
): JsonObject | undefined {
  if (map != null && !isJsonObject(map)) throw new LeftOut(`its ${what} is not an object`);
  const entries = Object.entries(map ?? {})
    .filter(([, value]) => value != null)
    .map(([name, value]) => {
      const text = typeof value === 'string' ? value : JSON.stringify(value);
      return [name, values.template(name, text, secret)];
    });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** A secret may follow its flag, or be joined to its name, as in `--token=x` and Docker's `-e TOKEN=x`. */
function argsOf(args: string[], values: Values): string[] {
  return args.map((arg, index) => {
    const [, name, joiner, value] = /^([\w-]+)(=|: |:(?![ /\\]))(.+)$/s.exec(arg) ?? [];
    if (name && isSecretName(name)) return name + joiner! + values.template(name, value!);
    const flag = /^--?(\w[\w-]+)$/.exec(args[index - 1] ?? '')?.[1];
    return values.template(flag && !arg.startsWith('-') ? flag : 'arg', arg);
  });
}

/** Whoever keeps a value in such a file means it to stay out of version control. */
function envFileOf(file: string, { values, notes }: Conversion): JsonObject | undefined {
  let text;
  try {
    text = readFileSync(file, 'utf8');
  } catch {
    notes.push(`Its envFile, ${file}, cannot be read. Add those variables under env.`);
    return undefined;
  }
  return templatesOf('envFile', { ...parseEnv(text) }, values, true);
}

function stdioKeys(entry: JsonObject, conversion: Conversion): JsonObject {
  const { server, values, projectFolder, notes } = conversion;
  const { command, args, env, cwd, envFile, ...others } = entry;
  const given = args ?? [];
  if (!Array.isArray(given)) throw new LeftOut('its args is not a list');
  const written = String(command).trim();
  // Cursor takes a whole command line here.
  const words = /^[\w.-]+ /.test(written) ? written.match(/"[^"]*"|'[^']*'|\S+/g)! : [written];
  const [program, ...first] = words.map((word) => word.replace(/^(["'])(.*)\1$/, '$2'));
  const place = (what: string, path: unknown): string =>
    resolve(server.workspace ?? projectFolder, values.literal(what, String(path ?? '.')));
  const folder = place('cwd', cwd);
  const near = relative(projectFolder, folder);
  const all = [...first, ...given.map(String)];
  const variables = {
    ...(envFile ? envFileOf(place('envFile', envFile), conversion) : {}),
    ...templatesOf('env', env, values),
  };
  noteUnknown(others, notes);
  return {
    command: values.literal('command', program!),
    args: all.length > 0 ? argsOf(all, values) : undefined,
    env: Object.keys(variables).length > 0 ? variables : undefined,
    cwd: (near.startsWith(`..${sep}..`) ? folder : near) || undefined,
  };
}

function httpKeys(entry: JsonObject, { values, notes }: Conversion, type: string): JsonObject {
  const { url, headers, auth, oauth, ...others } = entry;
  const address = URL.parse(String(url));
  if (address && !/^https?:$/.test(address.protocol))
    throw new LeftOut(`Gangway cannot reach a ${address.protocol} URL`);
  if (address?.username) throw new LeftOut('its URL holds a user name. Send that in a header');
  if (type === 'sse' || address?.pathname.endsWith('/sse')) {
    notes.push(
      'It may speak the old HTTP+SSE transport. If "gangway probe" says so, use its /mcp endpoint or a bridge.',
    );
  }
  const given: JsonObject = { ...(isJsonObject(auth) && auth), ...(isJsonObject(oauth) && oauth) };
  const {
    CLIENT_ID,
    clientId = CLIENT_ID,
    CLIENT_SECRET,
    clientSecret = CLIENT_SECRET,
    ...more
  } = given;
  const { scopes, resource, callbackPort, ...unknown } = more;
  noteUnknown({ ...others, ...unknown }, notes);

  const keys = { url: values.url(String(url)), headers: templatesOf('headers', headers, values) };
  // These clients sign in whenever a server asks. Here the file has to say so.
  const hasKey = /\.env\.|"authorization"/i.test(JSON.stringify(keys)) || others.headersHelper;
  const guessed = !clientId && !hasKey && !isLoopbackHost(address?.hostname ?? '');
  if (!clientId && !guessed) return keys;
  notes.push(
    guessed
      ? 'auth: oauth is a guess. Remove it if the server needs no sign-in.'
      : "Give its provider Gangway's redirect URL, which the console shows.",
  );
  return {
    ...keys,
    auth: 'oauth',
    oauth_client_id: clientId && values.template('client_id', String(clientId)),
    oauth_client_secret: clientSecret && values.template('client_secret', String(clientSecret)),
    oauth_scopes: scopes,
    oauth_resource: resource,
  };
}

function noteUnknown(keys: JsonObject, notes: string[]): void {
  const names = Object.keys(keys);
  if (names.length > 0) notes.push(`Not carried over: ${names.join(', ')}.`);
}

/** The keys of the connector for one server. It throws `LeftOut` if there can be none. */
export function connectorKeys(conversion: Conversion): JsonObject {
  const { name, entry } = conversion.server;
  if (!isJsonObject(entry)) throw new LeftOut('it is not an object');
  const { type = '', disabled, enabled, ...rest } = unwrapMcpRemote(entry);
  if (type && !transports.test(String(type)))
    throw new LeftOut(`Gangway has no "${String(type)}" transport`);
  if (!rest.url && !rest.command) throw new LeftOut('it has neither a url nor a command');
  const isOff =
    String(disabled).toLowerCase() === 'true' || String(enabled).toLowerCase() === 'false';
  return {
    type: 'connector',
    driver: 'mcp',
    display_name: name,
    ...(rest.url ? httpKeys(rest, conversion, String(type)) : stdioKeys(rest, conversion)),
    enabled: isOff ? false : undefined,
  };
}

import { parseArgs } from 'node:util';
import { isJsonObject, type JsonObject } from '#contracts';

const wrapper = /(?:^|[/\\])mcp-remote(?:@[\w.^~-]+|\.cmd)?$/;
const text = { type: 'string' } as const;
const options = {
  header: { ...text, multiple: true },
  transport: text,
  resource: text,
  'static-oauth-client-info': text,
  'static-oauth-client-metadata': text,
  'ignore-tool': { ...text, multiple: true },
} as const;
/** They concern the wrapper's own process. */
const needless = /^(?:allow-http|debug|silent|host|auth-timeout|callback-path)$/;

/** Takes an option that holds JSON out of `flags`. One that names a file stays. */
function takeJson(flags: JsonObject, flag: string): JsonObject {
  try {
    const value = JSON.parse(String(flags[flag])) as JsonObject | null;
    delete flags[flag];
    return value ?? {};
  } catch {
    return {};
  }
}

/**
 * `mcp-remote` lets a client that knows only stdio reach a URL. Gives the entry that names the URL
 * itself. An option that has no equal stays in it as an unknown key, so that it is reported.
 */
export function unwrapMcpRemote(entry: JsonObject): JsonObject {
  const { command, args, env, type, ...others } = entry;
  const words = [args ? command : String(command).split(' '), args ?? []].flat().map(String);
  const start = words.findLastIndex((word) => wrapper.test(word));
  if (start < 0) return entry;
  const own = isJsonObject(env) ? env : {};
  const expanded = words
    .slice(start + 1)
    .map((word) =>
      word.replace(/\$\{(\w+)\}/g, (whole, name: string) =>
        Object.hasOwn(own, name) ? String(own[name]) : whole,
      ),
    );
  const { values, positionals } = parseArgs({ args: expanded, options, strict: false });
  const { header = [], transport, resource, ...flags } = values as JsonObject;
  const client = takeJson(flags, 'static-oauth-client-info');
  const { scope } = takeJson(flags, 'static-oauth-client-metadata');
  const unread = Object.keys(own).filter((name) => !words.join(' ').includes(`\${${name}}`));
  const lost = [
    ...Object.keys(flags).flatMap((flag) => (needless.test(flag) ? [] : `--${flag}`)),
    ...unread.map((name) => `env.${name}`),
  ];
  return {
    ...others,
    ...Object.fromEntries(lost.map((name) => [name, true])),
    type: transport === 'sse-only' ? 'sse' : 'http',
    url: positionals.find((word) => /^(?:https?:|\$\{)/i.test(word)) ?? positionals[0],
    headers: Object.fromEntries(
      (header as string[]).map((line) =>
        String(line)
          .split(/:(.*)/s, 2)
          .map((part) => part.trim()),
      ),
    ),
    oauth: {
      clientId: client.client_id,
      clientSecret: client.client_secret,
      scopes: scope,
      resource,
    },
  };
}

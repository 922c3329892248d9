import { z } from 'zod';
import type { JsonObject } from '#contracts';
import type { Inspector } from './inspector.ts';
import { key } from './key.ts';
import { filled, text, textMap } from './values.ts';

/** No attribute of a user: a host chooses those, and must not choose what a process is given. */
const reads = ['env', 'user_folder'];

const path = filled.refine((value) => !value.includes('{{'), 'cannot be a template. Write it out.');

/** The keys that say what `gangway dev` runs on its own machine. */
export const commandKeys = {
  command: key(path.optional(), {
    about: 'Starts a stdio server, under gangway dev only. No shell reads it.',
  }),
  args: key(z.array(text).optional(), { about: 'The arguments of command.', reads }),
  env: key(textMap(z.string().regex(/^[^=\0]+$/, 'cannot be a name.'), text).optional(), {
    about: 'The environment of command.',
    holds: 'headers',
    reads: [...reads, 'sealed'],
  }),
  cwd: key(path.optional(), { about: 'Where command runs. Without it, in the project folder.' }),
};

const isCommandKey = (name: string): boolean => Object.hasOwn(commandKeys, name);
const isHttpKey = (name: string): boolean => /^(url$|auth$|headers$|token|oauth_|tls_)/.test(name);

function keysWhere(file: JsonObject, test: (name: string) => boolean): JsonObject {
  return Object.fromEntries(Object.entries(file).filter(([name]) => test(name)));
}

/** What of a file's keys decides which process is started. Nothing, if it has no command. */
export function commandIn(file: JsonObject): JsonObject | undefined {
  return file.command === undefined ? undefined : keysWhere(file, isCommandKey);
}

/** A file may have both a command and a URL. `gangway dev` takes the first, and a server the second. */
export function commandOrUrl(file: JsonObject, inspector: Inspector): JsonObject {
  if (file.command === undefined) {
    if (file.url === undefined) inspector.error(['url'], 'is missing. Add it.');
    else if (inspector.environment === 'dev') {
      for (const name of Object.keys(file).filter(isCommandKey))
        inspector.error([name], 'is used only with command. Add that, or remove this key.');
    }
  } else if ((file.driver ?? 'mcp') !== 'mcp') {
    inspector.error(['command'], 'is used only with "driver: mcp". Set that, or remove this key.');
  } else if (inspector.environment === 'dev') {
    for (const name of file.url === undefined ? Object.keys(file).filter(isHttpKey) : [])
      inspector.warn([name], 'has no effect on a command. Move it under prod:, or use env.');
    // The first start of `npx` or `uvx` downloads the server.
    return { connect_timeout: '60s', ...keysWhere(file, (name) => !isHttpKey(name)) };
  } else if (file.url === undefined) {
    inspector.error(
      ['command'],
      'runs only under gangway dev. Run the server behind a bridge, and put its url under prod:.',
    );
  }
  return keysWhere(file, (name) => !isCommandKey(name));
}

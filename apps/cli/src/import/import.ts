import { existsSync } from 'node:fs';
import { appendFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { stringify } from 'yaml';
import { GangwayError } from '#contracts';
import { isBlank, parseResource, readEnvFile, resourceFile } from '#project';
import { ignoreInGit } from '../io/ignore-in-git.ts';
import { type JsonOption, plural, report } from '../io/output.ts';
import { type ClientServer, readClientFile } from './client-file.ts';
import { connectorKeys } from './connector-keys.ts';
import { LeftOut, NewVariables } from './env-file.ts';
import { Values } from './values.ts';

interface Imported {
  name: string;
  file: string;
  source: string;
  notes: string[];
}

function slugOf(name: string): string {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]\w*/g);
  return words?.join('-').slice(0, 60) ?? 'server';
}

function convert(
  server: ClientServer,
  slug: string,
  dir: string,
  variables: NewVariables,
): Imported {
  const file = resourceFile({ kind: 'connector', name: slug });
  if ([file, file.replace(/yaml$/, 'yml')].some((one) => existsSync(join(dir, one))))
    throw new LeftOut(`${file} exists`);
  const projectFolder = resolve(dir);
  const values = new Values(slug, server, variables, projectFolder);
  const notes: string[] = [];
  const keys = connectorKeys({ server, values, projectFolder, notes });
  const source = stringify(keys, { lineWidth: 0, singleQuote: true });
  const { problems } = parseResource(
    { kind: 'connector', name: slug, source },
    { environment: 'dev' },
  );
  const error = problems.find(({ severity }) => severity === 'error');
  if (error) throw new LeftOut(error.message.replace(/\.$/, ''));
  if (keys.command)
    notes.push('It runs under "gangway dev" only. To deploy, put a url under prod:.');
  return {
    name: server.name,
    file,
    source,
    notes: [...problems.map(({ message }) => message), ...notes],
  };
}

async function appendToEnv(dir: string, lines: string): Promise<void> {
  const file = join(dir, '.env');
  const text = existsSync(file) ? await readFile(file, 'utf8') : '';
  await ignoreInGit(dir);
  await appendFile(file, /[^\n]$/.test(text) ? `\n${lines}` : lines, { mode: 0o600 });
}

/** Writes a connector for each server in another MCP client's file. It changes nothing that is there. */
export async function importServers(from: string, dir: string, options: JsonOption): Promise<void> {
  const servers = await readClientFile(from);
  if (!['gangway.yaml', 'gangway.yml'].some((file) => existsSync(join(dir, file)))) {
    const message = `${resolve(dir)} has no gangway.yaml. Name a project folder, or make one with "gangway init".`;
    throw new GangwayError('invalid_request', message);
  }
  const { variables: existing, problems } = await readEnvFile(dir);
  if (problems[0]) throw new GangwayError('invalid_request', `.env: ${problems[0].message}`);

  const variables = new NewVariables(existing);
  const imported: Imported[] = [];
  const leftOut: { name: string; reason: string }[] = [];
  const slugs = new Set<string>();
  const texts = new Set<string>();
  for (const server of servers) {
    const { name } = server;
    try {
      const text = JSON.stringify([name, server.entry]);
      if (texts.has(text)) throw new LeftOut('it repeats an earlier entry');
      texts.add(text);
      let slug = slugOf(name);
      for (let count = 2; slugs.has(slug); count++) slug = `${slugOf(name)}-${count}`;
      slugs.add(slug);
      imported.push(variables.attempt(() => convert(server, slug, dir, variables)));
    } catch (error) {
      if (!(error instanceof LeftOut)) throw error;
      leftOut.push({ name, reason: error.message });
    }
  }

  // Secrets first: a second run then finds them, and writes the files that are missing.
  if (variables.text) await appendToEnv(dir, variables.text);
  if (imported.length > 0) await mkdir(join(dir, 'connectors'), { recursive: true });
  for (const { file, source } of imported) await writeFile(join(dir, file), source, { flag: 'wx' });

  const added = [...variables.added];
  const toFill = added.filter(([, value]) => !value || isBlank(value)).map(([name]) => name);
  const moved = added.map(([name]) => name).filter((name) => !toFill.includes(name));
  const connectors = imported.map(({ source, ...rest }) => rest);
  report(options, { connectors, leftOut, moved, toFill }, [
    ...connectors.flatMap(({ file, notes }) => [
      `Wrote ${file}`,
      ...notes.map((note) => `  ${note}`),
    ]),
    ...leftOut.map(({ name, reason }) => `Left out ${name}: ${reason}.`),
    ...(moved.length > 0 ? [`Moved to .env: ${moved.join(', ')}`] : []),
    ...(toFill.length > 0 ? [`Fill these in, in .env: ${toFill.join(', ')}`] : []),
    `Imported ${imported.length} of ${plural(servers.length, 'server')}.`,
  ]);
}

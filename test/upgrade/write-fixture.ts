import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { type OwnStack, root, type TestProject } from '../harness/index.ts';
import { findProgram } from '../harness/services.ts';

/** Stops the servers, and dumps their database into a file that is named for the release. */
export async function writeFixture(
  folder: string,
  project: TestProject,
  stack: OwnStack,
  more = {},
) {
  const version =
    process.argv[2] ?? JSON.parse(readFileSync(`${root}/package.json`, 'utf8')).version;
  for (const node of [stack.runtime, stack.controlPlane]) await node.kill('SIGTERM');

  const dump = execFileSync(
    findProgram('pg_dump'),
    ['--inserts', '--no-owner', '--no-privileges', stack.env.GANGWAY_DATABASE_URL],
    { encoding: 'utf8' },
  );
  // Without comments, psql's commands, session settings and lz4, any client and server can load it.
  const statements = dump
    .replace(/^ALTER TABLE .* SET COMPRESSION lz4;\n/gm, '')
    .replace(/^(--|\\(un)?restrict |SET |SELECT pg_catalog\.set_config).*\n/gm, '')
    .replace(/;\n{2,}/g, ';\n');
  const facts = JSON.stringify({ org: project.org, serviceToken: project.serviceToken, ...more });
  writeFileSync(`${folder}/${version}.generated.sql`, `-- ${facts}\n${statements.trim()}\n`, {
    flag: 'wx',
  });
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { freePorts } from '../../dist/apps/cli/src/servers/free-port.js';
import { consentPage, OAuthClient, serverUrl } from '../clients/oauth-client.ts';
import { createProject, type Stack } from '../harness/index.ts';

export const authorizationScenarios = [
  'authorization-server-metadata-endpoint',
  'authorization-code-grant',
];

/** Runs the suite's scenarios for an authorization server, and allows what it asks a person for. */
export async function runAuthorizationServer(stack: Stack, suite: string[], results: string) {
  const files = { 'mcp_servers/team.yaml': 'type: mcp_server\ntools: [/lib/*]' };
  const project = await createProject(files, { stack });
  const member = await project.member('ada@example.com');
  const [port] = await freePorts(1);
  const options = Object.entries({
    '--url': stack.controlPlane.url,
    '--client-id': (await OAuthClient.register(stack)).id,
    '--resource': serverUrl(project),
    '--port': String(port),
    '--output-dir': results,
  });
  const child = spawn(process.execPath, [...suite, 'authorization', ...options.flat()], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  try {
    for await (const line of createInterface(child.stdout)) {
      const [url] = /http\S+\/oauth\/authorize\?\S+/.exec(line) ?? [];
      if (url) await fetch(await (await consentPage(url, member)).allow());
    }
    return (await exited)[0] === 0;
  } finally {
    child.kill();
  }
}

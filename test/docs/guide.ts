import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { LinkPage } from '../credentials/links.ts';
import { createProject, type Files, root } from '../harness/index.ts';
import { startDeadEnd } from '../servers/dead-end.ts';
import { startModel } from '../servers/model.ts';
import { startTracker } from '../servers/tracker.ts';

const read = (path: string) => readFileSync(join(root, path), 'utf8');

/** One program from the examples of docs/own-agent.md, each found by words that it holds. */
export function example(language: 'ts' | 'python', ...marks: string[]): string {
  const fences = new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, 'gm');
  const blocks = [...read('docs/own-agent.md').matchAll(fences)].map(([, code]) => code);
  return marks.map((mark) => blocks.find((code) => code.includes(mark))!).join('\n');
}

export const nodeProgram = [process.execPath, '--input-type=module-typescript', '--eval'];

const call = (name: string, input = {}) => ({ calls: [{ name, arguments: input }] });
const issue = { title: 'Refund failed' };

/**
 * Runs a host's program against the sample's tracker, and plays Ann at each link that it prints.
 * Its HTTP proxy is a dead end, so that a library which sends traces anywhere is found out.
 */
export async function runAsHost([command, ...args]: string[], source: string, files: Files = {}) {
  const [tracker, deadEnd, model] = await Promise.all([
    startTracker(),
    startDeadEnd(),
    startModel([
      call('connect_tracker'),
      call('call_tool', { name: 'tracker__create_issue', arguments: issue }),
      'It is filed.',
    ]),
  ]);
  let child;
  try {
    const project = await createProject(
      { 'connectors/tracker.yaml': read('examples/quickstart/connectors/tracker.yaml'), ...files },
      { slug: 'quickstart', variables: { TRACKER_URL: tracker.url } },
    );
    const env = {
      GANGWAY_URL: project.stack.controlPlane.url,
      GANGWAY_SERVICE_TOKEN: project.serviceToken,
      OPENAI_BASE_URL: model.url,
      OPENAI_API_KEY: 'key',
      MODEL: 'scripted',
      PYTHONUNBUFFERED: '1',
      NODE_USE_ENV_PROXY: '1',
      ...deadEnd.proxies,
    };
    const program = source.replace(/(?<=['"])local(?=['"])/g, project.org);
    child = spawn(command, [...args, program], { cwd: root, env });
    const ended = Promise.all([once(child, 'close'), text(child.stderr)]);
    const links: string[] = [];
    let output = '';
    for await (const line of createInterface(child.stdout)) {
      output += `${line}\n`;
      const [, account = 'ann@example.com', verb, url] =
        /(?:As (\S+): )?(Open|Decline) (http\S+)$/.exec(line) ?? [];
      if (!url) continue;
      const page = new LinkPage({ url });
      const { kind } = await page.post('describe');
      links.push(kind);
      if (kind === 'approval' || verb === 'Decline') await page.answer(verb === 'Open');
      else child.stdin.write(`${await page.signIn((at) => tracker.consent(at, account))}\n`);
    }
    const [[code], errors] = await ended;
    if (code !== 0) throw new Error(`The program failed:\n${errors}`);
    expect([deadEnd.requests, model.refusals]).toEqual([[], []]);
    expect(JSON.stringify(model.requests.map(({ body }) => body))).not.toContain('/link#');
    return { output, links, executions: tracker.executions, read: model.requests.at(-1)?.results };
  } finally {
    child?.kill();
    await Promise.all([tracker.close(), deadEnd.close(), model.close()]);
  }
}

/** Ann has connected and approved, and the issue was made once, as her. */
export const filed = {
  links: ['connect', 'approval'],
  executions: [{ name: 'create_issue', arguments: issue, account: 'ann@example.com' }],
};

/** The same by an agent, whose model has read the result and answered. */
export const filedByAgent = {
  ...filed,
  read: [expect.stringContaining('tracker__create_issue'), expect.stringContaining('TRK-')],
  output: expect.stringContaining('It is filed.'),
};

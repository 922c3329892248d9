import { randomUUID } from 'node:crypto';
import { jsonLinesType, readJsonLines } from '../../libs/server/src/json-lines.ts';
import {
  bearer,
  readReply,
  sendJson,
  succeeded,
  type TestProject,
  type TestUser,
} from '../harness/index.ts';

/** Stands where a runtime does, to bring about the races and retries that no user can time. */
export function asRuntime({ stack }: TestProject, secret = stack.env.GANGWAY_RUNTIME_TOKEN) {
  const credential = bearer(secret);
  const send = async (name: string, body: object, { token = '' } = {}) => {
    const reply = await readReply(
      sendJson('POST', `${stack.controlPlane.url}/internal/${name}`, body, {
        headers: { ...credential, 'x-gangway-subject': token },
      }),
    );
    if (reply.headers.get('content-type') === jsonLinesType)
      reply.body = await readJsonLines([], [Buffer.from(reply.body)]);
    return reply;
  };
  const call = async (...request: Parameters<typeof send>) => succeeded(await send(...request));

  return {
    send,
    call,
    turn: (user: TestUser, key: string, conversation: object = {}, input = '"Hello"') =>
      send(
        'runs.claim',
        {
          kind: 'turn',
          name: 'analyst',
          key,
          input,
          conversation: { id: 'c', title: 'Hello', ...conversation },
        },
        user,
      ),
    write: ({ run, claim }, seq: number, entries: unknown[], rest: object = {}) =>
      send(
        'runs.write',
        {
          runId: run.id,
          version: claim.version,
          seq,
          entries: JSON.stringify(entries),
          records: [],
          counts: [],
          ...rest,
        },
        claim,
      ),
    renew: async ({ run, claim }) =>
      (await call('runs.renew', { runs: [{ runId: run.id, version: claim.version }] })).runs[0],
    /** As if its runtime had died a while ago. */
    abandon: ({ run }) =>
      stack.sql(`UPDATE claims SET expires_at = now() - interval '1 second' WHERE key = $1`, [
        `run:${run.id}`,
      ]),
  };
}

export function callRecord(project: TestProject, user: { id: string }, fields: object = {}) {
  return {
    id: randomUUID(),
    at: Date.now(),
    type: 'call',
    orgId: project.orgId,
    projectId: project.id,
    userId: user.id,
    agent: 'api',
    door: 'invoke',
    connector: 'tracker',
    target: '/mcp/tracker/search',
    decision: 'allow',
    outcome: 'ok',
    durationMs: 10,
    ...fields,
  };
}

export const approval = {
  kind: 'approval',
  path: '/mcp/tracker/delete',
  name: 'delete',
  connector: 'tracker',
  displayName: 'Tracker',
  arguments: { id: 'nul \0 and half a pair \ud83d' },
};

import { randomUUID } from 'node:crypto';
import { AuditWeekStore, weekMs, weekOf } from '#control-plane/oversight/audit/audit-week.store';
import { Database } from '#control-plane/platform/database/database';
import type { Settings } from '#server';
import { asRuntime, callRecord } from '../../test/store/as-runtime.ts';
import { createTenant, fileAudit, type Gangway, type Tenant } from '../gangway.ts';
import { repeat } from '../measure.ts';
import { draw } from '../upstream/seeded.ts';

const usersPerTenant = 100;
const recordsPerWrite = 500;
const monthMs = 30 * 86_400_000;

/** Members and embedded users who do not take part in the load. */
async function addPeople({ project }: Tenant, count: number): Promise<void> {
  await project.stack.sql(
    `WITH members AS (
       INSERT INTO users (org_id, kind, email, name, groups, assigned_groups, attributes)
       SELECT $1, 'member', 'member-' || n || '@example.com', 'Member ' || n, groups, groups, '{"desk":' || n || '}'
       FROM generate_series(1, $3) n, LATERAL (SELECT ARRAY['team-' || n % 200, 'site-' || n % 7] AS groups) g
     ) INSERT INTO users (org_id, project_id, kind, customer_id, external_user_id)
       SELECT $1, $2, 'embedded', 'customer-' || n % 500, 'idle-' || n FROM generate_series(1, $3) n`,
    [project.orgId, project.id, count],
  );
}

/** Ten for each user who takes part. */
async function addConversations({ stack }: Gangway): Promise<void> {
  await stack.sql(
    `WITH c AS (
       INSERT INTO conversations (org_id, project_id, user_id, client_id, clear_title, agent, turns)
       SELECT org_id, project_id, id, gen_random_uuid(), 'Hello', 'analyst', 1
       FROM generate_series(1, 10), users WHERE external_user_id LIKE 'user-%' RETURNING *
     ), r AS (
       INSERT INTO runs (id, org_id, project_id, user_id, conversation_id, turn, kind, name, key, status, subject, clear_input, length)
       SELECT gen_random_uuid(), org_id, project_id, user_id, id, 0, 'turn', agent, client_id, 'done', '{}', '""', 2 FROM c RETURNING id
     ) INSERT INTO run_writes (run_id, seq, version) SELECT id, 0, 0 FROM r`,
  );
}

/** The partitions that a control plane would have made, had it been running for the month. */
async function addWeeks({ stack }: Gangway): Promise<void> {
  const settings = { database_url: stack.env.GANGWAY_DATABASE_URL, database_pool: 1 };
  const database = await Database.open(settings as Settings);
  for (let week = +weekOf(Date.now() - monthMs); week < Date.now(); week += weekMs)
    await new AuditWeekStore(database).add(new Date(week));
  await database.onApplicationShutdown();
}

/** A call that writes, and so has its arguments kept. */
function written(index: number): object {
  const input = { id: `TRK-${index}`, state: 'closed' };
  return { connector: 'desk', target: '/mcp/desk/close', arguments: JSON.stringify(input) };
}

/** Written as a runtime writes them, so that usage is summed too. They span 30 days. */
async function addAuditRecords({ project }: Tenant, count: number): Promise<void> {
  const users = await project.stack.sql('SELECT id, customer_id FROM users WHERE project_id = $1', [
    project.id,
  ]);
  const start = Date.now() - monthMs;
  const recordAt = (index: number): object => {
    const user = users[draw(`user ${index}`, users.length)];
    const kind = draw(`kind ${index}`, 2 ** 32);
    const connector = `connector-${kind % 1000}`;
    return callRecord(project, user, {
      at: start + Math.floor((index / count) * monthMs),
      customer: user.customer_id || undefined,
      connector,
      target: `/mcp/${connector}/tool-${(kind >>> 10) % 5}`,
      outcome: kind % 53 ? 'ok' : 'tool_error',
      durationMs: kind % 1999,
      rule: `connector/${connector} access`,
      requestId: randomUUID().replaceAll('-', ''),
      ...(index % 10 === 0 && written(index)),
    });
  };
  await repeat(count / recordsPerWrite, 2, async (write) => {
    const records = Array.from({ length: recordsPerWrite }, (_, n) =>
      recordAt(write * recordsPerWrite + n),
    );
    await asRuntime(project).call('audit.write', { records, counts: [] });
  });
  await fileAudit(project);
}

/**
 * For each organisation, 100 users with tokens, 1,000 conversations and 10,000 audit records. The
 * first organisation holds all the records, and 100 members and 100 idle users for each.
 */
export async function populate(gangway: Gangway, organisations: number): Promise<Tenant[]> {
  const tenants: Tenant[] = [];
  await repeat(
    organisations,
    2,
    async () => void tenants.push(await createTenant(gangway, usersPerTenant)),
  );
  await addPeople(tenants[0]!, usersPerTenant * organisations);
  await addConversations(gangway);
  await addWeeks(gangway);
  await addAuditRecords(tenants[0]!, 10_000 * organisations);
  // What autovacuum and the checkpointer would have done over the 30 days.
  await gangway.stack.sql('VACUUM ANALYZE');
  await gangway.stack.sql('CHECKPOINT');
  return tenants;
}

import assert from 'node:assert/strict';
import { eventually, type Stack } from '../harness/index.ts';
import type { Fault, FaultKind, Faults } from './faults.ts';
import { type Load, postMessage } from './load.ts';
import { flowSteps, type Person } from './tenants.ts';
import type { Period, Presence, Upstreams } from './upstreams.ts';

export interface Evidence {
  stack: Stack;
  upstreams: Upstreams;
  people: Person[];
  load: Load;
  faults: Fault[];
  quiet: Faults['quiet'];
  endedAt: number;
}

/** `looked` is how many cases were examined. A check that examined none has shown nothing. */
export interface Finding {
  looked: number;
  violations: string[];
  /** Cases that break the promise in a way that it allows for. */
  excused?: number;
}

/** How far behind a node or an upstream server may be, on a machine that runs them all. */
const lagMs = 5000;

const overlaps = (a: Period, b: Period) => a.from < b.to && b.from < a.to;

function hit(faults: Fault[], kinds: FaultKind[], period: Period): boolean {
  return faults.some((fault) => kinds.includes(fault.kind) && overlaps(fault, period));
}

function executions({ upstreams: { ledgerCalls, tracker } }: Evidence) {
  const trackerCalls = tracker.executions.map(({ arguments: input, account }) => ({
    nonce: input.nonce,
    credential: account,
  }));
  return [...ledgerCalls, ...trackerCalls].filter(({ nonce }) => nonce);
}

function noCallRanTwice(evidence: Evidence): Finding {
  const byNonce = Map.groupBy(executions(evidence), ({ nonce }) => nonce);
  const violations = [...byNonce]
    .filter(([, runs]) => runs.length > 1)
    .map(([nonce, runs]) => `${nonce} ran ${runs.length} times`);
  return { looked: byNonce.size, violations };
}

function noBorrowedToken(evidence: Evidence): Finding {
  const actions = new Map(evidence.load.actions.map((action) => [action.nonce, action]));
  const all = executions(evidence);
  const violations = all.flatMap(({ nonce, credential }) => {
    const { person, tool } = actions.get(nonce.split('.')[0])!;
    const own = tool === 'whoami' ? person.account : person.project.org;
    return credential === own ? [] : `${nonce} of ${own} carried the token of ${credential}`;
  });
  return { looked: all.length, violations };
}

/** A call is decided after it is asked for, so asking late and running proves a late decision. */
function withdrawalsHold({ load, upstreams }: Evidence): Finding {
  const ranAt = new Map(upstreams.ledgerCalls.map(({ nonce, at }) => [nonce, at]));
  const violations: string[] = [];
  let looked = 0;
  for (const { nonce, tool, person, startedAt } of load.actions) {
    const askedAt = upstreams.askedAt.get(nonce) ?? startedAt;
    const withdrawal = load.withdrawals.find(
      ({ project, from, to }) => project === person.project && from < askedAt && askedAt < to,
    );
    if (tool !== 'guarded' || !withdrawal) continue;
    const late = askedAt - withdrawal.from;
    if (late <= 1000) continue;
    looked++;
    if (ranAt.get(nonce) < withdrawal.to)
      violations.push(`${nonce} was asked for ${late} ms after the withdrawal, and ran`);
  }
  return { looked, violations };
}

async function noChangeLost({ load, stack }: Evidence): Promise<Finding> {
  const rows = await stack.sql(
    `SELECT project_id, version, source FROM revisions WHERE name = 'ledger'`,
  );
  const stored = new Map(rows.map((row) => [`${row.project_id} ${row.version}`, row.source]));
  const lost = load.changes.filter(
    ({ project, version, mark }) => !stored.get(`${project.id} ${version}`)?.includes(mark),
  );
  return { looked: load.changes.length, violations: lost.map(({ mark }) => `${mark} is gone`) };
}

async function inTens<Item>(
  items: Item[],
  examine: (item: Item) => Promise<string[]>,
): Promise<string[]> {
  const found: string[] = [];
  for (let at = 0; at < items.length; at += 10)
    found.push(...(await Promise.all(items.slice(at, at + 10).map(examine))).flat());
  return found;
}

const acknowledged = ({ actions }: Load) =>
  Map.groupBy(
    actions.filter((action) => action.acknowledged),
    ({ person }) => person,
  );

async function noMessageLost({ load }: Evidence): Promise<Finding> {
  const sent = acknowledged(load);
  const violations = await inTens([...sent], async ([{ user }, actions]) => {
    const { messages = [] } = (await user.request('GET', '/v1/conversations/chaos')).body;
    return actions
      .filter(({ nonce }) => !messages.some(({ id }) => id === nonce))
      .map(({ nonce }) => `${nonce} is gone`);
  });
  return { looked: [...sent.values()].flat().length, violations };
}

async function conversationsGoOn({ load, upstreams }: Evidence): Promise<Finding> {
  const people = [...acknowledged(load).keys()];
  const deadline = Date.now() + 20_000;
  const stuck = await inTens(people, (person) =>
    eventually(
      async () => {
        const stream = await postMessage(person, 'last', 'hello');
        if (!stream.includes('"status":"done"')) throw new Error(stream.slice(-200) || 'refused');
        return [];
      },
      { timeoutMs: deadline - Date.now(), intervalMs: 1000 },
    ).catch((error) => [`${person.account}: ${error.message}`]),
  );
  return { looked: people.length, violations: [...stuck, ...upstreams.model.refusals] };
}

async function answersAreAudited({ load, stack, faults }: Evidence): Promise<Finding> {
  await eventually(async () => assert.deepEqual(await stack.sql('SELECT FROM audit_batches'), []));
  const rows = await stack.sql(
    `SELECT replace(trace_id::text, '-', '') AS request_id FROM audit_records WHERE outcome = 'ok' AND type = 'call'`,
  );
  const audited = new Set(rows.map((row) => row.request_id));
  const answered = load.actions.filter(({ answer }) => answer);
  const unrecorded = answered.filter(({ answer }) => !audited.has(answer.requestId));
  const violations = unrecorded.filter(({ startedAt, answer }) => {
    const outage = faults.find(
      (fault) =>
        fault.kind === 'crash postgres' && overlaps(fault, { from: startedAt, to: answer.at }),
    );
    return !outage || !hit(faults, ['kill runtime'], outage);
  });
  return {
    looked: answered.length,
    violations: violations.map(({ nonce }) => `${nonce} has no audit record`),
    excused: unrecorded.length - violations.length,
  };
}

async function webhookGetsAll({ stack, upstreams: { receiver } }: Evidence): Promise<Finding> {
  const rows = await stack.sql(`SELECT id FROM audit_records r
    WHERE at > (SELECT created_at FROM webhooks WHERE org_id = r.org_id) + interval '1 second'`);
  const missing = () => {
    const got = new Set(receiver.records().map(({ id }) => id));
    return rows.filter(({ id }) => !got.has(id)).map(({ id }) => `${id} never came`);
  };
  // A node that was killed holds its claim for 15 s more.
  await eventually(() => assert.equal(missing().length, 0), {
    timeoutMs: 40_000,
    intervalMs: 500,
  }).catch(() => undefined);
  return { looked: rows.length, violations: missing() };
}

async function noGrantLost({ people, upstreams, faults }: Evidence): Promise<Finding> {
  upstreams.tracker.expireAccessTokens();
  const lost = await inTens(people, async ({ user, account }) => {
    // A runtime that held an old token, or a refresh that is backing off, asks for another try.
    const text = await eventually(
      async () => {
        const { status, body } = await user.invoke('/mcp/tracker/whoami');
        assert.notEqual(status, 503);
        return body.content?.[0].text;
      },
      { intervalMs: 500 },
    ).catch(() => undefined);
    return text === account ? [] : [account];
  });
  // The provider has spent the old token, and its reply died with the node that asked.
  const violations = lost.filter((account) => {
    const { at } = upstreams.refreshes.findLast((refresh) => refresh.account === account)!;
    return !faults.some(
      ({ kind, from }) => kind === 'kill control-plane' && Math.abs(at - from) < lagMs,
    );
  });
  return { looked: people.length, violations, excused: lost.length - violations.length };
}

/** A frozen node can neither close its socket nor take back what it was about to send. */
function doubles(presences: Presence[], { faults, endedAt }: Evidence): string[] {
  const freezes = faults.filter(({ kind }) => kind === 'freeze control-plane');
  return [...Map.groupBy(presences, ({ connector }) => connector)].flatMap(([connector, all]) =>
    all.flatMap((first, index) => {
      const end = Math.min(first.to, endedAt);
      const second = all.slice(index + 1).find((other) => {
        const until = Math.min(other.to, end);
        const frozen = freezes.some(({ from, to }) => from < until && until < to + lagMs);
        // Two sockets' events can be seen out of order by a moment.
        return until - other.from > 100 && !frozen;
      });
      return second ? `${connector} had two at ${new Date(second.from).toISOString()}` : [];
    }),
  );
}

function oneListener(evidence: Evidence): Finding {
  const { streams } = evidence.upstreams;
  return { looked: streams.length, violations: doubles(streams, evidence) };
}

function oneDiscovery(evidence: Evidence): Finding {
  const { listings } = evidence.upstreams;
  return { looked: listings.length, violations: doubles(listings, evidence) };
}

function leadersAreReplaced({ upstreams, endedAt }: Evidence): Finding {
  const handovers = [...Map.groupBy(upstreams.streams, ({ connector }) => connector)].flatMap(
    ([connector, all]) =>
      all
        .filter(({ to }) => to < endedAt)
        .map((ended) => {
          const successor = all.find(({ to }) => to > ended.to);
          return { connector, gapMs: (successor?.from ?? Date.now()) - ended.to };
        }),
  );
  const slow = handovers.filter(({ gapMs }) => gapMs > 30_000);
  return {
    looked: handovers.length,
    violations: slow.map(({ connector, gapMs }) => `${connector} had none for ${gapMs} ms`),
  };
}

async function flowsEnd({ load, upstreams }: Evidence): Promise<Finding> {
  const flows = load.actions.filter(({ runId }) => runId);
  const deadline = Date.now() + 45_000;
  const violations = await inTens(flows, ({ person, runId, nonce }) =>
    eventually(
      async () => {
        const { body } = await person.user.request('GET', `/v1/flows/long/runs/${runId}`);
        assert.match(body.status, /done|failed/);
        const ran = new Set(upstreams.ledgerCalls.map((call) => call.nonce));
        const done = body.steps.filter(({ status }) => status === 'done');
        if (body.status === 'done' && done.length < flowSteps.length)
          return [`${nonce} skipped a step`];
        return done
          .filter(({ id }) => !ran.has(`${nonce}.${id}`))
          .map(({ id }) => `${nonce}.${id} never ran`);
      },
      { timeoutMs: deadline - Date.now(), intervalMs: 500 },
    ).catch(() => [`${nonce} has not ended`]),
  );
  return { looked: flows.length, violations };
}

async function restartsFailNoRun({ stack, faults, load }: Evidence): Promise<Finding> {
  const restart = faults.find(({ kind }) => kind === 'rolling restart');
  const end = restart?.to ?? 0;
  const until = [new Date(end)];
  const runs = await stack.sql('SELECT id, kind, status FROM runs WHERE updated_at < $1', until);
  const cut = await stack.sql(
    `SELECT door, target FROM audit_records WHERE outcome = 'outcome_unknown' AND at < $1`,
    until,
  );
  // An invoke that policy refuses is a run that has failed, and rightly.
  const failed = runs.filter(({ kind, status }) => kind !== 'invoke' && status === 'failed');
  return {
    looked: runs.length,
    violations: [
      // A turn that failed is taken up by its retry, so the store may no longer show it.
      ...load.actions
        .filter(({ failure }) => failure && failure.at < end)
        .map(({ nonce, failure }) => `${nonce} failed: ${failure.said}`),
      ...failed.map(({ kind, id }) => `the ${kind} ${id} failed`),
      ...cut.map(({ door, target }) => `a call to ${target} by ${door} was cut`),
    ],
  };
}

function failoverPasses({ faults }: Evidence): Finding {
  const times = faults
    .filter(({ kind }) => kind === 'silent failover')
    .map(({ from, to }) => to - from);
  return {
    looked: times.length,
    violations: times.filter((ms) => ms > 30_000).map((ms) => `it took ${ms} ms`),
  };
}

function quietIsServed({ quiet }: Evidence): Finding {
  const refused = quiet.filter(({ status }) => status !== 200);
  return {
    looked: quiet.length,
    violations: refused.map(({ act, status }) => `${act} got ${status}`),
  };
}

export const checks = {
  'no call ran twice': noCallRanTwice,
  "no call carried another's token": noBorrowedToken,
  'a withdrawn permission holds in time': withdrawalsHold,
  'no acknowledged change is lost': noChangeLost,
  'no acknowledged message is lost': noMessageLost,
  'every conversation goes on': conversationsGoOn,
  'every answered call is audited': answersAreAudited,
  'a webhook gets every audit record': webhookGetsAll,
  'no grant is lost': noGrantLost,
  'one listener at a time': oneListener,
  'one discovery at a time': oneDiscovery,
  'a new listener takes over within 30 s': leadersAreReplaced,
  'every flow ends, and its steps ran': flowsEnd,
  'a rolling restart fails no run': restartsFailNoRun,
  'a silent failover passes within 30 s': failoverPasses,
  'a noisy organisation gets no other refused': quietIsServed,
} satisfies Record<string, (evidence: Evidence) => Finding | Promise<Finding>>;

import { randomUUID } from 'node:crypto';
import { listen } from '../../examples/loopback.ts';
import { createProject, eventually } from '../../test/harness/index.ts';
import { peers } from '../chat-contenders.ts';
import { connectorFile, type Gangway, newUser, startGangway } from '../gangway.ts';
import { serve } from '../processes.ts';
import { type Benchmark, printFigure, type Target } from '../report.ts';
import { answerOf, type Client, postMessage } from '../requests.ts';
import { githubTools } from '../upstream/github.ts';
import { serverPath, type WireFormat, wireFormats } from '../upstream/workload.ts';
import { tokensOf, type Totals } from './ledger.ts';
import { type Habits, ScriptedWorld, windowTokens } from './scripted-world.ts';
import { type Task, tasks } from './tasks.ts';

/** Starts a contender whose model and MCP server are at this origin. */
type Start = (origin: string, cleanup: AsyncDisposableStack) => Promise<Client>;

/** The first is held against the targets. The others show what the figure depends on. */
const cases: Record<string, Habits> = {
  "searching with the user's words": { searches: 'words' },
  'asking for each tool by name': { searches: 'name' },
  "searching with the user's words, results cut to 2 KB": { searches: 'words', resultLength: 2000 },
  'asking for each tool by name, results cut to 2 KB': { searches: 'name', resultLength: 2000 },
};

function gangwayIn({ stack }: Gangway, format: WireFormat): Start {
  return async (origin) => {
    const model = { provider: format, model: 'bench', base_url: `${origin}/v1`, api_key: 'bench' };
    const files = {
      'models/default.yaml': JSON.stringify({ ...model, context_tokens: windowTokens }),
      'connectors/github.yaml': connectorFile(origin + serverPath()),
    };
    const user = await newUser(await createProject(files, { stack }));
    const expected = githubTools().length;
    await eventually(async () => {
      const { tools } = await user.tools('analyst');
      const { length } = tools.filter(({ path }) => path.startsWith('/mcp/'));
      if (length !== expected) throw new Error(`It listed ${length} tools.`);
    });
    return user;
  };
}

function peerIn(script: string, format: WireFormat): Start {
  return async (origin, cleanup) => ({
    runtimeUrl: (await serve(cleanup, script, format, origin)).url,
    token: '',
  });
}

async function converse(
  start: Start,
  habits: Habits,
  conversations: Task[][],
): Promise<ScriptedWorld> {
  await using cleanup = new AsyncDisposableStack();
  const world = new ScriptedWorld(habits);
  const { origin, close } = await listen(world.serve);
  cleanup.defer(close);
  const client = await start(origin, cleanup);
  for (const conversation of conversations) {
    const id = randomUUID();
    for (const ledger of [world.ledger, world.messagesAlone]) ledger.beginConversation();
    for (const task of conversation) {
      world.begin(task);
      const events = await (await postMessage(client, task.request, id)).body.text();
      if (!world.finished || answerOf(events) !== task.answer) {
        throw new Error(`The task "${task.name}" went wrong, ending: ${events.slice(-600)}`);
      }
    }
  }
  return world;
}

function rowOf({ ledger: { totals }, counts }: ScriptedWorld): object {
  return {
    requests: totals.requests,
    searches: counts.searches,
    misses: counts.misses,
    bytes: totals.bytes,
    tokens: totals.tokens,
    'tools and system': totals.fixed,
    billed: Math.round(totals.billed),
  };
}

async function compareTasks(gangway: Gangway, format: WireFormat): Promise<Target[]> {
  const targets: Target[] = [];
  const apart = tasks.map((task) => [task]);
  for (const [title, habits] of Object.entries(cases)) {
    const ours = await converse(gangwayIn(gangway, format), habits, apart);
    const theirs = new Map<string, ScriptedWorld>();
    for (const [name, script] of Object.entries(peers)) {
      theirs.set(name, await converse(peerIn(script, format), habits, apart));
    }
    console.log(`\nThree tasks on ${githubTools().length} tools, ${format}, ${title}`);
    const worlds = [['Gangway', ours] as const, ...theirs];
    console.table(Object.fromEntries(worlds.map(([name, world]) => [name, rowOf(world)])));
    const saving = (measure: keyof Totals): number =>
      Math.min(...[...theirs.values()].map(({ ledger }) => ledger.totals[measure])) /
      ours.ledger.totals[measure];
    for (const measure of ['bytes', 'tokens', 'billed'] as const) {
      printFigure(`${measure}, the cheapest peer / Gangway`, [saving(measure)], 'x');
    }
    const [{ ledger, messagesAlone }] = theirs.values();
    const most = ledger.totals.billed / messagesAlone.totals.billed;
    printFigure("billed, a peer / that peer's messages alone", [most], 'x');
    if (targets.length > 0) continue;
    targets.push(
      { name: `bytes sent, ${format}`, achieved: saving('bytes'), unit: 'x', atLeast: 4 },
      { name: `tokens billed, ${format}`, achieved: saving('billed'), unit: 'x', atLeast: 4 },
    );
  }
  return targets;
}

/** Repeats the tasks in one conversation, until their results alone come to three windows. */
async function outgrowWindow(gangway: Gangway, format: WireFormat): Promise<Target> {
  const perRound = tokensOf(tasks.flatMap(({ steps }) => steps.map(({ result }) => result)));
  const rounds = Math.ceil((3 * windowTokens) / perRound);
  const conversation = Array.from({ length: rounds }, () => tasks).flat();
  const { ledger, counts } = await converse(gangwayIn(gangway, format), { searches: 'words' }, [
    conversation,
  ]);
  const { requests, extending } = ledger.totals;
  console.log(`\nOne conversation of three times a window of ${windowTokens} tokens, ${format}`);
  console.table({ Gangway: { messages: conversation.length, requests, extending, ...counts } });
  const achieved = (100 * extending) / (requests - 1);
  return { name: `requests that extend the last, ${format}`, achieved, unit: '%', atLeast: 90 };
}

/** What is sent to the model, beside agent libraries that offer every tool at every step. */
export const tokensBenchmark: Benchmark = async (_pace, cleanup) => {
  const gangway = await startGangway(cleanup);
  const targets: Target[] = [];
  for (const format of wireFormats) {
    targets.push(...(await compareTasks(gangway, format)), await outgrowWindow(gangway, format));
  }
  return targets;
};

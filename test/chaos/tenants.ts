import { connect, embedding } from '../credentials/connect.ts';
import { createProject, type Stack, type TestProject, type TestUser } from '../harness/index.ts';
import { flow } from '../runtime/support.ts';
import type { Upstreams } from './upstreams.ts';

export interface Person {
  /** Their account at the tracker. */
  account: string;
  user: TestUser;
  project: TestProject;
}

export interface Size {
  organisations: number;
  usersEach: number;
  /** How many users act at once. */
  workers: number;
}

/** Each step's call has a nonce of its own: the run's, a dot, and the step's id. */
export const flowSteps = Array.from({ length: 12 }, (_, step) => ({
  id: `s${step}`,
  tool: '/mcp/ledger/slow',
  arguments: { nonce: `{{ .input.nonce }}.s${step}` },
}));

/** Every organisation has the same slugs and user ids, so only isolation tells them apart. */
export async function createTenants(
  stack: Stack,
  { ledger, tracker, model, receiver }: Upstreams,
  { organisations, usersEach }: Size,
) {
  const people: Person[] = [];
  const projects: TestProject[] = [];
  for (let count = 0; count < organisations; count++) {
    const project = await createProject({}, { stack });
    await project.deploy({
      ...embedding,
      ...flow('long', flowSteps),
      'models/default.yaml': `type: model\nprovider: openai_compatible\nmodel: scripted\nbase_url: ${model.url}`,
      'connectors/tracker.yaml': `type: connector\ndriver: mcp\nurl: ${tracker.url}\nauth: oauth\ntrust: {content: true}`,
      'connectors/ledger.yaml': `type: connector\ndriver: mcp\nurl: ${ledger.url}\nauth: token\ntoken: ${project.org}\nlive_updates: true\ntimeout: 3s\ntrust: {content: true}`,
    });
    await receiver.subscribe(project, { events: ['audit.records'] });
    projects.push(project);
    const joining = Array.from({ length: usersEach }, async (_, index) => {
      const account = `user${index}@${project.org}.example`;
      const user = await project.user(`user${index}`, {}, { ttl: 3600 });
      await connect(user, 'tracker', (url) => tracker.consent(url, account));
      return { account, user, project };
    });
    people.push(...(await Promise.all(joining)));
  }
  return { people, projects };
}

import {
  type AccessRule,
  addressOf,
  attachmentSource,
  clientNamed,
  type Decision,
  defaultAgent,
  GangwayError,
  isDoorAgent,
  parseRemotePath,
  remoteToolPath,
} from '#contracts';
import {
  agentRoute,
  approverConditions,
  compileRules,
  conditionsMet,
  decideConnector,
  decideTool,
  doorRoute,
  mcpServerRoute,
  policyToolsOf,
  type Route,
} from '#policy';
import type { PolicyTest, Project } from '#project';
import { report } from '../io/output.ts';
import { findMockUser, findResource, type FolderOptions, loadProject } from './load-project.ts';

type Question = Omit<PolicyTest, 'expect' | 'file'>;

export type ExplainOptions = FolderOptions &
  Question & { readOnly?: boolean; openWorld?: boolean; mcpServer?: string };

function routeOf(project: Project, { agent = defaultAgent, mcp_server: server }: Question): Route {
  if (server) return mcpServerRoute(server, findResource(project, 'mcp_server', server).spec);
  if (isDoorAgent(agent)) return doorRoute(agent);
  return agentRoute(agent, findResource(project, 'agent', agent).spec);
}

/** Decides for a folder's mock users. No server is asked, so a question states the tool's hints. */
function decider(project: Project): (question: Question) => Decision {
  const compiled = new Map<string, AccessRule[]>();
  return (question) => {
    const user = findMockUser(project, question.user);
    const [key, client] = [`${user.id} ${question.client}`, clientNamed(question.client)];
    const rules =
      compiled.get(key) ?? compileRules(project.resources, { user, client, env: project.env });
    compiled.set(key, rules);
    const { tool: name } = question;
    const way = routeOf(project, question);
    const sources = question.sources?.map((slug) =>
      slug === attachmentSource ? slug : findResource(project, 'connector', slug).name,
    );
    const route = { ...way, sources };

    if (question.function) {
      const [tool] = policyToolsOf(findResource(project, 'function', question.function));
      return decideTool(rules, route, tool!, question.arguments);
    }
    if (!question.connector) {
      throw new GangwayError(
        'invalid_request',
        'Name what to decide, with --connector or --function.',
      );
    }
    const connector = findResource(project, 'connector', question.connector);
    if (!connector.spec.enabled) {
      return {
        decision: 'deny',
        rule: `connector/${connector.name} enabled`,
        reason: 'The connector is disabled.',
      };
    }
    if (name === undefined) return decideConnector(rules, route, addressOf(connector));
    if (parseRemotePath(name)) {
      // Rules match the server's name, which a path does not give back.
      throw new GangwayError(
        'invalid_request',
        `${name} is a path. Give the server's own name for the tool, such as search_issues.`,
      );
    }
    const annotations = {
      readOnlyHint: question.read_only,
      destructiveHint: question.destructive,
      openWorldHint: question.open_world,
    };
    const [tool] = policyToolsOf(connector, [
      {
        path: remoteToolPath(addressOf(connector), name),
        definition: { name, inputSchema: {}, annotations },
      },
    ]);
    return decideTool(rules, route, tool!, question.arguments);
  };
}

/** The addresses of the other mock users who may decide a call. */
function approversFor(project: Project, caller: string, { grounds }: Decision): string[] {
  const conditions = approverConditions(project.resources);
  const { id } = findMockUser(project, caller);
  const settings = project.resources.find((resource) => resource.kind === 'project');
  return (settings?.spec.mockUsers ?? [])
    .map(({ email }) => findMockUser(project, email))
    .filter((user) => {
      const met = conditionsMet(conditions, { user, env: project.env });
      return user.id !== id && grounds?.approvers?.some((needed) => met.includes(needed.id));
    })
    .map(({ email }) => email!)
    .sort();
}

const decidedBy = (emails: string[]): string =>
  `decided by ${emails.join(', ') || 'no other mock user'}`;

export async function explain(dir: string, options: ExplainOptions): Promise<void> {
  const project = await loadProject(dir, options.environment);
  const decided = decider(project)({
    ...options,
    read_only: options.readOnly,
    open_world: options.openWorld,
    mcp_server: options.mcpServer,
  });
  const { decision, rule, reason, grounds } = decided;
  const approvers = grounds?.approvers && approversFor(project, options.user, decided);
  report(options, { decision, rule, reason, approvers }, [
    `${decision} (${rule})`,
    reason,
    ...(approvers ? [`It can be ${decidedBy(approvers)}.`] : []),
  ]);
}

export async function runTests(dir: string, options: FolderOptions): Promise<void> {
  const project = await loadProject(dir, options.environment);
  if (project.policyTests.length === 0) {
    throw new GangwayError('not_found', 'There are no policy tests. Add a file to policy_tests/.');
  }
  const decide = decider(project);
  const results = project.policyTests.map((test) => {
    const target = [test.connector, test.function, test.tool].filter(Boolean).join(' ');
    const about = {
      file: test.file,
      line: test.line,
      name: test.name ?? `${test.user} ${target}`,
      expected: test.expect,
    };
    try {
      const decided = decide(test);
      const { decision, rule, reason } = decided;
      const result = { ...about, decision, rule, reason, passed: decision === test.expect };
      if (!result.passed || !test.approvers) return result;
      const expected = decidedBy(test.approvers.map((email) => email.toLowerCase()).sort());
      const found = decidedBy(approversFor(project, test.user, decided));
      if (found === expected) return result;
      const why = `It can be ${found}.`;
      return { ...result, expected: `${test.expect}, ${expected}`, reason: why, passed: false };
    } catch (error) {
      if (!(error instanceof GangwayError)) throw error;
      return {
        ...about,
        decision: 'error',
        rule: error.code,
        reason: error.message,
        passed: false,
      };
    }
  });
  const failures = results.filter(({ passed }) => !passed);
  const passed = results.length - failures.length;
  report(options, { passed, failed: failures.length, results }, [
    ...failures.map(
      ({ file, line, name, expected, decision, rule, reason }) =>
        `${file}:${line}: ${name}: expected ${expected}, got ${decision} (${rule}). ${reason}`,
    ),
    `${passed} passed, ${failures.length} failed.`,
  ]);
  if (failures.length > 0) process.exitCode = 1;
}

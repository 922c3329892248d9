import { Injectable } from '@nestjs/common';
import {
  addressOf,
  connectorPath,
  type Decision,
  GangwayError,
  isJsonObject,
  parseRemotePath,
  type PolicyTool,
  remoteToolPath,
  type Resource,
  type ResourceKey,
} from '#contracts';
import { decideConnector, decideTool, mostOpen, policyToolsOf, type Route } from '#policy';
import { type Page, readPage } from '../../platform/graphql/pages.ts';
import { Permits } from '../../projects/callers/permits.ts';
import type { ProjectState } from '../../projects/resources/project-state.ts';
import { PolicyUsers, type Viewer } from './policy-users.ts';
import type { ExplainArgs, ExplanationType, UserToolsArgs, UserToolType } from './policy.types.ts';
import { afterReading, routeOfAgent, routesThrough } from './project-routes.ts';
import { holdsTools, ProjectTools, resourceIn, type ToolOwner } from './project-tools.ts';

const denial = (rule: string, reason: string): Decision => ({ decision: 'deny', rule, reason });

const notOffered = denial(
  'catalog',
  'No listing offers this tool. It is not exposed, awaits review, is gone, or has never been listed.',
);

/** What stops a user from using a resource before any rule is read. */
function obstacle(
  project: ProjectState,
  viewer: Viewer,
  resource?: ResourceKey,
): Decision | undefined {
  if (viewer.barred) return denial('user', viewer.barred.message);
  if (project.suspended)
    return denial('suspended', 'The project or its organisation is suspended.');
  const connector = resource && project.connectors.get(resource.replace(/^connector\//, ''));
  if (!connector) return undefined;
  if (!project.isLive(connector)) {
    return connector.spec.enabled
      ? denial(`${resource} suspended`, 'The connector is suspended.')
      : denial(`${resource} enabled`, 'The connector is disabled.');
  }
  if (viewer.kind === 'anonymous' && connector.spec.perUser) {
    return denial(
      `${resource} auth`,
      'Its credentials differ by user, so it needs an identified user.',
    );
  }
  return undefined;
}

function routesFor(project: ProjectState, { agent, flow, mcpServer }: ExplainArgs): Route[] {
  if (flow) return routesThrough(project, resourceIn(project, 'flow', flow));
  if (mcpServer) return routesThrough(project, resourceIn(project, 'mcp_server', mcpServer));
  return [routeOfAgent(project, agent)];
}

function ownerFor(project: ProjectState, { connector, tool }: ExplainArgs): ToolOwner {
  if (tool?.startsWith('/lib/')) return resourceIn(project, 'function', tool.slice('/lib/'.length));
  const slug = parseRemotePath(tool ?? '')?.slug ?? connector;
  if (slug) return resourceIn(project, 'connector', slug);
  throw new GangwayError('invalid_request', 'Pass `connector`, or a path as `tool`.');
}

/** Answers "who can do what, and why?" with the rules and the decision that runtimes use. */
@Injectable()
export class Explanations {
  constructor(
    private readonly permits: Permits,
    private readonly users: PolicyUsers,
    private readonly tools: ProjectTools,
  ) {}

  async explain(project: ProjectState, question: ExplainArgs): Promise<ExplanationType> {
    const args = question.arguments ?? undefined;
    if (args !== undefined && !isJsonObject(args)) {
      throw new GangwayError('invalid_request', '`arguments` must be an object.');
    }
    const viewer = await this.users.find(project, question.user);
    const rules = this.permits.rules(project, viewer);
    const routes = routesFor(project, question).map((route) =>
      afterReading(project, route, question.sources),
    );
    const owner = ownerFor(project, question);
    const blocked = obstacle(project, viewer, `${owner.kind}/${owner.name}`);
    const explained = (policy: Decision, actual = policy) => ({
      ...(blocked ?? actual),
      policy,
      attributes: viewer.user,
    });
    const { tool: wanted } = question;
    // A function is named by its path, and is always found.
    const connector = owner as Resource<'connector'>;
    if (!wanted) {
      return explained(
        mostOpen(routes.map((route) => decideConnector(rules, route, addressOf(connector)))),
      );
    }
    const decide = (tool: PolicyTool): Decision =>
      mostOpen(routes.map((route) => decideTool(rules, route, tool, args)));

    const tool = (await this.tools.of(project, [owner])).find(
      ({ name, path }) => name === wanted || path === wanted,
    );
    if (tool) return explained(decide(tool));
    const policy = decide(unlistedTool(connector, wanted));
    return explained(policy, policy.decision === 'deny' ? policy : notOffered);
  }

  async toolsOf(project: ProjectState, args: UserToolsArgs): Promise<Page<UserToolType>> {
    const viewer = await this.users.find(project, args.user);
    const rules = this.permits.rules(project, viewer);
    const route = routeOfAgent(project, args.agent);
    const all = args.connector
      ? [resourceIn(project, 'connector', args.connector)]
      : project.resources.filter(holdsTools);
    const isShown = ({ decision }: Decision): boolean => args.includeDenied || decision !== 'deny';
    const pathOf = ({ tool }: UserToolType): string => tool.path;
    return readPage(args, pathOf, async (limit, after = '') => {
      const owners = all
        .map((owner) => ({ owner, start: startOfPaths(owner) }))
        .filter(({ start }) => start > after || after.startsWith(start))
        .sort((a, b) => (a.start < b.start ? -1 : 1))
        .map(({ owner }) => owner)
        .filter(
          (owner) =>
            owner.kind === 'function' || isShown(decideConnector(rules, route, addressOf(owner))),
        );
      const read = async (some: ToolOwner[]): Promise<UserToolType[]> =>
        (await this.tools.of(project, some))
          .filter(({ path }) => path > after)
          .map((tool) => ({
            tool,
            ...(obstacle(project, viewer, tool.resource) ?? decideTool(rules, route, tool)),
          }))
          .filter(isShown)
          .sort((a, b) => (pathOf(a) < pathOf(b) ? -1 : 1));
      // The first few nearly always fill the page, so the rest of a large catalog stays unread.
      const found = await read(owners.slice(0, limit));
      return found.length >= limit ? found : [...found, ...(await read(owners.slice(limit)))];
    });
  }
}

function startOfPaths(owner: ToolOwner): string {
  return owner.kind === 'function' ? `/lib/${owner.name}` : connectorPath(addressOf(owner));
}

/** A tool that the server might add, with no hints. */
function unlistedTool(connector: Resource<'connector'>, wanted: string): PolicyTool {
  const name = wanted.startsWith('/') ? wanted.slice(wanted.lastIndexOf('/') + 1) : wanted;
  const definition = { name, inputSchema: {} };
  return policyToolsOf(connector, [
    { path: remoteToolPath(addressOf(connector), name), definition },
  ])[0]!;
}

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
  resourceKey,
} from '#contracts';
import { decideConnector, decideTool, mostOpen, policyToolsOf, type Route } from '#policy';
import { type Page, readPage } from '../../platform/graphql/pages.ts';
import { Permits } from '../../projects/callers/permits.ts';
import type { ProjectState } from '../../projects/resources/project-state.ts';
import { beforeRules, byCatalog, byRules, Obstacles } from './obstacles.ts';
import { PolicyUsers } from './policy-users.ts';
import type {
  AnswerType,
  ExplainArgs,
  ExplanationType,
  UserToolsArgs,
  UserToolType,
} from './policy.types.ts';
import { afterReading, routeOfAgent, routesThrough } from './project-routes.ts';
import { holdsTools, ProjectTools, resourceIn, type ToolOwner } from './project-tools.ts';

function routesFor(
  project: ProjectState,
  { agent, flow, mcpServer }: Pick<ExplainArgs, 'agent' | 'flow' | 'mcpServer'>,
): Route[] {
  if (flow) return routesThrough(project.resources, resourceIn(project, 'flow', flow));
  if (mcpServer)
    return routesThrough(project.resources, resourceIn(project, 'mcp_server', mcpServer));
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
    private readonly obstacles: Obstacles,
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
    const account = (await this.obstacles.ofAccounts(project, viewer, [owner])).get(
      resourceKey(owner),
    );
    const explained = (policy: Decision, path?: string, withheld?: AnswerType) => ({
      ...(beforeRules(project, viewer, resourceKey(owner)) ??
        byRules(policy, routes[0]!) ??
        withheld ?? { ...policy, obstacle: account?.(path) }),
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

    const isWanted = ({ name, path }: PolicyTool): boolean => name === wanted || path === wanted;
    const offered = (await this.tools.of(project, [owner])).find(isWanted);
    if (offered) return explained(decide(offered), offered.path);
    const withheld = await this.obstacles.withheld(project, [owner]);
    const tool = [...withheld.keys()].find(isWanted) ?? unlistedTool(connector, wanted);
    return explained(decide(tool), tool.path, withheld.get(tool) ?? byCatalog(tool, 'unknown'));
  }

  async toolsOf(project: ProjectState, args: UserToolsArgs): Promise<Page<UserToolType>> {
    const viewer = await this.users.find(project, args.user);
    const rules = this.permits.rules(project, viewer);
    const routes = routesFor(project, args);
    const all = args.connector
      ? [resourceIn(project, 'connector', args.connector)]
      : project.resources.filter(holdsTools);
    const isShown = ({ decision }: Decision): boolean => args.includeDenied || decision !== 'deny';
    const search = args.search?.toLowerCase() ?? '';
    const pathOf = ({ tool }: UserToolType): string => tool.path;
    return readPage(args, pathOf, async (limit, after = '') => {
      const owners = all
        .map((owner) => ({ owner, start: startOfPaths(owner) }))
        .filter(({ start }) => start > after || after.startsWith(start))
        .sort((a, b) => (a.start < b.start ? -1 : 1))
        .map(({ owner }) => owner)
        .filter(
          (owner) =>
            owner.kind === 'function' ||
            routes.some((route) => isShown(decideConnector(rules, route, addressOf(owner)))),
        );
      const read = async (some: ToolOwner[]): Promise<UserToolType[]> => {
        const [offered, withheld, accounts] = await Promise.all([
          this.tools.of(project, some),
          this.obstacles.withheld(project, args.includeDenied ? some : []),
          this.obstacles.ofAccounts(project, viewer, some),
        ]);
        const answer = (tool: PolicyTool): AnswerType => {
          const policy = mostOpen(routes.map((route) => decideTool(rules, route, tool)));
          return (
            beforeRules(project, viewer, tool.resource) ??
            byRules(policy, routes[0]!) ??
            withheld.get(tool) ?? { ...policy, obstacle: accounts.get(tool.resource)?.(tool.path) }
          );
        };
        return [...offered, ...withheld.keys()]
          .filter(
            ({ name, path }) => path > after && `${name} ${path}`.toLowerCase().includes(search),
          )
          .map((tool) => ({ tool, ...answer(tool) }))
          .filter(isShown)
          .sort((a, b) => (pathOf(a) < pathOf(b) ? -1 : 1));
      };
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

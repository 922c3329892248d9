import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import {
  type AccessRule,
  connectorPath,
  developerAgent,
  GangwayError,
  parseRemotePath,
  readJson,
} from '#contracts';
import type { Access } from '#contracts/internal';
import { agentRoute, closedRoute, decideConnector, type Route } from '#policy';
import { publicError } from '#server';
import type { Caller } from '../../platform/callers/caller.ts';
import { ControlPlane } from '../../platform/control-plane/control-plane.ts';
import { FeedCache } from '../../platform/control-plane/feed-cache.ts';
import { Feed } from '../../platform/control-plane/feed.ts';
import { decisionOn, type RuntimeAgent } from './tool.ts';
import { withAccountArgument } from './account-argument.ts';
import { BuiltIns } from './built-ins.ts';
import type { Offer } from './offer.ts';
import { requestTool } from './request-tool.ts';
import {
  accountsOf,
  asAccount,
  hasSeveralAccounts,
  isUnsettled,
  needsConnecting,
  type Server,
} from './server.ts';
import {
  byPath,
  indexListing,
  indexProject,
  type ListingIndex,
  type ProjectIndex,
} from './tool-index.ts';
import type { Tool } from './tool.ts';

/** What one user has in one project. It is replaced, never changed, when anything in it changes. */
export interface Toolbox extends ProjectIndex {
  access: Access;
  /** By slug. */
  servers: Map<string, Server>;
  offers: Map<string, Offer>;
}

const maxOffersPerUser = 16;

/** Reading a user's access is what makes the control plane renew their listings, or retry one. */
function toolboxLifeMs({ access }: Toolbox): number {
  const lacking = access.connectors
    .flatMap(accountsOf)
    .some(({ status }) => status === 'listing' || status === 'unavailable');
  return lacking ? 15_000 : 300_000;
}

@Injectable()
export class Toolboxes {
  private readonly toolboxes: FeedCache<Toolbox>;
  private readonly projects: FeedCache<ProjectIndex>;
  private readonly listings: FeedCache<ListingIndex>;
  /** Most users have the same rules as many others, and share one copy and one CASL ability. */
  private readonly ruleSets = new LRUCache<string, AccessRule[]>({ maxSize: 32 * 2 ** 20 });
  private readonly toolLists = new LRUCache<string, readonly Tool[]>({
    maxSize: 1_000_000,
    sizeCalculation: (tools) => tools.length + 100,
  });

  constructor(
    private readonly controlPlane: ControlPlane,
    private readonly builtIns: BuiltIns,
    feed: Feed,
  ) {
    this.toolboxes = new FeedCache(feed, { max: 20_000, ttlMs: toolboxLifeMs });
    this.projects = new FeedCache(feed, { max: 1000 });
    this.listings = new FeedCache(feed, { max: 5000 });
  }

  for(caller: Caller): Promise<Toolbox> {
    return this.toolboxes.get(caller.key, caller.tags, () => this.load(caller));
  }

  /** Reads the user's access afresh, for when the feed may be a moment behind what they just did. */
  reload(caller: Caller): Promise<Toolbox> {
    this.toolboxes.delete(caller.key);
    return this.for(caller);
  }

  async agents(caller: Caller): Promise<RuntimeAgent[]> {
    const { project, access } = await this.for(caller);
    return project.agents.filter((agent) => mayChat(access, agent));
  }

  async agent(caller: Caller, name: string): Promise<RuntimeAgent> {
    const { project, access } = await this.for(caller);
    const agent = project.agents.find((candidate) => candidate.name === name);
    if (agent && mayChat(access, agent)) return agent;
    throw new GangwayError(
      'not_found',
      `There is no agent "${name}". GET /v1/agents lists those that you can use.`,
    );
  }

  /** The tool at a path, before any decision. Each account has its own. */
  async find(
    caller: Caller,
    toolbox: Toolbox,
    path: string,
    accountId?: string,
  ): Promise<Tool | undefined> {
    const server = serverOf(toolbox, path);
    if (!server) return this.builtIns.tools.get(path) ?? toolbox.functions.get(path);
    const own = asAccount(server, accountId);
    const listing = own && (await this.listing(caller, toolbox, own));
    return listing && (listing.tools.get(path) ?? requestTool(server.connector, listing, path));
  }

  async offer(caller: Caller, route: Route): Promise<Offer> {
    const toolbox = await this.for(caller);
    const routeKey = JSON.stringify(route);
    let offer = toolbox.offers.get(routeKey);
    if (!offer) {
      offer = await this.makeOffer(caller, toolbox, route);
      if (toolbox.offers.size === maxOffersPerUser) toolbox.offers.clear();
      toolbox.offers.set(routeKey, offer);
    }
    return offer;
  }

  /** An offer for a person to read, which shows a consent that was given a moment ago. */
  async currentOffer(caller: Caller, route: Route): Promise<Offer> {
    const offer = await this.offer(caller, route);
    if (!offer.servers.some(isUnsettled)) return offer;
    await this.reload(caller);
    return this.offer(caller, route);
  }

  /** Has the control plane list a connector's tools now, and waits for that. */
  async relist(caller: Caller, connector: string, accountId?: string): Promise<Toolbox> {
    await this.controlPlane.call('catalog.changed', { connector, accountId, wait: true }, caller);
    return this.reload(caller);
  }

  /** Fails with the diagnosis of a connector that has no listing. */
  async diagnose(caller: Caller, connector: string, accountId?: string): Promise<Toolbox> {
    await this.controlPlane.call('catalog.tools', { connector, accountId }, caller);
    return this.reload(caller);
  }

  private async load(caller: Caller): Promise<Toolbox> {
    const { orgId, projectId } = caller;
    const [{ rulesJson, ...standing }, index] = await Promise.all([
      this.controlPlane.call('access.read', {}, caller),
      this.projects.getShared(projectId, [orgId, projectId], async () =>
        indexProject(await this.controlPlane.call('project.read', {}, caller)),
      ),
    ]);
    const rulesKey = `${projectId}:${hash('sha256', rulesJson, 'base64url')}`;
    const rules = this.ruleSets.get(rulesKey) ?? (readJson(rulesJson) as AccessRule[]);
    this.ruleSets.set(rulesKey, rules, { size: rulesJson.length + 1000 });
    const access = { ...standing, rules };

    const servers = new Map<string, Server>();
    for (const server of access.connectors) {
      const connector = index.connectors.get(server.slug);
      if (connector) servers.set(server.slug, { ...server, connector });
    }
    return { ...index, access, servers, offers: new Map() };
  }

  private async listing(
    caller: Caller,
    toolbox: Toolbox,
    { slug, toolSet, connector, accountId }: Server,
  ): Promise<ListingIndex | undefined> {
    if (!toolSet) return undefined;
    const key = `${toolbox.serial}:${slug}:${toolSet}`;
    let own: Promise<ListingIndex> | undefined;
    const load = (): Promise<ListingIndex> =>
      (own = this.controlPlane
        .call('catalog.tools', { connector: slug, accountId }, caller)
        .then((tools) => indexListing(connector, tools)));
    const listing = await this.listings.getShared(key, [caller.orgId, caller.projectId], load);
    if (listing.key === toolSet) return listing;
    // Whoever loaded it has a newer listing by now, which is theirs alone.
    this.listings.delete(key);
    this.toolboxes.delete(caller.key);
    return own ?? load();
  }

  /** With several accounts, the tools that any of them has, each as the default one has it if it does. */
  private async offered(
    caller: Caller,
    toolbox: Toolbox,
    server: Server,
  ): Promise<Omit<ListingIndex, 'key'> | undefined> {
    const listingOf = async (account: Server): Promise<ListingIndex | undefined> =>
      needsConnecting(account)
        ? undefined
        : this.listing(caller, toolbox, account).catch((error: unknown) => {
            if (publicError(error).code === 'unavailable') throw error;
            // The connector has changed since the toolbox was read. The others are still good.
            this.toolboxes.delete(caller.key);
            return undefined;
          });
    if (!hasSeveralAccounts(server)) return listingOf(server);
    const accounts = [
      ...accountsOf(server).map(({ accountId }) => asAccount(server, accountId)!),
      server,
    ];
    const listings = (await Promise.all(accounts.map(listingOf))).filter(
      (one) => one !== undefined,
    );
    const present = listings.flatMap(({ tools }) =>
      [...tools.values()].filter(({ missing }) => !missing),
    );
    return {
      tools: byPath(present.map(withAccountArgument)),
      instructions: listings.at(-1)?.instructions,
    };
  }

  private async makeOffer(caller: Caller, toolbox: Toolbox, route: Route): Promise<Offer> {
    const { project, access } = toolbox;
    const servers = [...toolbox.servers.values()].filter(
      ({ connector }) => decideConnector(access.rules, route, connector).decision !== 'deny',
    );
    const listings = await Promise.all(
      servers.map((server) => this.offered(caller, toolbox, server)),
    );
    const allowed = [this.builtIns.tools, toolbox.functions, ...listings.map((item) => item?.tools)]
      .flatMap((tools): Tool[] => (tools ? [...tools.values()] : []))
      .filter((tool) => !(tool.kind === 'remote' && tool.missing))
      .filter((tool) => decisionOn(access, route, tool).decision !== 'deny');
    const key = hash('sha256', allowed.map((tool) => tool.serial).join(), 'base64url');
    const tools = this.toolLists.get(key) ?? allowed;
    this.toolLists.set(key, tools);
    const offering = new Set(tools.map((tool) => tool.connector?.slug));
    const instructed = servers.map((server, index) =>
      offering.has(server.slug)
        ? { ...server, instructions: listings[index]?.instructions }
        : server,
    );
    return { project, access, tools, key, servers: instructed };
  }
}

/** The server that a remote tool's path lies under, if the user may see it. */
export function serverOf(toolbox: Toolbox, path: string): Server | undefined {
  const server = toolbox.servers.get(parseRemotePath(path)?.slug ?? '');
  return server && path.startsWith(connectorPath(server.connector)) ? server : undefined;
}

function mayChat(access: Access, agent: RuntimeAgent): boolean {
  if (agent.name === developerAgent && !access.projectAdmin) return false;
  return !closedRoute(access.rules, agentRoute(agent.name, agent));
}

import { resolve } from 'node:path';
import {
  addressOf,
  authOf,
  defaultAgent,
  GangwayError,
  hasDocument,
  remoteToolPath,
  type Resource,
  type UserAttributes,
} from '#contracts';
import { documentAccess, readingOf } from '#control-plane/connections/documents/readings';
import { throughBridge } from '#control-plane/connections/targets/bridge';
import { fixedHeaders } from '#control-plane/connections/targets/headers';
import { tlsOf } from '#control-plane/connections/targets/target';
import { Drivers, type Endpoint, fetchDocument, type ListingOutcome } from '#drivers';
import { describeApi } from '#drivers/openapi';
import { agentRoute, compileRules, decideTool, policyToolsOf } from '#policy';
import { formatProblem, type Project, unknownNameWarnings } from '#project';
import { plural, report } from '../io/output.ts';
import { readSettings } from '../servers/read-settings.ts';
import { Bridge } from '../stdio/bridge.ts';
import { commandsOf } from '../stdio/folder-commands.ts';
import { findMockUser, findResource, type FolderOptions, loadProject } from './load-project.ts';
import { localProject, withUserHint } from './local-project.ts';

export interface ProbeOptions extends FolderOptions {
  connector: string;
  user?: string;
}

const noGrant =
  'This command holds no OAuth grant: connect under "gangway dev" or on your server, and run the probe in the console.';

/** Dials with the headers that a lease would hold. */
async function list(
  dir: string,
  project: Project,
  connector: Resource<'connector'>,
  user?: UserAttributes,
): Promise<ListingOutcome> {
  const bridge = new Bridge(resolve(dir, '.gangway'));
  bridge.commands = commandsOf(dir, project);
  const address = connector.spec.command ? await bridge.listen() : undefined;
  const { state, stored, egress } = localProject(project, connector, address);
  try {
    const { spec } = connector;
    const { limits } = readSettings();
    const target = { project: state, connector: stored };
    const endpoint: Endpoint = {
      http: egress.for({ orgSlug: state.orgSlug, purpose: 'mcp', tls: tlsOf(target) }),
      url: state.render(stored, spec.url),
      headers: hasDocument(spec)
        ? documentAccess(target).headers
        : fixedHeaders(state, stored, user),
      ...(address && throughBridge(address, connector.name)),
      connectTimeoutMs: spec.connectTimeoutMs,
      async readDocument() {
        const reading = readingOf(target, limits);
        const request = { http: endpoint.http, api: endpoint, timeoutMs: spec.connectTimeoutMs };
        const bytes = reading.location
          ? await fetchDocument({ ...request, address: reading.location })
          : project.documents.get(spec.openapiDigest!)!;
        return describeApi(bytes, reading).listing;
      },
    };
    return await new Drivers().of(spec).list(endpoint, limits);
  } catch (error) {
    if (!(error instanceof GangwayError)) throw error;
    const code = error.code === 'auth_expired' ? error.code : 'config_error';
    return { failure: { code, step: 'connect', message: withUserHint(error.message, user) } };
  } finally {
    await Promise.all([egress.close(), bridge.close()]);
  }
}

export async function probe(dir: string, options: ProbeOptions): Promise<void> {
  const project = await loadProject(dir, options.environment);
  const connector = findResource(project, 'connector', options.connector);
  const user = options.user === undefined ? undefined : findMockUser(project, options.user);
  const outcome = await list(dir, project, connector, user);

  if ('failure' in outcome) {
    const { code, step, refusal } = outcome.failure;
    const needsGrant = refusal && authOf(connector.spec).usesOAuth;
    const message = needsGrant
      ? `The server asks for authorization. ${noGrant}`
      : outcome.failure.message;
    report(options, { ok: false, code, step, message }, [
      `${code} at the step "${step}": ${message}`,
    ]);
    process.exitCode = 1;
    return;
  }

  const { protocolVersion, server, notes } = outcome.listing;
  const known = policyToolsOf(
    connector,
    outcome.listing.tools.map((definition) => ({
      path: remoteToolPath(addressOf(connector), definition.name),
      definition,
    })),
  );
  const rules = user && compileRules(project.resources, { user, env: project.env });
  const route = agentRoute(defaultAgent, findResource(project, 'agent', defaultAgent).spec);
  const tools = known.map((tool) => ({
    name: tool.name,
    path: tool.path,
    decision: rules && decideTool(rules, route, tool).decision,
  }));
  // Of names that share a path, only the first is offered.
  const exposed =
    connector.spec.exposed === 'allow' ? new Set(known.map(({ path }) => path)).size : 0;
  const { source } = project.sources.find(
    ({ kind, name }) => kind === 'connector' && name === connector.name,
  )!;
  const warnings = unknownNameWarnings(
    connector,
    { tools: known },
    {
      source,
      environment: options.environment,
    },
  );

  report(
    options,
    { ok: true, protocolVersion, server, offered: tools.length, exposed, tools, notes, warnings },
    [
      `${[server?.name ?? connector.spec.displayName, server?.version].filter(Boolean).join(' ')}, protocol ${protocolVersion}`,
      `${plural(tools.length, 'tool')} offered, ${exposed} exposed`,
      ...tools.map(({ name, path, decision }) => `  ${decision?.padEnd(6) ?? ''}${path} (${name})`),
      ...notes.map(({ tool, reason }) => `note: ${tool ? `${tool}: ` : ''}${reason}`),
      ...warnings.map(formatProblem),
    ],
  );
}

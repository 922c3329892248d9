import { isConnectable, type ResourceKind, type SpecByKind } from '#contracts';
import type { ProjectSnapshot, RuntimeConnector, RuntimeModel } from '#contracts/internal';
import type { Settings } from '#server';
import type {
  ProjectState,
  StoredConnector,
  StoredResource,
} from '../../projects/resources/project-state.ts';

const fallbackTimeoutMs = 60_000;
/** How far progress can stretch the default timeout. A connector's own is never stretched. */
const progressingCallMs = 15 * 60_000;

function runtimeConnector(
  { id, name, spec }: StoredConnector,
  settings: Settings,
): RuntimeConnector {
  const timeoutMs = spec.timeoutMs ?? settings.mcp_client.default_timeout_ms ?? fallbackTimeoutMs;
  return {
    id,
    slug: name,
    driver: spec.driver,
    displayName: spec.displayName,
    aiInstructions: spec.aiInstructions,
    connectable: isConnectable(spec),
    timeoutMs,
    maxTimeoutMs: spec.timeoutMs ?? Math.max(timeoutMs, progressingCallMs),
    connectTimeoutMs: spec.connectTimeoutMs,
    maxResultBytes: spec.maxResultBytes,
    categories: spec.categories,
    sampling: spec.sampling,
  };
}

export function runtimeModel(project: ProjectState, model: StoredResource<'model'>): RuntimeModel {
  const { baseUrl, apiKey, headers, ...spec } = model.spec;
  try {
    return { ...spec, name: model.name, model: project.render(model, spec.model) };
  } catch {
    // A missing variable is reported by this model's lease, and must not stop the other models.
    return { ...spec, name: model.name };
  }
}

/** What a runtime needs to know of a project, without its policies and secrets. */
export function snapshotOf(project: ProjectState, settings: Settings): ProjectSnapshot {
  const named = <K extends ResourceKind>(kind: K): (SpecByKind[K] & { name: string })[] =>
    project
      .all(kind)
      .map(({ name, spec }) => ({ ...(spec as SpecByKind[K]), security: undefined, name }));
  const { id, slug, orgId, orgSlug, displayName } = project;
  const { aiInstructions, embedOrigins, suggestedPrompts, generatedTitles } = project.settings;
  return {
    ...{ id, slug, orgId, orgSlug, displayName, aiInstructions, embedOrigins, suggestedPrompts },
    generatedTitles,
    budgets: project.settings.budgets,
    auditArguments: project.settings.auditArguments,
    connectors: [...project.connectors.values()]
      .filter((connector) => project.isLive(connector))
      .map((connector) => ({
        ...runtimeConnector(connector, settings),
        apps: project.servesApps(connector),
      })),
    models: project.stored
      .filter((resource) => resource.kind === 'model')
      .map((model) => runtimeModel(project, model)),
    agents: named('agent'),
    functions: named('function'),
    flows: named('flow'),
    mcpServers: named('mcp_server'),
  };
}

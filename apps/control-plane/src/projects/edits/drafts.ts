import { Inject, Injectable } from '@nestjs/common';
import {
  digestPattern,
  GangwayError,
  type Problem,
  type Resource,
  resourceKey,
  type ResourceSource,
} from '#contracts';
import { Egress } from '#egress';
import { kinds, resourceFile } from '#project';
import { SETTINGS, type Settings } from '#server';
import type { Draft } from '../files/file-tasks.ts';
import { offThread } from '../files/file-threads.ts';
import { ProblemsError } from '../../platform/graphql/problems-error.ts';
import { addressesOf, type ProjectState } from '../resources/project-state.ts';

/** `.env` as it will be once these drafts and variables are saved. */
export function envAfter(
  project: ProjectState,
  drafts: Draft[],
  variables = project.variables,
): Record<string, string> {
  const settings = drafts.map(({ resource }) => resource).find((one) => one.kind === 'project');
  return project.envWith(settings?.spec ?? project.settings, variables);
}

/** An edit of a connector's YAML alone keeps the document that was stored for it. */
function withDocument(project: ProjectState, source: ResourceSource): ResourceSource {
  if (source.kind !== 'connector' || source.code) return source;
  return { ...source, code: project.connectors.get(source.name)?.spec.openapiDigest };
}

/** The checks that every resource passes, whether it comes from a file or through the API. */
@Injectable()
export class Drafts {
  readonly environment: 'dev' | 'prod';

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly egress: Egress,
  ) {
    this.environment = settings.dev ? 'dev' : 'prod';
  }

  /**
   * Fails with every error of every source, and of each address that new variables give a resource
   * that is `staying`. It resolves host names, so call it outside a transaction.
   */
  async check(
    project: ProjectState,
    sources: ResourceSource[],
    variables = project.variables,
    staying: Resource[] = project.stored,
  ): Promise<Draft[]> {
    const { resources_per_project: limit } = this.settings.limits;
    if (sources.length > limit) {
      throw new GangwayError(
        'too_large',
        `A project holds at most ${limit} resources (limits.resources_per_project).`,
      );
    }
    const problems: Problem[] = [];
    const drafts: Draft[] = [];
    const options = { environment: this.environment, limits: this.settings.limits };
    for (const source of sources) {
      const checked = await offThread(
        project.orgId,
        'draft',
        withDocument(project, source),
        options,
      );
      if ('errors' in checked) problems.push(...checked.errors);
      else drafts.push(checked);
    }

    const env = envAfter(project, drafts, variables);
    const replaced = new Set(sources.map(resourceKey));
    const resources = [
      ...drafts.map(({ resource }) => resource),
      ...staying.filter((resource) => !replaced.has(resourceKey(resource))),
    ];
    problems.push(...(await this.refusedAddresses(project, resources, env)));
    if (problems.length) throw new ProblemsError('invalid_request', problems);
    return drafts;
  }

  private async refusedAddresses(
    project: ProjectState,
    resources: Resource[],
    env: Record<string, string>,
  ): Promise<Problem[]> {
    const problems: Problem[] = [];
    const checks = new Map<string, Promise<void>>();
    for (const resource of resources) {
      if (resource.kind === 'model' && !resource.spec.baseUrl) continue;
      const stored = project.find(resource.kind, resource.name);
      // Each connection checks its address too, so an unchanged one need not block other edits.
      const unchanged = stored ? addressesOf(stored, project.env) : [];
      const ownKey = kinds[resource.kind].fields.find(({ holds }) => holds === 'url')?.key;
      for (const [index, url] of addressesOf(resource, env).entries()) {
        const awaitsVariable = !url || url.includes('{{');
        if (awaitsVariable || digestPattern.test(url) || unchanged.includes(url)) continue;
        const purpose = resource.kind === 'model' ? 'model' : 'mcp';
        const key = `${purpose} ${URL.parse('/', url)?.href ?? url}`;
        if (!checks.has(key))
          checks.set(key, this.egress.for({ orgSlug: project.orgSlug, purpose }).check(url));
        await checks.get(key)?.catch(({ message }: Error) => {
          const file = resourceFile(resource);
          problems.push({
            severity: 'error',
            file,
            message: index ? message : `${ownKey}: ${message}`,
          });
        });
      }
    }
    return problems;
  }
}

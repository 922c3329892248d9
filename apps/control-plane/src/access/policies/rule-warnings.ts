import { Injectable } from '@nestjs/common';
import { type Problem, type Resource, resourceKey } from '#contracts';
import { securityOf } from '#policy';
import { type KnownNames, mentionsOf } from '#project';
import { Drafts } from '../../projects/edits/drafts.ts';
import { offThread } from '../../projects/files/file-threads.ts';
import type { ProjectState } from '../../projects/resources/project-state.ts';
import { ResourceWriter } from '../../projects/edits/resource-writer.ts';
import { clientWarnings } from './client-warnings.ts';
import { groupsOf, PolicyUsers } from './policy-users.ts';
import { holdsTools, ProjectTools } from './project-tools.ts';

function namesTools(resource: Resource): boolean {
  const { include = [], exclude = [], ask = [] } = securityOf(resource) ?? {};
  return [...include, ...exclude, ...ask].some(({ names }) => names);
}

function listsTools(resource: Resource): boolean {
  return mentionsOf(resource).some((mention) => 'tool' in mention && !mention.tool.endsWith('*'));
}

function namesGroups(resource: Resource): boolean {
  return JSON.stringify(securityOf(resource) ?? {}).includes('.user.groups');
}

/** Warns of tools and groups that seem misspelt, and of what MCP clients cannot take, on each save and on request. */
@Injectable()
export class RuleWarnings {
  constructor(
    private readonly drafts: Drafts,
    private readonly tools: ProjectTools,
    private readonly users: PolicyUsers,
    writer: ResourceWriter,
  ) {
    writer.addWarnings(async (project, saved) => (await this.of(project, saved)).flat());
  }

  /** Each resource's warnings, from one read of the catalog. */
  async of(
    project: ProjectState,
    all: readonly { resource: Resource; source?: string }[],
  ): Promise<Problem[][]> {
    const resources = all.map(({ resource }) => resource);
    const groups = resources.some(namesGroups) ? groupsOf(await this.users.people(project)) : [];
    const naming = resources.filter((resource) => namesTools(resource) || listsTools(resource));
    const holders = naming.filter(holdsTools);
    const tools = await this.tools.of(
      project,
      holders.length === naming.length ? holders : undefined,
    );
    const byHolder = Map.groupBy(tools, ({ resource }) => resource);
    const serves = resources.some(({ kind }) => kind === 'mcp_server');
    const definitions = serves ? await this.tools.definitions(project) : [];
    const warnings: Problem[][] = [];
    for (const { resource, source } of all) {
      const known = holdsTools(resource) ? (byHolder.get(resourceKey(resource)) ?? []) : tools;
      warnings.push([
        ...(await this.against(project, { resource, source }, { tools: known, groups })),
        ...(resource.kind === 'mcp_server' ? clientWarnings(resource, definitions) : []),
      ]);
    }
    return warnings;
  }

  async against(
    { orgId }: ProjectState,
    { resource, source }: { resource: Resource; source?: string },
    known: KnownNames,
  ): Promise<Problem[]> {
    if (![namesTools, listsTools, namesGroups].some((names) => names(resource))) return [];
    const { kind, name, spec } = resource;
    const written =
      source === undefined ? undefined : { source, environment: this.drafts.environment };
    return offThread(
      orgId,
      'unknownNameWarnings',
      { kind, name, spec } as Resource,
      known,
      written,
    );
  }
}

import { Injectable } from '@nestjs/common';
import { type Problem, type Resource, resourceKey, type PolicyTool } from '#contracts';
import { securityOf } from '#policy';
import { Drafts } from '../../projects/edits/drafts.ts';
import { offThread } from '../../projects/files/file-threads.ts';
import type { ProjectState } from '../../projects/resources/project-state.ts';
import { ResourceWriter } from '../../projects/edits/resource-writer.ts';
import { holdsTools, ProjectTools } from './project-tools.ts';

function namesTools(resource: Resource): boolean {
  const { include = [], exclude = [], ask = [] } = securityOf(resource) ?? {};
  return [...include, ...exclude, ...ask].some(({ names }) => names);
}

/** Warns of rules that name no known tool, on each save and on request. */
@Injectable()
export class RuleWarnings {
  constructor(
    private readonly drafts: Drafts,
    private readonly tools: ProjectTools,
    writer: ResourceWriter,
  ) {
    writer.addWarnings(async (project, saved) => (await this.of(project, saved)).flat());
  }

  /** Each resource's warnings, from one read of the catalog. */
  async of(
    project: ProjectState,
    all: readonly { resource: Resource; source?: string }[],
  ): Promise<Problem[][]> {
    const naming = all.map(({ resource }) => resource).filter(namesTools);
    const holders = naming.filter(holdsTools);
    const tools = await this.tools.of(
      project,
      holders.length === naming.length ? holders : undefined,
    );
    const byHolder = Map.groupBy(tools, ({ resource }) => resource);
    const warnings: Problem[][] = [];
    for (const { resource, source } of all) {
      const known = holdsTools(resource) ? (byHolder.get(resourceKey(resource)) ?? []) : tools;
      warnings.push(await this.against(project, { resource, source }, known));
    }
    return warnings;
  }

  async against(
    { orgId }: ProjectState,
    { resource, source }: { resource: Resource; source?: string },
    tools: readonly PolicyTool[],
  ): Promise<Problem[]> {
    if (!namesTools(resource)) return [];
    const { kind, name, spec } = resource;
    const written =
      source === undefined ? undefined : { source, environment: this.drafts.environment };
    return offThread(
      orgId,
      'unknownToolWarnings',
      { kind, name, spec } as Resource,
      tools,
      written,
    );
  }
}

import { Injectable } from '@nestjs/common';
import { type Problem, type Resource, resourceKey } from '#contracts';
import { securityOf } from '#policy';
import { unknownToolWarnings } from '#project';
import { Drafts } from '../resources/drafts.ts';
import type { ProjectState } from '../resources/project-state.ts';
import { ResourceWriter } from '../resources/resource-writer.ts';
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
    const { environment } = this.drafts;
    return all.map(({ resource, source }) =>
      unknownToolWarnings(
        resource,
        holdsTools(resource) ? (byHolder.get(resourceKey(resource)) ?? []) : tools,
        source === undefined ? undefined : { source, environment },
      ),
    );
  }
}

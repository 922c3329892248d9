import { Injectable } from '@nestjs/common';
import { type AuditAction, GangwayError, type Problem } from '#contracts';
import { resourceFile } from '#project';
import { Events } from '../../platform/events/events.ts';
import { resourcesRemoving, ResourceWriter } from '../../projects/edits/resource-writer.ts';
import type { Draft } from '../../projects/files/file-tasks.ts';
import type { ProjectState } from '../../projects/resources/project-state.ts';
import { type AdminTarget, ConnectorAdmin } from '../targets/connector-admin.ts';
import type { Target } from '../targets/target.ts';
import { type CatalogKey, catalogOf, CatalogStore } from '../tools/catalog.store.ts';
import { refuseIfListed } from '../tools/path-references.ts';
import { ToolChangeStore } from '../tools/tool-change.store.ts';
import { ToolViewStore } from '../tools/tool-views.store.ts';
import { ToolStore } from '../tools/tool.store.ts';

function noSuchTool({ connector }: Target, name: string): GangwayError {
  return new GangwayError(
    'not_found',
    `The connector ${connector.name} has no tool "${name}". Give its remote name.`,
  );
}

/** What admins decide about a connector's tools: exposing, accepting and pruning. */
@Injectable()
export class Curation {
  constructor(
    private readonly writer: ResourceWriter,
    private readonly catalogs: CatalogStore,
    private readonly tools: ToolStore,
    private readonly history: ToolChangeStore,
    private readonly admin: ConnectorAdmin,
    private readonly views: ToolViewStore,
    events: Events,
  ) {
    events.on(resourcesRemoving, ({ ids }) => tools.keepHidden(ids));
    writer.addWarnings((project, saved) => this.releases(project, saved));
  }

  /** Null goes back to the connector's own `exposed`. */
  expose(target: AdminTarget, name: string, exposed: boolean | null): Promise<void> {
    return this.change(target, 'tool.expose', async (catalog) => {
      if (!(await this.tools.expose(catalog, name, exposed))) throw noSuchTool(target, name);
      return { tool: name, exposed };
    });
  }

  /** Accepts exactly the definitions that the admin has read, or none if one has been replaced. */
  accept(target: AdminTarget, hashes: string[]): Promise<void> {
    return this.change(target, 'tool.accept', async (catalog) => {
      const accepted = await this.tools.accept(catalog, hashes);
      if (accepted.length < new Set(hashes).size) {
        const message =
          'The server no longer offers that definition. Review the one that it offers now.';
        throw new GangwayError('conflict', message);
      }
      await this.tools.deleteUnusedDefinitions(catalog, accepted);
      return { tools: accepted.map(({ name }) => name) };
    });
  }

  acceptInstructions(target: AdminTarget, hash: string): Promise<void> {
    return this.change(target, 'instructions.accept', async (catalog) => {
      const text = await this.catalogs.instructionsByHash(catalog, hash);
      if (text === undefined) {
        const message =
          'The server no longer gives those instructions. Review the ones that it gives now.';
        throw new GangwayError('conflict', message);
      }
      await this.catalogs.acceptInstructions(catalog, text);
      return { hash };
    });
  }

  /** Removes one missing tool, or all of them. Gives their names. */
  async prune(target: AdminTarget, name?: string): Promise<string[]> {
    let names: string[] = [];
    // As an edit of the project, so that no resource can take up a path meanwhile.
    await this.writer.edit(target.project, (project) =>
      this.change(target, 'tool.prune', async (catalog) => {
        const tools = await this.tools.delete(catalog, name);
        if (name !== undefined && tools.length === 0) throw noSuchTool(target, name);
        if (tools.some(({ present }) => present)) {
          const message = `The server still offers "${name}", so it cannot be pruned. Turn Exposed off to withhold it.`;
          throw new GangwayError('conflict', message);
        }
        const freed = new Set(tools.filter(({ holdsPath }) => holdsPath).map(({ path }) => path));
        refuseIfListed(project, (path) => freed.has(path), 'Nothing was pruned');

        names = tools.map((tool) => tool.name).sort();
        await this.tools.passOnPaths(catalog, [...freed]);
        await this.tools.deleteUnusedDefinitions(catalog, tools);
        await this.history.delete(catalog, names);
        return { tools: names };
      }),
    );
    return names;
  }

  /** Warns of the held tools that an edit lets through by turning review off. */
  private async releases(project: ProjectState, saved: Draft[]): Promise<Problem[]> {
    const ending = saved.flatMap(({ resource }) => {
      if (resource.kind !== 'connector' || resource.spec.reviewChanges) return [];
      const stored = project.connectors.get(resource.name);
      return stored?.spec.reviewChanges ? stored : [];
    });
    const counts = ending.length > 0 ? await this.views.counts(ending) : [];
    return counts
      .filter(({ pending }) => pending > 0)
      .map(({ connectorId, pending }) => ({
        severity: 'warning',
        file: resourceFile(ending.find(({ id }) => id === connectorId)!),
        message: `Turning review_changes off releases the tools that are held for review, unread: ${pending} now.`,
      }));
  }

  private async change(
    target: AdminTarget,
    action: AuditAction,
    work: (catalog: CatalogKey) => Promise<object>,
  ): Promise<void> {
    const catalog = catalogOf(target);
    await this.catalogs.locked(catalog.connectorId, async () => {
      const detail = await work(catalog);
      await this.catalogs.revise(catalog);
      await this.admin.audit(target, { action, detail });
    });
  }
}

import { setImmediate as nextTurn } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import { addressOf, GangwayError, remoteToolPath } from '#contracts';
import { type Settings, SETTINGS } from '#server';
import { Projects } from '../../projects/resources/projects.ts';
import type { Target } from '../targets/target.ts';
import { type CatalogKey, catalogOf, CatalogStore } from './catalog.store.ts';
import type { Content } from './content.ts';
import { definitionDiff } from './definition-diff.ts';
import { type ToolChange, ToolChangeStore } from './tool-change.store.ts';
import { ToolStore } from './tool.store.ts';

/** Names are never pruned by age, so a server that keeps inventing them has to be stopped. */
const namesPerToolLimit = 4;

/** Keeps a connector's tools and their history in step with its listings, under `CatalogStore.locked`. */
@Injectable()
export class ToolRecords {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly projects: Projects,
    private readonly catalogs: CatalogStore,
    private readonly tools: ToolStore,
    private readonly history: ToolChangeStore,
  ) {}

  /** Stores a content unless another listing has it already. */
  async add(target: Target, content: Content): Promise<void> {
    const catalog = catalogOf(target);
    if (!(await this.catalogs.addContent(catalog, content))) return;
    const { instructions, definitions } = content;
    if (
      instructions &&
      ((await this.catalogs.hasAccepted(catalog, instructions)) ||
        !(await this.underReview(target)))
    ) {
      await this.catalogs.acceptInstructions(catalog, instructions);
    }
    const known = await this.tools.current(
      catalog,
      definitions.map(({ hash }) => hash),
    );
    const fresh = definitions.filter(({ hash }) => !known.has(hash));
    if (fresh.length > 0) await this.addDefinitions(target, fresh);
  }

  /** Drops the contents that no listing has any more, and marks the tools that went with them. */
  async dropUnused(catalog: CatalogKey, only?: string): Promise<void> {
    const hashes = await this.catalogs.deleteUnused(catalog, only);
    const tools = hashes.length > 0 ? await this.tools.retire(catalog, hashes) : [];
    if (tools.length === 0) return;
    await this.tools.deleteUnusedDefinitions(catalog, tools);
    const missing = tools.filter(({ present }) => !present);
    await this.history.add(
      catalog,
      missing.map(({ name }) => ({ name, kind: 'missing' })),
    );
    await this.catalogs.revise(catalog);
  }

  private async addDefinitions(target: Target, fresh: Content['definitions']): Promise<void> {
    const catalog = catalogOf(target);
    const tools = await this.tools.all(catalog);
    const byName = new Map(tools.map((tool) => [tool.name, tool]));
    this.checkRoom(tools.length + fresh.filter(({ name }) => !byName.has(name)).length);
    const earlierJson = await this.tools.jsonByHash(
      catalog,
      fresh.flatMap(({ name }) => byName.get(name)?.definitionHash ?? []),
    );

    const history: ToolChange[] = [];
    for (const { name, hash, json } of fresh) {
      const tool = byName.get(name);
      const differs = tool && tool.definitionHash !== hash;
      const diff = differs
        ? definitionDiff(name, earlierJson.get(tool.definitionHash) ?? null, json)
        : undefined;
      history.push({ name, kind: tool ? (tool.present ? 'changed' : 'returned') : 'added', diff });
      // Thousands of diffs must not hold up other requests.
      if (differs) await nextTurn();
    }

    const taken = new Set(tools.map(({ path }) => path));
    const rows = fresh.map((definition) => {
      const path = remoteToolPath(addressOf(target.connector), definition.name);
      const holds = !taken.has(path);
      taken.add(path);
      return { ...definition, path, holds };
    });
    await this.tools.add(catalog, rows, !(await this.underReview(target)));
    await this.tools.deleteUnusedDefinitions(
      catalog,
      history.filter(({ diff }) => diff),
    );
    await this.history.add(catalog, history);
    // Every user's tool set names the missing tools.
    if (history.some(({ kind }) => kind === 'returned')) await this.catalogs.revise(catalog);
  }

  /** As it is under the lock: review may have been turned on while the server was answering. */
  private async underReview({ project, connector: { id, name } }: Target): Promise<boolean> {
    return (await this.projects.narrowed(project, id)).connectors.get(name)!.spec.reviewChanges;
  }

  private checkRoom(names: number): void {
    const limit = namesPerToolLimit * this.settings.limits.tools_per_server;
    if (names <= limit) return;
    const message = `The connector would have more than ${limit} tools, counting missing ones. Prune those.`;
    throw new GangwayError('config_error', message);
  }
}

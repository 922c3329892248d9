import { Injectable } from '@nestjs/common';
import { GangwayError } from '#contracts';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { Database } from '../../platform/database/database.ts';
import type { Target } from '../targets/target.ts';
import { ResourceWriter } from '../../projects/edits/resource-writer.ts';
import { InstructionsReader } from './instructions-reader.ts';
import { refuseIfListed } from '../tools/path-references.ts';
import { ToolRecords } from '../tools/tool-records.ts';
import type { ToolEntity } from '../tools/tool.entity.ts';

type ToolRow = Pick<ToolEntity, 'name' | 'path' | 'holdsPath' | 'present'>;

function noSuchTool({ connector }: Target, name: string): GangwayError {
  return new GangwayError(
    'not_found',
    `The connector ${connector.name} has no tool "${name}". Give its remote name.`,
  );
}

/** Of the names that wait for a path, one that is present gets it first, then the oldest. */
const passOnPaths = `
  UPDATE tools SET holds_path = true WHERE connector_id = $1 AND name IN (
    SELECT DISTINCT ON (path) name FROM tools WHERE connector_id = $1 AND path = ANY($2)
    ORDER BY path, present DESC, created_at, name)`;

/** What admins decide about a connector's tools: exposing, accepting and pruning. */
@Injectable()
export class Curation {
  constructor(
    private readonly database: Database,
    private readonly writer: ResourceWriter,
    private readonly records: ToolRecords,
    private readonly instructions: InstructionsReader,
    private readonly auditLog: AuditLog,
  ) {}

  /** Null goes back to the connector's own `exposed`. */
  expose(actor: Actor, target: Target, name: string, exposed: boolean | null): Promise<void> {
    return this.change(actor, target, 'tool.expose', async () => {
      const updated = await this.database.query(
        'UPDATE tools SET exposed = $3 WHERE connector_id = $1 AND name = $2 RETURNING name',
        [target.connector.id, name, exposed],
      );
      if (updated.length === 0) throw noSuchTool(target, name);
      return { tool: name, exposed };
    });
  }

  /** Accepts exactly the definitions that the admin has read, or none if one has been replaced. */
  accept(actor: Actor, target: Target, hashes: string[]): Promise<void> {
    const { id } = target.connector;
    return this.change(actor, target, 'tool.accept', async () => {
      const accepted = await this.database.query<{ name: string }>(
        `WITH accepted AS (
           UPDATE tool_definitions SET accepted = true
           WHERE connector_id = $1 AND hash = ANY($2) AND current RETURNING name, hash
         ), noted AS (
           UPDATE tools t SET accepted_hash = a.hash FROM accepted a WHERE t.connector_id = $1 AND t.name = a.name
         ) SELECT name FROM accepted`,
        [id, hashes],
      );
      if (accepted.length < new Set(hashes).size) {
        const message =
          'The server no longer offers that definition. Review the one that it offers now.';
        throw new GangwayError('conflict', message);
      }
      const tools = accepted.map(({ name }) => name);
      await this.records.dropDefinitions(id, tools);
      return { tools };
    });
  }

  acceptInstructions(actor: Actor, target: Target, hash: string): Promise<void> {
    const { project, connector } = target;
    return this.change(actor, target, 'instructions.accept', async () => {
      const text = await this.instructions.find(connector.id, hash);
      if (text === undefined) {
        const message =
          'The server no longer gives those instructions. Review the ones that it gives now.';
        throw new GangwayError('conflict', message);
      }
      await this.records.acceptInstructions(project, connector.id, text);
      return { hash };
    });
  }

  /** Removes one missing tool, or all of them. Gives their names. */
  async prune(actor: Actor, target: Target, name?: string): Promise<string[]> {
    const { id } = target.connector;
    let names: string[] = [];
    // As an edit of the project, so that no resource can take up a path meanwhile.
    await this.writer.edit(target.project, (project) =>
      this.change(actor, target, 'tool.prune', async () => {
        const tools = await this.database.query<ToolRow>(
          `DELETE FROM tools WHERE connector_id = $1 AND coalesce(name = $2, NOT present)
           RETURNING name, path, holds_path, present`,
          [id, name ?? null],
        );
        if (name !== undefined && tools.length === 0) throw noSuchTool(target, name);
        if (tools.some(({ present }) => present)) {
          const message = `The server still offers "${name}", so it cannot be pruned. Turn Exposed off to withhold it.`;
          throw new GangwayError('conflict', message);
        }
        const freed = new Set(tools.filter(({ holdsPath }) => holdsPath).map(({ path }) => path));
        refuseIfListed(project, (path) => freed.has(path), 'Nothing was pruned');

        names = tools.map((tool) => tool.name).sort();
        await this.database.query(passOnPaths, [id, [...freed]]);
        await this.records.dropDefinitions(id, names);
        await this.database.query(
          'DELETE FROM tool_changes WHERE connector_id = $1 AND name = ANY($2)',
          [id, names],
        );
        return { tools: names };
      }),
    );
    return names;
  }

  private async change(
    actor: Actor,
    { project, connector }: Target,
    action: string,
    work: () => Promise<object>,
  ): Promise<void> {
    await this.records.locked(connector.id, async () => {
      const detail = await work();
      await this.records.revise(project, connector.id);
      await this.auditLog.admin(actor, {
        action,
        target: connector.name,
        projectId: project.id,
        detail,
      });
    });
  }
}

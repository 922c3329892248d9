import { Args, Query, Resolver } from '@nestjs/graphql';
import { readJournal, readJson } from '#contracts';
import { userLabel } from '../../oversight/audit/audit-filing.ts';
import { Allow, CurrentProject, type ProjectRef } from '../../platform/permissions/allow.ts';
import { Cards } from '../cards/cards.ts';
import { Database } from '../../platform/database/database.ts';
import { readNewestFirst } from '../../platform/graphql/newest-first.ts';
import type { Page } from '../../platform/graphql/pages.ts';
import { isUuid } from '../../identity/organisations/names.ts';
import {
  FlowRunArgs,
  FlowRunConnection,
  FlowRunsArgs,
  type FlowRunSummary,
  FlowRunType,
} from './flow-run.types.ts';
import { Runs } from '../records/runs.ts';

const summary = `id, name AS flow, status, user_id, created_at, updated_at,
  (SELECT ${userLabel} FROM users WHERE users.id = user_id) AS actor`;

/** Turns and invokes are their user's alone. */
const flowRuns = `runs WHERE project_id = $1 AND kind = 'flow'`;

@Allow('project_admin')
@Resolver()
export class FlowRunsResolver {
  constructor(
    private readonly database: Database,
    private readonly cards: Cards,
    private readonly runs: Runs,
  ) {}

  @Query(() => FlowRunConnection, {
    description: "A project's flow runs of the last 30 days, the newest first.",
  })
  flowRuns(
    @CurrentProject() project: ProjectRef,
    @Args() args: FlowRunsArgs,
  ): Promise<Page<FlowRunSummary>> {
    return readNewestFirst<FlowRunSummary>(this.database, args, {
      select: `SELECT ${summary} FROM ${flowRuns}
               AND ($2::text IS NULL OR name = $2) AND ($3::text IS NULL OR status = $3)`,
      values: [project.id, args.flow, args.status],
      time: ['created_at', ({ createdAt }) => createdAt],
    });
  }

  @Query(() => FlowRunType, {
    nullable: true,
    description: 'One flow run, with its input and steps.',
  })
  async flowRun(
    @CurrentProject() project: ProjectRef,
    @Args() { id }: FlowRunArgs,
  ): Promise<FlowRunType | null> {
    if (!isUuid(id)) return null;
    const [run] = await this.database.query<FlowRunSummary & { userId: string }>(
      `SELECT ${summary} FROM ${flowRuns} AND id = $2`,
      [project.id, id],
    );
    if (!run) return null;
    const owner = { orgId: project.orgId, projectId: project.id, userId: run.userId };
    const record = await this.runs.read(owner, id);
    const journal = readJournal(record.journal);
    // An agent's steps have the same name, at positions under that of the flow's step.
    const steps = journal.flatMap((entry) =>
      entry.type === 'value' && entry.name === 'step' && !entry.position.includes('.')
        ? [entry.value]
        : [],
    );
    const ending = journal.findLast((entry) => entry.type === 'ended');
    const waitingFor = (await this.cards.ofRuns([id]))
      .filter(({ state }) => state === 'pending')
      .map((card) => `${card.kind} ${card.kind === 'approval' ? card.path : card.connector}`);
    return {
      ...run,
      status: record.status,
      input: readJson(record.input),
      steps,
      waitingFor,
      output: ending?.output,
      error: ending?.error,
    };
  }
}

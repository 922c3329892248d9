import { Args, Query, Resolver } from '@nestjs/graphql';
import { kindOf, readJson } from '#contracts';
import { readJournal } from '#server';
import { Allow, CurrentProject, type ProjectRef } from '../../platform/permissions/allow.ts';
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
import { CardStore } from '../cards/card.store.ts';
import { RunStore } from '../records/run.store.ts';

@Allow('project_admin')
@Resolver()
export class FlowRunsResolver {
  constructor(
    private readonly store: RunStore,
    private readonly cards: CardStore,
    private readonly runs: Runs,
  ) {}

  @Query(() => FlowRunConnection, {
    description: "A project's flow runs of the last 30 days, the newest first.",
  })
  flowRuns(
    @CurrentProject() project: ProjectRef,
    @Args() args: FlowRunsArgs,
  ): Promise<Page<FlowRunSummary>> {
    return this.store.flowRuns(project.id, args);
  }

  @Query(() => FlowRunType, {
    nullable: true,
    description: 'One flow run, with its input and steps.',
  })
  async flowRun(
    @CurrentProject() project: ProjectRef,
    @Args() { id }: FlowRunArgs,
  ): Promise<FlowRunType | null> {
    const run = isUuid(id) && (await this.store.flowRun(project.id, id));
    if (!run) return null;
    const owner = { orgId: project.orgId, projectId: project.id, userId: run.userId };
    const record = await this.runs.read(owner, id);
    const journal = await readJournal([project.orgId], record);
    // An agent's steps have the same name, at positions under that of the flow's step.
    const steps = journal.flatMap((entry) =>
      entry.type === 'value' && entry.name === 'step' && !entry.position.includes('.')
        ? [entry.value]
        : [],
    );
    const ending = journal.findLast((entry) => entry.type === 'ended');
    const waitingFor = (await this.cards.ofRuns([id]))
      .filter(({ state }) => state === 'pending')
      .map((card) => `${card.kind} ${kindOf(card).subject(card)}`);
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

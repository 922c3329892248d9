import { Args, Int, Query, Resolver } from '@nestjs/graphql';
import { authOf, canonicalJson, type ResourceSource } from '#contracts';
import { securityOf } from '#policy';
import { resourceFile } from '#project';
import { knownBindingOf } from '../../connections/grants/binding.ts';
import { asPayload } from '../../platform/graphql/payload.ts';
import { Allow, CurrentProject, type ProjectRef } from '../../platform/permissions/allow.ts';
import { ResourcePayload } from '../../projects/api/resource.types.ts';
import { ResourceArgs, SourceArgs } from '../../projects/api/resources.resolver.ts';
import { Drafts, envAfter } from '../../projects/edits/drafts.ts';
import { keptSecrets, ResourceWriter } from '../../projects/edits/resource-writer.ts';
import { Resources, secretKept } from '../../projects/edits/resources.ts';
import type { Draft } from '../../projects/files/file-tasks.ts';
import type { ProjectState } from '../../projects/resources/project-state.ts';
import { Projects } from '../../projects/resources/projects.ts';

/** What going back to a draft does to secrets and policy, beside what it loses. */
function* returnsOf(project: ProjectState, draft: Draft): Generator<string> {
  const stored = project.find(draft.kind, draft.name);
  const had = stored ? project.sealedOf(stored) : {};
  const kept = keptSecrets(draft, project.env, stored)?.values ?? {};
  for (const field of draft.referenced) {
    if (field in kept) yield secretKept(field);
    else if (!(field in had)) yield `The secret ${field} will not be set. Type it in again.`;
  }
  const policy = securityOf(draft.resource);
  if (stored && canonicalJson(securityOf(stored)) !== canonicalJson(policy)) {
    yield policy
      ? 'The policy goes back too.'
      : 'That version has no policy, so everyone with AI access may use it.';
  }
}

/** What saving a draft ends, which its text does not show at a glance. */
function* lossesOf(project: ProjectState, draft: Draft): Generator<string> {
  const stored = project.find(draft.kind, draft.name);
  if (!stored) return;
  const kept = keptSecrets(draft, envAfter(project, [draft]), stored)?.values ?? {};
  for (const field of Object.keys(project.sealedOf(stored))) {
    if (!(field in kept)) yield `The secret ${field} is cleared, and cannot be brought back.`;
  }
  const { resource } = draft;
  if (stored.kind !== 'connector' || resource.kind !== 'connector') return;
  const [before, after] = [stored.spec, resource.spec];
  const [bound, rebound] = [before, after].map((spec) =>
    knownBindingOf({ project, connector: { ...stored, spec } }),
  );
  if (authOf(before).usesOAuth && rebound && canonicalJson(bound) !== canonicalJson(rebound)) {
    yield 'Its address or OAuth client changes, which disconnects the accounts that are connected now.';
  }
  if (before.enabled !== after.enabled) {
    yield `The connection is ${after.enabled ? 'enabled' : 'disabled, so nobody gets its tools'}.`;
  }
}

@Allow('project_admin')
@Resolver()
export class RollbacksResolver {
  constructor(
    private readonly projects: Projects,
    private readonly resources: Resources,
    private readonly drafts: Drafts,
    private readonly writer: ResourceWriter,
  ) {}

  @Query(() => ResourcePayload, {
    description:
      'Checks a source as saving would, and saves nothing. Its `warnings` also say which secrets and accounts a save would end.',
  })
  validateResource(
    @CurrentProject() ref: ProjectRef,
    @Args() args: SourceArgs,
  ): Promise<ResourcePayload> {
    return asPayload(() => this.forecast(ref, { ...args, code: args.code ?? undefined }, lossesOf));
  }

  @Query(() => ResourcePayload, {
    description:
      'What `rollBackResource` would do to secrets, accounts and access, as `warnings`. It saves nothing.',
  })
  previewRollBack(
    @CurrentProject() ref: ProjectRef,
    @Args() target: ResourceArgs,
    @Args('toVersion', { type: () => Int }) toVersion: number,
  ): Promise<ResourcePayload> {
    return asPayload(async () =>
      this.forecast(ref, await this.resources.asOf(ref, target, toVersion), returnsOf, lossesOf),
    );
  }

  private async forecast(
    ref: ProjectRef,
    source: ResourceSource,
    ...effects: (typeof lossesOf)[]
  ): Promise<Pick<ResourcePayload, 'warnings'>> {
    const project = await this.projects.state(ref);
    const save = await this.drafts.check(project, [source]);
    const file = resourceFile(source);
    const messages = effects.flatMap((of) => [...of(project, save[0]!)]);
    return {
      warnings: [
        ...messages.map((message) => ({ file, message })),
        ...(await this.writer.review(project, { save, remove: [] })),
      ],
    };
  }
}

import { Args, Int, Query, Resolver } from '@nestjs/graphql';
import { authOf, canonicalJson } from '#contracts';
import { securityOf } from '#policy';
import { resourceFile } from '#project';
import { knownBindingOf } from '../../connections/grants/binding.ts';
import { asPayload } from '../../platform/graphql/payload.ts';
import { Allow, CurrentProject, type ProjectRef } from '../../platform/permissions/allow.ts';
import { ResourcePayload } from '../../projects/api/resource.types.ts';
import { ResourceArgs } from '../../projects/api/resources.resolver.ts';
import { Drafts } from '../../projects/edits/drafts.ts';
import { keptSecrets, ResourceWriter } from '../../projects/edits/resource-writer.ts';
import { Resources, secretKept } from '../../projects/edits/resources.ts';
import type { Draft } from '../../projects/files/file-tasks.ts';
import type { ProjectState } from '../../projects/resources/project-state.ts';
import { Projects } from '../../projects/resources/projects.ts';

/** What saving a draft does that its text does not show at a glance. */
function* effectsOf(project: ProjectState, draft: Draft): Generator<string> {
  const stored = project.find(draft.kind, draft.name);
  const had = stored ? project.sealedOf(stored) : {};
  const kept = keptSecrets(draft, project.env, stored)?.values ?? {};
  for (const field of new Set([...Object.keys(had), ...draft.referenced])) {
    if (field in kept) yield secretKept(field);
    else if (field in had) yield `The secret ${field} is cleared, and cannot be brought back.`;
    else yield `The secret ${field} will not be set. Type it in again.`;
  }
  const { resource } = draft;
  if (!stored) return;
  if (canonicalJson(securityOf(stored)) !== canonicalJson(securityOf(resource))) {
    yield securityOf(resource)
      ? 'The policy goes back too.'
      : 'That version has no policy, so everyone with AI access may use it.';
  }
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
      'What `rollBackResource` would do to secrets, accounts and access, as `warnings`. It saves nothing.',
  })
  previewRollBack(
    @CurrentProject() ref: ProjectRef,
    @Args() target: ResourceArgs,
    @Args('toVersion', { type: () => Int }) toVersion: number,
  ): Promise<ResourcePayload> {
    return asPayload(async () => {
      const project = await this.projects.state(ref);
      const source = await this.resources.asOf(ref, target, toVersion);
      const save = await this.drafts.check(project, [source]);
      const file = resourceFile(target);
      const effects = [...effectsOf(project, save[0]!)].map((message) => ({ file, message }));
      return {
        warnings: [...effects, ...(await this.writer.review(project, { save, remove: [] }))],
      };
    });
  }
}

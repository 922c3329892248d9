import { Injectable } from '@nestjs/common';
import { defaultAgent, GangwayError } from '#contracts';
import type { developerOperations, ParsedRequest } from '#contracts/internal';
import { formatProblem, resourceFile } from '#project';
import { Explanations } from '../../access/policies/explanations.ts';
import { Probes } from '../../connections/catalog/probes.ts';
import { ProblemsError } from '../../platform/graphql/problems-error.ts';
import { Operations } from '../../platform/operations/operations.ts';
import { Actor } from '../../platform/permissions/actor.ts';
import type { Principal } from '../../platform/permissions/principal.ts';
import { Permits } from '../../projects/callers/permits.ts';
import { Drafts } from '../../projects/edits/drafts.ts';
import { ResourceWriter } from '../../projects/edits/resource-writer.ts';
import { Resources } from '../../projects/edits/resources.ts';
import { offThread } from '../../projects/files/file-threads.ts';
import { diffOf } from '../../projects/files/source-diff.ts';
import type { ProjectState } from '../../projects/resources/project-state.ts';
import { ResourceStore } from '../../projects/resources/resource.store.ts';

type Name = keyof typeof developerOperations;

/** The principal as an admin of this one project, if they are one. */
function adminOf({ orgId, projectId, userId, projectAdmin, subject, user }: Principal): Actor {
  if (!projectAdmin || subject.limited) {
    throw new GangwayError(
      'forbidden',
      'This needs an admin of the project, signed in or with a token that has the admin scope.',
    );
  }
  const member = { id: userId, email: user.email ?? userId, name: user.name ?? null };
  return new Actor(
    orgId,
    { ...member, orgAdmin: false, aiAccess: true, adminOf: [projectId] },
    undefined,
  );
}

/** What the `developer` agent's tools do. Each is what the same admin could do through GraphQL. */
@Injectable()
export class DeveloperOperations {
  constructor(
    private readonly operations: Operations,
    private readonly permits: Permits,
    store: ResourceStore,
    drafts: Drafts,
    writer: ResourceWriter,
    resources: Resources,
    probes: Probes,
    explanations: Explanations,
  ) {
    this.handle('developer.list', (_request, project) => ({
      resources: project.stored.map(({ kind, name, version }) => ({ kind, name, version })),
      variables: Object.keys(project.env),
    }));

    this.handle('developer.read', async (target, project) => {
      const row = await store.find(project.id, target);
      if (!row) throw new GangwayError('not_found', `This project has no ${resourceFile(target)}.`);
      return { version: row.version, source: row.source, code: row.code ?? undefined };
    });

    this.handle('developer.validate', async (source, project) => {
      try {
        const save = await drafts.check(project, [source]);
        const warnings = await writer.review(project, { save, remove: [] });
        const stored = await store.find(project.id, source);
        const diff = await offThread(
          project.orgId,
          'sourceDiff',
          ...diffOf(source, stored, save[0]),
        );
        return { valid: true, problems: warnings.map(formatProblem), diff };
      } catch (error) {
        if (!(error instanceof ProblemsError)) throw error;
        return { valid: false, problems: error.problems.map(formatProblem) };
      }
    });

    this.handle('developer.probe', ({ connector: slug }, project, { user }) => {
      const connector = project.connectors.get(slug);
      if (!connector) throw new GangwayError('not_found', `There is no connector "${slug}".`);
      return probes.probe({ project, connector, user: connector.spec.perUser ? user : undefined });
    });

    this.handle('developer.explain', ({ email, path, agent = defaultAgent, ...call }, project) =>
      explanations.explain(project, {
        project: project.slug,
        user: { email },
        tool: path,
        agent,
        ...call,
      }),
    );

    this.handle('developer.save', async (source, project, principal) => {
      const warnings = await resources.save(adminOf(principal), project, source);
      return { saved: resourceFile(source), warnings: warnings.map(formatProblem) };
    });
  }

  private handle<N extends Name>(
    name: N,
    answer: (
      request: ParsedRequest<N>,
      project: ProjectState,
      principal: Principal,
    ) => object | Promise<object>,
  ): void {
    this.operations.handle<Name>(name, async (request, { principal }) => {
      adminOf(principal);
      return answer(
        request as ParsedRequest<N>,
        await this.permits.projectOf(principal),
        principal,
      );
    });
  }
}

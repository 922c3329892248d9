import { Injectable } from '@nestjs/common';
import {
  type Decision,
  defaultAgent,
  GangwayError,
  type PolicyTool,
  type Problem,
  type Resource,
  type UserAttributes,
} from '#contracts';
import { inTurns } from '#server';
import type { UserProfile } from '../../identity/people/user.store.ts';
import { pageOf, readPage } from '../../platform/graphql/pages.ts';
import { securityKeys } from '../../projects/api/spec-fields.ts';
import { attributesOf } from '../../projects/callers/principals.ts';
import { Drafts } from '../../projects/edits/drafts.ts';
import { Resources } from '../../projects/edits/resources.ts';
import type { ProjectState } from '../../projects/resources/project-state.ts';
import { groupsOf, personKey, PolicyUsers } from './policy-users.ts';
import { noWay, PolicyView, type Verdicts } from './policy-view.ts';
import type {
  CountedChangeType,
  PolicyArgs,
  PolicyGridArgs,
  PolicyGridType,
  PolicyPreviewType,
  VerdictChangeType,
} from './policy.types.ts';
import { approversOf } from './policy.types.ts';
import { holdsTools, ProjectTools, resourceIn } from './project-tools.ts';
import { RuleWarnings } from './rule-warnings.ts';

const toolsPerPage = 100;

/** Users with the same signature, who all see the same changes. */
interface Cohort {
  size: number;
  changes: VerdictChangeType[];
}

const keyOf = ({ tool, before, after, approvers = '' }: VerdictChangeType): string =>
  `${tool?.path ?? ''} ${before} ${after} ${approvers}`;

/** A tool changes for a person also when someone else is to approve it. */
function effectOf({ decision, grounds }: Decision): string {
  const approvers = (decision === 'ask' && grounds?.approvers) || [];
  return [decision, ...approvers.map(({ id }) => id).sort()].join();
}

/** A change that several entrances share is given once, and names them all. */
function changesBetween(
  before: Map<string, Verdicts>,
  after: Map<string, Verdicts>,
  tools: PolicyTool[],
): VerdictChangeType[] {
  // An edit can open or close a way through a function.
  const closed: Verdicts = { access: noWay, tools: tools.map(() => noWay) };
  const changes = [...new Set([...after.keys(), ...before.keys()])].flatMap((entrance) => {
    const [was, now] = [before.get(entrance) ?? closed, after.get(entrance) ?? closed];
    return [
      { before: was.access, after: now.access },
      ...tools.map((tool, index) => ({
        tool,
        before: was.tools[index]!,
        after: now.tools[index]!,
      })),
    ]
      .filter((change) => effectOf(change.before) !== effectOf(change.after))
      .map((change) => ({
        ...change,
        before: change.before.decision,
        after: change.after.decision,
        approvers: approversOf(change.after),
        through: [entrance],
      }));
  });
  return [...Map.groupBy(changes, keyOf).values()].map((alike) => ({
    ...alike[0]!,
    through: alike.flatMap(({ through }) => through),
  }));
}

function countChanges(cohorts: Iterable<Cohort>): CountedChangeType[] {
  const counted = new Map<string, CountedChangeType>();
  for (const { size, changes } of cohorts) {
    for (const change of changes) {
      const { users = 0, through = [] } = counted.get(keyOf(change)) ?? {};
      counted.set(keyOf(change), {
        ...change,
        users: users + size,
        through: [...new Set([...through, ...change.through])],
      });
    }
  }
  return [...counted].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, change]) => change);
}

/** Tries a resource's policy on everyone, before or after it is saved. */
@Injectable()
export class Previews {
  constructor(
    private readonly drafts: Drafts,
    private readonly resources: Resources,
    private readonly users: PolicyUsers,
    private readonly tools: ProjectTools,
    private readonly warnings: RuleWarnings,
  ) {}

  async preview(
    project: ProjectState,
    args: PolicyArgs,
  ): Promise<Omit<PolicyPreviewType, 'errors'>> {
    const stored = resourceIn(project, args.kind, args.name);
    const draft = await this.draft(project, args);
    if (!draft)
      throw new GangwayError('invalid_request', 'Pass `security` or `source` to preview.');
    const [known, people] = await Promise.all([
      this.tools.underRulesOf(project, draft.resource),
      this.users.people(project),
    ]);
    const before = new PolicyView(project, stored, args, known);
    const after = new PolicyView(project, draft.resource, args, known);
    const tools = known.filter((tool) => before.reaches(tool) || after.reaches(tool));

    const cohorts = new Map<string, Cohort>();
    const cohortOf = (user: UserAttributes): Cohort => {
      const signature = before.signatureOf(user) + after.signatureOf(user);
      let cohort = cohorts.get(signature);
      if (!cohort) {
        const changes = changesBetween(
          before.verdictsOf(user, tools),
          after.verdictsOf(user, tools),
          tools,
        );
        cohorts.set(signature, (cohort = { size: 0, changes }));
      }
      return cohort;
    };
    const affected: { user: UserProfile; changes: VerdictChangeType[] }[] = [];
    for await (const user of inTurns([project.orgId], people)) {
      const cohort = cohortOf(attributesOf(user));
      cohort.size++;
      if (cohort.changes.length > 0) affected.push({ user, changes: cohort.changes });
    }

    return {
      warnings: [
        ...draft.warnings,
        ...(await this.warnings.against(project, draft, {
          tools: known,
          groups: groupsOf(people),
        })),
      ],
      checkedUsers: people.length,
      affectedUsers: affected.length,
      changes: countChanges(cohorts.values()),
      users: await pageOf(args, affected, ({ user }) => personKey(user)),
    };
  }

  async grid(project: ProjectState, args: PolicyGridArgs): Promise<PolicyGridType> {
    const resource =
      (await this.draft(project, args))?.resource ?? resourceIn(project, args.kind, args.name);
    const known = await this.tools.underRulesOf(project, resource);
    const agent = args.agent ?? defaultAgent;
    const view = new PolicyView(project, resource, { ...args, agent }, known);
    const shown = holdsTools(resource) ? known : known.filter((tool) => view.reaches(tool));
    const tools = await pageOf(
      { first: toolsPerPage, after: args.toolsAfter },
      shown,
      ({ path }) => path,
    );
    const { nodes, pageInfo } = await readPage<UserProfile>(args, personKey, (limit, after) =>
      this.users.people(project, { search: args.search ?? undefined, after, limit }),
    );
    const rows = [];
    for await (const user of inTurns([project.orgId], nodes)) {
      const [verdicts] = view.verdictsOf(attributesOf(user), tools.nodes).values();
      rows.push({ user, verdicts: verdicts!.tools.map(({ decision }) => decision) });
    }
    return { tools, rows: { nodes: rows, pageInfo } };
  }

  /** The unsaved edit that the arguments carry, if any, checked as saving would check it. */
  private async draft(
    project: ProjectState,
    { kind, name, security, source }: PolicyArgs,
  ): Promise<{ resource: Resource; source: string; warnings: Problem[] } | undefined> {
    if (source == null && security === undefined) return undefined;
    const keys = source == null ? { security: securityKeys(security) } : {};
    const edited = await this.resources.withKeys(project, { kind, name }, keys);
    const [draft] = await this.drafts.check(project, [
      { ...edited, source: source ?? edited.source },
    ]);
    return draft;
  }
}

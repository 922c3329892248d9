import { Ability } from '@casl/ability';
import type { AccessRule, PolicyTool, ResourceKey, RuleConditions } from '#contracts';
import { type Attempt, matchConditions } from './matcher.ts';
import { NameIndex } from './name-index.ts';
import { anyTool } from './subjects.ts';

/** No tool is looked up under this action, since a name with a wildcard is no plain name. */
const globAction = (position: number): string => `*${position}`;

function indexGlobs(rules: AccessRule[]): NameIndex<number> {
  const globs = new NameIndex<number>();
  for (const [position, { conditions }] of rules.entries()) {
    for (const name of conditions?.names ?? []) globs.add(name, position);
  }
  return globs;
}

export class PolicyAbility extends Ability<[string, string | Attempt], RuleConditions> {
  /** The positions of the rules that hold globs. It is made when a tool is first decided on. */
  private globs?: NameIndex<number>;

  private readonly written: AccessRule[];
  private withTerms?: Map<ResourceKey | undefined, AccessRule[]>;

  constructor(written: AccessRule[]) {
    const filed = written.map((rule, position) =>
      rule.conditions?.names ? { ...rule, action: globAction(position) } : rule,
    );
    super(filed, {
      anyAction: anyTool,
      detectSubjectType: (attempt) => attempt.subject,
      conditionsMatcher: (conditions) => matchConditions(conditions) as (value: object) => boolean,
    });
    this.written = written;
  }

  /** The rules with a glob that covers the tool, the last first. */
  globRulesOf(tool: PolicyTool): Iterable<number> {
    this.globs ??= indexGlobs(this.written);
    return Uint32Array.from(this.globs.find(tool)).sort().reverse();
  }

  /** The subjects of a resource's rules that have `terms`, in the order of its file. */
  termsSubjects(resource: ResourceKey): string[] {
    this.withTerms ??= Map.groupBy(this.written, ({ terms }) => terms?.resource);
    const rules = this.withTerms.get(resource);
    return rules ? [...new Set(rules.map(({ subject }) => subject as string))].reverse() : [];
  }

  /** The last rule that matches, of those under the action and those at `globRules`. */
  ruleFor(
    action: string,
    attempt: Attempt,
    globRules: Iterable<number> = [],
  ): AccessRule | undefined {
    let found = this.relevantRuleFor(action, attempt);
    for (const position of globRules) {
      if (found && found.priority <= this.written.length - 1 - position) break;
      if (this.written[position]!.subject !== attempt.subject) continue;
      const rule = this.relevantRuleFor(globAction(position), attempt);
      if (rule && (!found || rule.priority < found.priority)) found = rule;
    }
    return found?.origin as AccessRule | undefined;
  }
}

const abilities = new WeakMap<AccessRule[], PolicyAbility>();

export function abilityFor(rules: AccessRule[]): PolicyAbility {
  let ability = abilities.get(rules);
  if (!ability) abilities.set(rules, (ability = new PolicyAbility(rules)));
  return ability;
}

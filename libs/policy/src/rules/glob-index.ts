import type { AccessRule, PolicyTool } from '#contracts';
import { anyTool } from './subjects.ts';

/**
 * Files each glob under a CASL action that stands for three fixed characters of it. A tool is then
 * tried against the few globs whose characters it holds, wherever their wildcards are.
 */
export class GlobIndex {
  /** The same rules in the same order, with those that hold globs split by action. */
  readonly rules: AccessRule[];
  private readonly actions = new Map<number, string>();

  constructor(rules: AccessRule[]) {
    const uses = new Map<number, number>();
    const globs = rules.flatMap((rule) => rule.conditions?.names ?? []);
    for (const key of globs.flatMap(keysOfGlob)) uses.set(key, (uses.get(key) ?? 0) + 1);

    const actionOf = (glob: string): string => {
      const [rarest] = keysOfGlob(glob).sort((a, b) => uses.get(a)! - uses.get(b)!);
      if (rarest === undefined) return anyTool;
      this.actions.set(rarest, `*${rarest}`);
      return `*${rarest}`;
    };
    this.rules = rules.flatMap((rule) => {
      if (!rule.conditions?.names) return rule;
      return Array.from(Map.groupBy(rule.conditions.names, actionOf), ([action, names]) => ({
        ...rule,
        action,
        conditions: { ...rule.conditions, names },
      }));
    });
  }

  /** The actions under which a rule for this tool can be filed. */
  actionsOf({ name, path }: PolicyTool): string[] {
    const actions = [name];
    if (this.actions.size === 0) return actions;
    for (const key of keysOf(name + path)) {
      const action = this.actions.get(key);
      if (action && !actions.includes(action)) actions.push(action);
    }
    return actions;
  }
}

const keysOfGlob = (glob: string): number[] => glob.split(/[*?]/).flatMap(keysOf);

/** A number for each three characters in a row. Two that share one only cost a wasted try. */
function keysOf(text: string): number[] {
  const keys: number[] = [];
  let key = 0;
  for (let index = 0; index < text.length; index++) {
    key = ((key << 10) | (text.charCodeAt(index) & 0x3ff)) & 0x3fff_ffff;
    if (index >= 2) keys.push(key);
  }
  return keys;
}

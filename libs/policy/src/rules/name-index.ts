import type { PolicyTool } from '#contracts';

/** The globs that share a start, as far as `depth`. Branches are made when a tool first needs them. */
class Branch<Value> {
  /** The search that last reached this branch by a `*`. */
  visit = 0;
  readonly entries: { glob: string; value: Value }[] = [];
  private readonly depth: number;
  private split?: { ending: Value[]; next: Map<string, Branch<Value>> };

  constructor(depth = 0) {
    this.depth = depth;
  }

  open(): { ending: Value[]; next: Map<string, Branch<Value>> } {
    if (this.split) return this.split;
    const ending: Value[] = [];
    const next = new Map<string, Branch<Value>>();
    for (const entry of this.entries.splice(0)) {
      const code = entry.glob.codePointAt(this.depth);
      if (code === undefined) {
        ending.push(entry.value);
        continue;
      }
      const char = String.fromCodePoint(code);
      if (!next.has(char)) next.set(char, new Branch(this.depth + char.length));
      next.get(char)!.entries.push(entry);
    }
    return (this.split = { ending, next });
  }
}

/**
 * The `names` of many rules as a tree, so that a tool is tried against all at once, and only as far
 * as their starts fit it. A name that starts with `/` is matched against the path instead.
 */
export class NameIndex<Value> {
  private readonly roots: { name?: Branch<Value>; path?: Branch<Value> } = {};
  private searches = 0;

  /** All are added before the first `find`. */
  add(name: string, value: Value): void {
    // One spelling for each run of wildcards, so that `*?*` and `?*` share their branch.
    const glob = name.replace(/[*?]{2,}/g, (run) =>
      run.includes('*') ? `${run.replaceAll('*', '')}*` : run,
    );
    (this.roots[name[0] === '/' ? 'path' : 'name'] ??= new Branch()).entries.push({ glob, value });
  }

  /** Adds to `found` the values of the names that cover the tool. */
  find(tool: PolicyTool, found = new Set<Value>()): Set<Value> {
    if (this.roots.name) this.search(this.roots.name, [...tool.name], found);
    if (this.roots.path) this.search(this.roots.path, [...tool.path], found);
    return found;
  }

  private search(root: Branch<Value>, text: string[], found: Set<Value>): void {
    const search = ++this.searches;
    const stars: [Branch<Value>, number][] = [];
    const walk = (branch: Branch<Value> | undefined, at: number): void => {
      if (!branch) return;
      const { ending, next } = branch.open();
      const star = next.get('*');
      // The earliest arrival at a star can do all that a later one could.
      if (star && star.visit !== search) {
        star.visit = search;
        stars.push([star, at]);
      }
      const char = text[at];
      if (char === undefined) return ending.forEach((value) => found.add(value));
      if (char !== '*' && char !== '?') walk(next.get(char), at + 1);
      walk(next.get('?'), at + 1);
    };
    walk(root, 0);
    for (const [star, from] of stars) {
      const endsHere = star.open().next.size === 0;
      for (let at = endsHere ? text.length : from; at <= text.length; at++) walk(star, at);
    }
  }
}

import type { PolicyTool } from '#contracts';

const [starCode, anyCode] = [0x2a, 0x3f];

/** The globs that share a start, as far as `depth`. Branches are made when a tool first needs them. */
class Branch<Value> {
  /** The search that last reached this branch by a `*`. */
  visit = 0;
  readonly unsorted: { glob: string; value: Value }[] = [];
  readonly ending: Value[] = [];
  star?: Branch<Value>;
  any?: Branch<Value>;
  /** By code point. */
  next?: Map<number, Branch<Value>>;
  private readonly depth: number;

  constructor(depth = 0) {
    this.depth = depth;
  }

  open(): this {
    for (let entry; (entry = this.unsorted.pop());) {
      const code = entry.glob.codePointAt(this.depth);
      if (code === undefined) this.ending.push(entry.value);
      else this.branchFor(code).unsorted.push(entry);
    }
    return this;
  }

  private branchFor(code: number): Branch<Value> {
    const depth = this.depth + (code > 0xffff ? 2 : 1);
    if (code === starCode) return (this.star ??= new Branch(depth));
    if (code === anyCode) return (this.any ??= new Branch(depth));
    this.next ??= new Map();
    if (!this.next.has(code)) this.next.set(code, new Branch(depth));
    return this.next.get(code)!;
  }
}

/**
 * The `names` of many rules as a tree, so that a tool is tried against all at once, and only as far
 * as their starts fit it. A name that starts with `/` is matched against the path instead.
 */
export class NameIndex<Value> {
  private readonly roots: { name?: Branch<Value>; path?: Branch<Value> } = {};
  private searches = 0;

  add(name: string, value: Value): void {
    // One spelling for each run of wildcards, so that `*?*` and `?*` share their branch.
    const glob = name.replace(/[*?]{2,}/g, (run) =>
      run.includes('*') ? `${run.replaceAll('*', '')}*` : run,
    );
    (this.roots[name[0] === '/' ? 'path' : 'name'] ??= new Branch()).unsorted.push({ glob, value });
  }

  /** Adds to `found` the values of the names that cover the tool. */
  find(tool: PolicyTool, found = new Set<Value>()): Set<Value> {
    if (this.roots.name) this.search(this.roots.name, tool.name, found);
    if (this.roots.path) this.search(this.roots.path, tool.path, found);
    return found;
  }

  private search(root: Branch<Value>, text: string, found: Set<Value>): void {
    const codes = Array.from(text, (char) => char.codePointAt(0)!);
    const search = ++this.searches;
    const stars: [Branch<Value>, number][] = [];
    const walk = (branch: Branch<Value>, at: number): void => {
      const { ending, star, any, next } = branch.open();
      // The earliest arrival at a star can do all that a later one could.
      if (star && star.visit !== search) {
        star.visit = search;
        stars.push([star, at]);
      }
      if (at === codes.length) {
        for (const value of ending) found.add(value);
        return;
      }
      const exact = next?.get(codes[at]!);
      if (exact) walk(exact, at + 1);
      if (any) walk(any, at + 1);
    };
    walk(root, 0);
    for (const [star, from] of stars) {
      // No wildcard follows a star, so one with no `next` ends its glob.
      const start = star.open().next ? from : codes.length;
      for (let at = start; at <= codes.length; at++) walk(star, at);
    }
  }
}

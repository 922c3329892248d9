import type { RequestPlan } from '../plan/plan.ts';
import { isOpenEnded, piecesOf, segmentsOf } from '../plan/templates.ts';
import type { Operation } from './operations.ts';

interface Route {
  path: string;
  segments: string[][];
}

/** Where more paths than this go on from a parameter, it takes a slash only if the document says so. */
const mostContinuations = 10;

/** Routers prefer plain text to a placeholder with text, and that to a bare one. */
function rankOf(pieces: string[]): number {
  return pieces.length === 1 ? Infinity : pieces.join('').length;
}

/** How many first segments the two could have in common, and whether the other is preferred there. */
function overlap(own: string[][], other: string[][]): { length: number; preferred?: boolean } {
  let preferred: boolean | undefined;
  let length = 0;
  for (; length < own.length && length < other.length; length++) {
    const [a, b] = [own[length]!, other[length]!];
    if (a.length === 1 && b.length === 1) {
      if (a[0] !== b[0]) break;
    } else if (rankOf(a) !== rankOf(b)) preferred ??= rankOf(b) > rankOf(a);
  }
  return { length, preferred };
}

/**
 * Finds the other operations that an argument could turn a request into, and so get round a rule:
 * `/users/{name}` into `/users/search`, or into `/users/{name}/keys` at a server that decodes `%2F`.
 */
export class Rivals {
  readonly #byMethod = new Map<string, Route[]>();

  constructor(operations: Operation[]) {
    for (const [method, own] of Map.groupBy(operations, (operation) => operation.method)) {
      const paths = own.map(({ path }) => path.split(/[?#]/, 1)[0]!).sort();
      this.#byMethod.set(
        method,
        paths.map((path) => ({ path, segments: piecesOf(path) })),
      );
    }
  }

  /** Notes them in the plan, with the parameters that may hold a slash. */
  guard(plan: RequestPlan): void {
    const inPath = plan.parameters.filter((parameter) => parameter.in === 'path');
    if (inPath.length === 0) return;
    const own = piecesOf(plan.path);
    const written = segmentsOf(plan.path);
    const routes = this.#byMethod.get(plan.method)!.flatMap((route) => {
      const { length, preferred } = overlap(own, route.segments);
      const fits = length === route.segments.length;
      // One that this path fits or goes on from loses to it, unless it is more specific.
      return length === 0 || (fits && !preferred) ? [] : { ...route, length, fits };
    });
    const rivals = routes.filter(
      ({ segments, fits }) => fits && (segments.length === own.length || isOpenEnded(segments)),
    );
    for (const parameter of inPath) {
      const at = written.findIndex((one) => one.includes(`{${parameter.name.toLowerCase()}}`));
      const start = own.slice(0, at + 1);
      const onward = routes.filter(
        ({ segments, length }) =>
          length > at && segments.length > at + 1 && overlap(start, segments).preferred !== false,
      );
      const few = onward.length <= mostContinuations;
      if (few) parameter.slashes ??= 'encoded';
      if (!parameter.slashes) continue;
      // Each of GitLab's tools would list hundreds of paths, so it lists only their next word.
      const wordIn = ({ segments }: Route): string | undefined =>
        !few && isOpenEnded(start) && segments[at + 1]!.length === 1
          ? segments[at + 1]![0]
          : undefined;
      const words = new Set(onward.flatMap((route) => wordIn(route) ?? []));
      if (words.size > 0) parameter.onward = [...words];
      rivals.push(...onward.filter((route) => !wordIn(route)));
    }
    if (rivals.length > 0) plan.rivals = [...new Set(rivals.map(({ path }) => path))];
  }
}

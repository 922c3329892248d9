import { LRUCache } from 'lru-cache';
import type { Document, Node, Pair } from 'yaml';
import { isAlias, isMap, isPair, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import type { JsonObject, Problem } from '#contracts';
import { isJsonObject } from '#contracts';
import { exactNumberTag, yamlNumber } from './numbers.ts';

export type Path = readonly PropertyKey[];

/** Under these keys a number is a number however it is spelled. */
const jsonKeys = new Set<unknown>(['input_schema', 'arguments', 'extra_body']);

/** The parser searches the document for each one. */
const maxAliases = 200;

const remedies: Record<string, string> = {
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put text that holds ": " in quotes.',
  MULTIPLE_DOCS: 'Keep one resource in each file.',
  RESOURCE_EXHAUSTION: 'It is nested too deep.',
  TAB_AS_INDENT: 'Indent with spaces.',
  TAG_RESOLVE_FAILED: 'Put text that starts with "!" in quotes.',
};

/** Checking one resource reads its text several times, and a large one takes seconds to parse. */
const recent = new LRUCache<string, YamlFile>({ max: 2 });

/** One parsed YAML file, which knows the line of each value. */
export class YamlFile {
  readonly document: Document.Parsed;
  /** Unset if the file is not a well-formed mapping; `problems` then says why. */
  readonly value: JsonObject | undefined;
  readonly problems: Problem[] = [];
  private readonly lines = new LineCounter();
  private readonly file: string;
  private readonly text: string;

  /** For readers, who share it. Whoever edits the document makes a new one. */
  static of(file: string, text: string): YamlFile {
    const key = `${file}\n${text}`;
    const yaml = recent.get(key) ?? new YamlFile(file, text);
    recent.set(key, yaml);
    return yaml;
  }

  constructor(file: string, text: string) {
    this.file = file;
    this.text = text;
    // Pretty errors quote the source, which may hold a secret.
    this.document = parseDocument(text, {
      lineCounter: this.lines,
      merge: true,
      customTags: [exactNumberTag],
      // The parser's own check is quadratic in the number of keys.
      uniqueKeys: false,
      prettyErrors: false,
      logLevel: 'error',
    });
    this.value = this.read();
  }

  /** The value at a path, through aliases and merge keys. */
  nodeAt(path: Path): Node | undefined {
    const { node, depth } = this.descend(path);
    return depth === path.length ? node : undefined;
  }

  /** A problem at a path's key, or at the nearest ancestor that the file has. */
  problemAt(path: Path, severity: Problem['severity'], message: string): Problem {
    return this.problemAtOffset(this.descend(path).offset, severity, message);
  }

  lineAt(path: Path): number {
    return this.lines.linePos(this.descend(path).offset).line;
  }

  private problemAtOffset(offset: number, severity: Problem['severity'], message: string): Problem {
    const { line, col } = this.lines.linePos(offset);
    return { severity, file: this.file, line: line || 1, column: col || 1, message };
  }

  private read(): JsonObject | undefined {
    const fault = this.firstFault();
    if (fault) return this.fail(...fault);
    try {
      const value: unknown = this.document.toJS() ?? {};
      if (isJsonObject(value)) return value;
      return this.fail(0, 'The file must hold keys with values, as in "type: connector".');
    } catch (error) {
      return this.fail(
        0,
        `${(error as Error).message}. Use fewer aliases, and merge only mappings.`,
      );
    }
  }

  private fail(offset: number, message: string): undefined {
    this.problems.push(this.problemAtOffset(offset, 'error', message));
  }

  /** Later faults mostly follow from the first, so only that one is reported. */
  private firstFault(): [offset: number, message: string] | undefined {
    const unstorable = this.text.search(/[\0\p{Surrogate}]/u);
    if (unstorable >= 0) return [unstorable, 'This is not text. Save the file as UTF-8.'];

    const faults = [...this.document.errors, ...this.document.warnings].map(
      ({ pos, code, message }): [number, string] => [
        pos[0],
        `${message.replace(/[:;] .*/s, '')}. ${remedies[code] ?? 'Check the indentation and quotes.'}`,
      ],
    );
    if (this.document.errors.some(({ code }) => code === 'RESOURCE_EXHAUSTION')) return faults[0];

    // Text copied from a web page: these look like spaces, and YAML does not take them as such.
    const noBreakSpace = this.text.indexOf('\u00a0');
    if (noBreakSpace >= 0 && faults.length > 0) {
      faults.unshift([noBreakSpace, 'This is a no-break space. Type an ordinary one.']);
    }

    const anchors = new Map<string, Node>();
    let aliases = 0;
    visit(this.document, {
      Node: (_key, node, ancestors) => {
        const offset = node.range?.[0] ?? 0;
        if (isAlias(node)) {
          const target = anchors.get(node.source);
          if (++aliases === maxAliases + 1) {
            faults.push([offset, `A file may use ${maxAliases} aliases. Use fewer aliases.`]);
          } else if (!target) {
            faults.unshift([
              offset,
              'This alias has no anchor. Put text that starts with "*" in quotes.',
            ]);
          } else if (ancestors.includes(target)) {
            faults.unshift([offset, 'This alias is inside its own anchor. Write the value out.']);
          }
          return;
        }
        if (node.anchor) anchors.set(node.anchor, node);
        // YAML drops a lone `!` as a tag, which would turn `if: ! "..."` into its opposite.
        if (node.tag === '!') {
          faults.push([offset, 'YAML ignores a "!" before a value. Write NOT, inside the quotes.']);
        }
        if (isMap(node) && node.flow && this.text.startsWith('{{', offset)) {
          faults.unshift([offset, 'A value that starts with {{ must be in quotes: "{{ ... }}".']);
        }
        const repeated = isMap(node) && repeatedKey(node.items);
        if (repeated)
          faults.push([
            repeated.range?.[0] ?? offset,
            'Keys must be unique. Remove one of the two.',
          ]);
        // `0123` and a client ID such as `1234.5670` must not lose digits on their way to text.
        if (isScalar(node) && typeof node.value === 'number' && `${node.value}` !== node.source) {
          const json = ancestors.some((pair) => isPair(pair) && jsonKeys.has(keyOf(pair)));
          node.value = json ? yamlNumber(node.source!, node.value) : node.source;
          if (node.value === undefined) {
            faults.push([offset, 'JSON has no such number. Put it in quotes if it is text.']);
          }
        }
      },
    });
    const line = (offset: number) => this.lines.linePos(offset).line;
    return faults.sort(([a], [b]) => line(a) - line(b))[0];
  }

  private descend(path: Path): { node: Node | undefined; depth: number; offset: number } {
    let node = this.resolve(this.document.contents);
    let offset = node?.range?.[0] ?? 0;
    let depth = 0;
    for (const key of path) {
      const entry = isSeq(node) ? node.items[Number(key)] : this.pairIn(node, String(key));
      if (!entry) break;
      offset = ((isPair(entry) ? entry.key : entry) as Node).range?.[0] ?? offset;
      node = this.resolve(isPair(entry) ? entry.value : entry);
      depth++;
    }
    return { node, depth, offset };
  }

  private pairIn(map: Node | undefined, key: string): Pair | undefined {
    if (!isMap(map)) return undefined;
    const own = map.items.find((pair) => keyOf(pair) === key);
    if (own) return own;
    const merged = this.resolve(map.items.find((pair) => keyOf(pair) === '<<')?.value);
    return (isSeq(merged) ? merged.items : [merged])
      .map((source) => this.pairIn(this.resolve(source), key))
      .find(Boolean);
  }

  private resolve(node: unknown): Node | undefined {
    return isAlias(node) ? node.resolve(this.document) : ((node as Node | null) ?? undefined);
  }
}

function repeatedKey(pairs: Pair[]): Node | undefined {
  const seen = new Set<string | undefined>();
  const repeated = pairs.find((pair) => seen.has(keyOf(pair)) || !seen.add(keyOf(pair)));
  return repeated?.key as Node | undefined;
}

function keyOf({ key }: Pair): string | undefined {
  return isScalar(key) ? key.source : undefined;
}

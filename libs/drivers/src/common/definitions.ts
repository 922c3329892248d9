import {
  canonicalJson,
  GangwayError,
  isJsonObject,
  type JsonObject,
  type ToolDefinition,
} from '#contracts';
import { cleanText, flag, jsonBytes, nestedDeeperThan, parseJson } from '#mcp';
import type { ListingLimits, ListingNote } from './listings.ts';

/** Why a driver cannot call a tool with this input schema, if it cannot. */
type SchemaCheck = (inputSchema: JsonObject) => string | undefined;

const maxNameLength = 256;
const maxNotes = 200;
const maxListingBytes = 32 * 1024 * 1024;

function usableName(name: unknown): name is string {
  if (typeof name !== 'string' || name.length > maxNameLength) return false;
  return name.trim() !== '' && name.isWellFormed() && !/\p{Cc}/u.test(name);
}

function annotations(raw: unknown): ToolDefinition['annotations'] {
  if (!isJsonObject(raw)) return undefined;
  return {
    title: cleanText(raw.title, 500),
    readOnlyHint: flag(raw.readOnlyHint),
    destructiveHint: flag(raw.destructiveHint),
    openWorldHint: flag(raw.openWorldHint) || undefined,
  };
}

function via(meta: unknown): string[] | undefined {
  const hops = isJsonObject(meta) ? meta['gangway/via'] : undefined;
  return Array.isArray(hops)
    ? hops.slice(0, 16).flatMap((hop) => cleanText(hop, 64) ?? [])
    : undefined;
}

/** What the MCP Apps extension says of a tool. Its first draft had the flat key. */
function app(meta: unknown): ToolDefinition['app'] {
  if (!isJsonObject(meta)) return undefined;
  const ui = isJsonObject(meta.ui) ? meta.ui : {};
  const resourceUri = cleanText(ui.resourceUri ?? meta['ui/resourceUri']);
  const visibility =
    ui.visibility == null
      ? undefined
      : (['model', 'app'] as const).filter((viewer) => [ui.visibility].flat().includes(viewer));
  return resourceUri || visibility ? { resourceUri, visibility } : undefined;
}

/** Gathers a listing's tools page by page. Each is repaired or set aside on its own. */
export class Definitions {
  readonly notes: ListingNote[] = [];
  readonly #tools = new Map<string, ToolDefinition>();
  readonly #repeated = new Set<string>();
  readonly #limits: ListingLimits;
  readonly #problemOf?: SchemaCheck;
  #bytes = 0;

  constructor(limits: ListingLimits, problemOf?: SchemaCheck) {
    this.#limits = limits;
    this.#problemOf = problemOf;
  }

  get tools(): ToolDefinition[] {
    return [...this.#tools.values()];
  }

  get count(): number {
    return this.#tools.size;
  }

  note(note: ListingNote): void {
    if (this.notes.length < maxNotes) this.notes.push(note);
  }

  /** Throws when the listing as a whole passes a limit. */
  add(raw: unknown, request?: JsonObject): void {
    const name = isJsonObject(raw) ? raw.name : undefined;
    if (!isJsonObject(raw) || !usableName(name)) {
      const reason = `A tool's name must be printable text of at most ${maxNameLength} characters.`;
      return this.note({ tool: cleanText(name, 80), setAside: true, reason });
    }
    const definition = this.#repair(name, raw, request);
    if (typeof definition === 'string') {
      return this.note({ tool: name, setAside: true, reason: definition });
    }
    const first = this.#tools.get(name);
    if (first) {
      if (this.#repeated.has(name)) return;
      this.#repeated.add(name);
      if (canonicalJson(first) === canonicalJson(definition)) return;
      const reason = 'The server lists this name more than once. The first definition is used.';
      return this.note({ tool: name, setAside: false, reason });
    }
    this.#tools.set(name, definition);
    this.#bytes += jsonBytes(definition);
    const { tools_per_server: maxTools } = this.#limits;
    if (this.count > maxTools || this.#bytes > maxListingBytes) {
      const over =
        this.count > maxTools
          ? `${maxTools} tools, the limit for one server (tools_per_server)`
          : `${maxListingBytes} bytes of definitions, the limit for one server`;
      throw new GangwayError(
        'config_error',
        `The server lists more than ${over}. Have it offer fewer tools.`,
      );
    }
  }

  /** The usable definition, or the reason that there is none. */
  #repair(name: string, raw: JsonObject, request?: JsonObject): ToolDefinition | string {
    const { tool_definition_bytes: maxBytes, tool_definition_depth: maxDepth } = this.#limits;
    const inputSchema = this.#inputSchema(name, raw);
    if (!inputSchema)
      return 'Its input schema does not describe an object, as MCP arguments must be.';
    if (nestedDeeperThan(inputSchema, maxDepth)) {
      return `Its input schema is nested more than ${maxDepth} deep (tool_definition_depth).`;
    }
    const problem = this.#problemOf?.(inputSchema);
    if (problem) return cleanText(problem, 300)!;

    const definition: ToolDefinition = {
      name,
      title: cleanText(raw.title, 500),
      description: cleanText(raw.description),
      inputSchema,
      annotations: annotations(raw.annotations),
      via: via(raw._meta),
      request,
      app: app(raw._meta),
      needsTask:
        (isJsonObject(raw.execution) && raw.execution.taskSupport === 'required') || undefined,
    };
    const spare = maxBytes - jsonBytes(definition);
    if (spare < 0)
      return `Its definition is larger than ${maxBytes} bytes (tool_definition_bytes).`;
    const output = raw.outputSchema;
    if (isJsonObject(output) && !nestedDeeperThan(output, maxDepth) && jsonBytes(output) < spare) {
      definition.outputSchema = output;
    } else if (output != null) {
      const reason = 'Its output schema is malformed or too large, and is ignored.';
      this.note({ tool: name, setAside: false, reason });
    }
    return definition;
  }

  #inputSchema(name: string, raw: JsonObject): JsonObject | undefined {
    const { inputSchema } = raw;
    if (isJsonObject(inputSchema) && inputSchema.type === 'object') return inputSchema;
    const given = inputSchema ?? raw.input_schema ?? raw.parameters;
    const parsed = typeof given === 'string' ? parseJson(given) : given;
    // PHP writes an empty object as `[]`.
    const empty = given == null || parsed === true || (Array.isArray(parsed) && !parsed.length);
    const schema = empty ? {} : parsed;
    if (!isJsonObject(schema)) return undefined;
    const types = [schema.type ?? 'object'].flat();
    if (!types.some((type) => typeof type === 'string' && type.toLowerCase() === 'object')) {
      return undefined;
    }
    const reason = 'Its input schema was missing or not declared as an object, and is read as one.';
    this.note({ tool: name, setAside: false, reason });
    return { ...schema, type: 'object' };
  }
}

import type { JsonObject, ToolDefinition } from '#contracts';
import { cleanText } from '../values/values.ts';
import { geminiSchema } from './gemini-schema.ts';
import { objectRoot } from './object-root.ts';
import { portableSchema } from './portable-schema.ts';
import { addWords, type Schema } from './schema.ts';

const maxDescriptionLength = 8000;

/** Anthropic refuses a request with any other name among a tool's own arguments. */
const anthropicArgument = /^[a-zA-Z0-9_.-]{1,64}$/;

/** OpenAI refuses an object without `properties` and an array without `items`, at any depth. */
function filled(schema: Schema, adapt?: (node: Schema) => void): Schema {
  const nested = (node: Schema) => filled(node, adapt);
  const { type = [], properties, items, anyOf, additionalProperties: others } = schema;
  const complete = { ...schema };
  if (properties ?? type.includes('object')) {
    const members = Object.entries(properties ?? {});
    complete.properties = Object.fromEntries(
      members.map(([name, member]) => [name, nested(member)]),
    );
  }
  if (items ?? type.includes('array')) complete.items = nested(items ?? {});
  if (anyOf) complete.anyOf = anyOf.map(nested);
  if (typeof others === 'object') complete.additionalProperties = nested(others);
  adapt?.(complete);
  return complete;
}

const mostRepeats = 1000;
const countWords = {
  minLength: ['At least', 'characters'],
  maxLength: ['At most', 'characters'],
  minItems: ['At least', 'items'],
  maxItems: ['At most', 'items'],
};

/**
 * llama.cpp, and the servers built on it, compile all the tools into one grammar. That fails on a
 * count of 2,000, and on patterns as ordinary as `\d+`.
 */
function spareGrammar(node: Schema): void {
  if (typeof node.pattern === 'string') addWords(node, `Must match ${node.pattern}`);
  delete node.pattern;
  for (const [key, [bound, unit]] of Object.entries(countWords)) {
    const count = node[key];
    if (typeof count !== 'number' || count <= mostRepeats) continue;
    addWords(node, `${bound} ${count} ${unit}.`);
    delete node[key];
  }
}

/** Arguments such as `$filter` move into the description, and keep their names for the call. */
function describeOddArguments(root: Schema): void {
  for (const [name, property] of Object.entries(root.properties!)) {
    if (anthropicArgument.test(name)) continue;
    const need = root.required?.includes(name) ? 'needs' : 'takes';
    addWords(
      root,
      `It also ${need} the argument ${JSON.stringify(name)}: ${JSON.stringify(property)}.`,
    );
    delete root.properties![name];
    root.required &&= root.required.filter((other) => other !== name);
    root.additionalProperties = true;
  }
}

interface Dialect {
  eachNode?(node: Schema): void;
  root?(root: Schema): void;
  whole?(schema: Schema): JsonObject;
}

/** What model APIs refuse in a schema. Each is named for the API that it was learnt from. */
const dialects = {
  openai: {},
  openai_compatible: { eachNode: spareGrammar },
  anthropic: { root: describeOddArguments },
  bedrock: { root: describeOddArguments },
  google: { whole: geminiSchema },
} satisfies Record<string, Dialect>;

export type SchemaDialect = keyof typeof dialects;

/** A tool as one provider accepts it. One bad tool would make the provider refuse them all. */
export function modelTool(
  tool: Pick<ToolDefinition, 'name' | 'title' | 'description' | 'inputSchema'>,
  name: SchemaDialect,
): { description: string; inputSchema: JsonObject } {
  const dialect: Dialect = dialects[name];
  const root = filled(objectRoot(portableSchema(tool.inputSchema)), dialect.eachNode);
  dialect.root?.(root);
  const { description: rules, ...schema } = root;
  const summary = [tool.description, tool.title, tool.name]
    .map((text) => cleanText(text, maxDescriptionLength))
    .find(Boolean);
  const words = new Set([summary ?? 'A tool.', cleanText(rules, maxDescriptionLength)]);
  return {
    description: [...words].filter(Boolean).join('\n\n'),
    inputSchema: dialect.whole?.(schema) ?? schema,
  };
}

import { githubTools } from './github.ts';
import { digest, draw, prose, word } from './seeded.ts';

export const wireFormats = ['openai_compatible', 'anthropic'] as const;
/** Responses, Gemini and Converse, which Gangway speaks through the AI SDK's providers. */
export const sdkFormats = ['openai', 'google', 'bedrock'] as const;
export type WireFormat = (typeof wireFormats | typeof sdkFormats)[number];

/** One message: the model makes its calls one after another, then streams an answer. */
export const workload = { tools: 120, calls: 3, deltas: 200, deltaMs: 10, chatsAtOnce: 16 };

/** The model answers this at once with the same words, and then keeps its stream open. */
export const heldPrompt = 'Hold on.';

/** One call and 20 deltas with no pause, so that the fixed costs of a message stand out. */
export const briefPrefix = 'Briefly';

/** About 20,000 characters of Markdown, in 1,000 deltas. */
export const longPrompt = 'At length.';

export const legacyRevision = '2025-11-25';
export const modernRevision = '2026-07-28';

/** An MCP server, under the upstream's origin. */
export function serverPath(tools = workload.tools, revision = legacyRevision): string {
  return `/mcp/${revision}/${tools}`;
}

export const calledTool = 'look_up_record';
export const calledPath = '/mcp/records/look-up-record';

export interface CallArguments {
  key: string;
  /** Characters of the result. */
  size?: number;
  form?: 'json' | 'events';
  /** The record as an object, which a result then holds both as text and as data. */
  structured?: boolean;
}

function generatedTool(name: string): object {
  const others = Array.from({ length: 1 + draw(name, 8) }, (_, index) => `field_${index}`);
  const properties = ['key', ...others].map((field) => [
    field,
    { type: 'string', description: prose(name + field, 30 + draw(name + field, 60)) },
  ]);
  return {
    name,
    description: `Finds the records of ${name}. ${prose(name, draw(name, 200))}`,
    inputSchema: { type: 'object', properties: Object.fromEntries(properties), required: ['key'] },
  };
}

/** Up to five in six are those of GitHub's MCP server. */
export function tools(count = workload.tools): object[] {
  const real = githubTools()
    .sort((a, b) => digest(a.name).localeCompare(digest(b.name)))
    .slice(0, (count * 5) / 6);
  const generated = Array.from({ length: count - real.length }, (_, index) =>
    generatedTool(index === 0 ? calledTool : `list_table_${index}`),
  );
  return [...real, ...generated];
}

/** What the tool gives for a key. A shorter one is the start of a longer one. */
export function record(key: string, size = 1000): string {
  return `Record ${digest(key)} ${prose(key, size - 48)}`;
}

/** The text as it stands inside a JSON string. */
export function inJson(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

function markdown(index: number): string {
  const [a, b] = [digest(`${index}`).slice(0, 8), digest(`${index}.`).slice(0, 8)];
  const line = index % 50;
  if (line === 0) return `\n\n## Part ${index / 50}\n\n`;
  if (line === 25) return '\n\n| A | B |\n|---|---|\n';
  if (line === 35) return '\n```js\n';
  if (line === 45) return '```\n\n';
  if (line < 25) return `${a} and **${b}** `;
  return line < 35 ? `| ${a} | ${b} |\n` : line < 45 ? `let _${a} = '${b}';\n` : `- ${a} ${b}\n`;
}

/** Only a message's last line counts, so that files and padding may stand before it. */
export function promptOf(message: string): string {
  return message.slice(message.lastIndexOf('\n') + 1);
}

/** The deltas of the answer. They follow from the prompt, so the load can check every reply. */
export function answer(prompt: string): string[] {
  if (prompt === longPrompt) return Array.from({ length: 1000 }, (_, index) => markdown(index));
  const length = prompt.startsWith(briefPrefix) ? 20 : workload.deltas;
  return Array.from({ length }, (_, index) => `${word(`${prompt} ${index}`)} `);
}

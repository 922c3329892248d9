import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const wireFormats = ['openai_compatible', 'anthropic'] as const;
export type WireFormat = (typeof wireFormats)[number];

/** One message: the model makes its calls one after another, then streams an answer. */
export const workload = { tools: 120, calls: 3, deltas: 200, deltaMs: 10, chatsAtOnce: 16 };

/** The model answers this at once with the same words, and then keeps its stream open. */
export const heldPrompt = 'Hold on.';

export const legacyRevision = '2025-11-25';
export const modernRevision = '2026-07-28';

/** The MCP server of the chat benchmarks, under the upstream's origin. */
export const chatServerPath = `/mcp/${legacyRevision}/json`;

export const calledTool = 'look_up_record';

function digest(text: string): string {
  return createHash('sha1').update(text).digest('hex');
}

function generatedTool(name: string): object {
  const properties = ['key', 'owner', 'state', 'after', 'sort'].map((field) => [
    field,
    { type: 'string', description: `Keeps the records whose ${field} has this value.` },
  ]);
  return {
    name,
    description: `Finds the records of ${name} that match all the given fields, newest first.`,
    inputSchema: { type: 'object', properties: Object.fromEntries(properties), required: ['key'] },
  };
}

/** GitHub's real tools where `GANGWAY_REFERENCE_DIR` has them, and generated ones for the rest. */
export function tools(): object[] {
  const folder = process.env.GANGWAY_REFERENCE_DIR;
  const catalog = folder && readFileSync(join(folder, 'catalogs/github.json'), 'utf8');
  const real: object[] = catalog ? JSON.parse(catalog).result.tools.slice(0, 100) : [];
  const generated = Array.from({ length: workload.tools - real.length }, (_, index) =>
    generatedTool(index === 0 ? calledTool : `list_table_${index}`),
  );
  return [...real, ...generated];
}

/** What the tool gives for a key: about 1 KB. */
export function record(key: string): string {
  return `Record ${digest(key).repeat(25)}`;
}

/** The deltas of the answer. They follow from the prompt, so the load can check every reply. */
export function answer(prompt: string): string[] {
  const seed = digest(prompt);
  return Array.from({ length: workload.deltas }, (_, i) => `${seed.slice(i % 36, (i % 36) + 4)} `);
}

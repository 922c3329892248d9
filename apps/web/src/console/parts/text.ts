import { readJson } from '#contracts';

/** A form's field, without the spaces around it. */
export function textOf(values: FormData, name: string): string {
  return String(values.get(name) ?? '').trim();
}

export function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}

export function wordsOf(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString()} ${count === 1 ? one : many}`;
}

export function milliseconds(ms: number | null): string {
  if (ms === null) return '–';
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

/** Undefined for an empty field. `subject` begins the fault: in a form, it is the control's name. */
export function jsonObjectOf(text: string, subject: string): object | undefined {
  if (!text.trim()) return undefined;
  const remedy = `${subject} must be a JSON object, such as {"name": "value"}.`;
  if (!text.trim().startsWith('{')) throw new Error(remedy);
  try {
    return readJson(text) as object;
  } catch (cause) {
    throw new Error(remedy, { cause });
  }
}

export function slugOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '');
}

/** `agent/analyst` as `agent analyst`. */
export function nameOfKey(key: string): string {
  return key.replace(/^mcp_server/, 'MCP server').replace('/', ' ');
}

/** The warning for something that these resources need. */
export function usedBy(dependants: string[]): string[] {
  return dependants.length > 0 ? [`It is used by: ${dependants.map(nameOfKey).join(', ')}.`] : [];
}

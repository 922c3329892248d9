import { GangwayError, isJsonObject } from '#contracts';
import { possibleBodies } from './branches.ts';
import { maxMadeLength } from './functions.ts';
import { memoize } from './memoize.ts';
import type { Template } from './syntax.ts';
import { parseTemplate } from './syntax.ts';
import type { Reading, Scope } from './terms.ts';
import { evaluateTerm } from './terms.ts';
import { asText } from './values.ts';

/** A reference can be repeated, so the size of a template does not bound what it renders to. */
const maxRenderedLength = 16 * 1024 * 1024;

const parsed = memoize(parseTemplate);

/** A template reads what one user lacks. It may work for all others. */
export class MissingAttribute extends GangwayError {}

/** Renders in one pass: a value that looks like a template stays as it is. */
export function renderTemplate(text: string, scope: Scope): string {
  if (!text.includes('{{')) return text;
  const reading: Reading = { scope, missing: [] };
  return render(parsed(text), reading) ?? refuse(reading);
}

/**
 * Renders every string in a value. A string that is a single reference keeps its value's type.
 * `check` sees what each string becomes, and can end the work by throwing.
 */
export function resolveReferences(
  value: unknown,
  scope: Scope,
  check?: (resolved: unknown) => void,
): unknown {
  if (Array.isArray(value)) return value.map((item) => resolveReferences(item, scope, check));
  if (isJsonObject(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, resolveReferences(item, scope, check)]),
    );
  }
  if (typeof value !== 'string') return value;
  const reading: Reading = { scope, missing: [] };
  const resolved = resolveText(value, reading) ?? refuse(reading);
  check?.(resolved);
  return resolved;
}

/** The typed value of one string, or `undefined` if it needs something that is missing. */
export function resolveText(text: string, reading: Reading): unknown {
  if (!text.includes('{{')) return text;
  const template = parsed(text);
  const [first] = template;
  return template.length === 1 && first?.type === 'action'
    ? evaluateTerm(first.value, reading)
    : render(template, reading);
}

function render(template: Template, reading: Reading): string | undefined {
  let output = '';
  for (const node of template) {
    let text: string | undefined;
    if (node.type === 'text') {
      text = node.text;
    } else if (node.type === 'action') {
      const value = evaluateTerm(node.value, reading);
      text = asText(value) ?? JSON.stringify(value);
    } else {
      const [body, other] = possibleBodies(node, reading);
      text = body && !other ? render(body, reading) : undefined;
    }
    if (text === undefined || output.length + text.length > maxRenderedLength) return undefined;
    output += text;
  }
  return output;
}

function refuse({ missing }: Reading): never {
  const path = missing.at(-1);
  const Fault = path?.startsWith('.user.') ? MissingAttribute : GangwayError;
  throw new Fault('config_error', describeMissing(path));
}

function describeMissing(path: string | undefined): string {
  if (!path) {
    return `A template gave a function a value that it cannot use, or made too much text (${maxMadeLength} characters from one function, ${maxRenderedLength} in all). Check its arguments.`;
  }
  const [, root, ...rest] = path.split('.');
  const name = rest.join('.');
  if (root === 'env') {
    return `The variable ${name} is not set. Add it to .env, or to a hosted project with "gangway env set ${name}".`;
  }
  if (root === 'sealed') return `No secret is stored for ${name}. Enter it again.`;
  return `A template reads ${path}, which is missing. Supply it, or guard it with {{ if ${path} }}.`;
}

import type { Scalar } from 'yaml';
import { isScalar, visit } from 'yaml';
import type { JsonObject, ResourceSource } from '#contracts';
import { isJsonObject } from '#contracts';
import { checkTemplate, type Literal, templateLiterals, templateReferences } from '#policy';
import { resourceFile } from './files.ts';
import { credentialRoots } from './keys/endpoint.ts';
import { defaultProjectLimits } from './keys/limits.ts';
import { environments } from './yaml/overrides.ts';
import { YamlFile } from './yaml/yaml-file.ts';
import type { Field } from './keys/key.ts';
import { kinds } from './kinds/index.ts';

export const credentialName =
  /auth|token|secret|password|credential|cookie|signature|key$|jwt|bearer/i;
export const credentialParameter =
  /(key|token|secret|password|credential|signature|sig|auth|jwt)$/i;
const scheme = /^\s*((bearer|basic|token|api-?key|bot)\s+)?/i;
const templateOptions = { roots: credentialRoots, maxDepth: defaultProjectLimits.condition_depth };

/** Where a secret may be written. */
interface Place {
  path: string[];
  isUrl: boolean;
}

export interface LiftedSource {
  /** With `{{ sealed "field" }}` in place of each secret. */
  source: ResourceSource;
  /** By field: `token`, `headers.Authorization`, `prod.api_key`; `url.1` for a part of one. */
  secrets: Record<string, string>;
  /** Every field that the new source reads, whether lifted now or earlier. */
  referenced: string[];
}

/** Takes literal secrets out of a source, and changes nothing else in its text. */
export function liftSecrets(source: ResourceSource): LiftedSource {
  const holding = (...what: Field['holds'][]): Field[] =>
    kinds[source.kind].fields.filter(({ holds }) => what.includes(holds));
  // A value that several keys share by an alias is sealed as the first of them, so whole if it can be.
  const fields = [...holding('secret'), ...holding('url', 'location'), ...holding('headers')];
  if (!fields.length) return { source, secrets: {}, referenced: [] };
  const file = resourceFile(source);
  const yaml = YamlFile.of(file, source.source);
  const places = new Map<Scalar, Place>();
  for (const place of yaml.value ? secretPlaces(yaml.value, fields) : []) {
    const node = yaml.nodeAt(place.path);
    if (isScalar(node) && node.value !== null && !places.has(node)) places.set(node, place);
  }

  const secrets: Record<string, string> = {};
  const taken = new Set(sealedFields(yaml));
  let text = source.source;
  for (const [node, place] of [...places].sort(([a], [b]) => b.range![0] - a.range![0])) {
    const value = String(node.value).trim();
    const sealed = sealValue(value, place, secrets, taken);
    if (sealed === value) continue;
    const [start, end] = node.range!;
    // A block scalar's range takes in its last line break, which must stay.
    const rest = text.slice(start + text.slice(start, end).trimEnd().length);
    const quoted = /\p{Cc}/u.test(sealed)
      ? JSON.stringify(sealed)
      : `'${sealed.replaceAll("'", "''")}'`;
    text = text.slice(0, start) + quoted + rest;
  }
  return {
    source: { ...source, source: text },
    secrets,
    referenced: sealedFields(YamlFile.of(file, text)),
  };
}

/** Moves a value's secret parts to `secrets`, under fields that the source has not `taken`. */
function sealValue(
  value: string,
  { path, isUrl }: Place,
  secrets: Record<string, string>,
  taken: Set<string>,
): string {
  if (!value || checkTemplate(value, templateOptions)) return value;
  const field = path.join('.');
  if (!isUrl && !value.includes('{{')) {
    secrets[field] = value;
    return `{{ sealed "${field}" }}`;
  }
  let sealed = '';
  let copied = 0;
  let count = 0;
  for (const part of templateLiterals(value).flatMap(isUrl ? secretsInUrl : secretsInCredential)) {
    do count++;
    while (taken.has(`${field}.${count}`));
    secrets[`${field}.${count}`] = part.text;
    const reference = `sealed "${field}.${count}"`;
    sealed +=
      value.slice(copied, part.start) + (part.quoted ? `(${reference})` : `{{ ${reference} }}`);
    copied = part.end;
  }
  return sealed + value.slice(copied);
}

/** Beside a template, all is taken for secret but punctuation and a scheme such as `Bearer`. */
function secretsInCredential(literal: Literal): Literal[] {
  const rest = literal.text.replace(scheme, '');
  if (!/[\p{L}\p{N}]/u.test(rest)) return [];
  if (literal.quoted) return [literal];
  return [{ ...literal, text: rest, start: literal.end - rest.length }];
}

function secretsInUrl({ text, start, quoted }: Literal): Literal[] {
  if (quoted) return [];
  return [...text.matchAll(/[?&]([\w.-]+)=([^&#]+)/g)].flatMap(
    ({ 0: whole, 1: name, 2: value, index }) => {
      const end = start + index + whole.length;
      return credentialParameter.test(name!)
        ? { text: value!, start: end - value!.length, end, quoted }
        : [];
    },
  );
}

function secretPlaces(file: JsonObject, fields: Field[]): Place[] {
  const within = (block: unknown, ...above: string[]): Place[] =>
    fields.flatMap(({ key = '', holds }) => {
      const value = isJsonObject(block) ? block[key] : undefined;
      if (holds !== 'headers') return { path: [...above, key], isUrl: holds !== 'secret' };
      return Object.keys(isJsonObject(value) ? value : {})
        .filter((name) => credentialName.test(name))
        .map((name) => ({ path: [...above, key, name], isUrl: false }));
    });
  return [...within(file), ...environments.flatMap((name) => within(file[name], name))];
}

function sealedFields({ document }: YamlFile): string[] {
  const fields = new Set<string>();
  visit(document, {
    Scalar(_key, { value }) {
      if (
        typeof value !== 'string' ||
        !value.includes('sealed') ||
        checkTemplate(value, templateOptions)
      )
        return;
      for (const [root, field] of templateReferences(value)) {
        if (root === 'sealed' && field) fields.add(field);
      }
    },
  });
  return [...fields];
}

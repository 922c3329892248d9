import type { Scalar } from 'yaml';
import { isScalar, visit } from 'yaml';
import type { JsonObject, ResourceSource } from '#contracts';
import { isJsonObject } from '#contracts';
import { checkTemplate, templateReferences } from '#policy';
import { credentialRoots } from './kinds/endpoint.ts';
import { defaultProjectLimits } from './limits.ts';
import { environments } from './yaml/overrides.ts';
import { YamlFile } from './yaml/yaml-file.ts';

const secretKeys = ['token', 'oauth_client_secret', 'oauth_private_key', 'api_key'];
const credentialHeader = /auth|token|secret|password|credential|cookie|signature|key$|jwt|bearer/i;

export interface LiftedSource {
  /** With `{{ sealed "field" }}` in place of each secret. */
  source: ResourceSource;
  /** By field: `token`, `headers.Authorization`, `prod.api_key`. */
  secrets: Record<string, string>;
  /** Every field that the new source reads, whether lifted now or earlier. */
  referenced: string[];
}

/** Takes literal secrets out of a source, and changes nothing else in its text. */
export function liftSecrets(source: ResourceSource): LiftedSource {
  if (source.kind !== 'connector' && source.kind !== 'model') {
    return { source, secrets: {}, referenced: [] };
  }
  const yaml = new YamlFile('', source.source);
  const fields = new Map<Scalar, string>();
  for (const path of yaml.value ? secretPaths(yaml.value) : []) {
    const node = yaml.nodeAt(path);
    if (isScalar(node) && !fields.has(node) && isLiteral(node.value))
      fields.set(node, path.join('.'));
  }

  const secrets: Record<string, string> = {};
  let text = source.source;
  for (const [node, field] of [...fields].sort(([a], [b]) => b.range![0] - a.range![0])) {
    const [start, end] = node.range!;
    secrets[field] = String(node.value).trim();
    // A block scalar's range takes in its last line break, which must stay.
    const rest = text.slice(start + text.slice(start, end).trimEnd().length);
    text = `${text.slice(0, start)}'{{ sealed "${field.replaceAll("'", "''")}" }}'${rest}`;
  }
  return { source: { ...source, source: text }, secrets, referenced: sealedFields(text) };
}

function isLiteral(value: unknown): boolean {
  return value !== null && String(value).trim() !== '' && !String(value).includes('{{');
}

function secretPaths(file: JsonObject): string[][] {
  const within = (block: unknown): string[][] => {
    if (!isJsonObject(block)) return [];
    const headers = isJsonObject(block.headers) ? Object.keys(block.headers) : [];
    return [
      ...secretKeys.map((key) => [key]),
      ...headers.filter((name) => credentialHeader.test(name)).map((name) => ['headers', name]),
    ];
  };
  return [
    ...within(file),
    ...environments.flatMap((name) => within(file[name]).map((path) => [name, ...path])),
  ];
}

function sealedFields(text: string): string[] {
  const fields = new Set<string>();
  const options = { roots: credentialRoots, maxDepth: defaultProjectLimits.condition_depth };
  visit(new YamlFile('', text).document, {
    Scalar(_key, { value }) {
      if (typeof value !== 'string' || !value.includes('sealed') || checkTemplate(value, options))
        return;
      for (const [root, field] of templateReferences(value)) {
        if (root === 'sealed' && field) fields.add(field);
      }
    },
  });
  return [...fields];
}

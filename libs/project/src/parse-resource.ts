import type { JsonObject, Problem, Resource, ResourceSource } from '#contracts';
import { canonicalJson, isJsonObject } from '#contracts';
import { codeWarnings } from './code-syntax.ts';
import { codeFile, folderOf, hasErrors, projectName, resourceFile } from './files.ts';
import { kinds } from './kinds/index.ts';
import { commandIn } from './keys/command.ts';
import { Inspector } from './keys/inspector.ts';
import type { ProjectLimits } from './keys/limits.ts';
import { defaultProjectLimits, tooLargeFile } from './keys/limits.ts';
import { isBlank } from './keys/placeholders.ts';
import { writtenPath } from './locate.ts';
import type { Environment } from './yaml/overrides.ts';
import { applyOverrides, environments } from './yaml/overrides.ts';
import { YamlFile } from './yaml/yaml-file.ts';
import { flag } from './keys/values.ts';

export interface ParseOptions {
  environment: Environment;
  limits?: ProjectLimits;
  /** When given, reading a variable that is not here gets a warning. */
  variables?: Record<string, string>;
}

export interface ParsedResource {
  /** Set unless a problem is an error. */
  resource?: Resource;
  problems: Problem[];
}

const slug = /^[a-z0-9][a-z0-9_-]{0,63}$/;
const maxNameLength = 200;

/** Validates one resource. Files and the API both come through here. */
export function parseResource(source: ResourceSource, options: ParseOptions): ParsedResource {
  const { environment, limits = defaultProjectLimits } = options;
  const file = resourceFile(source);
  const badName = nameFault(source);
  const refusal = badName ? `name: ${badName}` : sizeFault(source, limits);
  if (refusal) return { problems: [{ severity: 'error', file, line: 1, message: refusal }] };

  const yaml = YamlFile.of(file, source.source);
  const { value } = yaml;
  if (!value) return { problems: [...yaml.problems] };
  const fault = shapeFault(value, source);
  if (fault) return { problems: [yaml.problemAt([fault.key], 'error', fault.message)] };

  const read = (chosen: Environment, variables?: Record<string, string>) => {
    const inspector = new Inspector(limits, chosen);
    const spec = kinds[source.kind].toSpec(applyOverrides(value, chosen), source, inspector);
    if (variables) warnOfUnsetVariables(inspector, variables);
    const problems = inspector.findings
      .slice(0, 100)
      .map(({ path, severity, message }) =>
        yaml.problemAt(writtenPath(yaml, path, chosen), severity, message),
      );
    return { spec, problems };
  };
  const { spec, problems } = read(environment, options.variables);

  // A slip under `prod:` should show on the author's machine, not in the deploy.
  const other = environment === 'dev' ? 'prod' : 'dev';
  if (value[other] && !hasErrors(problems)) {
    const errors = read(other).problems.filter(({ severity }) => severity === 'error');
    problems.push(
      ...errors.map((error) => ({ ...error, message: `In ${other}: ${error.message}` })),
    );
  }
  problems.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  if (source.kind === 'function') problems.push(...codeWarnings(source));
  if (!spec || hasErrors(problems)) return { problems };
  return { resource: { kind: source.kind, name: source.name, spec } as Resource, problems };
}

/**
 * A source's keys as one environment sees them, with defaults left out. A flag is true or false
 * however it was spelled.
 */
export function writtenKeys(source: ResourceSource, environment: Environment): JsonObject {
  const { value = {} } = YamlFile.of(resourceFile(source), source.source);
  const keys = applyOverrides(value, environment);
  for (const { key, type } of kinds[source.kind].fields) {
    if (key && type === 'flag' && key in keys) keys[key] = flag.safeParse(keys[key]).data;
  }
  return keys;
}

/** The command that `gangway dev` would run for a source, as text to compare. */
export function writtenCommand(source: ResourceSource): string | undefined {
  const command = source.kind === 'connector' && commandIn(writtenKeys(source, 'dev'));
  return command ? canonicalJson(command) : undefined;
}

function nameFault({ kind, name }: ResourceSource): string | undefined {
  if (kind === 'project') {
    return name === projectName ? undefined : `The project resource is named "${projectName}".`;
  }
  const parts = kind === 'function' ? name.split('/') : [name];
  if (name.length > maxNameLength || !parts.every((part) => slug.test(part))) {
    return `"${name.slice(0, maxNameLength)}" cannot be a name. Use up to 64 lower-case letters, digits, "-" and "_"${name.includes('/') && kind !== 'function' ? ', and no subfolder' : ''}.`;
  }
  return kinds[kind].nameFault?.(name);
}

function sizeFault(
  { source, code = '' }: ResourceSource,
  limits: ProjectLimits,
): string | undefined {
  const tooLarge = [source, code].some(
    (text) => Buffer.byteLength(text) > limits.resource_file_bytes,
  );
  return tooLarge ? tooLargeFile(limits) : undefined;
}

function shapeFault(
  value: JsonObject,
  { kind, name, code }: ResourceSource,
): { key: string; message: string } | undefined {
  const { type } = value;
  if (
    typeof type === 'string' &&
    type !== kind &&
    type !== 'project' &&
    Object.hasOwn(kinds, type)
  ) {
    const folder = folderOf(type as Parameters<typeof folderOf>[0]);
    return {
      key: 'type',
      message: `type must be ${kind} here. Change it, or move the file to ${folder}/.`,
    };
  }
  const key = environments.find((name) => value[name] != null && !isJsonObject(value[name]));
  if (key) return { key, message: `${key} must hold the keys to override.` };
  if (kind === 'function' && !code?.trim()) {
    return { key: 'type', message: `The function has no code. Put it in ${codeFile(name)}.` };
  }
  if (code !== undefined && /[\0\p{Surrogate}]/u.test(code)) {
    return { key: 'type', message: `${codeFile(name)} is not text. Save it as UTF-8.` };
  }
  return undefined;
}

function warnOfUnsetVariables(inspector: Inspector, variables: Record<string, string>): void {
  for (const { path, reads } of inspector.references) {
    const [root, name] = reads;
    if (root !== 'env' || name === undefined) continue;
    if (!Object.hasOwn(variables, name)) {
      inspector.warn(
        path,
        `reads the variable ${name}, which is not set. Add it to .env, or on a server run "gangway env set ${name}".`,
      );
    } else if (isBlank(variables[name]!)) {
      inspector.warn(path, `reads the variable ${name}, which looks like a placeholder.`);
    }
  }
}

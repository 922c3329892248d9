import type { Problem, Resource } from '#contracts';
import { resourceFile } from './files.ts';
import type { Environment } from './yaml/overrides.ts';
import type { Finding } from './yaml/validate.ts';
import { formatPath } from './yaml/validate.ts';
import type { Path } from './yaml/yaml-file.ts';
import { YamlFile } from './yaml/yaml-file.ts';

/** Where a key was written: under the override if that has it. */
export function writtenPath(yaml: YamlFile, path: Path, environment: Environment): Path {
  return yaml.nodeAt([environment, ...path]) ? [environment, ...path] : path;
}

/** Turns findings about a parsed resource into problems, with lines where its source is at hand. */
export function locate(
  resource: Resource,
  findings: Finding[],
  written?: { source: string; environment: Environment },
): Problem[] {
  if (findings.length === 0) return [];
  const file = resourceFile(resource);
  const yaml = written && YamlFile.of(file, written.source);
  return findings.slice(0, 100).map(({ severity, path, message }) => {
    const full = `${formatPath(path)} ${message}`;
    return yaml
      ? yaml.problemAt(writtenPath(yaml, path, written.environment), severity, full)
      : { severity, file, message: full };
  });
}

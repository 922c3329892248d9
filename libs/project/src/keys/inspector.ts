import { isJsonObject } from '#contracts';
import { checkCondition, checkTemplate, templateReferences } from '#policy';
import type { ProjectLimits } from './limits.ts';
import type { Environment } from '../yaml/overrides.ts';
import type { Finding } from '../yaml/validate.ts';
import { formatPath } from '../yaml/validate.ts';
import type { Path } from '../yaml/yaml-file.ts';

/** Something that a template or condition reads, such as `['env', 'TOKEN']`, and where. */
export interface Reference {
  path: Path;
  reads: string[];
}

/** Collects what a schema cannot see: mistakes in templates, and keys that contradict each other. */
export class Inspector {
  readonly findings: Finding[] = [];
  readonly references: Reference[] = [];
  readonly environment: Environment;
  private readonly limits: ProjectLimits;

  constructor(limits: ProjectLimits, environment: Environment) {
    this.environment = environment;
    this.limits = limits;
  }

  error(path: Path, message: string): void {
    this.findings.push({ severity: 'error', path, message: `${formatPath(path)} ${message}` });
  }

  warn(path: Path, message: string): void {
    this.findings.push({ severity: 'warning', path, message: `${formatPath(path)} ${message}` });
  }

  condition(path: Path, text: string | undefined, roots: string[]): void {
    if (text === undefined) return;
    const { condition_bytes: maxBytes, condition_depth: maxDepth } = this.limits;
    this.record(path, text, checkCondition(text, { roots, maxBytes, maxDepth }));
  }

  /** Checks every string in a value. */
  template(path: Path, value: unknown, roots: string[]): void {
    if (typeof value === 'string' && value.includes('{{')) {
      this.record(
        path,
        value,
        checkTemplate(value, { roots, maxDepth: this.limits.condition_depth }),
      );
    } else if (Array.isArray(value)) {
      value.forEach((item, index) => this.template([...path, index], item, roots));
    } else if (isJsonObject(value)) {
      for (const [key, item] of Object.entries(value)) this.template([...path, key], item, roots);
    }
  }

  private record(path: Path, text: string, fault?: { message: string; offset: number }): void {
    if (fault) return this.error(path, `at character ${fault.offset + 1}: ${fault.message}`);
    for (const reads of templateReferences(text)) this.references.push({ path, reads });
  }
}

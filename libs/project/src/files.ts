import type { Problem, ResourceKind } from '#contracts';

export const projectFile = 'gangway.yaml';
export const projectName = 'gangway';

export function folderOf(kind: Exclude<ResourceKind, 'project'>): string {
  return `${kind}s`;
}

/** Where a resource lives in a project folder. */
export function resourceFile({ kind, name }: { kind: ResourceKind; name: string }): string {
  return kind === 'project' ? projectFile : `${folderOf(kind)}/${name}.yaml`;
}

/** Where a function's JavaScript lives. */
export function codeFile(name: string): string {
  return `${folderOf('function')}/${name}.js`;
}

/** `file:line:column: severity: message`, which editors and CI logs turn into links. */
export function formatProblem({ file, line, column, severity, message }: Problem): string {
  return `${[file, line, column].filter(Boolean).join(':')}: ${severity}: ${message}`;
}

export function hasErrors(problems: readonly Problem[]): boolean {
  return problems.some(({ severity }) => severity === 'error');
}

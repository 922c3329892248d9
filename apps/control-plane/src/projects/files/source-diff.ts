import { hash } from 'node:crypto';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { ResourceKind } from '#contracts';
import { resourceFile } from '#project';

export interface Texts {
  source: string;
  code?: string | null;
}

export function textsHash({ source, code }: Texts): string {
  return hash('sha256', JSON.stringify([source, code ?? null]), 'base64url');
}

function fileDiff(file: string, before = '', after = ''): string {
  if (before === after) return '';
  const options = { headerOptions: FILE_HEADERS_ONLY, timeout: 200 };
  return (
    createTwoFilesPatch(`a/${file}`, `b/${file}`, before, after, undefined, undefined, options) ??
    `${file} was rewritten.\n`
  );
}

/** The arguments of `sourceDiff` with nothing beside them, for passing to another thread. */
export function diffOf(
  ...[{ kind, name }, before, after]: Parameters<typeof sourceDiff>
): Parameters<typeof sourceDiff> {
  const texts = (side?: Texts): Texts | undefined =>
    side && { source: side.source, code: side.code };
  return [{ kind, name }, texts(before), texts(after)];
}

/** A unified diff of a resource's YAML and code. An absent side is a creation or a deletion. */
export function sourceDiff(
  resource: { kind: ResourceKind; name: string },
  before: Texts | undefined,
  after: Texts | undefined,
): string {
  const file = resourceFile(resource);
  const second =
    resource.kind === 'connector' ? `${file} (its document)` : file.replace(/\.yaml$/, '.js');
  return (
    fileDiff(file, before?.source, after?.source) +
    fileDiff(second, before?.code ?? '', after?.code ?? '')
  );
}

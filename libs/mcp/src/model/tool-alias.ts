import { hash } from 'node:crypto';
import { parseRemotePath } from '#contracts';

const maxLength = 64;
const hashLength = 10;
const plainPath = /^[a-z][a-z0-9]*(?:[-/][a-z0-9]+)*$/;

/**
 * The name that a model sees for a tool. It depends on the path alone, so it is the same in every
 * turn. A plain alias can be read back into its path, and holds no `-`; any other ends in `-` and a
 * hash. So two paths never share one.
 */
export function toolAlias(path: string): string {
  const remote = parseRemotePath(path);
  const rest = path.slice(remote ? path.indexOf('/', 1) + 1 : 1);
  const alias = rest.replaceAll('/', '__').replace(/[^A-Za-z0-9_]+/g, '_');
  // A connector named `lib` must not stand in for the functions under `/lib`.
  const readable = remote ? !rest.startsWith('lib/') : path.startsWith('/lib/');
  if (readable && plainPath.test(rest) && alias.length <= maxLength) return alias;
  const stem = (/^[A-Za-z]/.test(alias) ? alias : `t${alias}`).slice(0, maxLength - hashLength - 1);
  return `${stem}-${hash('sha256', path).slice(0, hashLength)}`;
}

import { type CallTarget, parseRemotePath, requestPath } from '#contracts';
import type { PastCall } from '../history/history.ts';

/** The URIs that a server's own result links to. A function's could be any server's. */
export function linksIn({ call: { target }, outcome }: PastCall): string[] {
  if (target.kind !== 'tool' || !outcome || !('result' in outcome)) return [];
  if (parseRemotePath(target.path)?.driver !== 'mcp') return [];
  return outcome.result.content.flatMap(({ type, uri }) =>
    type === 'resource_link' && typeof uri === 'string' ? uri : [],
  );
}

/** A model reads only what a server has linked to, and only from that server. */
export function linkedResource(past: PastCall | undefined, uri: string): CallTarget | undefined {
  if (past?.call.target.kind !== 'tool' || !linksIn(past).includes(uri)) return undefined;
  const { path, server } = past.call.target;
  const name = 'resources/read';
  const { slug } = parseRemotePath(path)!;
  return {
    kind: 'tool',
    path: requestPath(slug, name),
    name,
    server,
    readOnly: true,
    linked: true,
  };
}

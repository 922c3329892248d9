import { requestPath, type ServerRequest, serverRequests } from '#contracts';
import type { RuntimeConnector } from '#contracts/internal';
import { policyRequest } from '#policy';
import type { ListingIndex } from './tool-index.ts';
import { nextSerial, type RemoteTool } from './tool.ts';

/** A request about a server's resources or prompts, in the form that the executor takes. */
export function requestTool(
  connector: RuntimeConnector,
  { handshake }: ListingIndex,
  path: string,
): RemoteTool | undefined {
  const serverRequest = (Object.keys(serverRequests) as ServerRequest[]).find(
    (request) => requestPath(connector.slug, request) === path,
  );
  return (
    serverRequest && {
      kind: 'remote',
      serial: nextSerial(),
      path,
      definition: { name: serverRequest, inputSchema: { type: 'object' } },
      policy: policyRequest(connector.slug, serverRequest),
      connector,
      handshake,
      missing: false,
      serverRequest,
    }
  );
}

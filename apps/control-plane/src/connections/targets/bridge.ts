import { GangwayError } from '#contracts';
import type { BridgeAddress } from '#server/settings';

export const bridgeUserHeader = 'gangway-user';

/** How a connector's `command` is reached. Only the CLI has a bridge, and only it starts processes. */
export function throughBridge(
  bridge: BridgeAddress | undefined,
  slug: string,
  userId = '',
): { url: string; headers: Record<string, string> } {
  if (!bridge) {
    throw new GangwayError(
      'config_error',
      `${slug} has a command, which runs only under gangway dev. Put a url under prod:.`,
    );
  }
  return {
    url: `http://127.0.0.1:${bridge.port}/${slug}`,
    headers: { authorization: `Bearer ${bridge.secret}`, [bridgeUserHeader]: userId },
  };
}

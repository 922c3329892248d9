import type { BridgeAddress, Settings } from '#server/settings';

export const localOrg = 'local';

/** The egress policy on a developer's machine. The bridge is reached whatever hosts or proxy it names. */
export function localEgress(
  settings: Settings['mcp_client'],
  bridge?: BridgeAddress,
): Settings['mcp_client'] {
  const own = bridge ? [{ host: '127.0.0.1', port: bridge.port, organisations: [localOrg] }] : [];
  return {
    ...settings,
    allow_private_addresses: true,
    allowed_private_hosts: [...settings.allowed_private_hosts, ...own],
  };
}

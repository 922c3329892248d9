import { lookup, Resolver as NameServers } from 'node:dns/promises';

/** Gives every address of a host name. */
export type Resolver = (hostname: string) => Promise<string[]>;

/** Knows the hosts file and search domains, but each lookup holds one of a few shared threads. */
export const systemResolver: Resolver = async (hostname) =>
  (await lookup(hostname, { all: true })).map(({ address }) => address);

/** Asks name servers directly, the system's unless given, so a slow name holds up no other. */
export function dnsResolver(servers: string[] = []): Resolver {
  const dns = new NameServers({ timeout: 2000, tries: 2 });
  if (servers.length) dns.setServers(servers);
  return async (hostname) => {
    // These names are loopback by definition (RFC 6761, section 6.3).
    if (`.${hostname}`.endsWith('.localhost')) return ['127.0.0.1', '::1'];
    const [v4, v6] = await Promise.allSettled([dns.resolve4(hostname), dns.resolve6(hostname)]);
    if (v4.status === 'rejected' && v6.status === 'rejected') throw v4.reason;
    return [v4, v6].flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : []));
  };
}

import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';

/** Servers must know their own addresses before they start, so ports are picked ahead. */
export function freePorts(count: number): Promise<number[]> {
  return Promise.all(Array.from({ length: count }, () => reservePort(0)));
}

/**
 * The side that closes a connection first leaves its port in TIME_WAIT. For a minute Linux then
 * gives that port to nobody who asks for any, while a server that names it can listen on it.
 */
export async function reservePort(wanted: number): Promise<number> {
  const probe = createServer((socket) => socket.end()).listen(wanted, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(connect(port, '127.0.0.1').resume(), 'close');
  await once(probe.close(), 'close');
  return port;
}

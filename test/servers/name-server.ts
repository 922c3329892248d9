import { createSocket } from 'node:dgram';
import { once } from 'node:events';

/** A name server on loopback. Every name is 127.0.0.1, once `before` has settled for it. */
export async function startNameServer(before: (name: string) => unknown = () => undefined) {
  const asked: string[] = [];
  let open = true;
  const socket = createSocket('udp4').on('message', async (query, from) => {
    const labels: string[] = [];
    let at = 12;
    for (; query[at]; at += query[at] + 1)
      labels.push(query.toString('latin1', at + 1, at + 1 + query[at]));
    const name = labels.join('.').toLowerCase();
    asked.push(name);
    await before(name);
    // RFC 1035, section 4.1: the header, the question, and for type A one record that points at it.
    const answers = query.readUInt16BE(at + 1) === 1 ? 1 : 0;
    const header = [query[0], query[1], 0x81, 0x80, 0, 1, 0, answers, 0, 0, 0, 0];
    const record = answers ? [0xc0, 12, 0, 1, 0, 1, 0, 0, 0, 0, 0, 4, 127, 0, 0, 1] : [];
    const reply = Buffer.from([...header, ...query.subarray(12, at + 5), ...record]);
    if (open) socket.send(reply, from.port, from.address);
  });
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  const close = () => {
    open = false;
    socket.close();
  };
  return { address: `127.0.0.1:${socket.address().port}`, asked, close };
}

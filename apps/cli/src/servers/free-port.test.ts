import { once } from 'node:events';
import { createServer } from 'node:net';
import { freePorts } from './free-port.ts';

async function listenOnce(port: number) {
  const server = createServer().listen(port, '127.0.0.1');
  await once(server, 'listening');
  const taken = server.address().port;
  await once(server.close(), 'close');
  return taken;
}

(process.platform === 'linux' ? test : test.skip)(
  'a picked port goes to nobody who asks for any port, and its own server can take it',
  async () => {
    const picked = await freePorts(100);
    for (let others = 0; others < 1500; others++) expect(picked).not.toContain(await listenOnce(0));
    for (const port of picked) expect(await listenOnce(port)).toBe(port);
  },
);

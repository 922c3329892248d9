import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { createServer as createTlsServer } from 'node:tls';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { Egress, neverSent } from './index.ts';

// Names end in .localhost and resolve to loopback, so even a broken guard would stay on this machine.
const cleanups = [];
afterEach(() => Promise.all(cleanups.splice(0).map((cleanup) => cleanup())));

async function start(server) {
  const seen = { sockets: [], port: 0, url: '' };
  server.on('connection', (socket) => seen.sockets.push(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  cleanups.push(() => server.close() && seen.sockets.forEach((socket) => socket.destroy()));
  seen.port = server.address().port;
  seen.url = `http://mcp.localhost:${seen.port}`;
  return seen;
}
const serve = (handler) => start(createServer(handler));

function egress(settings = {}, resolver = async () => ['127.0.0.1']) {
  const defaults = {
    allowed_hosts: [],
    allow_private_addresses: true,
    allowed_private_hosts: [],
    max_response_bytes: 10_000,
  };
  const made = new Egress({ ...defaults, ...settings }, { resolver });
  cleanups.push(() => made.close());
  return made;
}
const client = (...options) => egress(...options).for({ orgSlug: 'acme', purpose: 'mcp' });
const failure = (promise) =>
  promise.then(
    () => Promise.reject(new Error('It worked')),
    (e) => e,
  );

test('requests carry a User-Agent and share a connection', async () => {
  const server = await serve((request, response) => response.end(request.headers['user-agent']));
  const http = client();
  for (let i = 0; i < 6; i++) expect(await (await http.request(server.url)).text()).toBe('Gangway');
  expect(server.sockets.length).toBeLessThanOrEqual(2);
});

test('a name that turns private after it was saved is refused at the dial', async () => {
  const server = await serve((_request, response) => response.end());
  const answers = ['93.184.216.34'];
  const http = client({ allow_private_addresses: false }, async () => answers);
  const url = `https://mcp.localhost:${server.port}`;
  await http.check(url);
  answers[0] = '127.0.0.1';
  for (const target of [url, `https://127.0.0.1:${server.port}`]) {
    const error = await failure(http.request(target));
    expect(error).toMatchObject({
      code: 'config_error',
      message: expect.stringMatching(/private/),
    });
    expect(neverSent(error)).toBe(true);
  }
  expect(server.sockets).toHaveLength(0);
});

test("one organisation's open socket to an internal host does not serve another", async () => {
  const server = await serve((_request, response) => response.end('inside'));
  const shared = egress({
    allow_private_addresses: false,
    allowed_private_hosts: [{ host: 'mcp.localhost', port: server.port, organisations: ['acme'] }],
  });
  const get = (orgSlug) => shared.for({ orgSlug, purpose: 'mcp' }).request(server.url);
  expect(await (await get('acme')).text()).toBe('inside');
  await expect(get('globex')).rejects.toMatchObject({ code: 'config_error' });
});

describe('redirects', () => {
  const post = { method: 'POST', body: 'payload', headers: { 'x-key': 'secret' } };
  const redirecting = (status, location) =>
    serve(async (request, response) => {
      if (request.url === '/mcp') return response.writeHead(status, { location }).end();
      response.end(`${request.headers['x-key']} ${await text(request)}`);
    });

  test('a 307 within the origin keeps the body and headers', async () => {
    const { url } = await redirecting(307, '/mcp/');
    expect(await (await client().request(`${url}/mcp`, post)).text()).toBe('secret payload');
  });

  test('one to another origin is refused, naming the URL but no key in it', async () => {
    const other = await serve((_request, response) => response.end());
    const { url } = await redirecting(307, `${other.url}/s/9f8e7d6c5b4a39281706/mcp?token=t`);
    const error = await failure(client().request(`${url}/mcp`, post));
    expect(error.message).toContain(`${other.url}/s/…/mcp, which is not followed`);
    expect(other.sockets).toHaveLength(0);
  });

  test('a 303 after a POST is not followed, and the request may have run', async () => {
    const { url } = await redirecting(303, '/done');
    expect(neverSent(await failure(client().request(`${url}/mcp`, post)))).toBe(false);
  });

  test('a loop ends', async () => {
    const { url } = await redirecting(308, '/mcp');
    await expect(client().request(`${url}/mcp`)).rejects.toThrow(/not followed/);
  });
});

describe.each([
  ['identity', (bytes) => bytes],
  ['gzip', gzipSync],
  ['br', brotliCompressSync],
])('a body in %s', (encoding, encode) => {
  async function read(size) {
    const { url } = await serve((_request, response) =>
      response
        .writeHead(200, { 'content-encoding': encoding })
        .end(encode(Buffer.alloc(size, 'a'))),
    );
    return (await client().request(url)).text();
  }
  test('is read up to the cap', async () => expect(await read(10_000)).toHaveLength(10_000));
  test('fails past it', () => expect(read(1_000_000)).rejects.toMatchObject({ code: 'too_large' }));
});

test('a body larger than the buffers arrives whole through fetch', async () => {
  const { url } = await serve((_request, response) => response.end(Buffer.alloc(3_000_000, 'a')));
  const response = await client({ max_response_bytes: 4_000_000 }).fetch(url);
  expect(await response.text()).toHaveLength(3_000_000);
});

test('a reset after sending is told from a failure to connect, and neither is retried', async () => {
  const server = await serve((request) => request.socket.destroy());
  const reset = await failure(client().request(server.url, { method: 'POST', body: 'once' }));
  expect([reset.code, neverSent(reset), server.sockets.length]).toEqual(['unreachable', false, 1]);
  const unknown = await failure(client({}, async () => []).request(server.url));
  expect([unknown.code, neverSent(unknown)]).toEqual(['unreachable', true]);
});

test('an abort fails the body with its reason and closes the connection', async () => {
  const server = await serve((_request, response) => response.write('first'));
  const stop = new AbortController();
  const response = await client().request(server.url, { signal: stop.signal });
  const closed = new Promise((resolve) => server.sockets[0].on('close', resolve));
  stop.abort(new Error('stopped'));
  await expect(response.text()).rejects.toThrow('stopped');
  await closed;
});

describe('through a proxy', () => {
  async function startProxy() {
    const asked = [];
    const server = createServer().on('connect', (request, socket) => {
      asked.push([request.url, request.headers['proxy-authorization']]);
      const upstream = connect(Number(request.url.split(':')[1]), '127.0.0.1');
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket
        .on('error', () => {})
        .pipe(upstream.on('error', () => {}))
        .pipe(socket);
    });
    return { asked, proxy_url: `http://me:p%40ss@127.0.0.1:${(await start(server)).port}` };
  }

  test('the tunnel goes to the judged address, and the request keeps the name', async () => {
    const { asked, proxy_url } = await startProxy();
    const server = await serve((request, response) => response.end(request.headers.host));
    const response = await client({ proxy_url }).request(server.url);
    expect(await response.text()).toBe(`mcp.localhost:${server.port}`);
    expect(asked).toEqual([[`127.0.0.1:${server.port}`, `Basic ${btoa('me:p@ss')}`]]);
  });

  test('TLS is begun for the name, and a failed handshake sends nothing', async () => {
    const { asked, proxy_url } = await startProxy();
    const names = [];
    const SNICallback = (name, done) => done(new Error(`no certificate ${names.push(name)}`));
    const { port } = await start(createTlsServer({ SNICallback }));
    const error = await failure(client({ proxy_url }).request(`https://mcp.localhost:${port}`));
    expect([names, asked.length, neverSent(error)]).toEqual([['mcp.localhost'], 1, true]);
  });

  test('a refused address never reaches the proxy', async () => {
    const { asked, proxy_url } = await startProxy();
    const { port } = await serve((_request, response) => response.end());
    const http = client({ proxy_url, allow_private_addresses: false });
    await expect(http.request(`https://mcp.localhost:${port}`)).rejects.toThrow(/private/);
    expect(asked).toEqual([]);
  });
});

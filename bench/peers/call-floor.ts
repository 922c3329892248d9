/** The least that a gateway can cost in Node: it passes the bytes on, and reads none of them. */
import { request } from 'undici';
import { listen } from '../../examples/loopback.ts';

const server = process.argv[2]!;
const json = { 'content-type': 'application/json' };

const { origin } = await listen(async (incoming, response) => {
  const chunks: Buffer[] = [];
  await new Promise((resolve) =>
    incoming.on('data', (chunk) => chunks.push(chunk)).on('end', resolve),
  );
  const { statusCode, headers, body } = await request(server, {
    method: 'POST',
    headers: json,
    body: Buffer.concat(chunks),
  });
  const bytes = await body.bytes();
  response.writeHead(statusCode, { 'content-type': headers['content-type'] ?? '' }).end(bytes);
});
console.log(JSON.stringify({ url: origin }));

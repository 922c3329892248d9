import type { ServerResponse } from 'node:http';
import type { FastifyReply } from 'fastify';
import { heartbeatMs } from '#contracts';

/** A reader that takes nothing for this many heartbeats is dropped. */
const stalledBeats = 60_000 / heartbeatMs;

/** Takes the response from Fastify, with the headers that its hooks have set. */
export function hijack(reply: FastifyReply): ServerResponse {
  const { raw } = reply.hijack();
  for (const [name, value] of Object.entries(reply.getHeaders())) {
    if (value !== undefined) raw.setHeader(name, value);
  }
  return raw;
}

/** Turns a reply into server-sent events, and keeps it alive. Gives nothing if the reader has left. */
export function openEventStream(reply: FastifyReply): ServerResponse | undefined {
  const response = hijack(reply);
  if (response.destroyed) return undefined;
  response.writeHead(200, {
    'content-type': 'text/event-stream',
    'cache-control': 'no-store, no-transform',
    'x-accel-buffering': 'no',
  });
  let beats = 0;
  const heartbeat = setInterval(() => {
    if (!response.writableNeedDrain && !response.writableEnded) response.write(':\n\n');
    else if (++beats >= stalledBeats) response.destroy();
  }, heartbeatMs).unref();
  return response.on('drain', () => (beats = 0)).on('close', () => clearInterval(heartbeat));
}

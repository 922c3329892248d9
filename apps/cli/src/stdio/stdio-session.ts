import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { ServerResponse } from 'node:http';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import spawn from 'cross-spawn';
import { isJsonObject, type JsonObject } from '#contracts';
import type { Launch } from './launch.ts';
import { endWithThisProcess, ownGroup, signalTree } from './process-tree.ts';

/** For each step of stopping: the end of input, and then SIGTERM. */
const graceMs = 1000;

export function parseMessage(text: string): JsonObject | undefined {
  try {
    const message: unknown = JSON.parse(text);
    return isJsonObject(message) && 'jsonrpc' in message ? message : undefined;
  } catch {
    return undefined;
  }
}

export function refuse(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { 'content-type': 'application/json' });
  response.end(JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: -32000, message } }));
}

function openStream(response: ServerResponse): ServerResponse {
  return response.headersSent
    ? response
    : response.writeHead(200, { 'content-type': 'text/event-stream' });
}

/** One process, served as one Streamable HTTP session. Messages pass as text, so no number is rounded. */
export class StdioSession {
  /** Settles when the process, and all that it started, has gone. */
  readonly ended: Promise<void>;
  private readonly child: ChildProcessWithoutNullStreams;
  /** The replies that await an answer, by the request's id. */
  private readonly waiting = new Map<unknown, ServerResponse>();
  private standing?: ServerResponse;
  private usedAt = performance.now();
  private stopping = false;
  private exited = false;

  constructor(
    { command, args, env, cwd }: Launch,
    private readonly show: (line: string) => void,
  ) {
    const options = { env, cwd, detached: ownGroup, windowsHide: true };
    const child = (this.child = spawn(command, args, options) as ChildProcessWithoutNullStreams);
    const { pid } = child;
    const release = pid && endWithThisProcess(pid);
    child.stdin.on('error', () => undefined);
    createInterface(child.stderr).on('line', show);
    createInterface(child.stdout).on('line', (line) => this.receive(line));
    const drained = new Promise((resolve) => child.on('close', resolve));

    this.ended = new Promise<string>((resolve) => {
      child.on('exit', (code, signal) => resolve(`ended with ${signal ?? `exit code ${code}`}`));
      child.on('error', ({ code }: NodeJS.ErrnoException) =>
        resolve(code === 'ENOENT' ? 'was not found' : `could not be started (${code})`),
      );
    }).then(async (how) => {
      this.exited = true;
      if (release) {
        signalTree(pid, 'SIGKILL');
        release();
      }
      // Its last answer may still be in the pipe.
      await Promise.race([drained, delay(graceMs, null, { ref: false })]);
      if (!this.stopping) show(`"${command}" ${how}. It is started again when it is next needed.`);
      for (const response of this.waiting.values()) {
        if (response.headersSent) response.end();
        else refuse(response, 502, `"${command}" ${how}; its output is in the terminal`);
      }
      this.standing?.end();
    });
  }

  get isOpen(): boolean {
    return !this.stopping && !this.exited;
  }

  get idleSince(): number {
    return this.waiting.size > 0 ? Infinity : this.usedAt;
  }

  post(text: string, { id, method }: JsonObject, response: ServerResponse): void {
    this.usedAt = performance.now();
    if (id === undefined || method === undefined) response.writeHead(202).end();
    else {
      this.waiting.set(id, response);
      response.on('close', () => this.waiting.delete(id));
    }
    this.child.stdin.write(`${text}\n`);
  }

  /** Takes the stream for what belongs to no one request. */
  listen(response: ServerResponse): void {
    this.standing?.end();
    this.standing = openStream(response);
    response.flushHeaders();
  }

  async stop(): Promise<void> {
    this.stopping = true;
    this.child.stdin.end();
    for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
      await Promise.race([this.ended, delay(graceMs, null, { ref: false })]);
      if (!this.exited) signalTree(this.child.pid!, signal);
    }
    await this.ended;
  }

  private receive(line: string): void {
    const message = parseMessage(line);
    // Servers print banners and logs to their standard output too.
    if (!message) return this.show(line);
    const event = `data: ${line}\n\n`;
    if (message.method === undefined) {
      const response = this.waiting.get(message.id);
      this.waiting.delete(message.id);
      if (response) openStream(response).end(event);
      return;
    }
    const replies = [...this.waiting.values()];
    const standing = this.standing?.writable && !this.standing.closed ? this.standing : undefined;
    const stream = replies.length === 1 ? replies[0] : (standing ?? replies.at(-1));
    if (stream) openStream(stream).write(event);
  }
}

import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { JsonObject } from '#contracts';
import { bridgeUserHeader } from '#control-plane/connections/targets/bridge';
import { hashToken, newToken } from '#crypto';
import type { BridgeAddress } from '#server/settings';
import { printable } from '../io/output.ts';
import { type Command, launchOf, prepareFolders } from './launch.ts';
import { parseMessage, refuse, StdioSession } from './stdio-session.ts';

/** Past this, the process that has been idle longest makes room. */
const maxProcesses = 32;

interface Held {
  slug: string;
  user: string;
  session: StdioSession;
}

/**
 * Serves stdio servers over Streamable HTTP on loopback, at `/SLUG`. Each session is a process of its
 * own, and Gangway gives each user their own session. A request only picks among `commands`.
 */
export class Bridge {
  commands = new Map<string, Command>();
  /** Requests wait for this. */
  ready: Promise<unknown> = Promise.resolve();
  private readonly secret = newToken('');
  private readonly sessions = new Map<string, Held>();
  private readonly server = createServer((request, response) => {
    this.handle(request, response).catch(({ message }: Error) =>
      response.headersSent ? response.destroy() : refuse(response, 502, message),
    );
  });

  constructor(private readonly dataFolder: string) {}

  async listen(): Promise<BridgeAddress> {
    // Longer than clients keep an idle socket, so that none is closed as a call sets out on it.
    this.server.keepAliveTimeout = 15 * 60_000;
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return { port: (this.server.address() as AddressInfo).port, secret: this.secret };
  }

  /** Ends the processes of one connector, or of all. */
  async stop(slug?: string): Promise<void> {
    const held = [...this.sessions.values()].filter((one) => !slug || one.slug === slug);
    await Promise.all(held.map(({ session }) => session.stop()));
  }

  async close(): Promise<void> {
    this.commands = new Map();
    this.server.close();
    await this.stop();
    this.server.closeAllConnections();
  }

  private async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, url = '', headers } = request;
    if (hashToken(headers.authorization ?? '') !== hashToken(`Bearer ${this.secret}`))
      return refuse(response, 401, 'This port serves gangway dev alone');
    const body = await text(request);
    await this.ready;
    const slug = url.slice(1);
    const user = hashToken(String(headers[bridgeUserHeader]));
    const message = parseMessage(body) ?? {};
    if (message.method === 'initialize') return this.start(slug, user, body, message, response);

    const id = headers['mcp-session-id'];
    if (!id) return refuse(response, 400, 'Missing session ID');
    const held = this.sessions.get(String(id));
    if (!held?.session.isOpen || held.slug !== slug || held.user !== user)
      return refuse(response, 404, 'The session has ended');
    if (method === 'POST') return held.session.post(body, message, response);
    if (method === 'GET') return held.session.listen(response);
    response.writeHead(204).end();
    await held.session.stop();
  }

  private start(
    slug: string,
    user: string,
    body: string,
    message: JsonObject,
    response: ServerResponse,
  ): void {
    const command = this.commands.get(slug);
    if (!command) return refuse(response, 502, `connectors/${slug}.yaml has no command`);
    const userFolder = join(this.dataFolder, 'servers', slug, user);
    const launch = launchOf(command, userFolder);
    prepareFolders(command, userFolder);
    this.makeRoom();

    const id = randomUUID();
    const session = new StdioSession(launch, (line) =>
      console.error(printable(`[${slug}] ${line}`)),
    );
    this.sessions.set(id, { slug, user, session });
    void session.ended.then(() => this.sessions.delete(id));
    // A client that gave up waiting has no id by which to end it.
    response.on('close', () => response.writableFinished || void session.stop());
    session.post(body, message, response.setHeader('mcp-session-id', id));
  }

  private makeRoom(): void {
    const open = [...this.sessions.values()]
      .map(({ session }) => session)
      .filter((one) => one.isOpen);
    if (open.length < maxProcesses) return;
    const idlest = open.reduce((best, next) => (next.idleSince < best.idleSince ? next : best));
    if (idlest.idleSince === Infinity) throw new Error(`${maxProcesses} stdio servers are busy`);
    void idlest.stop();
  }
}

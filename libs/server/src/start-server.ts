import 'reflect-metadata';
import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import type { DynamicModule, LoggerService, Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyRequest } from 'fastify';
import { GangwayError, uploadMs } from '#contracts';
import { ErrorFilter, sendError } from './error-reply.ts';
import type { Holder } from './fair-pool.ts';
import { Lifecycle } from './lifecycle.ts';
import { log } from './log.ts';
import { Memory } from './memory.ts';
import { addOperatorRoutes } from './operator-routes.ts';
import { noteConnection } from './pace.ts';
import { acceptJsonBodies, arrivalMs, type UploadRoute } from './request-bodies.ts';
import { addRequestHooks } from './request-hooks.ts';
import { SETTINGS, type Settings } from './settings.ts';
import { requestIdOf, startTracing } from './tracing.ts';

export interface ServerOptions {
  name: 'control-plane' | 'runtime';
  port: number;
  /** A body up to this long is admitted by count alone. */
  smallBodyBytes: number;
  uploads?: UploadRoute;
  /** Gives the URL that a request is routed by. */
  rewriteUrl?: (request: IncomingMessage) => string;
  /** Whose request it is, by its headers. It may fail: the route's own guard says why. */
  senderOf(app: NestFastifyApplication, request: FastifyRequest): Promise<Holder | undefined>;
  /** Registers Fastify plugins and hooks, before the routes exist. */
  configure?: (app: NestFastifyApplication) => Promise<void> | void;
}

export interface RunningServer {
  app: NestFastifyApplication;
  /**
   * Refuses new requests, aborts `Lifecycle.stopping`, and waits for background work and open
   * requests, for `drain_seconds` at most. Then Nest's shutdown hooks release the rest.
   */
  close(): Promise<void>;
}

const nestLogger: LoggerService = {
  log: () => undefined,
  warn: (message: unknown) => log.warn(String(message)),
  // Failures reach the caller of `startServer`, or the error filter, which both report them.
  error: (message: unknown) => log.debug(String(message)),
};

class ServerModule {}

/** Starts a Nest application in which `SETTINGS`, `Lifecycle` and `Memory` can be injected anywhere. */
export async function startServer(
  root: Type | DynamicModule,
  settings: Settings,
  { name, port, smallBodyBytes, uploads, rewriteUrl, senderOf, configure }: ServerOptions,
): Promise<RunningServer> {
  // A burst can make V8 take a request's objects for long-lived, and it then keeps every later one.
  setFlagsFromString('--no-allocation-site-pretenuring');
  log.level = settings.log_level;
  log.setBindings({ server: name });
  const stopTracing =
    settings.otlp_url && (await startTracing(`gangway-${name}`, settings.otlp_url));

  const lifecycle = new Lifecycle();
  const adapter = new FastifyAdapter({
    bodyLimit: settings.limits.request_bytes,
    trustProxy: (_address, hop) => hop < settings.trusted_proxies,
    genReqId: (request: IncomingMessage) => requestIdOf(request.headers),
    requestTimeout: arrivalMs + uploadMs(uploads?.extraBytes ?? 0),
    routerOptions: { maxParamLength: 1024 },
    rewriteUrl,
    skipMiddie: true,
  });
  const fastify = adapter.getInstance();
  fastify.server.on('connection', noteConnection);
  // Nest's filter misses what fails before its handlers run, and routes that are not its own.
  fastify.addHook('onRoute', function (route) {
    const inPlugin = this !== fastify;
    route.errorHandler ??= (error, _request, reply) => {
      // A plugin, such as GraphQL's, reports its own errors in its own format.
      const ofBody = error instanceof GangwayError || error.code?.startsWith('FST_ERR_CTP');
      if (inPlugin && !ofBody) throw error;
      sendError(reply, error);
    };
  });
  addRequestHooks(fastify, settings, lifecycle);
  addOperatorRoutes(fastify, settings, lifecycle);
  const memory = new Memory();
  acceptJsonBodies(fastify, memory, {
    smallBytes: smallBodyBytes,
    uploads,
    requestBytes: settings.limits.request_bytes,
    senderOf: (request) => senderOf(app, request),
  });

  const providers = [
    { provide: SETTINGS, useValue: settings },
    { provide: Lifecycle, useValue: lifecycle },
    { provide: Memory, useValue: memory },
  ];
  const app: NestFastifyApplication = await NestFactory.create<NestFastifyApplication>(
    { module: ServerModule, global: true, imports: [root], providers, exports: providers },
    adapter,
    { logger: nestLogger, abortOnError: false, bodyParser: false },
  );
  app.useGlobalFilters(new ErrorFilter());

  const close = async (): Promise<void> => {
    const deadline = sleep(settings.drain_seconds * 1000, undefined, { ref: false });
    await Promise.race([lifecycle.stop(), deadline]);
    // A connection becomes idle when its last reply ends, which can be after the close began.
    const reaper = setInterval(() => fastify.server.closeIdleConnections(), 50);
    const answered = new Promise((resolve) => fastify.server.close(resolve));
    await Promise.race([answered.then(() => lifecycle.stop()), deadline]);
    clearInterval(reaper);
    fastify.server.closeAllConnections();
    await app.close();
    if (stopTracing)
      await stopTracing().catch((err: unknown) => log.warn({ err }, 'Spans were lost'));
  };

  try {
    await configure?.(app);
    await app.listen({ host: settings.host, port });
  } catch (error) {
    await close();
    if (error instanceof Error && 'code' in error && error.code === 'EADDRINUSE') {
      throw new GangwayError('conflict', `Port ${port} is in use. Free it, or choose another.`);
    }
    throw error;
  }
  log.info({ host: settings.host, port }, 'Listening');
  let closing: Promise<void> | undefined;
  return { app, close: () => (closing ??= close()) };
}

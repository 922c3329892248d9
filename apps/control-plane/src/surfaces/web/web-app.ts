import { join } from 'node:path';
import staticFiles from '@fastify/static';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { type ControlPlaneSettings, SETTINGS } from '#server';
import { ProjectStore } from '../../identity/organisations/project.store.ts';
import { Projects } from '../../projects/resources/projects.ts';

const root = join(import.meta.dirname, '../../../../web');
const pages = [
  '/',
  '/o/:org',
  '/o/:org/*',
  // An address with no organisation leads to one.
  '/c/:id',
  '/connections',
  '/memory',
  '/allowances',
  '/approvals',
  '/cards/:id',
  '/connect/:slug',
  '/authorize/:id',
  '/sign-in',
  '/sign-in/*',
  '/console',
  '/console/*',
];

/** Serves the built web app. Its pages are public; the data behind them is not. */
@Injectable()
export class WebApp implements OnModuleInit {
  constructor(
    @Inject(SETTINGS) private readonly settings: ControlPlaneSettings,
    private readonly adapterHost: HttpAdapterHost,
    private readonly store: ProjectStore,
    private readonly projects: Projects,
  ) {}

  async onModuleInit(): Promise<void> {
    const fastify = this.adapterHost.httpAdapter.getInstance<FastifyInstance>();
    await fastify.register(staticFiles, {
      root: join(root, 'assets'),
      prefix: '/assets/',
      preCompressed: true,
      immutable: true,
      maxAge: '1y',
      suppressWarning: true,
    });
    for (const page of pages) fastify.get(page, (_request, reply) => this.sendPage(reply, []));
    fastify.get('/embed.js', (_request, reply) =>
      reply.sendFile('embed.js', root, { immutable: false, maxAge: '5m' }),
    );
    fastify.get<{ Querystring: Record<string, unknown> }>('/embed', async ({ query }, reply) =>
      this.sendPage(reply, await this.embedOrigins(String(query.org), String(query.project))),
    );
  }

  private async embedOrigins(org: string, slug: string): Promise<string[]> {
    const project = await this.store.bySlugs(org, slug);
    return project ? (await this.projects.state(project)).settings.embedOrigins : [];
  }

  private sendPage(reply: FastifyReply, framers: string[]): FastifyReply {
    // No remote image, frame or connection: text from a model or a server can load nothing.
    const policy = [
      "default-src 'self'",
      "style-src 'self' 'unsafe-inline'",
      "img-src 'self' data: blob:",
      `connect-src 'self' ${new URL(this.settings.runtime_url).origin}`,
      "object-src 'none'",
      "base-uri 'none'",
      "form-action 'self'",
      `frame-ancestors ${framers.join(' ') || "'none'"}`,
    ];
    return reply
      .header('content-security-policy', policy.join('; '))
      .header('referrer-policy', 'strict-origin')
      .header('cache-control', 'no-store')
      .sendFile('index.html', root, { cacheControl: false, etag: false, lastModified: false });
  }
}

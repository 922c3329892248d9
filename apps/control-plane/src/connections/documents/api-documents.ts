import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { authOf, type DescribedOAuth } from '#contracts';
import { fetchDocument, type Listing } from '#drivers';
import type { ApiDescription, ApiOutline, Reading } from '#drivers/openapi';
import { Egress } from '#egress';
import { FairPool, SETTINGS, type Settings } from '#server';
import { Documents } from './documents.ts';
import { offThread } from '../../projects/files/file-threads.ts';
import type { ProjectState } from '../../projects/resources/project-state.ts';
import { type Target, tlsOf } from '../targets/target.ts';
import { documentAccess, readingOf } from './readings.ts';

/** A document that a project has stored, or one at a URL. */
export interface DocumentSource {
  digest?: string;
  location?: string;
}

const defaultTimeoutMs = 20_000;

/** Gets connectors' OpenAPI documents, and has them read on a worker thread. None is kept in memory. */
@Injectable()
export class ApiDocuments {
  /** Each place is one document in memory. An organisation has two at most. */
  private readonly places = new FairPool({ size: 8, reserve: 3 / 4, queue: 20_000 });
  /** So that each person's consent need not read the document again. */
  private readonly oauthByReading = new LRUCache<string, ApiDescription['oauth']>({
    maxSize: 4 * 1024 * 1024,
    sizeCalculation: (oauth, key) => key.length + JSON.stringify(oauth).length,
    ttl: 10 * 60_000,
  });

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly documents: Documents,
    private readonly egress: Egress,
  ) {}

  async listing(target: Target): Promise<Listing> {
    return (await this.describe(target)).listing;
  }

  /** What the document says of the flow that the connector's auth mode uses. */
  async oauth(target: Target): Promise<DescribedOAuth | undefined> {
    const { consent, machine } =
      this.oauthByReading.get(this.keyOf(target)) ?? (await this.describe(target)).oauth;
    return authOf(target.connector.spec).needsConsent ? consent : machine;
  }

  /** Of a connector's document, or of another that it could have. */
  outlineFor(target: Target, other?: DocumentSource): Promise<ApiOutline> {
    const reading = readingOf(target, this.settings.limits);
    const source = other ?? { ...reading, digest: target.connector.spec.openapiDigest };
    const { location } = source;
    return this.read(target.project, source, target, (bytes) =>
      offThread(target.project.orgId, 'outlineApi', bytes, { ...reading, location }),
    );
  }

  outline(project: ProjectState, source: DocumentSource): Promise<ApiOutline> {
    const reading: Reading = { limits: this.settings.limits, location: source.location };
    return this.read(project, source, undefined, (bytes) =>
      offThread(project.orgId, 'outlineApi', bytes, reading),
    );
  }

  private async describe(target: Target): Promise<ApiDescription> {
    const { project, connector } = target;
    const reading = readingOf(target, this.settings.limits);
    const source = { digest: connector.spec.openapiDigest, location: reading.location };
    const description = await this.read(project, source, target, (bytes) =>
      offThread(project.orgId, 'describeApi', bytes, reading),
    );
    this.oauthByReading.set(this.keyOf(target), description.oauth);
    return description;
  }

  private keyOf(target: Target): string {
    const { location, url } = readingOf(target, this.settings.limits);
    return [target.connector.id, target.connector.version, location, url].join(' ');
  }

  private read<Result>(
    project: ProjectState,
    { digest, location = '' }: DocumentSource,
    target: Target | undefined,
    work: (bytes: Buffer) => Promise<Result>,
  ): Promise<Result> {
    return this.places.run([project.orgId], async () => {
      if (digest) return work(await this.documents.read(project, digest));
      return work(
        await fetchDocument({
          http: this.egress.for({
            orgSlug: project.orgSlug,
            purpose: 'mcp',
            tls: target && tlsOf(target),
          }),
          address: location,
          api: target && documentAccess(target),
          timeoutMs: target?.connector.spec.connectTimeoutMs ?? defaultTimeoutMs,
        }),
      );
    });
  }
}

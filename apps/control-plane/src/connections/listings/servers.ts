import { Inject, Injectable } from '@nestjs/common';
import { type DiagnosisCode, GangwayError, hasDocument, type UserAttributes } from '#contracts';
import type { LeaseRefusal } from '#contracts/internal';
import { Drivers, type Endpoint, type ListingFailure, type ListingOutcome } from '#drivers';
import { Egress } from '#egress';
import { MissingAttribute } from '#policy';
import { pauseIfLong, SETTINGS, type Settings } from '#server';
import { ApiDocuments } from '../documents/api-documents.ts';
import { documentAccess } from '../documents/readings.ts';
import { Leases } from '../leases/leases.ts';
import { sentSecrets } from '../leases/sent-secrets.ts';
import { type Target, tlsOf } from '../targets/target.ts';

/** A connector to reach, and as whom if its credentials differ by user. */
export interface Visit extends Target {
  user?: UserAttributes;
  /** Without it, the user's default account. */
  accountId?: string;
}

type Failed = { failure: ListingFailure };

function diagnosisOf({ code }: GangwayError): DiagnosisCode {
  if (code === 'unavailable' || code === 'unreachable') return 'unreachable';
  return code === 'auth_expired' || code === 'forbidden' ? 'auth_expired' : 'config_error';
}

/** Reaches connectors' servers under a lease. */
@Injectable()
export class Servers {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly leases: Leases,
    private readonly drivers: Drivers,
    private readonly egress: Egress,
    private readonly documents: ApiDocuments,
  ) {}

  list(visit: Visit, signal?: AbortSignal): Promise<ListingOutcome> {
    const { spec } = visit.connector;
    const list = (endpoint: Endpoint): Promise<ListingOutcome> =>
      this.drivers.of(spec).list(endpoint, this.settings.limits, signal);
    if (!hasDocument(spec)) return this.visit(visit, list);
    const read = (): Promise<ListingOutcome> => this.withDocument(visit, list);
    // If everyone shares a credential and there is none, no call could work.
    return spec.perUser ? read() : this.visit(visit, read);
  }

  /** It needs no lease, so an admin sees a REST API's tools before anyone has connected their own account. */
  private async withDocument(
    target: Target,
    list: (endpoint: Endpoint) => Promise<ListingOutcome>,
  ): Promise<ListingOutcome> {
    try {
      const { url, headers } = documentAccess(target);
      return await list({
        http: this.egress.for({
          orgSlug: target.project.orgSlug,
          purpose: 'mcp',
          tls: tlsOf(target),
        }),
        url,
        headers,
        secrets: sentSecrets(target, url, headers),
        connectTimeoutMs: target.connector.spec.connectTimeoutMs,
        pause: pauseIfLong,
        readDocument: () => this.documents.listing(target),
      });
    } catch (error) {
      if (!(error instanceof GangwayError)) throw error;
      return { failure: { step: 'connect', code: diagnosisOf(error), message: error.message } };
    }
  }

  /** If the server refuses the credential, `work` runs once more with a newer one. */
  async visit<Outcome extends object>(
    visit: Visit,
    work: (endpoint: Endpoint) => Promise<Outcome | Failed>,
    refused?: LeaseRefusal & Failed,
  ): Promise<Outcome | Failed> {
    const { project, connector } = visit;
    const { displayName, connectTimeoutMs, sampling } = connector.spec;
    let answer;
    try {
      answer = await this.leases.forConnector(project, connector, visit, refused);
    } catch (error) {
      if (!(error instanceof GangwayError)) throw error;
      return {
        failure: {
          step: 'connect',
          ...refused?.failure,
          code: diagnosisOf(error),
          message: error.message,
          ...(error instanceof MissingAttribute && { personal: true }),
        },
      };
    }
    if ('authorizationRequired' in answer) {
      const message = `${displayName} is not connected, or needs more access. Connect it, then try again.`;
      return {
        failure: { code: 'auth_expired', step: refused?.failure.step ?? 'connect', message },
      };
    }

    const { url, headers, secrets, fingerprint, tls } = answer.lease;
    const http = this.egress.for({ orgSlug: project.orgSlug, purpose: 'mcp', tls });
    const outcome = await work({
      http,
      url,
      headers,
      secrets,
      connectTimeoutMs,
      sampling,
      apps: project.servesApps(connector),
      pause: pauseIfLong,
    });
    if (refused || !('failure' in outcome) || !outcome.failure.refusal) return outcome;
    return this.visit(visit, work, {
      ...outcome.failure.refusal,
      fingerprint,
      failure: outcome.failure,
    });
  }
}

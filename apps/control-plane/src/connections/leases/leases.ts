import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { authOf, canonicalJson, GangwayError, type UserAttributes } from '#contracts';
import type { Lease, LeaseAnswer, LeaseRefusal, ModelLease } from '#contracts/internal';
import { hashToken } from '#crypto';
import { type Settings, SETTINGS } from '#server';
import { Operations } from '../../platform/operations/operations.ts';
import type { Principal } from '../../platform/permissions/principal.ts';
import { Permits } from '../../projects/callers/permits.ts';
import type { ProjectState, StoredConnector } from '../../projects/resources/project-state.ts';
import { throughBridge } from '../targets/bridge.ts';
import { fixedHeaders } from '../targets/headers.ts';
import { tlsOf, urlOf } from '../targets/target.ts';
import { maxLeaseMs, modelLease } from './model-lease.ts';
import { OAuthLeases } from './oauth-leases.ts';
import { sentSecrets } from './sent-secrets.ts';
import { notPermitted } from './step-up.ts';

function refusalOfFixed(connector: StoredConnector, { status }: LeaseRefusal): GangwayError {
  if (status === 403) return notPermitted(connector);
  const { displayName } = connector.spec;
  const { remedy } = authOf(connector.spec);
  return new GangwayError(
    'auth_expired',
    `${displayName} refused the credentials (401). An admin must ${remedy}.`,
  );
}

/** Turns a connector's or a model's settings into ready headers, so that runtimes know no auth modes. */
@Injectable()
export class Leases implements OnModuleInit {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly operations: Operations,
    private readonly permits: Permits,
    private readonly oauth: OAuthLeases,
  ) {}

  onModuleInit(): void {
    this.operations.handle(
      'leases.connector',
      async ({ connector: slug, accountId, refused }, { principal }) => {
        const { project, connector } = await this.permits.connector(principal, slug);
        return this.forConnector(project, connector, { user: principal.user, accountId }, refused);
      },
    );
    this.operations.handle('leases.model', ({ model }, { principal }) =>
      this.forModel(principal, model),
    );
  }

  /** The caller has checked access. A connector whose credentials differ by user needs one. Without an account, it is their default. */
  async forConnector(
    project: ProjectState,
    connector: StoredConnector,
    { user, accountId }: { user?: UserAttributes; accountId?: string },
    refused?: LeaseRefusal,
  ): Promise<LeaseAnswer> {
    const target = { project, connector };
    const { url, headers } = connector.spec.command
      ? throughBridge(this.settings.dev?.bridge, connector.name, user?.id)
      : { url: urlOf(target), headers: fixedHeaders(project, connector, user) };
    const tls = tlsOf(target);
    const sending = (
      all: Lease['headers'],
    ): Pick<Lease, 'url' | 'headers' | 'secrets' | 'tls'> => ({
      url,
      tls,
      headers: all,
      secrets: sentSecrets(target, url, all),
    });
    const identityWith = (grantId?: string): string =>
      hashToken(canonicalJson([connector.id, url, headers, grantId, ...(tls ? [tls.id] : [])]));

    if (!authOf(connector.spec).usesOAuth) {
      const identity = identityWith();
      if (refused?.fingerprint === identity) throw refusalOfFixed(connector, refused);
      return {
        lease: { ...sending(headers), identity, fingerprint: identity, expiresInMs: maxLeaseMs },
      };
    }

    const token = await this.oauth.accessToken(target, user, accountId, refused);
    if ('authorizationRequired' in token) return token;
    const leftMs = (token.usableUntil?.getTime() ?? Infinity) - Date.now();
    return {
      lease: {
        ...sending({ ...headers, authorization: `Bearer ${token.accessToken}` }),
        accountId: token.accountId,
        signedInAs: token.signedInAs,
        identity: identityWith(token.grantId),
        fingerprint: token.fingerprint,
        expiresInMs: Math.max(0, Math.min(leftMs, maxLeaseMs)),
      },
      renewed: token.renewed,
    };
  }

  private async forModel(principal: Principal, name: string): Promise<ModelLease> {
    const project = await this.permits.projectOf(principal);
    const model = project.find('model', name);
    if (!model) {
      throw new GangwayError(
        'config_error',
        `This project has no model "${name}". Add models/${name}.yaml.`,
      );
    }
    return modelLease(project, model, principal.user);
  }
}

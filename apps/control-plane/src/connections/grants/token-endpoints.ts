import { Injectable } from '@nestjs/common';
import { Egress, type EgressClient } from '#egress';
import { chooseAuthMethod, termsFor, TokenEndpoint, TokenFailure } from '#mcp/oauth';
import { log } from '#server';
import { Vault } from '../../platform/keys/vault.ts';
import { setting, type Target, tlsOf } from '../targets/target.ts';
import { clientSecretField, type RegistrationEntity } from './registration.entity.ts';
import { RegistrationStore } from './registration.store.ts';

/** Speaks to the token endpoint that a registration names, and to no other. */
@Injectable()
export class TokenEndpoints {
  constructor(
    private readonly store: RegistrationStore,
    private readonly egress: Egress,
    private readonly vault: Vault,
  ) {}

  http(target: Target): EgressClient {
    return this.egress.for({ orgSlug: target.project.orgSlug, purpose: 'mcp', tls: tlsOf(target) });
  }

  /** The registration must be bound to the target, whose secret this may send. */
  of(target: Target, registration: RegistrationEntity): TokenEndpoint {
    const { oauth } = target.connector.spec;
    const { provider, clientId: id, secret: sealed } = registration;
    const client =
      registration.source === 'configured'
        ? {
            id,
            secret: setting(target, oauth.clientSecret),
            privateKey: setting(target, oauth.privateKey),
          }
        : {
            id,
            secret: sealed ? this.vault.open(clientSecretField, registration, sealed) : undefined,
          };
    const known = client.secret && !client.privateKey ? registration.authMethod : null;
    const method = oauth.tokenAuthMethod ?? known ?? chooseAuthMethod(provider, client);
    const terms = termsFor(provider, oauth);
    return new TokenEndpoint(
      this.http(target),
      provider,
      { ...client, method, methodIsFixed: oauth.tokenAuthMethod !== undefined },
      { ...terms, scopeOnRefresh: registration.scopeOnRefresh ?? terms.scopeOnRefresh },
    );
  }

  /** Makes a request, and records what it showed about the client. */
  async use<Result>(
    target: Target,
    registration: RegistrationEntity,
    request: (endpoint: TokenEndpoint) => Promise<Result>,
  ): Promise<Result> {
    const endpoint = this.of(target, registration);
    const first = { ...endpoint.forms };
    try {
      const result = await request(endpoint);
      const { method, scopeOnRefresh } = endpoint.forms;
      if (method !== first.method || scopeOnRefresh !== first.scopeOnRefresh) {
        await this.store
          .update(registration.id, { authMethod: method, scopeOnRefresh })
          // The tokens in hand matter more than a hint that can be learnt again.
          .catch((err: unknown) =>
            log.warn({ err }, 'Could not record how a client authenticates'),
          );
      }
      return result;
    } catch (error) {
      if (error instanceof TokenFailure && error.kind === 'client')
        await this.store.retire(registration.id);
      throw error;
    }
  }
}

import { Injectable, type OnModuleInit } from '@nestjs/common';
import { z } from 'zod';
import { type AuditAction, clientLabel, GangwayError, hostOf, type McpClient } from '#contracts';
import { Lifecycle, parse } from '#server';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { Events } from '../../platform/events/events.ts';
import { Actor } from '../../platform/permissions/actor.ts';
import { OrganisationStore } from '../organisations/organisation.store.ts';
import { memberHandedOver } from '../sign-in/member-handed-over.ts';
import {
  type Authorization,
  AuthorizationStore,
  type NewAuthorization,
} from './authorization.store.ts';
import { ClientStore } from './client.store.ts';

/** A host as `hostOf` gives it, or the URL of a metadata document. */
function entryOf(text: string): string | undefined {
  const isDocument = text.includes('://');
  const url = URL.parse(isDocument || text.endsWith(':') ? text : `https://${text}`);
  if (!url || text.includes('*')) return undefined;
  if (isDocument) return url.protocol === 'https:' && url.pathname !== '/' ? url.href : undefined;
  return /\/|:\d+$/.test(text) ? undefined : hostOf(url);
}

const allowedClients = z
  .array(
    z
      .string()
      .trim()
      .max(500)
      .transform(entryOf)
      .pipe(
        z.string(
          'expected a host such as claude.ai, a scheme such as cursor:, or the https URL of a metadata document',
        ),
      ),
  )
  .max(100)
  .transform((entries) => [...new Set(entries)])
  .nullable();

export function clientOf({ clientId, clientName, clientHost }: NewAuthorization): McpClient {
  return { id: clientId, name: clientName, host: clientHost };
}

/** Which MCP clients may act as whom. */
@Injectable()
export class Authorizations implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly events: Events,
    private readonly lifecycle: Lifecycle,
    private readonly audit: AuditLog,
    private readonly organisations: OrganisationStore,
    private readonly clients: ClientStore,
    private readonly store: AuthorizationStore,
  ) {}

  onModuleInit(): void {
    this.events.on(memberHandedOver, ({ userId }) => this.store.delete({ memberId: userId }));
    this.lifecycle.every('sweep clients', 600_000, async () => {
      await this.store.deleteExpired();
      await this.clients.deleteExpired();
    });
  }

  async permits(orgId: string, { id, host }: McpClient): Promise<boolean> {
    const { allowedClients: entries } = await this.organisations.get(orgId);
    return entries?.some((entry) => entry === id || entry === host) ?? true;
  }

  limit(actor: Actor, entries: string[] | null): Promise<void> {
    const { orgId } = actor;
    const values = parse(z.object({ allowedClients }), { allowedClients: entries });
    return this.database.transaction(async () => {
      await this.organisations.update(orgId, values);
      await this.audit.admin(actor, { action: 'client.limit', target: 'clients', detail: values });
      await this.changes.record({ type: 'organisation', orgId });
    });
  }

  add(actor: Actor, authorization: NewAuthorization): Promise<void> {
    return this.database.transaction(async () => {
      await this.store.add(authorization);
      await this.clients.markUsed(authorization.clientId);
      await this.record(actor, 'client.allow', authorization);
    });
  }

  revoke(actor: Actor, id: string): Promise<void> {
    return this.database.transaction(async () => {
      const found = await this.store.find({ id });
      const isOwn = actor.managesSelf && found?.memberId === actor.member?.id;
      if (found?.orgId !== actor.orgId || !(isOwn || actor.managesOrganisation)) {
        throw new GangwayError('not_found', 'There is no such client among those that you manage.');
      }
      await this.store.delete({ id });
      await this.record(actor, 'client.revoke', found, { person: found.email });
    });
  }

  /** Ends one because of what its client sent. */
  end(found: Authorization, reason: 'signed_out' | 'code_reused' | 'token_reused'): Promise<void> {
    const { id, orgId, memberId, email } = found;
    const roles = { orgAdmin: false, aiAccess: false, adminOf: [] };
    const actor = new Actor(orgId, { id: memberId, email, name: null, ...roles }, undefined);
    return this.database.transaction(async () => {
      await this.store.delete({ id });
      await this.record(actor, 'client.revoke', found, { reason });
    });
  }

  private async record(
    actor: Actor,
    action: AuditAction,
    authorization: NewAuthorization,
    more?: object,
  ): Promise<void> {
    const { orgId, projectId, memberId, clientId, server } = authorization;
    const target = clientLabel(clientOf(authorization));
    const detail = { clientId, server, ...more };
    await this.audit.admin(actor, { action, target, projectId, detail });
    await this.changes.record({ type: 'user', orgId, userId: memberId });
  }
}

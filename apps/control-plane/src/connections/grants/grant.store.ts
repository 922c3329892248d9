import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import type { Tokens } from '#mcp/oauth';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { Vault } from '../../platform/keys/vault.ts';
import { GrantEntity, tokensField } from './grant.entity.ts';
import { RegistrationEntity } from './registration.entity.ts';

export type StoredTokens = Pick<Tokens, 'accessToken' | 'refreshToken'>;
type Owner = Pick<GrantEntity, 'orgId' | 'projectId' | 'userId'>;

const ended = { state: 'needs_reconnect', tokens: null, sweepAt: null, retryAt: null } as const;

/** Reads and writes grants. A write that others can see is announced with it. */
@Injectable()
export class GrantStore {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly vault: Vault,
  ) {}

  /** With no user, the connector's own grant. */
  find(connectorId: string, userId: string | null): Promise<GrantEntity | null> {
    const holderId = userId ?? connectorId;
    return this.database.repository(GrantEntity).findOneBy({ connectorId, holderId });
  }

  open(grant: GrantEntity): StoredTokens | undefined {
    return grant.tokens ? JSON.parse(this.vault.open(tokensField, grant, grant.tokens)) : undefined;
  }

  seal(
    grant: Pick<GrantEntity, 'id' | 'orgId'>,
    { accessToken, refreshToken }: StoredTokens,
  ): GrantEntity['tokens'] {
    return this.vault.seal(tokensField, grant, JSON.stringify({ accessToken, refreshToken }));
  }

  /** False if the grant has gone, or has other tokens, since it was read. */
  update(grant: GrantEntity, values: Partial<GrantEntity>): Promise<boolean> {
    const write = async (): Promise<boolean> => {
      const { id, version } = grant;
      const next = values.tokens === undefined ? values : { ...values, version: version + 1 };
      const { affected } = await this.database
        .repository(GrantEntity)
        .update({ id, version }, next);
      return affected === 1;
    };
    if ((values.state ?? grant.state) === grant.state) return write();
    return this.database.transaction(async () => {
      const written = await write();
      if (written) await this.announce(grant);
      return written;
    });
  }

  /** The row stays, so that its holder is told to reconnect. */
  end(grant: GrantEntity, problem: string): Promise<boolean> {
    return this.update(grant, { ...ended, problem });
  }

  /** Ends registrations and every grant that they produced. */
  async endRegistrations(project: { id: string; orgId: string }, ids: string[]): Promise<void> {
    if (ids.length === 0) return;
    const problem = "The connector's server, provider or client changed.";
    await this.database.transaction(async () => {
      await this.database.repository(RegistrationEntity).update(ids, { status: 'ended' });
      await this.database
        .repository(GrantEntity)
        .update({ registrationId: In(ids) }, { ...ended, problem, version: () => 'version + 1' });
      await this.announce({ orgId: project.orgId, projectId: project.id, userId: null });
    });
  }

  announce({ orgId, projectId, userId }: Owner): Promise<void> {
    return this.changes.record(
      userId ? { type: 'user', orgId, userId } : { type: 'project', orgId, projectId },
    );
  }
}

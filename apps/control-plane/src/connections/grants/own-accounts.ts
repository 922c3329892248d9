import {
  accountNamed,
  type AccountSummary,
  GangwayError,
  type GrantSummary,
  isConnectable,
  maxAccountName,
  maxAccounts,
  noSuchAccount,
} from '#contracts';
import type { StoredConnector } from '../../projects/resources/project-state.ts';
import type { GrantEntity } from './grant.entity.ts';

export interface OwnAccount {
  id: string;
  name: string;
  grant: GrantEntity;
}

export function summaryOf(grant: GrantEntity): GrantSummary {
  const lapses = grant.tokens && !grant.renewable;
  return {
    state: grant.state,
    account: grant.account ?? undefined,
    scopes: grant.scopes,
    connectedAt: grant.connectedAt.toISOString(),
    lapsesAt: lapses ? grant.usableUntil?.toISOString() : undefined,
  };
}

/** It leaves room for a number. */
function givenName(signedInAs: string | null): string {
  return (
    signedInAs
      ?.slice(0, maxAccountName - 3)
      .toWellFormed()
      .trim() || 'Account'
  );
}

/** The accounts that one user has connected at one connector, oldest first. */
export class OwnAccounts {
  readonly all: OwnAccount[];
  /** The one that was chosen last, or else the oldest. */
  readonly default?: OwnAccount;

  constructor(
    private readonly connector: StoredConnector,
    ofUser: GrantEntity[],
  ) {
    this.all = ofUser
      .filter(({ connectorId }) => connectorId === connector.id && isConnectable(connector.spec))
      .map((grant) => ({
        id: grant.accountId,
        name: grant.name ?? givenName(grant.account),
        grant,
      }));
    const chosen = ({ grant }: OwnAccount): number => grant.chosenAt?.getTime() ?? 0;
    this.default = this.all.toSorted((a, b) => chosen(b) - chosen(a))[0];
  }

  get summaries(): AccountSummary[] {
    return this.all.map((account) => {
      const { id, name, grant } = account;
      return { id, name, default: account === this.default, ...summaryOf(grant) };
    });
  }

  withId(id?: string): OwnAccount | undefined {
    return this.all.find((account) => account.id === id);
  }

  /** By its id or its name. It never gives another. */
  named(named: string): OwnAccount {
    const account = accountNamed(this.all, named);
    if (account) return account;
    const { message } = noSuchAccount(this.connector.spec.displayName, this.all, named);
    throw new GangwayError('not_found', message);
  }

  isTaken(name: string, exceptId: string): boolean {
    const others = this.all.filter(({ id }) => id !== exceptId);
    return accountNamed(others, name) !== undefined;
  }

  assertRoom(): void {
    if (this.all.length < maxAccounts) return;
    throw new GangwayError(
      'conflict',
      `You have ${maxAccounts} accounts at ${this.connector.spec.displayName}, which is the most. Disconnect one first.`,
    );
  }

  /**
   * The id of the account that a consent's grant belongs in, which is a new one only if the person
   * has signed in as none that they have. A working account is never replaced but by its own consent.
   */
  placeFor(consented: { accountId: string; userId: string }, subject: string | null): string {
    const meant = this.withId(consented.accountId);
    const twin = this.all.find(({ grant }) => subject !== null && grant.subject === subject);
    if (twin && twin !== meant) {
      if (!meant && twin.grant.state === 'needs_reconnect') return twin.id;
      throw new GangwayError(
        'conflict',
        `You signed in as "${twin.name}", which is connected already, so nothing was changed. To use another account, switch to it at ${this.connector.spec.displayName} first.`,
      );
    }
    if (!meant) this.assertRoom();
    // A Connect card that waits for a first account knows it by the user's id.
    return this.all.length === 0 ? consented.userId : consented.accountId;
  }

  /** The name to store with a new grant. With none, the account goes by the provider's name for it. */
  nameFor(id: string, signedInAs: string | null): string | null {
    const { name, account = null } = this.withId(id)?.grant ?? {};
    const [before, plain] = [givenName(account), givenName(signedInAs)];
    const isOutdated = before !== plain && name?.replace(/ \d+$/, '') === before;
    if (name && !isOutdated) return name;
    if (!this.isTaken(plain, id)) return null;
    let number = 2;
    while (this.isTaken(`${plain} ${number}`, id)) number++;
    return `${plain} ${number}`;
  }
}

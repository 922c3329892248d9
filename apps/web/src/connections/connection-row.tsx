import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useConnect } from '#client/react';
import {
  type AccountSummary,
  type GrantSummary,
  maxAccounts,
  type ServerStatus,
  type ServerSummary,
} from '#contracts';
import { useRuntime } from '../runtime/runtime-provider.tsx';
import { Alert, Avatar, Badge, Button, Time, type Tone } from '../ui/index.ts';
import { AccountMenu } from './account-menu.tsx';
import './connections.css';

const statuses: Record<ServerStatus, { label: string; tone: Tone }> = {
  connected: { label: 'Connected', tone: 'success' },
  not_connected: { label: 'Not connected', tone: 'neutral' },
  needs_reconnect: { label: 'Sign-in ended', tone: 'warning' },
  listing: { label: 'Loading tools', tone: 'accent' },
  unavailable: { label: 'Unavailable', tone: 'danger' },
};

const closures = {
  suspended: { label: 'Suspended', tone: 'warning', why: 'An admin has suspended it for now.' },
  withdrawn: { label: 'No longer offered', tone: 'neutral', why: 'You can no longer use it here.' },
} as const;

const away = 'Finish signing in in the other window.';
const outage = 'Its sign-in service is not answering. You stay connected.';

/** One server, with all that its user can do about it. Children go underneath. */
export function ConnectionRow({
  server,
  children,
}: {
  server: ServerSummary;
  children?: ReactNode;
}): ReactNode {
  const { slug, displayName, status, connectable, grant, closed, accounts = [] } = server;
  const client = useRuntime();
  const consent = useConnect(client, slug);
  const adding = useConnect(client, slug, { add: true });
  const several = accounts.length > 1;
  const { label, tone } = closed ? closures[closed] : statuses[status];
  const error = consent.error ?? adding.error;
  const needsConsent =
    connectable && !closed && !several && (!grant || grant.state === 'needs_reconnect');

  return (
    <li className="connection" aria-label={displayName}>
      <Avatar square name={displayName} />
      <div className="grow">
        <p className="connection-name">
          <strong className="truncate">{displayName}</strong>
          {/* That is the default account's to say. */}
          {!(several && status === 'needs_reconnect') && (
            <Badge dot tone={tone}>
              {label}
            </Badge>
          )}
        </p>
        <p className="muted small" role="status">
          {consent.waiting || adding.waiting ? away : <Standing {...server} />}
        </p>
      </div>
      {needsConsent && (
        <Button size="small" onClick={consent.start}>
          {grant ? 'Reconnect' : 'Connect'}
        </Button>
      )}
      {accounts.length === 1 && (
        <AccountMenu
          server={server}
          account={accounts[0]!}
          consent={consent}
          onAdd={adding.start}
        />
      )}
      {error && <Alert tone="danger">{error.message}</Alert>}
      {several && (
        <ul className="plain-list accounts" aria-label={`Accounts at ${displayName}`}>
          {accounts.map((account) => (
            <AccountRow key={account.id} server={server} account={account} />
          ))}
          {!closed && accounts.length < maxAccounts && (
            <li>
              <Button size="small" icon={Plus} onClick={adding.start}>
                Add account
              </Button>
            </li>
          )}
        </ul>
      )}
      {children}
    </li>
  );
}

function AccountRow({
  server,
  account,
}: {
  server: ServerSummary;
  account: AccountSummary;
}): ReactNode {
  const { id, name, state } = account;
  const consent = useConnect(useRuntime(), server.slug, { account: id });
  const ended = state === 'needs_reconnect' && !server.closed;
  return (
    <li aria-label={name}>
      <div className="grow">
        <p className="connection-name">
          <bdi className="truncate">{name}</bdi>
          {account.default && <Badge tone="accent">Default</Badge>}
          {ended && (
            <Badge dot tone="warning">
              {statuses.needs_reconnect.label}
            </Badge>
          )}
        </p>
        <p className="muted small" role="status">
          {consent.waiting
            ? away
            : state === 'provider_unavailable'
              ? outage
              : (account.account !== name || account.lapsesAt) && <SignIn {...account} />}
        </p>
      </div>
      {ended && (
        <Button size="small" onClick={consent.start}>
          Reconnect
        </Button>
      )}
      <AccountMenu server={server} account={account} consent={consent} />
      {consent.error && <Alert tone="danger">{consent.error.message}</Alert>}
    </li>
  );
}

function Standing({ connectable, grant, status, closed, accounts = [] }: ServerSummary): ReactNode {
  if (closed)
    return (
      closures[closed].why + (grant ? ' Gangway keeps your sign-in until you disconnect.' : '')
    );
  if (accounts.length > 1) return 'Uses the default account, unless you name another.';
  if (grant?.state === 'provider_unavailable') return outage;
  if (status === 'unavailable') return 'It cannot be used just now. An admin can see why.';
  if (!connectable) return 'Set up by your organisation';
  return grant ? <SignIn {...grant} /> : 'Uses your own account';
}

function SignIn({ account, lapsesAt }: GrantSummary): ReactNode {
  return (
    <>
      {account ?? 'Your own account'}
      {lapsesAt && (
        <>
          , until <Time value={lapsesAt} />
        </>
      )}
    </>
  );
}

import { useMutation } from '@tanstack/react-query';
import { ArrowLeftRight, Ellipsis, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useConnect } from '#client/react';
import type { ServerStatus, ServerSummary } from '#contracts';
import { useRuntime } from '../runtime/runtime-provider.tsx';
import {
  Alert,
  Avatar,
  Badge,
  Button,
  IconButton,
  Menu,
  MenuItem,
  Time,
  toast,
  type Tone,
} from '../ui/index.ts';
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

/** One server, with all that its user can do about it. Children go underneath. */
export function ConnectionRow({
  server,
  children,
}: {
  server: ServerSummary;
  children?: ReactNode;
}): ReactNode {
  const { slug, displayName, status, connectable, grant, closed } = server;
  const client = useRuntime();
  const consent = useConnect(client, slug);
  const disconnect = useMutation({
    mutationFn: () => client.disconnect(slug),
    onSuccess: ({ revocation }) =>
      revocation === 'failed'
        ? toast(
            `Disconnected. ${displayName} could not be told, so you may also want to remove the access in its settings.`,
            'warning',
          )
        : toast(`Disconnected from ${displayName}.`),
  });
  const { label, tone } = closed ? closures[closed] : statuses[status];
  const error = consent.error ?? disconnect.error;
  const needsConsent = connectable && !closed && (!grant || grant.state === 'needs_reconnect');

  return (
    <li className="connection" aria-label={displayName}>
      <Avatar square name={displayName} />
      <div className="grow">
        <p className="connection-name">
          <strong className="truncate">{displayName}</strong>
          <Badge dot tone={tone}>
            {label}
          </Badge>
        </p>
        <p className="muted small" role="status">
          {consent.waiting ? 'Finish signing in in the other window.' : <Account {...server} />}
        </p>
      </div>
      {needsConsent && (
        <Button size="small" onClick={consent.start}>
          {grant ? 'Reconnect' : 'Connect'}
        </Button>
      )}
      {grant && (
        <Menu
          trigger={
            <IconButton
              size="small"
              label={`Manage ${displayName}`}
              icon={Ellipsis}
              loading={disconnect.isPending}
            />
          }
        >
          {!closed && (
            <MenuItem icon={ArrowLeftRight} onSelect={consent.start}>
              Switch account
            </MenuItem>
          )}
          <MenuItem icon={Unplug} danger onSelect={() => disconnect.mutate()}>
            Disconnect
          </MenuItem>
        </Menu>
      )}
      {error && <Alert tone="danger">{error.message}</Alert>}
      {children}
    </li>
  );
}

function Account({ connectable, grant, status, closed }: ServerSummary): ReactNode {
  if (closed)
    return (
      closures[closed].why + (grant ? ' Gangway keeps your sign-in until you disconnect.' : '')
    );
  if (grant?.state === 'provider_unavailable')
    return 'Its sign-in service is not answering. You stay connected.';
  if (status === 'unavailable') return 'It cannot be used just now. An admin can see why.';
  if (!connectable) return 'Set up by your organisation';
  if (!grant) return 'Uses your own account';
  return (
    <>
      {grant.account ?? 'Your own account'}
      {grant.lapsesAt && (
        <>
          , until <Time value={grant.lapsesAt} />
        </>
      )}
    </>
  );
}

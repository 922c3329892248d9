import { Building2, Plus } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { Navigate, useLocation } from 'react-router';
import { encode } from '#client';
import { CenteredPage, LinkButton, Loaded, LoadingState, Panel } from '../ui/index.ts';
import { addressIn } from './addresses.ts';
import { useSessions } from './sessions.ts';

/** Stands at an address that names no organisation. With several to choose from, it never guesses. */
export function ChooseOrganisation(): ReactNode {
  const { pathname, search } = useLocation();
  const path = pathname + search;
  const signIn = encode`/sign-in?next=${path}`;
  return (
    <Loaded query={useSessions()}>
      {(sessions) => {
        if (!sessions[0]) return <Navigate replace to={signIn} />;
        if (sessions.length === 1)
          return <Load address={addressIn(sessions[0].organisation.slug, path)} />;
        return (
          <CenteredPage title="Choose an organisation">
            <Panel>
              {sessions.map(({ organisation, user }) => (
                <a
                  key={organisation.slug}
                  className="nav-item nav-switcher"
                  href={addressIn(organisation.slug, path)}
                >
                  <Building2 />
                  <span className="grow">
                    <strong className="truncate">{organisation.name}</strong>
                    <span className="truncate muted small">
                      {organisation.slug} · {user.email}
                    </span>
                  </span>
                </a>
              ))}
            </Panel>
            <LinkButton icon={Plus} to={`${signIn}&org=`}>
              Sign in to another organisation
            </LinkButton>
          </CenteredPage>
        );
      }}
    </Loaded>
  );
}

function Load({ address }: { address: string }): ReactNode {
  useEffect(() => location.replace(address), [address]);
  return <LoadingState />;
}

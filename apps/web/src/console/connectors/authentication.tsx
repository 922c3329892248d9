import { useMutation } from '@tanstack/react-query';
import { Link2, Radar, ShieldCheck } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { consentInPopup } from '#client';
import { authOf, type JsonObject } from '#contracts';
import { Alert, Button, Panel, toast } from '../../ui/index.ts';
import { useMutate, useReload, useSend } from '../api/graphql.ts';
import {
  type ConnectorDetailFragment,
  ConsentStatusDocument,
  CreateConsentTicketDocument,
  DiscoverDocument,
  type OAuthClientSource,
  ResetRegistrationDocument,
} from '../generated/operations.ts';
import { useDialogs } from '../parts/dialogs.tsx';
import { CopyField, Facts, Tags } from '../parts/display.tsx';
import { KeysForm } from '../resources/keys-form.tsx';
import { SharedGrant } from './grants.tsx';

interface Props {
  connector: ConnectorDetailFragment;
}

/** The credentials of the method that is being left, or of the client that is. */
function obsolete(values: JsonObject, saved: JsonObject): string[] {
  return Object.keys(saved).filter((key) => {
    if (values.oauth_client_id === null && /^oauth_(client_secret|private_key)$/.test(key))
      return true;
    if (!values.auth) return false;
    return (
      (key.startsWith('token') && !authOf(values).presentToken) ||
      (key.startsWith('oauth_') && !authOf(values).usesOAuth)
    );
  });
}

const clientSources: Record<OAuthClientSource, string> = {
  configured: 'Your own app',
  document: 'Client ID metadata document',
  dynamic: 'Dynamic registration',
};

export function Authentication({ connector }: Props): ReactNode {
  return (
    <div className={authOf(connector).usesOAuth ? 'columns' : undefined}>
      <div className="stack roomy">
        <KeysForm
          title="Credentials"
          resource={connector}
          section="credentials"
          obsolete={obsolete}
        />
        <Certificates connector={connector} />
      </div>
      {authOf(connector).usesOAuth && (
        <div className="stack roomy">
          <Provider connector={connector} />
          <Account connector={connector} />
        </div>
      )}
    </div>
  );
}

/** Few servers need them, so the form is out of the way until one is set. */
function Certificates({ connector }: Props): ReactNode {
  const [asked, setAsked] = useState(false);
  if (!asked && !Object.keys(connector.keys as JsonObject).some((key) => key.startsWith('tls_'))) {
    return (
      <div>
        <Button variant="ghost" icon={ShieldCheck} onClick={() => setAsked(true)}>
          Use a client certificate or a private authority
        </Button>
      </div>
    );
  }
  return (
    <KeysForm
      title="Certificates"
      resource={connector}
      section="tls"
      obsolete={(values) => (values.tls_certificate === null ? ['tls_private_key'] : [])}
    />
  );
}

function Provider({
  connector: { name, auth, oauthClient: client, oauthRedirectUrl },
}: Props): ReactNode {
  const mutate = useMutate();
  const { confirm } = useDialogs();
  const discover = useMutation({
    mutationFn: () => mutate(DiscoverDocument, { connector: name }, 'Found the provider.'),
  });

  function reset(): void {
    confirm({
      title: 'Reset the registration?',
      description:
        'The next sign-in discovers the provider and registers afresh. Connected accounts go on, unless the provider has changed.',
      submitLabel: 'Reset',
      action: () => mutate(ResetRegistrationDocument, { connector: name }),
    });
  }

  return (
    <Panel
      title="Provider"
      description="Discover finds the server’s sign-in service."
      actions={
        <>
          {client && (
            <Button variant="ghost" onClick={reset}>
              Reset
            </Button>
          )}
          <Button icon={Radar} loading={discover.isPending} onClick={() => discover.mutate()}>
            Discover
          </Button>
        </>
      }
    >
      <div className="stack">
        {discover.error && <Alert tone="danger">{discover.error.message}</Alert>}
        {client ? (
          <Facts
            facts={{
              Issuer: client.issuer,
              Client: clientSources[client.source],
              'Client in use': <code>{client.clientId}</code>,
              'Asks for': <Tags names={client.scopes} />,
            }}
          />
        ) : (
          <p className="muted">Not discovered yet.</p>
        )}
        {authOf({ auth }).needsConsent && (
          <CopyField
            label="Redirect URL"
            value={oauthRedirectUrl}
            hint="Give it to the provider if you register an app by hand."
          />
        )}
      </div>
    </Panel>
  );
}

function Account({ connector }: Props): ReactNode {
  const { name, sharedGrant } = connector;
  const { perUser, needsConsent } = authOf(connector);
  const { connect, waiting, error } = useConsent(name);
  const button = needsConsent && (
    <Button
      variant={sharedGrant?.state === 'connected' ? 'secondary' : 'primary'}
      icon={Link2}
      onClick={connect}
    >
      {sharedGrant ? 'Reconnect' : 'Connect'}
    </Button>
  );
  return (
    <Panel title={perUser ? 'Your account' : 'Shared account'} actions={button}>
      <div className="stack">
        {waiting && <Alert tone="accent">Finish signing in in the other window.</Alert>}
        {error && <Alert tone="danger">{error.message}</Alert>}
        {perUser ? (
          <p className="muted">
            Each person connects their own account when the chat first needs it. Connect yours now
            to list the tools and run a probe.
          </p>
        ) : sharedGrant ? (
          <SharedGrant connector={connector} grant={sharedGrant} />
        ) : (
          <p className="muted">
            {needsConsent
              ? 'Not connected. Everyone’s calls will act as the account that you connect.'
              : 'No token has been fetched yet. Run a probe to try the client.'}
          </p>
        )}
      </div>
    </Panel>
  );
}

/** Connect stays pressable, as a closed popup cannot be told from an isolated one. */
function useConsent(connector: string): { connect(): void; waiting: boolean; error?: Error } {
  const mutate = useMutate();
  const send = useSend();
  const reload = useReload();
  const attempt = useRef<AbortController>(undefined);
  const [state, setState] = useState<{ waiting: boolean; error?: Error }>({ waiting: false });
  useEffect(() => () => attempt.current?.abort(), []);

  async function connect(): Promise<void> {
    attempt.current?.abort();
    const { signal } = (attempt.current = new AbortController());
    setState({ waiting: true });
    try {
      await consentInPopup({
        signal,
        getTicket: async () => (await mutate(CreateConsentTicketDocument, { connector })).ticket!,
        async getStatus(consentId) {
          const { consentStatus } = await send(ConsentStatusDocument, { consentId });
          return { state: consentStatus.state, message: consentStatus.message ?? undefined };
        },
      });
      await reload();
      toast('The account is connected.');
      setState({ waiting: false });
    } catch (error) {
      if (!signal.aborted) setState({ waiting: false, error: error as Error });
    }
  }

  return { ...state, connect };
}

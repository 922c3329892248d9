import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useParams } from 'react-router';
import { encode } from '#client';
import {
  hostOf,
  localClientHost,
  type ClientRequestAnswer,
  type ClientRequestView,
  type OfferedServer,
} from '#contracts';
import { useSession } from '../session/session.tsx';
import { ViewAsMenu } from '../shell/view-as-menu.tsx';
import { Alert, Button, CenteredPage, Field, LoadingState, Panel, Select } from '../ui/index.ts';
import { OfferedTools } from './offered-tools.tsx';
import './links.css';

/** Where a member lets an MCP client act as them, or does not. */
export default function AuthorizePage(): ReactNode {
  const { id = '' } = useParams();
  const { post, mockUser } = useSession();
  const path = encode`/v1/session/client-requests/${id}`;
  const answer = useMutation({
    mutationFn: (allow: ClientRequestAnswer['allow']) =>
      post<{ url: string }>(`${path}/answer`, { allow, mockUser: mockUser?.email }),
    onSuccess: ({ url }) => location.replace(url),
  });
  const { data: request, error } = useQuery({
    queryKey: ['client-request', id, mockUser?.email],
    enabled: !answer.isPending && !answer.isSuccess,
    queryFn: () => post<ClientRequestView>(path, { mockUser: mockUser?.email }),
  });

  // The page stays open when the address is an app's.
  if (answer.isSuccess) {
    return (
      <CenteredPage title={answer.variables ? 'Allowed' : 'Denied'}>
        <Alert tone={answer.variables ? 'success' : 'neutral'}>
          If your client did not open, <a href={answer.data.url}>return to it</a>. Then you can
          close this page.
        </Alert>
      </CenteredPage>
    );
  }
  if (error) {
    return (
      <CenteredPage title="This sign-in cannot go on">
        <Alert tone="danger">{error.message}</Alert>
      </CenteredPage>
    );
  }
  if (!request) return <LoadingState />;
  return (
    <Question
      request={request}
      busy={answer.isPending}
      failure={answer.error?.message}
      onAnswer={(server) => answer.mutate(server && { project: server.project, name: server.name })}
    />
  );
}

interface QuestionProps {
  request: ClientRequestView;
  busy: boolean;
  failure?: string;
  onAnswer: (allowed?: OfferedServer) => void;
}

const keyOf = ({ project, name }: OfferedServer): string => `${project}/${name}`;

function Question({ request, busy, failure, onAnswer }: QuestionProps): ReactNode {
  const { client, permitted, servers } = request;
  const { organisation } = useSession();
  const [chosen, setChosen] = useState('');
  const server = servers.length === 1 ? servers[0] : servers.find((one) => keyOf(one) === chosen);

  return (
    <CenteredPage
      title={
        servers.length > 0
          ? `Let ${client.name} use ${server?.displayName ?? 'your tools'}?`
          : `${client.name} cannot sign in`
      }
    >
      <Panel>
        <ClientFacts {...request} />
      </Panel>
      {servers.length === 0 && (
        <Alert tone="warning">
          {permitted
            ? `${organisation.name} has no MCP server that you can use with this client at the URL that you gave it. Check the URL, or ask an admin for access.`
            : `${organisation.name} does not let this client sign in. An admin can add ${client.host} to the allowed MCP clients.`}
        </Alert>
      )}
      {servers.length > 1 && (
        <Field label="MCP server" hint="The client did not say which one it is for.">
          <Select value={chosen} onChange={({ target }) => setChosen(target.value)}>
            <option value="">Choose one</option>
            {servers.map((one) => (
              <option key={keyOf(one)} value={keyOf(one)}>
                {one.displayName} ({one.projectName})
              </option>
            ))}
          </Select>
        </Field>
      )}
      {server && <OfferedTools server={server} />}
      {servers.length > 0 && (
        <p className="muted small">
          Allow only if you have just started this from {client.name} yourself. You can revoke it
          under Account and tokens.
        </p>
      )}
      {failure && <Alert tone="danger">{failure}</Alert>}
      <div className="authorize-answers">
        <Button disabled={busy} onClick={() => onAnswer()}>
          Deny
        </Button>
        {servers.length > 0 && (
          <Button variant="primary" disabled={busy || !server} onClick={() => onAnswer(server)}>
            Allow
          </Button>
        )}
      </div>
    </CenteredPage>
  );
}

function ClientFacts({ client, published, redirectUri }: ClientRequestView): ReactNode {
  const { user, organisation, mockUser } = useSession();
  const returnsTo = hostOf(new URL(redirectUri));
  const isLocal = returnsTo === localClientHost || returnsTo.endsWith(':');
  const here = `/authorize/${useParams().id}`;
  return (
    <dl className="authorize-facts">
      <dt>Client</dt>
      <dd>
        <strong>{client.name}</strong>
        <span className="muted small">
          {published ? `Named by ${client.host}` : 'It chose this name itself'}
        </span>
      </dd>
      <dt>Access goes to</dt>
      <dd>
        <strong>{isLocal ? 'A program on this computer' : returnsTo}</strong>
        <span className="muted small">{redirectUri}</span>
      </dd>
      <dt>Acts as</dt>
      <dd>
        {mockUser ? (
          <ViewAsMenu />
        ) : (
          <>
            <strong>{user.email}</strong>
            <span className="muted small">
              {organisation.name} ·{' '}
              <a href={encode`/sign-in?org=${organisation.slug}&next=${here}`}>
                Use another account
              </a>
            </span>
          </>
        )}
      </dd>
    </dl>
  );
}

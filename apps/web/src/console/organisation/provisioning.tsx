import { useMutation } from '@tanstack/react-query';
import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { Alert, Button, Loaded, Panel } from '../../ui/index.ts';
import { useMutate, useRead } from '../api/graphql.ts';
import { CreateOrganisationTokenDocument, ProvisioningDocument } from '../generated/operations.ts';
import { useDialogs } from '../parts/dialogs.tsx';
import { CopyField, Facts, When } from '../parts/display.tsx';

export function Provisioning(): ReactNode {
  const mutate = useMutate();
  const { reveal } = useDialogs();
  const query = useRead(ProvisioningDocument, {});
  const create = useMutation({
    mutationFn: () =>
      mutate(CreateOrganisationTokenDocument, { input: { name: 'Directory', scopes: ['scim'] } }),
    onSuccess: ({ secret }) =>
      reveal({
        title: 'Your SCIM token',
        description: 'Paste it into your directory. It works until you revoke it, under Tokens.',
        label: 'Token',
        value: secret!,
      }),
  });

  return (
    <Loaded query={query} rows={4}>
      {({ provisioning: { url, tokens, lastUsedAt, people, groups }, singleSignOn }) => (
        <div className="columns">
          <Panel
            title="Connect your directory"
            description="Okta, Microsoft Entra ID or another SCIM 2.0 directory can add people, keep their groups, and lock out whoever leaves."
          >
            <div className="stack">
              <CopyField
                label="SCIM URL"
                value={url}
                hint="Okta calls it the base URL, and Entra the tenant URL."
              />
              {create.error && <Alert tone="danger">{create.error.message}</Alert>}
              <div>
                <Button icon={KeyRound} loading={create.isPending} onClick={() => create.mutate()}>
                  New SCIM token
                </Button>
              </div>
              <p className="muted small">
                Such a token manages people and groups, and can do nothing else.
              </p>
              {!singleSignOn.provider && (
                <Alert tone="warning">
                  Single sign-on is not set up. Until it is, each person that the directory adds
                  needs an invitation link.
                </Alert>
              )}
            </div>
          </Panel>
          <Panel title="From the directory">
            <Facts
              facts={{
                People: String(people),
                Groups: String(groups),
                'SCIM tokens': String(tokens),
                'Last used': <When value={lastUsedAt} />,
              }}
            />
          </Panel>
        </div>
      )}
    </Loaded>
  );
}

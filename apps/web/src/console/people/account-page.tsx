import type { ReactNode } from 'react';
import { minPasswordLength } from '#contracts';
import { useSession } from '../../session/session.tsx';
import { Button, Field, FormDialog, Input, Page, Panel } from '../../ui/index.ts';
import { useMutate, useRead } from '../api/graphql.ts';
import { Clients } from '../clients/clients.tsx';
import {
  ChangePasswordDocument,
  CreatePersonalTokenDocument,
  MeDocument,
  MyClientsDocument,
  MyTokensDocument,
} from '../generated/operations.ts';
import { useDialogs } from '../parts/dialogs.tsx';
import { Setting } from '../parts/display.tsx';
import { Tokens } from '../tokens/tokens.tsx';
import { Sessions } from './sessions.tsx';

export default function AccountPage(): ReactNode {
  const mutate = useMutate();
  const { open } = useDialogs();
  const { user, organisation } = useSession();
  const method = useRead(MeDocument, {}).data?.me?.signInMethod;

  function change(form: FormData): Promise<unknown> {
    const passwords = {
      currentPassword: String(form.get('currentPassword')),
      newPassword: String(form.get('newPassword')),
    };
    return mutate(ChangePasswordDocument, passwords, 'Your password is changed.');
  }

  function askForPassword(): void {
    open((props) => (
      <FormDialog title="Change password" submitLabel="Change" onSubmit={change} {...props}>
        <Field label="Current password">
          <Input required type="password" name="currentPassword" autoComplete="current-password" />
        </Field>
        <Field label="New password" hint={`At least ${minPasswordLength} characters.`}>
          <Input
            required
            type="password"
            name="newPassword"
            autoComplete="new-password"
            minLength={minPasswordLength}
          />
        </Field>
      </FormDialog>
    ));
  }

  return (
    <Page title="Account and tokens" description={`${user.email} in ${organisation.name}`}>
      <Sessions />
      <Clients
        description="Those that you have signed in, such as Claude or Cursor. Each acts as you."
        query={MyClientsDocument}
        variables={{}}
      />
      <Tokens
        title="Personal tokens"
        description="For the command line and scripts. Each acts as you."
        query={MyTokensDocument}
        variables={{}}
        maker={{
          personal: true,
          create: (input, slug) => mutate(CreatePersonalTokenDocument, { input, slug }),
        }}
      />
      {method === 'password' && (
        <Panel flush>
          <ul className="plain-list item-list">
            <Setting title="Password" description="Changing it ends your other sessions.">
              <Button onClick={askForPassword}>Change password</Button>
            </Setting>
          </ul>
        </Panel>
      )}
    </Page>
  );
}

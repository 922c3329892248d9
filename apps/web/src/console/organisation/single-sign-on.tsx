import type { ReactNode } from 'react';
import { Alert, Badge, Button, Field, Input, Loaded, Panel } from '../../ui/index.ts';
import { useMutate, useRead } from '../api/graphql.ts';
import {
  RemoveSingleSignOnDocument,
  SetSingleSignOnDocument,
  SingleSignOnDocument,
  TestSingleSignOnDocument,
} from '../generated/operations.ts';
import { Form } from '../parts/actions.tsx';
import { useDialogs } from '../parts/dialogs.tsx';
import { CopyField } from '../parts/display.tsx';
import { textOf, wordsOf } from '../parts/text.ts';
import { SsoRequirement } from './sso-requirement.tsx';
import { SsoTest } from './sso-test.tsx';

export function SingleSignOn(): ReactNode {
  const mutate = useMutate();
  const { confirm } = useDialogs();

  async function submit(form: FormData): Promise<unknown> {
    const input = {
      issuer: textOf(form, 'issuer'),
      clientId: textOf(form, 'clientId'),
      clientSecret: textOf(form, 'clientSecret') || undefined,
      domains: wordsOf(textOf(form, 'domains')),
      scopes: wordsOf(textOf(form, 'scopes')),
      groupsClaim: textOf(form, 'groupsClaim'),
      signInHours: Number(form.get('signInHours')),
    };
    if (form.has('save'))
      return mutate(SetSingleSignOnDocument, { input }, 'Single sign-on is on.');
    location.assign((await mutate(TestSingleSignOnDocument, { input })).url!);
  }

  function turnOff(): void {
    confirm({
      title: 'Turn off single sign-on?',
      description:
        'Everyone who signed in with it is signed out, and needs a password reset link to come back.',
      submitLabel: 'Turn off',
      action: () => mutate(RemoveSingleSignOnDocument, {}, 'Single sign-on is off.'),
    });
  }

  return (
    <Loaded query={useRead(SingleSignOnDocument, {})} rows={5}>
      {({ singleSignOn: { provider, test, requirement, redirectUri, signInUrl } }) => {
        const shown = test ?? provider;
        return (
          <div className="stack">
            {test && <SsoTest outcome={test.outcome} />}
            <div className="columns">
              <Panel
                title="OpenID Connect provider"
                actions={
                  <Badge dot tone={provider ? 'success' : 'neutral'}>
                    {provider ? 'On' : 'Off'}
                  </Badge>
                }
              >
                <Form
                  key={JSON.stringify(shown)}
                  submitLabel="Test"
                  onSubmit={submit}
                  actions={
                    <>
                      <Button type="submit" name="save">
                        {provider ? 'Save' : 'Turn on'}
                      </Button>
                      {provider && <Button onClick={turnOff}>Turn off</Button>}
                    </>
                  }
                >
                  {test && (
                    <Alert>
                      These are the settings of your test. They take effect once you press{' '}
                      {provider ? 'Save' : 'Turn on'}.
                    </Alert>
                  )}
                  <Field label="Issuer">
                    <Input
                      mono
                      required
                      type="url"
                      name="issuer"
                      placeholder="https://login.example.com"
                      defaultValue={shown?.issuer}
                    />
                  </Field>
                  <Field label="Client ID">
                    <Input
                      mono
                      required
                      name="clientId"
                      autoComplete="off"
                      defaultValue={shown?.clientId}
                    />
                  </Field>
                  <Field label="Client secret">
                    <Input
                      type="password"
                      name="clientSecret"
                      autoComplete="new-password"
                      placeholder={shown ? 'Type to replace it' : ''}
                    />
                  </Field>
                  <Field
                    label="Domains"
                    hint="A verified address in one of these gets an account at its first sign-in. Others need an invitation."
                  >
                    <Input
                      mono
                      name="domains"
                      placeholder="example.com"
                      defaultValue={shown?.domains.join(' ')}
                    />
                  </Field>
                  <Field
                    label="Scopes"
                    hint="Some providers send groups only with the scope groups."
                  >
                    <Input
                      mono
                      required
                      name="scopes"
                      defaultValue={shown?.scopes.join(' ') ?? 'openid email profile'}
                    />
                  </Field>
                  <Field label="Groups claim">
                    <Input
                      mono
                      required
                      name="groupsClaim"
                      defaultValue={shown?.groupsClaim ?? 'groups'}
                    />
                  </Field>
                  <Field
                    label="Hours between sign-ins"
                    hint="Each sign-in reads a person’s groups afresh."
                  >
                    <Input
                      required
                      type="number"
                      name="signInHours"
                      min={1}
                      max={720}
                      defaultValue={shown?.signInHours ?? 24}
                    />
                  </Field>
                </Form>
              </Panel>
              <div className="stack">
                <Panel title="For your provider">
                  <div className="stack">
                    <CopyField
                      label="Redirect URL"
                      value={redirectUri}
                      hint="Register it with the client."
                    />
                    <CopyField
                      label="Sign-in URL"
                      value={signInUrl}
                      hint="Opening it begins a real sign-in, which ends the person’s password. To try the settings, press Test."
                    />
                  </div>
                </Panel>
                {provider && <SsoRequirement requirement={requirement} />}
              </div>
            </div>
          </div>
        );
      }}
    </Loaded>
  );
}

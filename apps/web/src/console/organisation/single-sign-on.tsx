import type { ReactNode } from 'react';
import { ssoFailures, type SsoFailure } from '#contracts';
import { Alert, Badge, Button, Field, Input, LinkButton, Loaded, Panel } from '../../ui/index.ts';
import { useMutate, useRead } from '../api/graphql.ts';
import {
  RemoveSingleSignOnDocument,
  SetSingleSignOnDocument,
  SingleSignOnDocument,
} from '../generated/operations.ts';
import { Form } from '../parts/actions.tsx';
import { useDialogs } from '../parts/dialogs.tsx';
import { CopyField } from '../parts/display.tsx';
import { useParam } from '../parts/filters.tsx';
import { textOf, wordsOf } from '../parts/text.ts';

export function SingleSignOn(): ReactNode {
  const mutate = useMutate();
  const { confirm } = useDialogs();
  const [tested, setTested] = useParam('tested');

  function save(form: FormData): Promise<unknown> {
    const input = {
      issuer: textOf(form, 'issuer'),
      clientId: textOf(form, 'clientId'),
      clientSecret: textOf(form, 'clientSecret') || undefined,
      domains: wordsOf(textOf(form, 'domains')),
      scopes: wordsOf(textOf(form, 'scopes')),
      groupsClaim: textOf(form, 'groupsClaim'),
      signInHours: Number(form.get('signInHours')),
    };
    setTested('');
    return mutate(SetSingleSignOnDocument, { input }, 'Single sign-on is on.');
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
      {({ singleSignOn: { provider, redirectUri, signInUrl } }) => (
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
              key={JSON.stringify(provider)}
              submitLabel="Save"
              onSubmit={save}
              actions={
                provider && (
                  <>
                    <LinkButton reloadDocument to={`${signInUrl}?mode=test`}>
                      Test
                    </LinkButton>
                    <Button onClick={turnOff}>Turn off</Button>
                  </>
                )
              }
            >
              {tested === 'ok' && (
                <Alert tone="success">
                  The test passed: that account could sign in. Nothing was changed.
                </Alert>
              )}
              {Object.hasOwn(ssoFailures, tested) && (
                <Alert tone="danger">
                  The test failed, and nothing was changed. {ssoFailures[tested as SsoFailure]}
                </Alert>
              )}
              <Field label="Issuer">
                <Input
                  mono
                  required
                  type="url"
                  name="issuer"
                  placeholder="https://login.example.com"
                  defaultValue={provider?.issuer}
                />
              </Field>
              <Field label="Client ID">
                <Input
                  mono
                  required
                  name="clientId"
                  autoComplete="off"
                  defaultValue={provider?.clientId}
                />
              </Field>
              <Field label="Client secret">
                <Input
                  type="password"
                  name="clientSecret"
                  autoComplete="new-password"
                  placeholder={provider ? 'Type to replace it' : ''}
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
                  defaultValue={provider?.domains.join(' ')}
                />
              </Field>
              <Field label="Scopes" hint="Some providers send groups only with the scope groups.">
                <Input
                  mono
                  required
                  name="scopes"
                  defaultValue={provider?.scopes.join(' ') ?? 'openid email profile'}
                />
              </Field>
              <Field label="Groups claim">
                <Input
                  mono
                  required
                  name="groupsClaim"
                  defaultValue={provider?.groupsClaim ?? 'groups'}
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
                  defaultValue={provider?.signInHours ?? 24}
                />
              </Field>
            </Form>
          </Panel>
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
        </div>
      )}
    </Loaded>
  );
}

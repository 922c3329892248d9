import { useState, type ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { encode, request, requestJson } from '#client';
import { Alert, CenteredPage, Field, Input, LinkButton, Panel } from '../../ui/index.ts';
import { Form } from '../parts/actions.tsx';
import { textOf } from '../parts/text.ts';

export function ForgotPassword(): ReactNode {
  const organisation = useSearchParams()[0].get('org') ?? '';
  const [asked, setAsked] = useState<{ organisation: string; email: string }>();

  async function ask(form: FormData): Promise<void> {
    const body = { organisation: textOf(form, 'organisation'), email: textOf(form, 'email') };
    await request('/v1/sign-in/forgot', { method: 'POST', body });
    setAsked(body);
  }

  return (
    <CenteredPage title="Reset your password">
      {asked ? (
        <Alert tone="accent">
          If {asked.email} signs in to {asked.organisation} with a password, Gangway will try to
          e-mail it a link. If none comes in a few minutes, ask an admin.
        </Alert>
      ) : (
        <Panel>
          <Form submitLabel="E-mail me a link" onSubmit={ask}>
            <Field label="Organisation" hint="Its short name, such as acme.">
              <Input
                required
                name="organisation"
                autoCapitalize="off"
                spellCheck={false}
                defaultValue={organisation}
              />
            </Field>
            <Field label="E-mail address">
              <Input required autoFocus type="email" name="email" autoComplete="username" />
            </Field>
          </Form>
        </Panel>
      )}
      <LinkButton to={encode`/sign-in?org=${asked?.organisation ?? organisation}`}>
        Back to sign-in
      </LinkButton>
    </CenteredPage>
  );
}

/** Opening the link spends nothing, since a password manager or a preview may open it too. */
export function Recover({ token }: { token: string }): ReactNode {
  async function recover(): Promise<void> {
    const { url } = await requestJson<{ url: string }>('/v1/sign-in/recover', {
      method: 'POST',
      body: { token },
    });
    location.replace(url);
  }
  return (
    <CenteredPage title="Get back in without single sign-on">
      <Panel>
        <Form submitLabel="Allow passwords, and choose mine" onSubmit={recover}>
          <p>
            Your organisation will stop requiring single sign-on, for everyone. You then choose a
            password, which ends your sessions, personal tokens and connected accounts. This link
            works once.
          </p>
        </Form>
      </Panel>
    </CenteredPage>
  );
}

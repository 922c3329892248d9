import { useQuery } from '@tanstack/react-query';
import { KeyRound } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link, useLocation, useSearchParams } from 'react-router';
import { encode, request, requestJson } from '#client';
import {
  minPasswordLength,
  ssoFailures,
  type LinkAcceptance,
  type PasswordSignIn,
  type SignInLink,
  type SignInMethods,
  type SsoFailure,
} from '#contracts';
import { addressIn, pageOrganisation } from '../../session/addresses.ts';
import { announceSessions, useSessions } from '../../session/sessions.ts';
import { setPreference, usePreference } from '../../ui/use-preference.ts';
import {
  Alert,
  CenteredPage,
  Field,
  Input,
  LinkButton,
  LoadingState,
  Panel,
} from '../../ui/index.ts';
import { Form } from '../parts/actions.tsx';
import { useSettled } from '../parts/filters.tsx';
import { textOf } from '../parts/text.ts';
import { ForgotPassword, Recover } from './ways-back.tsx';
import './sign-in.css';

export default function SignIn(): ReactNode {
  const { pathname, hash } = useLocation();
  const secrets = new URLSearchParams(hash.slice(1));
  const [token, recovery] = [secrets.get('link'), secrets.get('recover')];
  if (pathname === '/sign-in/forgot') return <ForgotPassword />;
  if (recovery) return <Recover token={recovery} />;
  return token ? <AcceptLink key={token} token={token} /> : <PasswordForm />;
}

/** Where to go once signed in to an organisation. Never another site, whatever a link says. */
function useNext(): (organisation: string) => string {
  const next = URL.parse(useSearchParams()[0].get('next') ?? '/', location.origin);
  const own = next?.origin === location.origin && next.protocol === location.protocol;
  const path = own ? next.pathname + next.search : '/';
  return (organisation) =>
    addressIn(organisation, pageOrganisation ? addressIn(pageOrganisation, path) : path);
}

/** Ends in a full page load, so that the session is read afresh. */
async function enter(
  path: string,
  body: object,
  organisation: string,
  next: string,
): Promise<void> {
  await request(path, { method: 'POST', body });
  setPreference('organisation', organisation);
  announceSessions();
  location.replace(next);
}

function PasswordForm(): ReactNode {
  const [params] = useSearchParams();
  const next = useNext();
  const [remembered] = usePreference('organisation');
  const [typed, setTyped] = useState(params.get('org') ?? pageOrganisation ?? remembered);
  const organisation = typed.trim().toLowerCase();
  const settled = useSettled(organisation);
  const methods = useQuery({
    queryKey: ['sign-in', settled],
    queryFn: () => requestJson<SignInMethods>(encode`/v1/sign-in/methods?organisation=${settled}`),
  });
  const failure = params.get('error') ?? '';
  // They may have signed in in another tab, as they must under `gangway dev`.
  const session = useSessions().data?.find((one) => one.organisation.slug === organisation);

  const { ssoUrl, ssoRequired, mail, dev } = methods.data ?? {};
  const sso = <SingleSignOn url={ssoUrl} organisation={settled} alone={ssoRequired} />;

  async function signIn(form: FormData): Promise<void> {
    if (ssoRequired) return;
    const body: PasswordSignIn = {
      organisation,
      email: textOf(form, 'email'),
      password: String(form.get('password')),
    };
    return enter('/v1/sign-in/password', body, organisation, next(organisation));
  }

  return (
    <CenteredPage title="Sign in">
      {Object.hasOwn(ssoFailures, failure) && (
        <Alert tone="danger">{ssoFailures[failure as SsoFailure]}</Alert>
      )}
      {session && (
        <LinkButton reloadDocument to={location.origin + next(organisation)}>
          Continue as {session.user.email}
        </LinkButton>
      )}
      <Panel>
        <Form submitLabel="Sign in" onSubmit={signIn} refusal={ssoRequired && sso}>
          <Field label="Organisation" hint="Its short name, such as acme.">
            <Input
              required
              autoFocus={!typed}
              autoCapitalize="off"
              spellCheck={false}
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
          </Field>
          {!ssoRequired && (
            <>
              {sso}
              <Field label="E-mail address">
                <Input
                  required
                  type="email"
                  name="email"
                  autoComplete="username"
                  autoFocus={Boolean(typed)}
                />
              </Field>
              <Field label="Password">
                <Input required type="password" name="password" autoComplete="current-password" />
              </Field>
            </>
          )}
        </Form>
      </Panel>
      <p className="muted small sign-in-note">
        {ssoRequired ? (
          'This organisation requires single sign-on.'
        ) : mail ? (
          <Link to={encode`/sign-in/forgot?org=${organisation}`}>Forgot your password?</Link>
        ) : (
          'Forgot your password? Ask an admin for a reset link.'
        )}
        {dev && (
          <>
            <br />
            Under <code>gangway dev</code>, open the link that it printed.
          </>
        )}
      </p>
    </CenteredPage>
  );
}

function SingleSignOn({
  url,
  organisation,
  alone,
}: {
  url: string | undefined;
  organisation: string;
  /** No password is on offer beside it. */
  alone?: boolean;
}): ReactNode {
  const next = useNext();
  const warned = useSearchParams()[0].get('error') === 'ends_password';
  if (!url) return null;
  return (
    <>
      <LinkButton
        reloadDocument
        icon={KeyRound}
        to={url + encode`?next=${next(organisation)}` + (warned ? '&mode=end_password' : '')}
        onClick={() => setPreference('organisation', organisation)}
      >
        {warned ? 'End my password, and continue' : 'Continue with single sign-on'}
      </LinkButton>
      {!alone && <p className="muted small sign-in-note">or use a password</p>}
    </>
  );
}

function AcceptLink({ token }: { token: string }): ReactNode {
  const next = useNext();
  const { data: link, error } = useQuery({
    queryKey: ['sign-in-link', token],
    staleTime: 'static',
    queryFn: () => requestJson<SignInLink>('/v1/sign-in/link', { method: 'POST', body: { token } }),
  });
  if (error) {
    return (
      <CenteredPage title="This link cannot be used">
        <Alert tone="danger">{error.message}</Alert>
        <LinkButton to="/sign-in">Go to sign-in</LinkButton>
      </CenteredPage>
    );
  }
  if (!link) return <LoadingState />;
  const { organisation, purpose } = link;
  const invited = purpose === 'invitation';
  if (link.ssoRequired) {
    return (
      <CenteredPage title={`${invited ? 'Join' : 'Sign in to'} ${organisation.name}`}>
        <SingleSignOn alone url={link.ssoUrl} organisation={organisation.slug} />
        <p className="muted small sign-in-note">
          This organisation requires single sign-on. Use it as {link.email}.
        </p>
      </CenteredPage>
    );
  }

  async function accept(form: FormData): Promise<void> {
    const password = String(form.get('password'));
    if (password !== form.get('repeated'))
      throw new Error('repeated: The two passwords differ. Type them again.');
    const body: LinkAcceptance = { token, password, name: textOf(form, 'name') || undefined };
    await enter('/v1/sign-in/link/accept', body, organisation.slug, next(organisation.slug));
  }

  return (
    <CenteredPage title={invited ? `Join ${organisation.name}` : 'Choose a new password'}>
      <Panel>
        <Form submitLabel={invited ? 'Join' : 'Set password'} onSubmit={accept}>
          <SingleSignOn url={link.ssoUrl} organisation={organisation.slug} />
          <Field label="E-mail address">
            <Input readOnly autoComplete="username" value={link.email} />
          </Field>
          {!link.name && (
            <Field label="Your name">
              <Input required name="name" autoComplete="name" />
            </Field>
          )}
          <Field label="Password" hint={`At least ${minPasswordLength} characters.`}>
            <Input
              required
              type="password"
              name="password"
              autoComplete="new-password"
              minLength={minPasswordLength}
            />
          </Field>
          <Field label="Password again">
            <Input required type="password" name="repeated" autoComplete="new-password" />
          </Field>
          {!invited && (
            <Alert tone="warning">
              This ends your other sessions, your personal tokens and your connected accounts.
            </Alert>
          )}
        </Form>
      </Panel>
      <p className="muted small sign-in-note">
        When you sign in later, your organisation is <code>{organisation.slug}</code>.
      </p>
    </CenteredPage>
  );
}

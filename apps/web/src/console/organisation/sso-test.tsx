import type { ReactNode } from 'react';
import { useSession } from '../../session/session.tsx';
import { Alert, Panel } from '../../ui/index.ts';
import type { SingleSignOnQuery } from '../generated/operations.ts';
import { Facts, Tags } from '../parts/display.tsx';

type Test = NonNullable<SingleSignOnQuery['singleSignOn']['test']>;

export function SsoTest({ outcome }: Pick<Test, 'outcome'>): ReactNode {
  const { user } = useSession();
  if (!outcome) {
    return (
      <Panel title="Your test">
        <Alert tone="warning">
          The provider has not sent you back, and nothing was changed. Check the redirect URL there,
          and test again.
        </Alert>
      </Panel>
    );
  }
  const { failure, email, name, groups, newMember, orgAdmin } = outcome;
  const account = newMember ? 'A new member' : orgAdmin ? 'An organisation admin' : 'A member';
  return (
    <Panel title="Your test">
      <div className="stack">
        {failure ? (
          <Alert tone="danger">The test failed, and nothing was changed. {failure}</Alert>
        ) : (
          <Alert tone="success">The test passed, and nothing was changed.</Alert>
        )}
        {email && (
          <Facts
            facts={{
              'E-mail address': email,
              Name: name,
              'Would be': !failure && account,
              Groups: <Tags names={groups} />,
            }}
          />
        )}
        {!failure && email !== user.email && (
          <Alert tone="warning">That is not the address that you have here, {user.email}.</Alert>
        )}
      </div>
    </Panel>
  );
}

import { ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { useSession } from '../../session/session.tsx';
import { LinkButton, Loaded, Page, Panel } from '../../ui/index.ts';
import { useMutate, useRead } from '../api/graphql.ts';
import {
  PersonalTokensDocument,
  PersonDocument,
  UpdatePersonDocument,
  type PersonFragment,
} from '../generated/operations.ts';
import { Form } from '../parts/actions.tsx';
import { BackLink, Facts, Tags, When } from '../parts/display.tsx';
import { LinkedTabs } from '../parts/filters.tsx';
import { NotFound } from '../parts/not-found.tsx';
import { UserTools } from '../policy/user-tools.tsx';
import { Tokens } from '../tokens/tokens.tsx';
import { PersonBadge, PersonMenu } from './person-actions.tsx';
import { PersonFields, personInput } from './person-fields.tsx';

export default function PersonPage(): ReactNode {
  const { id = '' } = useParams();
  return (
    <Loaded query={useRead(PersonDocument, { id })}>
      {({ person }) =>
        person ? <Person person={person} /> : <NotFound what="person" back="/console/people" />
      }
    </Loaded>
  );
}

function Person({ person }: { person: PersonFragment }): ReactNode {
  const mutate = useMutate();
  const { project } = useSession();
  const { id, name, email, signInMethod } = person;
  const profile = (
    <div className="columns">
      <Panel title="Roles and groups">
        <Form
          key={JSON.stringify(person)}
          submitLabel="Save"
          onSubmit={async (form) =>
            mutate(UpdatePersonDocument, { id, input: personInput(form, person) }, 'Saved.')
          }
        >
          <PersonFields person={person} />
        </Form>
      </Panel>
      <Panel title="Sign-in">
        <Facts
          facts={{
            Method: signInMethod && { password: 'Password', sso: 'Single sign-on' }[signInMethod],
            'Last sign-in': <When value={person.signedInAt} />,
            'Groups from the identity provider': (
              <Tags names={[...new Set([...person.providerGroups, ...person.directoryGroups])]} />
            ),
          }}
        />
      </Panel>
    </div>
  );
  return (
    <Page
      title={name || email}
      description={
        <span className="inline">
          <PersonBadge person={person} />
          <span className="truncate">{email}</span>
        </span>
      }
      actions={
        <>
          <LinkButton icon={ScrollText} to={`/console/organisation-audit?userId=${id}`}>
            Activity
          </LinkButton>
          <PersonMenu person={person} />
        </>
      }
    >
      <BackLink to="/console/people">People</BackLink>
      <LinkedTabs
        label={email}
        tabs={[
          { value: 'profile', label: 'Profile', content: profile },
          ...(project
            ? [{ value: 'tools', label: 'Tools', content: <UserTools who={email} user={{ id }} /> }]
            : []),
          {
            value: 'tokens',
            label: 'Tokens',
            content: (
              <Tokens
                title="Personal tokens"
                description="Each acts as this person."
                query={PersonalTokensDocument}
                variables={{ person: id }}
              />
            ),
          },
        ]}
      />
    </Page>
  );
}

import { KeyRound, Link2, Pause, Play, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useSession } from '../../session/session.tsx';
import {
  Badge,
  Field,
  FormDialog,
  Input,
  MenuItem,
  MenuSeparator,
  Time,
  toastError,
} from '../../ui/index.ts';
import { useMutate } from '../api/graphql.ts';
import {
  CreateResetLinkDocument,
  InvitePersonDocument,
  RemovePersonDocument,
  SetPersonSuspendedDocument,
  type PersonFragment,
  type PersonStatus,
} from '../generated/operations.ts';
import { MoreMenu } from '../parts/actions.tsx';
import { useDialogs, type Closable } from '../parts/dialogs.tsx';
import { StateBadge, type States } from '../parts/display.tsx';
import { textOf } from '../parts/text.ts';
import { InvitationMail } from './invitation-mail.tsx';
import { PersonFields, personInput } from './person-fields.tsx';

export const personStates: States<PersonStatus> = {
  active: ['Active', 'success'],
  invited: ['Invited', 'accent'],
  suspended: ['Suspended', 'danger'],
};

export function PersonBadge({ person }: { person: PersonFragment }): ReactNode {
  if (person.status === 'invited' && person.invitationEnded) {
    return (
      <Badge dot tone="warning">
        Link no longer works
      </Badge>
    );
  }
  if (
    person.status === 'invited' &&
    (person.invitationMail === 'failed' || person.invitationMail === 'over_limit')
  ) {
    return (
      <Badge dot tone="warning">
        Invited, e-mail not sent
      </Badge>
    );
  }
  return <StateBadge states={personStates} state={person.status} />;
}

type ShowLink = (
  label: string,
  email: string,
  payload: {
    link: { url: string; expiresAt: string } | null;
    person?: Pick<PersonFragment, 'id' | 'invitationMail'> | null;
  },
) => void;

function useShowLink(): ShowLink {
  const { reveal } = useDialogs();
  return (label, email, { link, person }) =>
    link &&
    reveal({
      title: person?.invitationMail ? `Invitation for ${email}` : `Send this to ${email}`,
      description: (
        <>
          The link works once, until <Time value={link.expiresAt} />.{' '}
          {person?.invitationMail ? (
            <InvitationMail id={person.id} />
          ) : (
            'Gangway does not e-mail it.'
          )}
        </>
      ),
      label,
      value: link.url,
    });
}

export function InviteDialog({ onClose }: Closable): ReactNode {
  const mutate = useMutate();
  const showLink = useShowLink();
  async function invite(form: FormData): Promise<void> {
    const email = textOf(form, 'email');
    showLink(
      'Invitation link',
      email,
      await mutate(InvitePersonDocument, { email, input: personInput(form) }),
    );
  }
  return (
    <FormDialog
      title="Invite a person"
      submitLabel="Create invitation"
      onSubmit={invite}
      onClose={onClose}
    >
      <Field label="E-mail address">
        <Input required type="email" name="email" autoComplete="off" />
      </Field>
      <PersonFields />
    </FormDialog>
  );
}

/** One click, for members and embedded users alike. Suspending oneself asks, as it cannot be undone alone. */
export function SuspendItem({
  id,
  name,
  suspended,
}: {
  id: string;
  name: string;
  suspended: boolean;
}): ReactNode {
  const mutate = useMutate();
  const done = suspended ? `${name} may go on.` : `${name} is suspended.`;
  const { user } = useSession();
  const { confirm } = useDialogs();
  const action = (): Promise<unknown> =>
    mutate(SetPersonSuspendedDocument, { id, suspended: !suspended }, done);

  function select(): void {
    if (id !== user.id) return void action().catch(toastError);
    confirm({
      title: 'Suspend yourself?',
      description: 'You are signed out at once, and only another admin can let you back in.',
      submitLabel: 'Suspend me',
      action,
    });
  }

  return (
    <MenuItem icon={suspended ? Play : Pause} onSelect={select}>
      {suspended ? 'Resume' : 'Suspend'}
    </MenuItem>
  );
}

export function PersonMenu({
  person: { id, email, status, groups, assignedGroups },
  children,
}: {
  person: PersonFragment;
  children?: ReactNode;
}): ReactNode {
  const mutate = useMutate();
  const navigate = useNavigate();
  const showLink = useShowLink();
  const { confirm } = useDialogs();

  function inviteAgain(): void {
    mutate(InvitePersonDocument, { email }).then(
      (payload) => showLink('Invitation link', email, payload),
      toastError,
    );
  }

  function reset(): void {
    confirm({
      title: `Reset the password of ${email}?`,
      description: `You get a link to pass on. Using it ends their sessions, personal tokens and connected accounts.${
        groups.length > assignedGroups.length
          ? ' They have groups from your identity provider, so the password works only until their next single sign-on is due, unless you assign those groups here.'
          : ''
      }`,
      submitLabel: 'Create link',
      action: async () =>
        showLink('Reset link', email, await mutate(CreateResetLinkDocument, { id })),
    });
  }

  function remove(): void {
    confirm({
      title: `Remove ${email}?`,
      description:
        'Their conversations and tokens are deleted, and their connected accounts revoked. Audit records stay. To keep all that, suspend them.',
      submitLabel: 'Remove',
      async action() {
        await mutate(RemovePersonDocument, { id }, `Removed ${email}.`);
        await navigate('/console/people');
      },
    });
  }

  return (
    <MoreMenu of={email}>
      {children}
      {status === 'invited' ? (
        <MenuItem icon={Link2} onSelect={inviteAgain}>
          New invitation link
        </MenuItem>
      ) : (
        <MenuItem icon={KeyRound} onSelect={reset}>
          Reset password
        </MenuItem>
      )}
      <SuspendItem id={id} name={email} suspended={status === 'suspended'} />
      <MenuSeparator />
      <MenuItem danger icon={Trash2} onSelect={remove}>
        Remove
      </MenuItem>
    </MoreMenu>
  );
}

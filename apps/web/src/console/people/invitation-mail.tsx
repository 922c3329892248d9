import type { ReactNode } from 'react';
import { useRead } from '../api/graphql.ts';
import { PersonDocument, type MailState } from '../generated/operations.ts';

const wording: Record<MailState, string> = {
  sending: 'Gangway is trying to e-mail it. You can also pass it on yourself.',
  sent: 'It was sent by e-mail. You can also pass it on yourself.',
  failed: 'The e-mail could not be sent, so pass the link on yourself.',
  over_limit: 'Too many invitations have gone by e-mail for now, so pass the link on yourself.',
};

/** Follows an invitation's e-mail until the mail server has taken or refused it. */
export function InvitationMail({ id }: { id: string }): ReactNode {
  const { data, isFetchedAfterMount } = useRead(
    PersonDocument,
    { id },
    { pollWhile: ({ person }) => person?.invitationMail === 'sending' },
  );
  // What was read before may be about an earlier link.
  const state = isFetchedAfterMount ? data?.person?.invitationMail : 'sending';
  return <span role="status">{state && wording[state]}</span>;
}

import type { ReactNode } from 'react';
import { Button, Panel, Switch } from '../../ui/index.ts';
import { useMutate } from '../api/graphql.ts';
import { RequireSingleSignOnDocument, type SingleSignOnQuery } from '../generated/operations.ts';
import { useDialogs } from '../parts/dialogs.tsx';

export function SsoRequirement({
  requirement,
}: Pick<SingleSignOnQuery['singleSignOn'], 'requirement'>): ReactNode {
  const mutate = useMutate();
  const { confirm, reveal } = useDialogs();

  async function impose(): Promise<void> {
    const { recoveryUrl } = await mutate(RequireSingleSignOnDocument, { required: true });
    reveal({
      title: 'Keep your way back in',
      description:
        'If your provider breaks, this link allows passwords again and lets you choose one. It works once, while you are an admin. Whoever has it can become you, so keep it safe, somewhere that does not need your provider.',
      label: 'Recovery link',
      value: recoveryUrl!,
    });
  }

  const questions = {
    impose: {
      title: 'Require single sign-on?',
      description:
        'Members who use a password are signed out, and their tokens and clients stop. Their first single sign-on then ends their personal tokens and connected accounts. They keep those if they use it while still signed in, before you do this.',
      submitLabel: 'Require it',
      action: impose,
    },
    lift: {
      title: 'Allow passwords again?',
      description:
        'Members who still have a password can use it, and the recovery link stops working.',
      submitLabel: 'Allow passwords',
      action: () =>
        mutate(RequireSingleSignOnDocument, { required: false }, 'Passwords work again.'),
    },
    replace: {
      title: 'Make a new recovery link?',
      description: 'The earlier one stops working.',
      submitLabel: 'Make it',
      action: impose,
    },
  };

  return (
    <Panel title="Passwords">
      <div className="stack">
        <Switch
          label="Require single sign-on"
          checked={Boolean(requirement)}
          onChange={() => confirm(requirement ? questions.lift : questions.impose)}
        />
        {requirement && (
          <>
            <p className="muted small">
              {requirement.recoveryHolder
                ? `${requirement.recoveryHolder} has the recovery link.`
                : 'No admin has a recovery link. Make one now.'}
            </p>
            <div className="row">
              <Button onClick={() => confirm(questions.replace)}>New recovery link</Button>
            </div>
          </>
        )}
      </div>
    </Panel>
  );
}

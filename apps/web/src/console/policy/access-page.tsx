import { useState, type ReactNode } from 'react';
import { useSession } from '../../session/session.tsx';
import { Field, Input, Page, Panel, Tabs, Textarea } from '../../ui/index.ts';
import type { PolicyUserInput } from '../generated/operations.ts';
import { Form } from '../parts/actions.tsx';
import { jsonObjectOf, textOf } from '../parts/text.ts';
import { UserTools } from './user-tools.tsx';

export default function AccessPage(): ReactNode {
  const session = useSession();
  const { email } = session.mockUser ?? session.user;
  const [subject, setSubject] = useState<{ who: string; user: PolicyUserInput }>({
    who: email,
    user: { email },
  });

  async function showMember(form: FormData): Promise<void> {
    const who = textOf(form, 'email');
    setSubject({ who, user: { email: who } });
  }

  async function showEmbedded(form: FormData): Promise<void> {
    const attributes = jsonObjectOf(textOf(form, 'attributes'), 'attributes') ?? {};
    setSubject({
      who: 'an embedded user',
      user: { attributes, customerId: textOf(form, 'customer') || undefined },
    });
  }

  const member = (
    <Form submitLabel="Show tools" onSubmit={showMember}>
      <Field label="E-mail address">
        <Input type="email" name="email" required defaultValue={email} />
      </Field>
    </Form>
  );
  const embedded = (
    <Form submitLabel="Show tools" onSubmit={showEmbedded}>
      <Field label="Attributes" hint="What your product would put in this user’s token, as JSON.">
        <Textarea
          mono
          name="attributes"
          defaultValue={'{"email": "ann@example.com", "groups": []}'}
          rows={2}
        />
      </Field>
      <Field label="Customer ID">
        <Input name="customer" />
      </Field>
    </Form>
  );

  return (
    <Page
      title="Access"
      description="What one person can do, and the rule that says so. Edit rules on the Policy tab of a connection or agent."
    >
      <Panel>
        <div className="measure">
          <Tabs
            label="Kind of user"
            tabs={[
              { value: 'member', label: 'Member', content: member },
              { value: 'embedded', label: 'Embedded user', content: embedded },
            ]}
          />
        </div>
      </Panel>
      <UserTools {...subject} />
    </Page>
  );
}

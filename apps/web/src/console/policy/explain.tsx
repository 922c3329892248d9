import { useState, type ReactNode } from 'react';
import { Dialog, Field, Input, Loaded } from '../../ui/index.ts';
import { useRead } from '../api/graphql.ts';
import {
  ExplainDocument,
  type ExplainQueryVariables,
  type PolicyUserInput,
} from '../generated/operations.ts';
import { Form } from '../parts/actions.tsx';
import type { Closable } from '../parts/dialogs.tsx';
import { Facts, Json } from '../parts/display.tsx';
import { Options } from '../parts/filters.tsx';
import { jsonObjectOf, textOf } from '../parts/text.ts';
import { NameOptions } from '../parts/name-options.tsx';
import { AnswerBadge, MendLink } from './obstacles.tsx';
import { VerdictBadge } from './verdicts.tsx';

/** What a tool is called through. */
export type Caller = Pick<ExplainQueryVariables, 'agent' | 'flow' | 'mcpServer'>;

export function AgentOptions(): ReactNode {
  return (
    <>
      <optgroup label="Agents">
        <NameOptions kind="agent" always={['analyst']} />
      </optgroup>
      <optgroup label="Outside the chat">
        <Options labels={{ api: 'Invoke API', mcp: 'MCP clients', flow: 'Flows' }} />
      </optgroup>
    </>
  );
}

interface ExplainDialogProps extends Closable {
  who: string;
  user: PolicyUserInput;
  tool: string;
  caller: Caller;
}

/** One decision, from the code that enforces it. */
export function ExplainDialog({ who, user, tool, caller, onClose }: ExplainDialogProps): ReactNode {
  const [args, setArgs] = useState<object>();
  const query = useRead(ExplainDocument, { user, tool, arguments: args, ...caller });
  return (
    <Dialog wide title={tool} description={`For ${who}. Nothing is called.`} onClose={onClose}>
      <Loaded query={query} rows={3}>
        {({ explain: { decision, rule, reason, policy, attributes, obstacle } }) => (
          <div className="stack" aria-busy={query.isPlaceholderData} aria-live="polite">
            <Facts
              facts={{
                Decision: <AnswerBadge decision={decision} obstacle={obstacle} />,
                Rule: <code>{rule}</code>,
                'By the rules alone': policy.rule !== rule && (
                  <>
                    <VerdictBadge verdict={policy.decision} /> {policy.reason}
                  </>
                ),
              }}
            />
            <p>
              {obstacle?.reason ?? reason} {obstacle && <MendLink obstacle={obstacle} />}
            </p>
            <Json label="What conditions see as .user" value={attributes} />
          </div>
        )}
      </Loaded>
      <Form
        submitLabel="Explain this call"
        onSubmit={async (form) => setArgs(jsonObjectOf(textOf(form, 'arguments'), 'arguments'))}
      >
        <Field label="Arguments" hint="Without them, the decision is whether the tool is offered.">
          <Input mono name="arguments" placeholder='{"branch": "main"}' />
        </Field>
      </Form>
    </Dialog>
  );
}
